"""`ttt-arena check` on the classic bugs, against the tests' own minimax."""

import re
from types import SimpleNamespace

import pytest

from tests.support import minimax

SOUND = """
from functools import cache

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]

def moves(board, mark):
    return {at: board[:at] + mark + board[at + 1 :] for at in range(9) if board[at] == "."}

@cache
def value(board, mark, alpha=-1, beta=1, plies=8):
    other = "X" if mark == "O" else "O"
    if any(board[a] == board[b] == board[c] == other for a, b, c in LINES):
        return -1
    if "." not in board or not plies:
        return 0
    for after in moves(board, mark).values():
        alpha = max(alpha, -value(after, other, -beta, -alpha, plies - 1))
        if alpha >= beta:
            break
    return alpha

@cache
def best(board, mark):
    other, after = "X" if mark == "O" else "O", moves(board, mark)
    return max(after, key=lambda at: -value(after[at], other))

def choose_move(position):
    return best(position.cells, position.to_move)
"""
ANSWER = "return best(position"
BUGS = {
    "a wrong sign": ("return -1", "return 1"),
    "a missed diagonal": (", (2, 4, 6)", ""),
    "two plies": ("plies=8", "plies=1"),
    "a wrong cut-off": ("alpha >= beta", "alpha >= 0"),
    "one wrong answer": (ANSWER, 'return 2 if position.cells == "X...O...X" else best(position'),
}


def changed(old, new):
    assert SOUND.count(old) == 1
    return SOUND.replace(old, new)


def games_of(code):
    """Every game that an opponent can have with a bot: its side, and the boards."""
    exec(code, bot := {})

    def games(side, boards):
        board, mark = boards[-1], "OX"[len(boards) % 2]
        if minimax.is_over(board):
            yield side, boards
            return
        asked = SimpleNamespace(cells=board, to_move=mark)
        for move in [bot["choose_move"](asked)] if mark == side else minimax.empty_squares(board):
            yield from games(side, [*boards, minimax.put(board, move, mark)])

    return [game for side in "XO" for game in games(side, [minimax.EMPTY_BOARD])]


def shown(report, what):
    """The first game that is drawn, the place of the move that is blamed, and the best moves."""
    boards = [minimax.EMPTY_BOARD]
    for mark, move in re.findall(r"([XO]) at (\d)", re.search(r"  X at .*", report)[0]):
        boards.append(minimax.put(boards[-1], int(move), mark))
    place = int(re.search(rf"Move (\d) {what}", report)[1]) - 1
    assert re.search(r'read_position\("(.*)"', report)[1].replace("/", "") == boards[place]
    best = set(map(int, re.search(r"best move  (.*)", report)[1].split(" or ")))
    assert best == minimax.best_moves(boards[place], "XO"[place % 2])
    values = minimax.move_values(boards[place], "XO"[place % 2])
    move = next(at for at in values if boards[place + 1][at] != ".")
    return boards, place, (values[best.pop()][0], values[move][0])


@pytest.mark.parametrize(
    "bug",
    [pytest.param(bug, marks=[pytest.mark.slow] * (bug != "one wrong answer")) for bug in BUGS],
)
def test_a_bug_is_shown_a_shortest_game_that_it_loses_and_the_move_that_lost(arena, bug):
    code = changed(*BUGS[bug])
    done = arena.run("check", arena.write("bot.py", code))
    assert (done.returncode, done.stdout.splitlines()[0]) == (1, "bot.py can be beaten.")

    lost = [
        (side, at) for side, at in games_of(code) if minimax.full_lines(at[-1], minimax.OTHER[side])
    ]
    boards, place, (before, after) = shown(done.stdout, "lost the game")
    assert ("XO"[place % 2], boards) in lost
    assert len(boards) == min(len(each) for _, each in lost)
    assert before != after == "loss"
    assert "The draw is held by" in " ".join(done.stdout.split()) or before == "win"


def test_a_sound_bot_is_proven_in_every_position_that_it_can_meet(arena):
    met = {board for side, at in games_of(SOUND) for board in at[:-1]["XO".index(side) :: 2]}
    done = arena.run("check", arena.write("bot.py", SOUND))
    assert done.returncode == 0
    for words in "cannot be beaten", "a proof", f" {len(met)} positions", "never lets a win slip":
        assert words in done.stdout


@pytest.mark.slow
def test_a_draw_scored_as_a_win_lets_wins_slip_and_passes(arena):
    code = changed("-value(after[at], other)", "-value(after[at], other) >= 0")
    done = arena.run("check", arena.write("bot.py", code))
    assert done.returncode == 0
    assert "cannot be beaten" in done.stdout
    assert "It lets a win slip in " in done.stdout
    assert shown(done.stdout, "gave up the win")[2] == ("win", "draw")


@pytest.mark.slow
@pytest.mark.parametrize(("board", "other", "code", "words"), [
    (".........", 4, 0, "evidence, and not proof: it answered 1 of"),
    ("X...O...X", 2, 1, "Its answers vary"),
])  # fmt: skip
def test_an_answer_that_varies_in_one_position_is_found_and_followed(
    arena, board, other, code, words
):
    bot = changed(
        ANSWER, f"return {other} if position.cells == {board!r} and next(turns) else best(position"
    )
    arena.write("bot.py", f"{bot}\nimport itertools\nturns = itertools.cycle([False, True])")
    done = arena.run("check", "bot.py")
    assert done.returncode == code
    assert words in done.stdout


@pytest.mark.slow
def test_what_it_logged_while_choosing_the_losing_move_is_shown_once(arena):
    code = """
    import sys
    def choose_move(position):
        print("given", position.cells, file=sys.stderr)
        return position.legal_moves[0]
    """
    loss = arena.run("check", arena.write("bot.py", code)).stdout.split("It lets a win slip")[0]
    boards, place, _ = shown(loss, "lost the game")
    assert re.findall("given (.*)", loss) == [boards[place]]


@pytest.mark.slow
def test_a_path_with_spaces_that_imports_a_file_beside_it(arena):
    arena.write("my bots/search.py", SOUND)
    arena.write("json.py", "raise SystemExit('the working folder hides nothing from the arena')")
    arena.command = (arena.command[0], "-P", *arena.command[1:])
    done = arena.run("check", arena.write("my bots/it's mine.py", "from search import choose_move"))
    assert done.stdout.startswith("my bots/it's mine.py cannot be beaten")
    assert not (arena.folder / "my bots" / "__pycache__").exists()


@pytest.mark.slow
@pytest.mark.parametrize(("bot", "code"), [("hard", 0), ("level1", 1)])
def test_the_computer_is_checked_too(arena, bot, code):
    assert arena.run("check", bot).returncode == code
