"""`ttt-service` and the built-in service, as processes."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from importlib.metadata import version

import psutil
import pytest
from click.testing import CliRunner

from tests.support.api import connect, game, ok, refusal, save
from tests.support.service import Service, environment, is_running, wait_for
from ttt_service.cli import main
from ttt_service.server import listen

LARGE_MOVE = {"board": "." * 25, "k": 4, "time_ms": 50}
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals")


def test_health_says_who_is_answering(api):
    assert ok(api.get("/health")) == {"service": "ttt", "version": version("ttt")}
    assert api.head("/health").status_code == api.head("/ready").status_code == 200


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize("workers", ["1", "2"])
def test_a_service_logs_one_line_and_stops_cleanly(data_folder, workers):
    with Service(data_folder, TTT_WORKERS=workers) as service, connect(service.url) as player:
        save(player, game())
        ok(player.post("/v1/move", json=LARGE_MOVE))
        children = psutil.Process(service.process.pid).children(recursive=True)
        assert service.stop() == 0
    (line,) = service.log.read_text().splitlines()
    assert line.endswith(f"ttt is listening on http://127.0.0.1:{service.port}")
    wait_for(lambda: not any(map(is_running, children)))


@pytest.mark.slow
def test_no_worker_or_search_outlives_a_killed_service(data_folder):
    with Service(data_folder, "--workers", "2") as service, connect(service.url) as player:
        ok(player.post("/v1/move", json=LARGE_MOVE))
        children = psutil.Process(service.process.pid).children(recursive=True)
        assert len(children) >= 3
        service.process.kill()
    wait_for(lambda: not any(map(is_running, children)))


@pytest.mark.slow
def test_variables_are_read_and_a_flag_beats_them(tmp_path):
    folder = tmp_path / ("my gämes 100%41 #1" + "?mode=ro" * (os.name == "posix"))
    service = Service(folder, TTT_PORT="not used", TTT_WRITE_RATE="1")
    with service, connect(service.url) as player:
        save(player, game())
        refusal(player.post("/v1/games", json=game()), 429, "rate_limited")
    assert (folder / "games.sqlite3").exists()
    assert list(tmp_path.iterdir()) == [folder]


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({}, "Choose another --host or --port"),
        ({"TTT_PORT": "http"}, "TTT_PORT"),
        ({"TTT_PORT": "70000"}, "0<=x<=65535"),
        ({"TTT_WORKERS": "0"}, "TTT_WORKERS"),
        ({"TTT_HOST": "a" * 70}, "not a host name"),
        ({"TTT_WRITE_RATE": "-1"}, "TTT_WRITE_RATE must be a whole number"),
        ({"TTT_DATABASE_URL": "mysql://me:hunter2@localhost/ttt"}, "must start with"),
        ({"TTT_DATABASE_URL": "postgres://me:hunter2/x@localhost/ttt"}, "percent-encode"),
        ({"TTT_DATABASE_URL": "postgres://me:hunter2@localhost:port/ttt"}, "check the port"),
        ({"TTT_DATABASE_URL": "sqlite:///:memory:"}, "name a file"),
    ],
)
def test_a_port_in_use_or_a_bad_setting_gives_one_clear_line(variables, cause):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = CliRunner().invoke(main, env={"TTT_PORT": str(taken.getsockname()[1])} | variables)
    (line,) = result.stderr.splitlines()
    assert result.exit_code != 0
    assert cause in line
    assert "hunter2" not in line


def test_help_and_version():
    assert "TTT_DATA_DIR" in CliRunner().invoke(main, ["--help"]).stdout
    assert version("ttt") in CliRunner().invoke(main, ["--version"]).stdout


def test_the_socket_lets_asyncio_turn_off_nagle_s_algorithm():
    with listen("127.0.0.1", 0) as listener:
        assert listener.proto == socket.IPPROTO_TCP


def test_the_port_is_known_before_any_heavy_import_and_a_move_needs_no_storage():
    script = """
import sys
import ttt_service.builtin
assert not {"litestar", "uvicorn", "msgspec"} & sys.modules.keys()
from pathlib import Path
from ttt_service.app import create_app
from ttt_service.settings import Settings
create_app(Settings(Path("unused")))
assert not {"sqlalchemy", "alembic"} & sys.modules.keys()
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


@contextmanager
def built_in(folder, **variables):
    with (
        subprocess.Popen(
            [sys.executable, "-m", "ttt_service.builtin", folder],
            env=environment(folder.parent, **variables),
            text=True,
            **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE),
        ) as child,
        connect(f"http://127.0.0.1:{int(child.stdout.readline())}") as player,
    ):
        yield child, player


@pytest.mark.slow
def test_the_built_in_service_ignores_settings_and_leaves_when_its_input_closes(data_folder):
    variables = {"TTT_DATABASE_URL": "nonsense", "TTT_WRITE_RATE": "1", "TTT_PORT": "nonsense"}
    with built_in(data_folder, **variables) as (child, player):
        save(player, game())  # sent at once: it waits in the backlog
        save(player, game())
        ok(player.post("/v1/move", json=LARGE_MOVE))
        children = psutil.Process(child.pid).children()
        output, log = child.communicate(timeout=30)
    assert (output, child.returncode) == ("", 0)
    assert "Traceback" not in log
    assert (data_folder / "games.sqlite3").exists()
    wait_for(lambda: not any(map(is_running, children)))


@pytest.mark.slow
@posix_only
def test_the_built_in_service_ends_quietly_on_an_interrupt(data_folder):
    with built_in(data_folder) as (child, player):
        ok(player.get("/health"))
        child.send_signal(signal.SIGINT)
        assert child.wait(30) == 0
        assert len(child.stderr.readlines()) == 1


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="looks in /proc")
def test_no_child_of_the_built_in_service_can_inherit_the_input_that_it_reads(data_folder):
    """On Windows, such a child hangs at its start."""
    with built_in(data_folder) as (child, player):
        ok(player.get("/health"))
        assert os.readlink(f"/proc/{child.pid}/fd/0") == os.devnull  # noqa: PTH115
