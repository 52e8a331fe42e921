"""A throwaway PostgreSQL server on a free loopback port."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote
from uuid import uuid4

import psutil

from tests.support.needs import skip_for_lack_of
from tests.support.service import wait_for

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
        self.folder = Path(tempfile.mkdtemp(prefix="ttt-postgres-"))
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if os.name == "posix" and os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        (self.folder / "password").write_text(PASSWORD)
        self._run("initdb", "-U", "ttt", "--pwfile=password", "--auth=password", "--no-sync")
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        with (self.folder / "data" / "postgresql.conf").open("a") as settings:
            settings.write(
                f"port = {self.port}\nlisten_addresses = '127.0.0.1'\n"
                "unix_socket_directories = ''\nfsync = off\n"
            )
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        self._run("pg_ctl", "start", "--log=log")

    def stop(self):
        if (self.folder / "data" / "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--mode=fast")

    @contextmanager
    def frozen(self):
        """Silent, as a server is whose machine hangs: its connections stay open."""
        pid = (self.folder / "data" / "postmaster.pid").read_text().split()[0]
        (server := psutil.Process(int(pid))).suspend()
        processes = server.children()
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.suspend()
        try:
            yield
        finally:
            for process in [*processes, server]:
                with suppress(psutil.NoSuchProcess):
                    process.resume()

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
            cwd=self.folder,
            env=kept | {"HOME": str(self.folder), "PGDATA": "data", "LC_ALL": "C"},
            user=self.user,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.strip()


@contextmanager
def pgbouncer(postgres, database):
    """The URL of `database` by way of PgBouncer in transaction mode, on two server connections."""
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
    if not program:
        skip_for_lack_of("PgBouncer")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (postgres.folder / "users").write_text(f'"ttt" "{PASSWORD}"\n')
    (postgres.folder / "pgbouncer.ini").write_text(
        f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n[pgbouncer]\n"
        f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = plain\nauth_file = users\npool_mode = transaction\ndefault_pool_size = 2\n"
    )
    command = [program, "--quiet", "pgbouncer.ini"]
    with subprocess.Popen(command, cwd=postgres.folder, user=postgres.user) as bouncer:
        try:
            wait_for(lambda: _is_listening(port))
            yield database.replace(f":{postgres.port}/", f":{port}/")
        finally:
            bouncer.kill()


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
