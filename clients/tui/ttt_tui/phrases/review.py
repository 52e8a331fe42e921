"""What a review says of a game and of each move. Moves are numbered from 1."""

from collections import Counter

from msgspec.structs import replace

from ttt_shared import Mark
from ttt_shared.game import Game, place_name, square_in_words, square_name
from ttt_shared.terms import ERRORS, Grade, Prospect, Verdict
from ttt_shared.wire.play import JudgedMove, ReviewReply
from ttt_tui.phrases.play import plural
from ttt_tui.text import printable

SIGNS: dict[str | None, str] = {
    Grade.BLUNDER: "??",
    Grade.MISSED_WIN: "?",
    Grade.MISTAKE: "?",
    Grade.INACCURACY: "?!",
}


def graded(game: Game, review: ReviewReply) -> ReviewReply:
    """A review from release 1.0 has verdicts alone, so its grades and words are made here."""
    if all(move.comment for move in review.moves):
        return review
    moves = [_from_verdict(game, move) for move in review.moves]
    turns = [place for place, move in enumerate(moves) if move.grade in SIGNS]
    return replace(review, moves=moves, turning_point=max(turns, default=None))


def grade_name(move: JudgedMove) -> str:
    return printable(move.grade or "not judged", longest=20).replace("_", " ")


def heading(game: Game, review: ReviewReply, number: int) -> str:
    move = review.moves[number - 1]
    played = f"{move.player} {place_name(game.shape, move.index)}{SIGNS.get(move.grade, '')}"
    lost_it = review.turning_point == number - 1 and game.position.outcome.winner
    if lost_it and move.grade == Grade.BLUNDER:
        return f"Move {number} lost the game: {played}"
    return f"Move {number}, {played}: {grade_name(move)}"


def narration(game: Game, number: int) -> str:
    index, before = game.moves[number - 1], game.positions[number - 1]
    return f"Move {number}: {before.to_move} takes {square_in_words(before.shape, index)}."


def summary(review: ReviewReply, side: Mark) -> str:
    """As in `X: 1 blunder, 2 mistakes`."""
    grades = Counter(move.grade for move in review.moves if move.player is side)
    errors = [plural(grades[each], each.replace("_", " ")) for each in ERRORS if grades[each]]
    unjudged = [f"no time for {grades[None]}"] if grades[None] else []
    return f"{side}: {', '.join((errors or ['no mistakes']) + unjudged)}"


def signs(review: ReviewReply) -> list[str]:
    return [SIGNS.get(move.grade, "") for move in review.moves]


def mistakes(review: ReviewReply) -> list[int]:
    """The numbers of the moves to learn from."""
    return [
        place + 1
        for place, move in enumerate(review.moves)
        if move.grade in SIGNS or place == review.turning_point
    ]


def chances_of_x(review: ReviewReply) -> list[float | None]:
    return [
        move.chance if move.chance is None or move.player is Mark.X else 1 - move.chance
        for move in review.moves
    ]


def as_lines(game: Game, review: ReviewReply) -> list[str]:
    """For a pipe: the number, side, square, grade and comment of each move, split by tabs."""
    return [
        f"{number}\t{move.player}\t{square_name(game.shape, move.index)}\t"
        f"{printable(move.grade or 'unjudged')}\t{printable(move.comment or '')}"
        for number, move in enumerate(review.moves, 1)
    ]


def _from_verdict(game: Game, move: JudgedMove) -> JudgedMove:
    grades = {Verdict.BLUNDER: Grade.BLUNDER, Verdict.MISSED_WIN: Grade.MISSED_WIN}
    grade = grades.get(move.verdict, None if move.verdict is Verdict.UNKNOWN else Grade.GOOD)
    better = move.best[:3] if move.verdict in grades else []
    names = " or ".join(square_in_words(game.shape, square) for square in better)
    worth = "is not proven" if move.outcome is Prospect.UNKNOWN else f"is a {move.outcome}"
    comment = f"With best play, the outcome for {move.player} {worth}."
    return replace(
        move,
        grade=Grade.LOST if move.best_outcome is Prospect.LOSS else grade,
        chance=move.outcome.chance,
        better=better,
        comment=f"{comment} Better was {names}." if better else comment,
    )
