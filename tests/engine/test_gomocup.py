"""`pbrain-ttt`, as a manager meets it."""

import re
import subprocess
import sys
from math import inf
from time import monotonic

import pytest

from tests.support.service import BIN
from ttt_engine.gomocup import Brain


def talk(*lines):
    """Its answers, when it always takes the first empty square, and the limits that it had."""
    limits = []

    def first_square(position, limit):
        limits.append((limit.deadline - monotonic(), limit.positions))
        return position.legal_moves[0]

    brain = Brain(first_square)
    return [answer for line in lines if (answer := brain.answer(line))], limits


def test_a_game_with_every_command():
    answers, _ = talk(
        *("START 20", "info RULE 0", "BEGIN", "TURN 1,0\r\n", "TAKEBACK 2,0", "TAKEBACK 1,0"),
        *("TURN 5,5", "STOP", "YXSTOP", "", "RESTART", "BOARD", "0,0,1", "1,0,2", "DONE"),
        *("RECTSTART 6,9", "turn 0, 0", "ABOUT"),
    )
    assert answers[:-1] == ["OK", "0,0", "2,0", "OK", "OK", "1,0", "OK", "2,0", "OK", "1,0"]
    assert re.fullmatch(r'name="ttt", version="[\w.]+"', answers[-1])


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["START 21"], "from 5 to 20"),
        (["START 4"], "from 5 to 20"),
        (["START"], "whole number"),
        (["TURN 15,0"], "off the board"),
        (["TURN ²,1"], "whole number"),
        (["TAKEBACK 3,3"], "empty"),
        (["DONE"], "after BOARD"),
        (["BOARD", "1,1,1", "1,1,2", "DONE"], "taken"),
        (["BOARD", "1,1,3", "DONE"], "not 3"),
        (
            ["BOARD", *(f"{x},0,2" for x in range(5)), *(f"{x},2,1" for x in range(4)), "DONE"],
            "over",
        ),
        (["INFO rule 4", "BEGIN", "INFO rule 0"], "rule 4"),
    ],
)
def test_a_bad_line_is_refused_with_its_cause_and_changes_nothing(lines, cause):
    (_, refusal, move), _ = talk("START 15", *lines, "BEGIN")
    assert re.fullmatch(f"ERROR .*{cause}.*", refusal)
    assert move == "0,0"


@pytest.mark.parametrize(
    ("settings", "most_seconds", "positions"),
    [
        (["timeout_turn 500"], 0.5, inf),
        (["timeout_turn 0"], 0, inf),
        (["timeout_turn 5000", "timeout_match 90000", "time_left 1500"], 0.1, inf),
        (["TIMEOUT_TURN 100", "MAX_NODE 70"], 0.1, 70),
    ],
)
def test_it_keeps_to_its_clocks(settings, most_seconds, positions):
    _, [(seconds, limit)] = talk("START 15", *(f"INFO {each}" for each in settings), "BEGIN")
    assert (seconds < most_seconds, limit) == (True, positions)


def test_the_command_survives_any_bytes_and_takes_its_win():
    stones = [f"{x},7,1" for x in range(4)] + [f"{x},9,2" for x in range(4)]
    typed = "\r\n".join(["START 20", "BOARD", *stones, "DONE", "END", "BEGIN"]).encode()
    done = subprocess.run(
        [BIN / "pbrain-ttt", "--level", "1"],
        input=b"\xff\x00\n" + b"x" * 1_000_000 + b"\n" + typed,
        capture_output=True,
        check=True,
    )
    assert [line.split()[0] for line in done.stdout.splitlines()] == [b"UNKNOWN"] * 2 + [
        b"OK",
        b"4,7",
    ]


def test_it_loads_neither_the_service_nor_a_library():
    code = "import sys, ttt_engine.gomocup; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"ttt_service", "litestar", "msgspec", "click"} & set(loaded)
