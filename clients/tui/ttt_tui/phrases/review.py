"""What a review says of a game and of each move. Moves are numbered from 1."""

from collections.abc import Sequence

from ttt_shared import CLASSIC
from ttt_shared.game import Game
from ttt_shared.terms import Prospect, Verdict
from ttt_shared.wire.play import JudgedMove
from ttt_tui.phrases.places import a_square_in, any_of, square_in_words
from ttt_tui.phrases.play import describe_move

VERDICT_NAMES = {
    Verdict.BEST: "best",
    Verdict.INACCURACY: "inaccuracy",
    Verdict.MISSED_WIN: "missed win",
    Verdict.BLUNDER: "blunder",
    Verdict.UNKNOWN: "not proven",
}


def turning_point(moves: Sequence[JudgedMove]) -> int | None:
    """The last move that changed the outcome, or after which its player was first proven lost."""
    turns = [
        number
        for number, move in enumerate(moves, 1)
        if move.verdict in (Verdict.BLUNDER, Verdict.MISSED_WIN)
        or (move.verdict is Verdict.UNKNOWN and move.outcome is Prospect.LOSS)
    ]
    return max(turns, default=None)


def without_a_turning_point(moves: Sequence[JudgedMove]) -> str:
    if any(move.verdict is Verdict.UNKNOWN for move in moves):
        return "No mistake was proven in the time given."
    return "No move changed the outcome."


def narration(game: Game, number: int) -> str:
    index = game.moves[number - 1]
    before = game.positions[number - 1]
    return f"Move {number}: {before.to_move} takes {square_in_words(before.shape, index)}."


def comment(game: Game, moves: Sequence[JudgedMove], number: int) -> str:
    move = moves[number - 1]
    opponent = move.player.other
    match move.verdict:
        case Verdict.BEST:
            does = describe_move(game.shape, move, opponent)
            does = does or f"takes {square_in_words(game.shape, move.index)}"
            return f"Move {number}: {move.player} {does}. {_praise(game, move)}"
        case Verdict.UNKNOWN if move.outcome is Prospect.LOSS:
            return (
                f"After move {number}, {opponent} can force a win. "
                "Whether another move would have held is not proven."
            )
        case Verdict.UNKNOWN:
            return f"{narration(game, number)} Its worth was not proven in the time given."
        case Verdict.BLUNDER:
            decided = number == turning_point(moves) and game.position.outcome.winner is opponent
            harm = "lost the game" if decided else f"gave {opponent} a forced win"
        case Verdict.MISSED_WIN:
            harm = "let the win slip"
        case Verdict.INACCURACY:
            harm = "put off the win" if move.outcome is Prospect.WIN else "hastened the loss"
    return f"Move {number} {harm}{_remedy(game, moves, number)}."


def _praise(game: Game, move: JudgedMove) -> str:
    if move.reason == "win":
        return "That wins the game."
    if move.best_outcome is Prospect.LOSS:
        exact = game.shape == CLASSIC
        return "Nothing holds out longer." if exact else "The game was lost already."
    return "That keeps the win." if move.outcome is Prospect.WIN else "That holds the draw."


def _remedy(game: Game, moves: Sequence[JudgedMove], number: int) -> str:
    move, before = moves[number - 1], game.positions[number - 1]
    if not move.best:
        return ""
    squares, is_exact = any_of(before, move.best), before.shape == CLASSIC
    if move.best_outcome is Prospect.WIN:
        better = f"{squares} wins{' sooner' if move.outcome is Prospect.WIN else ''}"
    elif move.best_outcome is Prospect.DRAW:
        # Elsewhere, more moves may hold than were proven to.
        better = f"{'only ' if is_exact else ''}{squares} holds the draw"
    else:
        better = f"{squares} holds out longer"
    # Only the centre and the corners have one answer, whichever of them was opened with.
    if is_exact and number == 2 and moves[0].reason in ("centre", "corner"):
        better = f"after {a_square_in(moves[0].reason)}, {better}"
    return f": {better}"
