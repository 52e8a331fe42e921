"""Follows docs/bots.md: saves its files, types its commands, and sees what it shows."""

import doctest
import re
import runpy
import sys
from pathlib import Path

import pytest

from ttt_shared import Position, read_position

PAGE = (Path(__file__).parents[2] / "docs" / "bots.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r"`(\w+\.py)`:\n\n```python\n(.*?)```", PAGE, re.S))
COMMANDS = dict(re.findall(r"```console\n\$ ttt-arena (.*?)\n(.*?)```", PAGE, re.S))
BUGS = re.findall(
    r"^\| [^|]+ \| `(.+)` \| `(.+)` \| (can be beaten|lets a win slip) \|$", PAGE, re.M
)


@pytest.fixture(autouse=True)
def saved(arena):
    assert (len(FILES), len(COMMANDS), len(BUGS)) == (4, 5, 4)
    for name, code in FILES.items():
        arena.write(name, code)


@pytest.mark.slow
@pytest.mark.timeout(900)
@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_prints_what_is_shown(arena, command):
    done = arena.run(*command.split(), "--time", 600)  # for a loaded machine
    shown = re.escape(COMMANDS[command]).replace("\n" + re.escape("...\n"), "\n.*")
    assert re.fullmatch(shown, done.stdout, re.S), done.stdout


@pytest.mark.slow
@pytest.mark.parametrize(("old", "new", "says"), BUGS)
def test_a_bug_does_what_the_table_says(arena, old, new, says):
    code = FILES["alphabeta.py"]
    assert code.count(old) == 1
    remembering = "from functools import cache\n" + code.replace("def ", "@cache\ndef ")
    done = arena.run("check", arena.write("bug.py", remembering.replace(old, new)))
    assert says in done.stdout
    assert done.returncode == (says == "can be beaten")


def test_the_worked_tree_has_the_values_of_the_pages_minimax(arena):
    value, start = (
        runpy.run_path(arena.folder / "minimax.py")["value"],
        read_position("XOX/OO./.X."),
    )
    rows = re.findall(r"([XO]) plays (\d): +(-?\d) for", PAGE)
    assert len(rows) == 9
    for mark, move, shown in rows:
        if mark == "X":
            position = after_x = start.play(int(move))
        else:
            position = after_x.play(int(move))
        assert value(position) == int(shown)


def test_the_python_session_and_the_count_of_positions(arena, monkeypatch):
    monkeypatch.syspath_prepend(arena.folder)
    session = re.search(r"```pycon\n(.*?)```", PAGE, re.S)[1]
    example = doctest.DocTestParser().get_doctest(session, {}, "bots.md", None, 0)
    assert tuple(doctest.DocTestRunner().run(example)) == (0, 4)

    bot, calls = sys.modules.pop("alphabeta"), []
    value = bot.value
    bot.value = lambda *asked: calls.append(1) or value(*asked)
    bot.choose_move(Position.empty())
    assert f"only {len(calls):,} positions" in PAGE
