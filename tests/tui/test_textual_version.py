"""The driver and the footer use private names of Textual, which a minor release may move."""

import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.version import Version

ROOT = Path(__file__).parents[2]


def textual_in(lines):
    (found,) = (each for each in map(Requirement, lines) if each.name == "textual")
    return found.specifier


def test_an_install_gets_only_the_minor_version_that_is_tested():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    allowed = textual_in(project["dependencies"])
    (pin,) = textual_in((ROOT / "constraints.txt").read_text("utf-8").splitlines())
    major, minor, _ = Version(pin.version).release

    assert pin.version in allowed
    before = f"{major}.{minor - 1}.999" if minor else f"{major - 1}.999"
    others = f"{major}.{minor + 1}.0", f"{major + 1}.0.0", before
    assert not list(allowed.filter(others))
