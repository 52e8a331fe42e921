"""The rules that a game can be played by. *First* is the side that moved first."""

from enum import auto
from functools import cache

from ttt_shared.errors import InvalidShapeError
from ttt_shared.goal import Goal
from ttt_shared.shape import Shape
from ttt_shared.terms import AnyCase, number

RENJU_K = 5


class Rules(AnyCase):
    """What wins, and which moves are forbidden."""

    FREESTYLE = auto()
    EXACT = auto()
    RENJU = auto()


def rules_on(shape: Shape, rules: Rules) -> Rules:
    """The rules as they are known on this board. Where no run can be too long, none is `exact`."""
    if rules is Rules.RENJU and shape.k != RENJU_K:
        raise InvalidShapeError(f"renju is five in a row, so k must be {RENJU_K}, not {shape.k}")
    if rules is Rules.EXACT and shape.k == max(shape.width, shape.height):
        return Rules.FREESTYLE
    return rules


def rules_for(shape: Shape) -> list[Rules]:
    """Those that a player can choose between on this board."""
    possible = (each for each in Rules if each is not Rules.RENJU or shape.k == RENJU_K)
    return [each for each in possible if rules_on(shape, each) is each]


@cache  # looking one up is quicker than making it
def goal_under(rules: Rules, k: int, *, is_first: bool) -> Goal:
    return Goal(k, is_exact=rules is Rules.EXACT or (rules is Rules.RENJU and is_first))


def rules_name(rules: Rules, k: int) -> str:
    """As it stands in a sentence."""
    return f"exactly {number(k)}" if rules is Rules.EXACT else rules.value


def rules_meaning(rules: Rules, k: int) -> str:
    count = number(k)
    return {
        Rules.FREESTYLE: f"{count.title()} or more in a row win.",
        Rules.EXACT: f"Exactly {count} in a row win. A longer run wins nothing.",
        Rules.RENJU: "Whoever moves first may not make a double three, a double four, "
        "or six in a row.",
    }[rules]
