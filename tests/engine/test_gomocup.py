"""`pbrain-ttt`, as a manager meets it."""

import re
import signal
import subprocess
import sys
from contextlib import contextmanager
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


# The engine moved first, and its 2,0 would make six in a row.
BEFORE_SIX = [stone for x in (1, 3, 4, 5, 6) for stone in (f"{x},0,1", f"{2 * x},9,2")]


@pytest.mark.parametrize(("rule", "forbidden"), [(0, ""), (1, ""), (2, "0200"), (4, "0200")])
def test_it_takes_the_rule_from_the_manager_and_shows_what_that_forbids(rule, forbidden):
    lines = "START 15", f"INFO rule {rule}", "YXBOARD", *BEFORE_SIX, "DONE", "YXSHOWFORBID"
    assert talk(*lines)[0] == ["OK", f"FORBID {forbidden}."]


@pytest.mark.parametrize(("rule", "answer"), [(0, "ERROR the game is over"), (1, "0,0")])
def test_six_in_a_row_ends_the_game_only_in_freestyle(rule, answer):
    stones = [stone for x in range(1, 7) for stone in (f"{2 * x},9,1", f"{x},0,2")]
    assert talk("START 15", f"INFO rule {rule}", "BOARD", *stones, "DONE")[0] == ["OK", answer]


@pytest.mark.parametrize(
    ("stones", "answer"),
    [
        ([], r"\d+,\d+ \d+,\d+ \d+,\d+"),
        (["7,7", "14,0", "7,8"], "SWAP"),
        (["14,0", "7,7", "14,14"], "0,0"),
        (["7,7", "14,0", "7,8", "14,14", "7,9"], "SWAP"),
        (["14,0", "7,7", "14,14", "7,8", "0,14"], "0,0"),
    ],
)
def test_swap2_is_answered_and_the_game_goes_on_from_there(stones, answer):
    lines = "START 15", "INFO max_node 500", "SWAP2BOARD", *stones, "DONE", "TURN 0,13"
    _, step, move = talk(*lines)[0]
    assert re.fullmatch(answer, step)
    assert re.fullmatch(r"\d,0", move)


def test_start_3_is_tic_tac_toe():
    answers, _ = talk("START 3", "BEGIN", "TURN 0,1", "TURN 1,1", "TURN 2,2")
    assert answers[:4] == ["OK", "0,0", "1,0", "2,0"]
    assert answers[4].startswith("ERROR")


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["SWAP2BOARD", "7,7", "DONE"], "not 1"),
        (["START 21"], "from 5 to 20"),
        (["START 4"], "from 5 to 20"),
        (["START"], "whole number"),
        (["START 15 21"], "from 5 to 20"),
        (["START 15 15 15"], "whole number"),
        (["yxboard", "0,0,1", "15,0,2", "done"], "off the board"),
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
        (["INFO rule 8", "BEGIN", "INFO rule 0"], "rule 8"),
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
        (["max_node 70", "max_node -1"], 1, inf),
    ],
)
def test_it_keeps_to_its_clocks(settings, most_seconds, positions):
    _, [(seconds, limit)] = talk("START 15", *(f"INFO {each}" for each in settings), "BEGIN")
    assert (seconds < most_seconds, limit) == (True, positions)


def test_a_game_as_yixin_board_conducts_it_gets_no_complaint():
    answers, _ = talk(
        *("info show_detail 1", "yxshowinfo", "START 15 15", "INFO max_node -1", "INFO rule 0"),
        *("start 15 15", "yxboard", "done", "yxshowforbid", "yxquerydatabaseall", "done"),
        *("yxhashclear", "start 15 15", "board", "0,0,2", "done"),
        *("yxquerydatabaseall", "0,0", "done", "yxblockreset", "yxblockpathreset"),
        *("turn 2,0", "yxstop", "yxquerydatabaseall", "0,0", "1,0", "2,0", "done"),
    )
    assert answers == ["OK", "OK", "FORBID .", "OK", "1,0", "3,0"]


