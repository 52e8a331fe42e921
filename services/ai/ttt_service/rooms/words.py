"""The words of a room, which every client shows as they are: names, terms and results."""

import unicodedata
from collections.abc import Mapping
from enum import StrEnum, auto

from ttt_service.errors import BadRequestError
from ttt_shared import CLASSIC, Mark, Rules, Shape
from ttt_shared.rules import rules_name
from ttt_shared.terms import number, plural
from ttt_shared.wire.rooms import Clock, Ending

_CONTROLS = ("Cc", "Cs", "Zl", "Zp")
_REORDERS_TEXT = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")
_SHOWS_NOTHING_ALONE = ("Cf", "Zs", "Mn", "Me")  # formatting, spaces and combining marks
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800"  # Hangul's fillers, and Braille's empty cell


class EndedBy(StrEnum):
    LINE = auto()
    FULL_BOARD = auto()
    RESIGNATION = auto()
    TIME = auto()
    AGREEMENT = auto()


def read_name(name: str | None) -> str | None:
    """None for a name that would show nothing."""
    name = name or ""
    for char in name:
        if (
            unicodedata.category(char) in _CONTROLS
            or unicodedata.bidirectional(char) in _REORDERS_TEXT
        ):
            raise BadRequestError(f"`name` holds a control character, {char!a}")
    is_blank = all(c in _BLANKS or unicodedata.category(c) in _SHOWS_NOTHING_ALONE for c in name)
    return None if is_blank else name.strip()


def terms_of(shape: Shape, rules: Rules, clock: Clock | None) -> str:
    """As they stand after "to play"."""
    run = rules_name(rules, shape.k) if rules is Rules.EXACT else number(shape.k)
    terms = [
        "tic-tac-toe" if shape == CLASSIC else f"{run} in a row on {shape.width}×{shape.height}"
    ]
    if rules is Rules.RENJU:
        terms.append("by renju rules")
    if clock:
        increment = f" plus {_duration(clock.increment)} a move" if clock.increment else ""
        terms.append(f"with {_duration(clock.seconds)} each{increment}")
    return ", ".join(terms)


def invitation(host: str | None, terms: str) -> str:
    return f"{host} invites you to play {terms}." if host else f"You are invited to play {terms}."


def ending(
    won_by: Mark | None, ended_by: EndedBy, k: int, names: Mapping[Mark, str], you: Mark | None
) -> Ending:
    if won_by is None:
        is_agreed = ended_by is EndedBy.AGREEMENT
        return Ending("It's a draw", "Both players agreed." if is_agreed else "No move is left.")
    winner, loser = ("You" if mark is you else names[mark] for mark in (won_by, won_by.other))
    reason = {
        EndedBy.LINE: f"{winner} made {number(k)} in a row.",
        EndedBy.RESIGNATION: f"{loser} resigned.",
        EndedBy.TIME: f"{loser} ran out of time.",
    }[ended_by]
    return Ending("You win" if won_by is you else f"{winner} wins", reason)


def _duration(seconds: int) -> str:
    parts = zip(divmod(seconds, 60), ("minute", "second"), strict=True)
    return " ".join(plural(count, unit) for count, unit in parts if count)
