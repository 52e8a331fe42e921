"""The engine for boards too large to search to the end. `docs/large-boards.md` is its map.

Every `deadline` is a value of `time.monotonic()`, and may already have passed.
"""

from ttt_service.engine.large.analysis import analyse, prove
from ttt_service.engine.large.levels import choose_move
from ttt_service.engine.large.reviewing import review

__all__ = ["analyse", "choose_move", "prove", "review"]
