"""Makes `.venv` on first use and runs programs in it, with the standard library alone."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
STAMP = VENV / "installed"


def prepare(*, dev: bool = False) -> None:
    """Install the project, unless this very version of it is installed already."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"ttt needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    recipe = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    version = hashlib.sha256(b"".join([bytes(ROOT), *recipe])).hexdigest()
    target = ".[dev]" if dev else "."
    if STAMP.exists() and STAMP.read_text() in (f"{version} {target}", f"{version} .[dev]"):
        return

    print("Installing into .venv. This happens once.", file=sys.stderr)
    python = str(BIN / "python")
    if shutil.which("uv"):
        create = ["uv", "venv", "--quiet", "--allow-existing", "--python", sys.executable]
        install = ["uv", "pip", "install", "--compile-bytecode", "--python", python]
    else:
        create = [sys.executable, "-m", "venv"]
        install = [python, "-m", "pip", "install", "--disable-pip-version-check"]
    install += ["--quiet", "--constraint", "constraints.txt", "--editable", target]
    for step in ([*create, str(VENV)], install):
        if subprocess.call(step, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
            sys.exit("The install failed. Mend the cause above, then run this again.")
    STAMP.write_text(f"{version} {target}")


def run(program: str, *arguments: str) -> int:
    return subprocess.call([str(BIN / program), *arguments], cwd=ROOT)


def become(program: str, *arguments: str) -> None:
    """Hand this process over, so that signals and the exit status are the program's own."""
    command = [str(BIN / program), *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
