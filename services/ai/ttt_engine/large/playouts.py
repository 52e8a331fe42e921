"""Playouts: does a defence that looks playable survive when the game is played on from it?

Many wins start with a few quiet moves, beyond what alpha-beta sees or the prover can finish. Short
searches that play on for both sides walk straight into them. The defender may have erred on the
way, so a playout proves nothing.
"""

from math import inf

from ttt_engine.large.evaluation import WON
from ttt_engine.large.root_moves import RootMoves
from ttt_engine.large.root_search import RootSearch, Searches

_POSITIONS_A_MOVE = 1_200
_PLIES = 10
_SAFE_LEAD = 100


def plies_to_lose(root: RootMoves, searches: Searches) -> float:
    """How many moves after its best candidate the side to move was lost. Infinite if it was not."""
    node = root.node.play(root.candidates[0])
    for plies in range(1, _PLIES + 1):
        moves = RootMoves(node)
        RootSearch(moves, searches).run_for(_POSITIONS_A_MOVE)
        lead = -moves.worth if plies % 2 else moves.worth
        if lead <= -WON:
            return plies
        if lead > _SAFE_LEAD or moves.proven.is_settled:
            break
        node = node.play(moves.best_first()[0])
    return inf
