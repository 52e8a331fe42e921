"""A bad bot loses only its own game, is told why, and leaves no process behind."""

import re
import shlex
import signal
import subprocess
import sys
import time

import psutil
import pytest

pytestmark = pytest.mark.slow

# Each goes wrong on line 5, and only as O.
BOT = """
import os, signal, subprocess, sys, time
def choose_move(position):
    if position.to_move == "X": return position.legal_moves[0]
    {}
"""
COMMAND = """
import os, sys, time
for line in sys.stdin:
    if line.startswith("START"): print("OK", flush=True)
    if line.startswith("BEGIN"): {}; sys.stdout.flush()
"""


@pytest.mark.parametrize(("code", "cause", "logged"), [
    ("return [][0]", "crashed with IndexError", ['bot.py", line 5', "list index out of range"]),
    ("raise OSError from KeyError('why')", "crashed with OSError", ["KeyError: 'why'", "line 5"]),
    ("return choose_move(position)", "crashed with RecursionError", ["more times"]),
    ("return int(input())", "crashed with EOFError", []),
    ("while True: pass", "gave no answer in 3 s", ["stopped here", 'bot.py", line 5']),
    ("time.sleep(999)", "gave no answer in 3 s", ["time.sleep(999)"]),
    ("sys.exit('bye')", "exited", ["line 5", "bye"]),
    ("os._exit(7)", "exited with code 7", []),
    ("os.kill(os.getpid(), signal.SIGSEGV)", "was ended by a signal", ["line 5"]),
    ("print('thinking'); return 8", "printed 'thinking'", ["line 5"]),
    ("while True: print('x' * 99, file=sys.stderr)", "flooded its output", []),
    ("while True: os.write(1, b'\\xff' * 9999)", "flooded its output", []),
    ("pass", "returned None, which is not a square's index, from 0 to 8", []),
    ("return (1, 1)", "returned (1, 1), which", []),
    ("return True", "returned True, which", []),
    ("return 0", "made an illegal move: square 0 is already taken by X", []),
    ("return -1", "made an illegal move: square -1 is off the board", []),
])  # fmt: skip
def test_a_file_forfeits_with_the_cause_the_position_and_its_own_traceback(
    arena, code, cause, logged
):
    seconds = 3 if "no answer" in cause else 60
    done = arena.run("check", arena.write("bot.py", BOT.format(code)), "--time", seconds)
    assert (done.returncode, done.stderr) == (1, "")
    assert done.stdout.startswith(f"bot.py forfeits: it {cause}")
    for words in ["as O, after 3x3:3 X a1", "  X . .\n  . . .\n", *logged]:
        assert words in done.stdout
    assert len(done.stdout.splitlines()) < 60
    assert "ttt_arena" not in done.stdout or "signal" in cause  # Python itself writes that one


@pytest.mark.parametrize(("code", "words"), [
    ("def choose_move(position:\n", ["crashed with SyntaxError", "never closed"]),
    ("import nowhere", ["line 1", "No module named 'nowhere'"]),
    ("def move(position): return 0", ["has no function choose_move(position)"]),
    ("def choose_move(): return 0", ["takes 0 positional arguments"]),
])  # fmt: skip
def test_a_file_that_is_no_bot_says_why(arena, code, words):
    done = arena.run("check", arena.write("bot.py", code))
    assert done.returncode == 1
    assert all(each in done.stdout for each in words)


@pytest.mark.parametrize(("code", "cause"), [
    ("1 / 0", "exited with code 1 .*ZeroDivisionError"),
    ("time.sleep(999)", "gave no answer in 3 s"),
    ("print('MESSAGE hm\\nbanana')", "answered 'banana', which is not a move.*MESSAGE hm"),
    ("print('3,0')", "made an illegal move: 3,0 is off the board"),
    ("print('DEBUG\\n' * 99999)", "flooded its output"),
    ("os.close(1); time.sleep(999)", "closed its output"),
])  # fmt: skip
def test_a_command_forfeits_with_the_cause(arena, code, cause):
    command = shlex.join([sys.executable, arena.write("brain.py", COMMAND.format(code))])
    done = arena.run("check", command, "--time", 3 if "no answer" in cause else 60)
    assert done.returncode == 1
    assert re.search(f"forfeits: it {cause}", " ".join(done.stdout.split()))


def test_a_bad_bot_loses_only_the_games_in_which_it_fails(arena):
    arena.write("bad.py", BOT.format("os._exit(1)"))
    arena.write("first.py", BOT.format("return position.legal_moves[0]"))
    rows, told = arena.standings("bad.py", "first.py", "hard", "--games", 4, "--seed", 1)
    assert rows == [("hard", 8, 0, 0, 0), ("first.py", 2, 6, 0, 0), ("bad.py", 2, 6, 0, 4)]
    assert (told.count("bad.py forfeits: it exited"), told.count("It was to move")) == (4, 1)


def until(condition):
    deadline = time.monotonic() + 120  # only to keep a failure from hanging
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(("ending", "code"), [("SIGINT", 130), ("SIGTERM", 130), ("SIGKILL", -9)])
def test_no_process_is_left_behind(arena, ending, code):
    child = "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(999)'])"
    deaf = "signal.signal(signal.SIGINT, signal.SIG_IGN)"
    arena.write("bot.py", BOT.format(f"{deaf}; {child}; open('stuck', 'w'); time.sleep(999)"))
    command = [*arena.command, "play", "hard", "bot.py"]
    with subprocess.Popen(
        command, cwd=arena.folder, stderr=subprocess.PIPE, text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as running:  # fmt: skip
        until(lambda: (arena.folder / "stuck").exists() or running.poll() is not None)
        started = psutil.Process(running.pid).children(recursive=True)
        running.send_signal(getattr(signal, ending))
        assert "Traceback" not in running.stderr.read()
    assert (running.returncode, len(started)) == (code, 3)
    until(lambda: all(map(is_gone, started)))


def test_a_file_that_plays_its_own_game_is_told_where_to_put_that(arena):
    done = arena.run("check", arena.write("game.py", "square = input('Your move? ')"))
    assert "printed 'Your move? '" in done.stdout
    assert "any game of its own under if __name__" in done.stdout
