"""Exactly k and renju, on cases written for them, and against a plain referee."""

import random

import pytest

from tests.support.referee import Referee
from ttt_shared import (
    CLASSIC,
    IllegalMoveError,
    ImpossiblePositionError,
    InvalidShapeError,
    Mark,
    Position,
    Rules,
    Shape,
    Status,
    read_position,
)
from ttt_shared.position import fouls

GOMOKU = Shape(15, 15, 5)


def drawn(picture, rules=Rules.RENJU, *, is_first=True):
    """X to move, and its square `*`. Marks along the last rows make up the counts."""
    rows = [f"..{row}".ljust(15, ".") for row in ["", "", *picture.split()]]
    cells = list("".join(rows).ljust(GOMOKU.size, "."))
    lead = cells.count("X") - cells.count("O") + (not is_first)
    for at in [*range(224, 209, -2), *range(194, 179, -2)][: abs(lead)]:
        cells[at] = "O" if lead > 0 else "X"
    text = "".join(cells)
    return Position(GOMOKU, text.replace("*", "."), Mark.X, rules), text.index("*")


OVERLINES = ["XXX*XX", "XXXX*X", "XXX*XXX"]
DOUBLE_FOURS = [
    "X.X*X.X",
    "XX.*X.XX",
    "XXX.*.XXX",
    "OXXX* ....X ....X ....X ....O",
    "XX.X* ....X ....X ..... ....X",
]
DOUBLE_THREES = [
    "*XX X.. X..",
    "*.XX X... .... X...",
    "X...X .X.X. ..*..",
    "OXXX*.. ...XX.. ..X.X..",  # a four as well does not excuse it
]
ALLOWED = [
    "*XXX X... X...",  # a four-three
    "XX*X",  # a straight four is one four
    "*XXO X... X...",  # one three is closed
    "O.*XX.O ..X.... ..X....",  # one has no room for a straight four
    "X..*XX..X ...X..... ...X.....",  # one would be too long at either end
    "X.XXX*O .....X. .....X. .....X.",  # one four could only make six
    # The row's three needs the square after `*`, which would be a double four.
    "O.X*.X.O ...XX... ...XX... ....X... ....O...",
]


@pytest.mark.parametrize(
    ("picture", "cause"),
    [(each, "six or more in a row") for each in OVERLINES]
    + [(each, "a double four") for each in DOUBLE_FOURS]
    + [(each, "a double three") for each in DOUBLE_THREES],
)
def test_renju_forbids_it_to_first_alone_and_says_why(picture, cause):
    position, square = drawn(picture)
    assert square not in position.legal_moves
    with pytest.raises(IllegalMoveError, match=f"forbidden: it makes {cause}"):
        position.play(square)
    assert {position.cells[at] for at in fouls(position)[square].cells if at != square} == {"X"}
    assert square in drawn(picture, is_first=False)[0].legal_moves
    assert square in drawn(picture, Rules.EXACT)[0].legal_moves


@pytest.mark.parametrize("picture", ALLOWED)
def test_renju_allows_it(picture):
    position, square = drawn(picture)
    assert square in position.legal_moves


def test_a_three_counts_again_once_its_straight_four_is_allowed():
    position, square = drawn("O.X*.X.O ...XX... ...XO... ....X... ....O...")
    assert square not in position.legal_moves


@pytest.mark.parametrize(
    "picture", ["XXXX*XX ....X.. ....X.. ....X.. ....X..", "XXXX* ...XX ..X.X"]
)
def test_a_five_wins_whatever_else_it_makes(picture):
    position, square = drawn(picture)
    outcome = position.play(square).outcome
    assert (outcome.winner, len(outcome.winning_cells)) == (Mark.X, 5)


@pytest.mark.parametrize(
    ("rules", "is_first", "winner"),
    [
        ("freestyle", True, "X"),
        ("exact", True, None),
        ("exact", False, None),
        ("renju", False, "X"),
    ],
)
def test_what_six_in_a_row_wins(rules, is_first, winner):
    position, square = drawn("XXX*XX", rules, is_first=is_first)
    assert position.play(square).outcome.winner == winner


def test_a_game_is_drawn_when_first_has_no_legal_move():
    board = "XXX.XXO/OOXOOXO/OXOOXOX/XOOXOOX/OXXOOXX"
    assert read_position(board, k=5, to_move=Mark.X).legal_moves == (3,)
    position = read_position(board, k=5, to_move=Mark.X, rules=Rules.RENJU)
    assert (position.outcome.status, position.legal_moves) == (Status.DRAW, ())


def test_no_game_of_renju_leads_to_firsts_overline():
    with pytest.raises(ImpossiblePositionError, match="six in a row"):
        drawn("XXXXXX.*")


def test_rules_are_checked_against_the_board():
    assert Position.empty(CLASSIC, rules=Rules.EXACT) == Position.empty()
    assert Position.empty(Shape(4, 3, 3), rules=Rules.EXACT).rules is Rules.EXACT
    with pytest.raises(InvalidShapeError, match="k must be 5, not 4"):
        Position.empty(Shape(9, 9, 4), rules=Rules.RENJU)


@pytest.mark.parametrize("rules", [Rules.EXACT, Rules.RENJU])
@pytest.mark.parametrize("games", [3, pytest.param(30, marks=pytest.mark.slow)])
def test_crowded_games_go_as_the_referee_says(rules, games):
    """First keeps to the middle and avoids winning, so that its lines cross and grow too long."""
    rng, shape, fouls_met = random.Random(games), Shape(9, 9, 5), 0
    for _ in range(games):
        position = Position.empty(shape, rng.choice(list(Mark)), rules)
        referee = Referee.of(position)
        while not position.is_over:
            cells, mark = position.cells, position.to_move.value
            moves = referee.moves(cells, mark)
            assert list(position.legal_moves) == moves
            fouls_met += cells.count(".") - len(moves)
            inwards = 1 if mark == referee.first else -1
            move = min(
                moves,
                key=lambda at: (
                    referee.wins(cells, mark, at),
                    inwards * max(abs(at // 9 - 4), abs(at % 9 - 4)) + rng.uniform(0, 4),
                ),
            )
            position = position.play(move)
            assert (position.outcome.winner is not None) == referee.wins(cells, mark, move)
    assert bool(fouls_met) == (rules is Rules.RENJU)
