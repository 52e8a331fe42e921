"""The coach's sentences, each checked against the position that it is about."""

import random
import re
from functools import cache

import pytest

from ttt_engine import Limit
from ttt_service import answers
from ttt_shared import CLASSIC, Mark, Shape, read_position
from ttt_shared.game import Game
from ttt_tui.phrases import coaching, review
from ttt_tui.phrases.places import line_name, square_in_words

NAMES = {square_in_words(CLASSIC, index): {index} for index in range(9)}
NAMES |= {"a corner": {0, 2, 6, 8}, "an edge": {1, 3, 5, 7}}


@cache
def worth(position):
    """1, 0 or -1 for the side to move."""
    if position.is_over:
        return -1 if position.outcome.winner else 0
    return max(-worth(position.play(index)) for index in position.legal_moves)


def comments(moves):
    game = Game.of(CLASSIC, Mark.X, moves)
    judged = answers.review(game, Limit()).moves
    said = [review.comment(game, judged, number + 1) for number in range(len(moves))]
    return said, review.turning_point(judged)


def test_a_review_opens_on_the_move_that_lost_the_game():
    said, turning_point = comments([0, 1, 4, 8, 6, 3, 2])
    assert said[turning_point - 1] == (
        "Move 2 lost the game: after a corner, only the centre holds the draw."
    )


def test_every_comment_on_random_games_is_true():
    rng, kinds = random.Random(1), set()
    for _ in range(300):
        game = Game.of(CLASSIC, Mark.X)
        while not game.position.is_over:
            game = game.play(rng.choice(game.position.legal_moves))
        for before, index, said in zip(game.positions, game.moves, comments(game.moves)[0]):  # noqa: B905
            worths = {each: -worth(before.play(each)) for each in before.legal_moves}
            best, got = max(worths.values()), worths[index]
            claims = {
                "lost the game": best > got == -1
                and game.position.outcome.winner is before.to_move.other,
                "a forced win": best > got == -1,
                "let the win slip": (best, got) == (1, 0),
                "put off the win": got == 1,
                "hastened the loss": best == -1,
                "That holds the draw": best == got == 0,
                "That keeps the win": got == 1,
                "That wins the game": before.play(index).outcome.winner is not None,
                "Nothing holds out longer": best == -1,
            }
            (claim,) = (each for each in claims if each in said)
            assert claims[claim], said
            kinds.add(claim)
            if (only := re.search("only (.+) holds the draw", said)) and "starred" not in said:
                named = set().union(*(NAMES[name] for name in only[1].split(" or ")))
                assert named & worths.keys() == {i for i in worths if worths[i] == 0}, said
    assert kinds == claims.keys()


@pytest.mark.parametrize(
    ("board", "hint"),
    [
        ("XO..O...X", "Block the middle column. It holds the draw."),
        ("XX.OO....", "Complete the top row and win."),
        ("XO..X...O", "This makes two threats at once. It wins in 2."),
        ("XO..X....", "Block the diagonal. X can still force a win."),
        ("X........", "Take the centre. It holds the draw."),
    ],
)
def test_a_hint_says_why(board, hint):
    position = read_position(board)
    assert coaching.hint(position, answers.analysis(position, False, 0)) == hint


def test_values_are_counted_in_the_winners_own_moves():
    moves = answers.analysis(read_position("XOX.O.X.."), False, 0).moves
    values = {move.index: coaching.value(move) for move in moves}
    assert values == {7: "win in 1", 3: "win in 2", 5: "loses in 1", 8: "loses in 1"}


def test_lines_and_squares_have_true_names():
    assert [line_name(CLASSIC, cells) for cells in ([6, 7, 8], [0, 3, 6], [2, 4, 6])] == [
        "the bottom row",
        "the left column",
        "the diagonal",
    ]
    assert line_name(CLASSIC, [0, 1, 2, 3, 6]) == "the lines"
    assert [square_in_words(CLASSIC, index) for index in (2, 3)] == [
        "the top right corner",
        "the left edge",
    ]
    assert square_in_words(Shape(19, 4, 4), 75) == "S4"
