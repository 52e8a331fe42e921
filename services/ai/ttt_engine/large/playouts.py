"""Playouts: how does a defence that looks playable fare when the game is played on from it?

Many wins start with a few quiet moves, beyond what alpha-beta sees or the prover can finish. Short
searches that play on for both sides walk straight into them. The defender may have erred on the
way, so a playout proves nothing.
"""

from statistics import mean

from ttt_engine.large.root_moves import RootMoves
from ttt_engine.large.root_search import RootSearch, Searches

_POSITIONS_A_MOVE = 1_000
_PLIES = 6
_AS_GOOD_AS_WON = 1_500  # a lead
_SAFE_LEAD = 100


def play_out(root: RootMoves, searches: Searches) -> float:
    """The mean lead of the side to move, from now until a few moves after its best candidate."""
    leads, moves = [root.lead], root
    for plies in range(1, _PLIES + 1):
        if moves.proven.is_settled or not -_AS_GOOD_AS_WON < leads[-1] <= _SAFE_LEAD:
            break
        best = moves.candidates[0] if moves is root else moves.best_first()[0]
        moves = RootMoves(moves.node.play(best))
        RootSearch(moves, searches).run_for(_POSITIONS_A_MOVE)
        leads.append(-moves.worth if plies % 2 else moves.worth)
    leads += leads[-1:] * (1 + _PLIES - len(leads))  # one that ended early stays as it ended
    return mean(min(max(lead, -_AS_GOOD_AS_WON), _AS_GOOD_AS_WON) for lead in leads)
