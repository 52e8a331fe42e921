"""What is said during a game."""

from collections import Counter

from ttt_shared import CLASSIC, Position, Shape
from ttt_shared.game import place_name
from ttt_shared.terms import Difficulty, Prospect, Result, Strength
from ttt_shared.wire.play import Move
from ttt_tui.match import Match, Phase
from ttt_tui.phrases.places import a_square_in, line_kind

_ENDINGS = {Result.WON: "You win", Result.LOST: "Computer wins", Result.DRAW: "It's a draw"}
LEVEL_WORDS = {
    1: "misses a lot, even fours",
    2: "often overlooks a three",
    3: "a casual player",
    4: "careful, but plans nothing",
    5: "sees simple traps",
    6: "a club player",
    7: "finds long forcing runs",
    8: "plays its very best",
}


def opponent_name(strength: Strength) -> str:
    return strength.title() if isinstance(strength, Difficulty) else f"Level {strength}"


def level_offer(match: Match, level: int) -> str:
    run, key = ("wins", "+") if level > match.setup.level else ("losses", "-")
    return f"Three {run} running. Press {key} for level {level}."


def status(match: Match) -> str:
    if not match.has_computer:
        return neutral_status(match.position)
    if match.result:
        return _ENDINGS[match.result]
    if match.phase is Phase.HUMAN:
        return f"Your turn ({match.human})"
    return "Computer thinking" if match.phase is Phase.THINKING else "The computer cannot move"


def neutral_status(position: Position) -> str:
    if not position.is_over:
        return f"{position.to_move} to move"
    winner = position.outcome.winner
    return f"{winner} wins" if winner else _ENDINGS[Result.DRAW]


def describe_move(shape: Shape, move: Move, opponent: str = "you") -> str | None:
    """What a move does, as in `blocks your column`. None if it does nothing worth saying."""
    kind = line_kind(shape, move.reason_cells)
    whose = "your" if opponent == "you" else f"{opponent}'s"
    match move.reason:
        case "win":
            return "completes its lines" if kind == "lines" else f"completes a {kind}"
        case "block":
            return f"blocks {whose} {kind}"
        case "fork":
            return "makes two threats at once"
        case "block_fork":
            return f"denies {opponent} a fork there"  # there may be others
        case "threat":
            return "makes a threat" if kind == "lines" else f"threatens a {kind}"
        case "centre" | "corner" | "edge" if shape == CLASSIC:
            return f"takes {a_square_in(move.reason)}"
    return None


def news(match: Match) -> str:
    """What the computer has just done, if anything."""
    if match.reply is None:
        return ""
    shape = match.setup.shape
    does = describe_move(shape, match.reply)
    if shape == CLASSIC and does:
        return f"{match.reply.player} {does}"
    plays = f"{match.reply.player} plays {place_name(shape, match.reply.index)}"
    return f"{plays} and {does}" if does else plays


def first_try(match: Match) -> str:
    """Whether the move that was tried in place of a mistake holds."""
    if match.first_try is None or match.moves_practised > 2:
        return ""
    return {
        Prospect.WIN: "That move wins. Now play it out.",
        Prospect.DRAW: "That move holds the draw.",
        Prospect.LOSS: "That move loses too. Press u to try another.",
        Prospect.UNKNOWN: "That move holds: no forced win was found against it.",
    }[match.first_try]


def counters(match: Match, score: Counter[Result]) -> list[str]:
    names = ("Won", "Lost", "Draw") if match.has_computer else ("X won", "O won", "Drawn")
    return [f"{name} {score[result]}" for name, result in zip(names, Result, strict=True)]


def why_no_undo(match: Match) -> str:
    if match.is_fresh:
        return "There is no move to take back."
    return "This game is over and counted, so undo is off."


def plural(count: int, noun: str) -> str:
    many = f"{noun[:-1]}ies" if noun.endswith("cy") else f"{noun}s"
    return f"{count:,} {noun if count == 1 else many}"
