"""A review, arranged for showing. The service judges and words it. Moves are numbered from 1."""

from ttt_shared import Mark
from ttt_shared.game import Game, square_in_words, square_name
from ttt_shared.terms import Grade
from ttt_shared.wire.play import JudgedMove, ReviewReply
from ttt_tui.text import printable

SIGNS: dict[str | None, str] = {
    Grade.BLUNDER: "??",
    Grade.MISSED_WIN: "?",
    Grade.MISTAKE: "?",
    Grade.INACCURACY: "?!",
}


def narration(game: Game, number: int) -> str:
    index, before = game.moves[number - 1], game.positions[number - 1]
    return f"Move {number}: {before.to_move} takes {square_in_words(before.shape, index)}."


def signs(review: ReviewReply) -> list[str]:
    return [SIGNS.get(move.grade, "") for move in review.moves]


def mistakes(review: ReviewReply) -> list[int]:
    """The numbers of all the errors, in the order of play."""
    return [
        place + 1
        for place, move in enumerate(review.moves)
        if move.grade in SIGNS or place == review.turning_point
    ]


def key_moments(review: ReviewReply, you: Mark | None) -> list[int]:
    """The numbers of the user's moves to learn from, or anyone's, the most instructive first."""
    return [place + 1 for place in review.key_moments if you in (None, review.moves[place].player)]


def chances_of(review: ReviewReply, side: Mark) -> list[float | None]:
    return [
        move.chance if move.chance is None or move.player is side else 1 - move.chance
        for move in review.moves
    ]


def graph_title(you: Mark | None, move: JudgedMove | None) -> str:
    """With the move's own two chances, which are those that its comment speaks of."""
    title = "Your chances" if you else "X's chances"
    if move is None or move.chance is None or move.best_chance is None:
        return title
    change = f"{move.best_chance:.0%} → {move.chance:.0%}"
    is_graphed = move.player is (you or Mark.X)
    return f"{title}: {change}" if is_graphed else f"{title} ({move.player} {change})"


def as_lines(game: Game, review: ReviewReply) -> list[str]:
    """For a pipe: the number, side, square, grade and comment of each move, split by tabs."""
    return [
        f"{number}\t{move.player}\t{square_name(game.shape, move.index)}\t"
        f"{printable(move.grade or 'unjudged')}\t{printable(move.comment or '')}"
        for number, move in enumerate(review.moves, 1)
    ]
