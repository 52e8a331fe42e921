"""The 3×3 board, small enough to solve outright.

Its caches need no limit, because it has only some eleven thousand positions.
"""

from ttt_service.engine.classic.coaching import analyse, count_tree, count_visited, judge
from ttt_service.engine.classic.policies import choose_move

__all__ = ["analyse", "choose_move", "count_tree", "count_visited", "judge"]
