"""The swap2 opening, which takes away the first player's advantage.

The opener lays three marks: first's, second's and first's. The other player takes a side, or lays
two more and lets the opener take one. Then second moves.
"""

from ttt_shared.errors import RulesError
from ttt_shared.goal import EMPTY
from ttt_shared.position import Position
from ttt_shared.rules import Rules
from ttt_shared.shape import Shape

OPENED = 3  # marks
EXTENDED = 5
_K = 5
_LEAST_SIDE = 5

MEANING = "One player lays three marks, and the other chooses a side. So neither has a head start."
# For whoever is to act, by the marks on the board.
PROMPTS = (
    "Lay three marks for both sides, as level as you can. Your opponent then chooses a side.",
    "Now lay one for the other side.",
    "Lay one more for the first side.",
    "Take a side, or lay two more marks and let your opponent choose.",
    "Lay one more. Your opponent then chooses a side.",
    "Take a side. The one with fewer marks moves next.",
)


def allows_swap2(shape: Shape, rules: Rules) -> bool:
    is_roomy = min(shape.width, shape.height) >= _LEAST_SIDE
    return shape.k == _K and is_roomy and rules is not Rules.RENJU


def check_swap2(position: Position) -> None:
    """Refuse a position in which a player has no step of the opening to take."""
    if not allows_swap2(position.shape, position.rules):
        raise RulesError(
            f"swap2 opens five in a row, freestyle or exact, on {_LEAST_SIDE}x{_LEAST_SIDE} or more"
        )
    if (marks := position.shape.size - position.cells.count(EMPTY)) not in (0, OPENED, EXTENDED):
        raise RulesError(f"a step of swap2 comes after 0, 3 or 5 marks, not {marks}")