def test_yxboard_sets_the_stones_with_no_reply_and_no_search():
    stones = ("START 15", "yxboard", "0,0,1", "1,0,2", "done")
    assert talk(*stones) == (["OK"], [])
    assert talk(*stones, "yxnbest 2")[0] == ["OK", "2,0"]


def test_yixin_board_gives_the_width_first_but_a_square_s_row_first():
    answers, _ = talk("START 9 6", "TURN 5,8", "TURN 8,5")
    assert answers == ["OK", "0,0", "ERROR 8,5 is off the board"]


def test_an_extension_that_it_lacks_is_refused_once_with_its_list_or_without():
    answers, _ = talk("START 15", "yxblock", "0,0", "1,0", "done", "yxdraw", "BEGIN", "1,1")
    assert [each.split()[0] for each in answers] == ["OK", "UNKNOWN", "UNKNOWN", "0,0", "UNKNOWN"]


@contextmanager
def thinking_without_end(command=(BIN / "pbrain-ttt",)):
    """The process, with days for its move, and a function that sends lines and reads replies."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as process:

        def say(*lines, replies=0):
            print(*lines, sep="\n", file=process.stdin, flush=True)
            return [process.stdout.readline().strip() for _ in range(replies)]

        try:
            days = "INFO timeout_turn 999999999"
            assert say("START 15", days, "BOARD", "7,7,2", "3,3,1", "9,9,2", "DONE", replies=1)
            yield process, say
        finally:
            process.kill()


@pytest.mark.parametrize("line", ["yxstop", "STOP", "END", "start 15 15"])
@pytest.mark.timeout(60)
def test_a_long_search_is_cut_short_with_its_best_move_so_far(line):
    with thinking_without_end() as (process, say):
        (move,) = say(line, replies=1)
        assert re.fullmatch(r"\d+,\d+", move)
        assert move not in ("7,7", "3,3", "9,9")
        if line != "END":
            say("END")
        assert (process.wait(), process.stderr.read()) == (0, "")


# It plays the first square when it is stopped, and fails if a search after that is stopped too.
WAITS_TO_BE_STOPPED = """
import time
from ttt_engine.gomocup import Brain, serve

def play(position, limit):
    if position.cells[0] != ".":
        assert not limit.is_stopped()
        return 1
    print("MESSAGE thinking", flush=True)
    while not limit.is_stopped():
        time.sleep(0.001)
    return 0

serve(Brain(play))
"""


@pytest.mark.timeout(60)
def test_lines_sent_during_a_search_are_all_obeyed_in_order_and_a_stop_ends_only_that_search():
    with thinking_without_end([sys.executable, "-c", WAITS_TO_BE_STOPPED]) as (process, say):
        assert process.stdout.readline() == "MESSAGE thinking\n"
        replies = say("TAKEBACK 7,7", "yxstop", "yxstop", "TURN 7,7", replies=3)
        assert replies == ["0,0", "OK", "1,0"]


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signal")
@pytest.mark.timeout(60)
def test_ctrl_c_during_a_search_ends_it_quietly():
    # Tests that are run in the background would pass on a Ctrl-C that is ignored.
    heeding = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    with thinking_without_end([sys.executable, "-c", heeding + WAITS_TO_BE_STOPPED]) as (
        process,
        _,
    ):
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (0, "")


SAYS_WHETHER_IT_WAS_STOPPED = """
import time
from ttt_engine.gomocup import Brain, serve

serve(Brain(lambda position, limit: time.sleep(0.3) or int(limit.is_stopped())))
"""


def test_a_script_that_ends_in_end_gets_its_whole_search(tmp_path):
    script = tmp_path / "script"
    script.write_text("START 15\nBEGIN\nEND\n")
    with script.open() as lines:
        command = [sys.executable, "-c", SAYS_WHETHER_IT_WAS_STOPPED]
        done = subprocess.run(command, stdin=lines, capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["OK", "0,0"]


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
