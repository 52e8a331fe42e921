"""A throwaway PostgreSQL server on a free loopback port."""

import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import quote
from uuid import uuid4

from tests.support.needs import skip_for_lack_of

PASSWORD = "s3cr@t/pass%word"


def _find_programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = shutil.which("initdb") or (debian and debian[-1])
    if not initdb:
        skip_for_lack_of("PostgreSQL")
    return Path(initdb).resolve().parent


class Postgres:
    """Runs for the length of a `with` block."""

    def __enter__(self):
        self._programs = _find_programs()
        self._folder = Path(tempfile.mkdtemp(prefix="ttt-postgres-"))
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.name == "posix" and os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)
        (self._folder / "password").write_text(PASSWORD)
        self._run("initdb", "-U", "ttt", "--pwfile=password", "--auth=password", "--no-sync")
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        with (self._folder / "data" / "postgresql.conf").open("a") as settings:
            settings.write(
                f"port = {self.port}\nlisten_addresses = '127.0.0.1'\n"
                "unix_socket_directories = ''\nfsync = off\n"
            )
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        self._run("pg_ctl", "start", "--log=log")

    def stop(self):
        if (self._folder / "data" / "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--mode=fast")

    def new_database(self):
        """The URL of an empty database."""
        name = f"test_{uuid4().hex}"
        self.execute(self._url("postgres"), f"CREATE DATABASE {name}")
        return self._url(name)

    def execute(self, url, sql):
        return self._run("psql", "-XAtq", "-v", "ON_ERROR_STOP=1", "-c", sql, url)

    def _url(self, database):
        return f"postgresql://ttt:{quote(PASSWORD, safe='')}@127.0.0.1:{self.port}/{database}"

    def _run(self, program, *arguments):
        kept = {name: value for name, value in os.environ.items() if not name.startswith("PG")}
        done = subprocess.run(
            [self._programs / program, *arguments],
            cwd=self._folder,
            env=kept | {"PGDATA": "data", "LC_ALL": "C"},
            user=self._user,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.strip()
