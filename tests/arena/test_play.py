"""`ttt-arena play`: the round robin, its openings and files, and the Gomocup protocol."""

import re
import shlex
import sys

import pytest

from ttt_shared import Mark, Rules
from ttt_shared.game_files import load_game

slow = pytest.mark.slow

FIRST = "def choose_move(position): return position.legal_moves[0]"
PBRAIN = shlex.join([sys.executable, "-c", "from ttt_engine.gomocup import main; main()"])

# Takes the first empty square. Like Rapfi, it drops the command that follows its move.
BRAIN = """
import sys
lines = (line.split() for line in sys.stdin)
for command, *rest in lines:
    print(command, *rest, file=open("heard", "a"), flush=True)
    if command.endswith("START"):
        width, taken = int(rest[0].split(",")[0]), set()
        print("OK", flush=True)
    if command == "ABOUT":
        print('name="first"', flush=True)
    if command == "BOARD":
        rest = [stone for (stone,) in iter(lambda: next(lines), ["DONE"])]
        print(*rest, file=open("heard", "a"), flush=True)
    if command in ("BEGIN", "BOARD", "TURN"):
        taken |= {int(y) * width + int(x) for x, y, *_ in (each.split(",") for each in rest)}
        taken.add(move := min(set(range(400)) - taken))
        print(f"MESSAGE depth 0\\r\\n{move % width},{move // width}\\r", flush=True)
        next(lines, None)
"""


def saved(folder):
    return [load_game(file.read_bytes()) for file in sorted(folder.iterdir())]


def test_the_standings_have_error_bars_and_names_stay_text(arena):
    name = arena.write("[red]a[on blue]\x1b[2J:smile:.py", FIRST)
    done = arena.run("play", name, "hard", "--games", 10, "--seed", 1, "--save", "games")
    _, best, worst = done.stdout.splitlines()
    # Wilson's interval for 10 of 10 starts at 10 / (10 + 1.96²), which is 72%.
    assert re.fullmatch(r" *100% +72% to 100% +\.+-+o +10 +0 +0 +0  hard", best)
    assert re.match(r" *0% +0% to 28% +o-+\.+ +0 +10 +0 +0", worst)
    assert worst.endswith("  [red]a[on blue] [2J:smile:.py")

    games = saved(arena.folder / "games")
    hard = [Mark.O, Mark.X] * 5
    assert [each.game.position.outcome.winner for each in games] == hard
    assert {each.names[mark] for each, mark in zip(games, hard, strict=True)} == {"hard"}
    assert games[0].names[Mark.X].startswith("[red]a[on blue]")


@slow
def test_a_forfeit_with_markup_stays_text_and_json_has_the_name_as_typed(arena):
    name = arena.write("[b]é\x1b.py", "raise ValueError('[/nothing]\\x1b[2J')")
    rows, told = arena.standings(name, "easy", "--games", 1)
    assert rows == [("easy", 1, 0, 0, 0), (name, 0, 1, 0, 1)]
    assert told.startswith("[b]é .py forfeits")
    assert "ValueError: [/nothing] [2J" in told


@slow
def test_with_a_seed_and_nodes_a_match_repeats_from_openings_played_from_both_sides(arena):
    def match(seed):
        flags = f"--board 9x9:5 --rules renju --games 4 --nodes 60 --save games --seed {seed}"
        arena.standings("level8", "level4", *flags.split())
        return [each.game for each in saved(arena.folder / "games")]

    games = match(1)
    assert match(1) == games * 2
    assert match(2)[8:] != games
    assert all(game.position.is_over and game.rules is Rules.RENJU for game in games)
    one, same, other, _ = (game.moves[:3] for game in games)
    assert one == same != other


@slow
def test_a_command_is_told_the_game_and_is_not_hurt_by_dropping_a_line(arena):
    brain = shlex.join([sys.executable, arena.write("my brain.py", BRAIN)])
    (arena.folder / "openings").write_text("# two moves\r\n\r\nf5 b1\r\n", encoding="utf-8-sig")
    flags = "--board 7x5:5 --rules exact --games 2 --time 30 --nodes 9 --openings openings"
    rows, _ = arena.standings(
        brain, arena.write("first.py", FIRST), *flags.split(), "--save", "games"
    )
    as_x, as_o = saved(arena.folder / "games")
    assert (as_x.game, as_x.game.moves[:4]) == (as_o.game, (33, 1, 0, 2))
    assert as_x.game.position.is_over
    assert rows[0][1:] == rows[1][1:]

    heard = " ".join((arena.folder / "heard").read_text().replace("ABOUT", "").split())
    told = "RECTSTART 7,5 INFO timeout_turn 30000 INFO timeout_match 0 INFO rule 1 INFO max_node 9"
    assert f"{told} BOARD 5,4,1 1,0,2 TURN 2,0 TURN 4,0" in heard
    assert f"{told} BOARD 5,4,2 1,0,1 0,0,2 TURN 3,0" in heard


@slow
@pytest.mark.parametrize("flags", ["", "--board 9x9:5 --rules renju --nodes 30"])
def test_pbrain_plays(arena, flags):
    rows, told = arena.standings(PBRAIN, "easy", "--games", 2, *flags.split(), "--seed", 1)
    assert told == ""
    assert [(won + lost + draw, forfeited) for _, won, lost, draw, forfeited in rows] == [
        (2, 0)
    ] * 2


@slow
@pytest.mark.parametrize(("call", "words"), [
    ("check nowhere.py", "nowhere.py: there is no such file"),
    ("check 'test nowhere.py'", "there is no such file"),
    ('check "Bo\'s.py"', "Bo's.py: there is no such file"),
    ("check level9", "no such file or command"),
    ("check ''", "no such file or command"),
    ("check taken", "neither a .py file nor a program"),
    ("check easy --time nan", "not a number of seconds"),
    ("play easy", "two bots"),
    ("play easy hard --rules renju", "k must be 5"),
    ("play easy hard --openings nowhere", "No such file"),
    ("play easy hard --openings taken", "line 2: move 2: a1 is already taken"),
    ("play easy hard --openings over", "line 1: the game is already over"),
    ("play easy hard --openings many", "over 10,000 openings"),
    ("play easy hard --games 1000000", "1<=x<=100000"),
    ("play easy hard --save taken", "taken: File exists"),
])  # fmt: skip
def test_a_wrong_call_exits_with_2_and_its_cause(arena, call, words):
    arena.write("taken", "b2\na1 a1")
    arena.write("over", "a1 a2 b1 b2 c1")
    arena.write("many", "b2\n" * 100_000)
    done = arena.run(*shlex.split(call))
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr
