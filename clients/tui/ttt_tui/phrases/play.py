"""What is said during a game."""

from collections import Counter

from ttt_shared import Mark, Position, Shape
from ttt_shared.swap2 import EXTENDED, OPENED, PROMPTS
from ttt_shared.terms import Difficulty, Result
from ttt_shared.wire.play import Move
from ttt_tui.match import Computer, Match, Phase, Strength
from ttt_tui.phrases.places import a_square_in, has_coordinates, line_kind
from ttt_tui.text import printable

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


def player_name(match: Match, mark: Mark) -> str:
    if isinstance(player := match.players[mark], Computer):
        return f"Computer, {opponent_name(player.strength)}"
    return "You" if match.has_computer else f"Player {1 if mark is Mark.X else 2}"


def status(match: Match) -> str:
    if match.is_in_opening and match.phase is Phase.HUMAN:
        laid = len(match.game.moves)
        last = OPENED if laid < OPENED else EXTENDED
        step = "Choose a side" if match.may_take_side else f"Lay mark {laid + 1} of {last}"
        return step if match.has_computer else f"{player_name(match, match.actor)}: {step.lower()}"
    if not match.has_computer:
        return neutral_status(match.position)
    if match.has_resigned:
        return "You resigned"
    if match.result:
        return _ENDINGS[match.result]
    if match.phase is Phase.HUMAN:
        return f"Your turn ({match.human})"
    return "Computer thinking" if match.phase is Phase.THINKING else "The computer cannot move"


def about_swap2(match: Match) -> str:
    """What the computer did and what is to be done, and then who has which side."""
    if (swap2 := match.swap2) is None or not match.is_fresh:
        return ""
    if match.is_in_opening:
        if match.phase is not Phase.HUMAN:
            return ""
        comment = swap2.comment if match.may_take_side else ""
        return printable(f"{comment} {PROMPTS[len(match.game.moves)]}")
    who = "You are" if match.has_computer else "Player 1 is"
    side = "first" if match.game.first is Mark.X else "second"
    swapped = "" if match.game.first is swap2.opener else "The marks have changed places. "
    taken = swap2.comment
    if not match.has_computer:
        taker = swap2.actor(len(match.game.moves))
        which = "first" if match.game.first is taker else "second"
        taken = f"{player_name(match, taker)} takes the {which} side."
    return printable(f"{taken} {swapped}{who} X, the side that moved {side}.")


def neutral_status(position: Position) -> str:
    if not position.is_over:
        return f"{position.to_move} to move"
    winner = position.outcome.winner
    return f"{winner} wins" if winner else _ENDINGS[Result.DRAW]


def describe_move(shape: Shape, move: Move) -> str | None:
    """For line mode, whose sentences are fixed: what a move does, as in `blocks your column`."""
    kind = line_kind(shape, move.reason_cells)
    match move.reason:
        case "win":
            return "completes its lines" if kind == "lines" else f"completes a {kind}"
        case "block":
            return f"blocks your {kind}"
        case "fork":
            return "makes two threats at once"
        case "block_fork":
            return "denies you a fork there"  # there may be others
        case "threat":
            return "makes a threat" if kind == "lines" else f"threatens a {kind}"
        case "centre" | "corner" | "edge" if not has_coordinates(shape):
            return f"takes {a_square_in(move.reason)}"
    return None


def counters(match: Match, score: Counter[Result]) -> list[str]:
    names = ("Won", "Lost", "Draw") if match.has_computer else ("X won", "O won", "Drawn")
    return [f"{name} {score[result]}" for name, result in zip(names, Result, strict=True)]


def about_the_game_left(left: Match | None) -> str:
    if left is None:
        return ""
    if left.is_lost_by_leaving:
        return "Leaving resigns that game. Press u to return."
    return "Press u to bring back the game you left."


def why_no_hint(match: Match) -> str:
    if match.is_in_opening:
        return "There are no hints until the sides are taken."
    return "A hint needs it to be your turn."


def why_no_resigning(match: Match) -> str:
    if match.is_over:
        return "This game is over."
    return "There is no game to resign yet." if match.counts else "This game is not counted."


def why_no_undo(match: Match) -> str:
    if match.is_fresh:
        return "There is no move to take back."
    return "This game is over and counted, so undo is off."
