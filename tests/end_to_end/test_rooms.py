"""Two real terminals play each other."""

import re
from contextlib import ExitStack

import psutil
import pytest

from tests.support.service import Service, wait_for
from tests.support.tui import on_a_terminal, run_tui

pytestmark = pytest.mark.slow


def link_on(terminal):
    terminal.sees("Waiting for a friend")
    return re.search(r"http://\S+#\w{6}", terminal.read())[0]


def play(first, second, keys):
    for place, key in enumerate(keys):
        mover, waiter = (second, first) if place % 2 else (first, second)
        mover.sees("Your turn")
        mover.child.send(key)
        if place < len(keys) - 1:
            waiter.sees("Your turn")
            mover.sees("to move")


def play_a_match(ada, bo, in_mid_game=lambda: None):
    play(ada, bo, "14")
    in_mid_game()
    play(ada, bo, "253")
    ada.sees("You win")
    bo.sees("Ada wins")
    for terminal in ada, bo:
        terminal.child.send("n")
    play(bo, ada, "14253")
    ada.sees("Bo wins", "X won 1", "O won 1")


def listening(terminal):
    sockets = [each for process in terminal.descendants() for each in process.net_connections()]
    return {each.laddr for each in sockets if each.status == psutil.CONN_LISTEN}


def test_a_match_and_a_rematch_through_the_built_in_service_on_loopback_alone(data_folder):
    with (
        on_a_terminal(data_folder, "host", "--name", "Ada") as ada,
        on_a_terminal(data_folder, "join", link_on(ada), "--name", "Bo") as bo,
    ):
        play_a_match(ada, bo)
        assert {address.ip for address in listening(ada)} == {"127.0.0.1"}


def test_a_match_through_two_services_outlasts_the_death_of_one(tmp_path, postgres):
    with ExitStack() as stack:
        database = {"TTT_DATABASE_URL": postgres.new_database()}
        one, two = (stack.enter_context(Service(tmp_path, **database)) for _ in range(2))
        ada = stack.enter_context(
            on_a_terminal(tmp_path, "host", "--name", "Ada", "--url", one.url)
        )
        code = link_on(ada)[-6:]
        bo = stack.enter_context(
            on_a_terminal(tmp_path, "join", code, "--name", "Bo", "--url", two.url)
        )

        def kill_and_restart():
            bo.sees("Ada to move")
            two.process.kill()
            bo.sees("The connection is lost")
            stack.enter_context(Service(tmp_path, port=two.port, **database))

        play_a_match(ada, bo, kill_and_restart)


def test_lan_listens_beyond_loopback_only_in_the_room_and_keeps_its_port(data_folder):
    ports = set()
    for _ in range(2):
        with on_a_terminal(data_folder, "host", "--lan") as terminal:
            ports.add(port := int(re.search(r":(\d+)/#", link_on(terminal))[1]))
            assert ("0.0.0.0", port) in listening(terminal)
            terminal.child.send("\x1b")
            terminal.sees("Your turn")
            wait_for(
                lambda terminal=terminal: all(each.ip != "0.0.0.0" for each in listening(terminal))
            )
    assert len(ports) == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["host", "--lan", "--url", "127.0.0.1:1"], "leave out --url"),
        (["host", "--name", "a\x1bb"], "printable"),
        (["join", "nonsense"], "code of six"),
        (["host"], "needs a terminal"),
        (["join", "ACDEFG"], "needs a terminal"),
        (["puzzles"], "needs a terminal"),
    ],
)
def test_a_command_that_cannot_be_served_says_why(data_folder, arguments, cause):
    status, _, errors = run_tui(data_folder, *arguments)
    assert (status > 0, cause in errors) == (True, True)
