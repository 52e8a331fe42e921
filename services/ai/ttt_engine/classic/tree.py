"""A record of the search as it really runs, for people to step through."""

from dataclasses import dataclass, field

from ttt_engine.classic.search import INFINITY, Minimax, final_score, successors
from ttt_shared import Position


@dataclass
class SearchNode:
    position: Position
    alpha: int
    beta: int
    score: int = 0
    children: list["SearchNode"] = field(default_factory=list)

    @property
    def skipped(self) -> tuple[int, ...]:
        """The moves that a cut-off left untried."""
        return self.position.legal_moves[len(self.children) :] if self.children else ()

    @property
    def ended_by(self) -> str:
        if not self.children:
            return "game_over" if self.position.is_over else "table"
        return "cutoff" if self.skipped else "all_moves"


class _Recorder(Minimax):
    """`Minimax.score` calls itself for each move, so this sees every position that it visits."""

    def __init__(self) -> None:
        super().__init__()
        self.visits: list[SearchNode] = []  # those made from the position that is being searched

    def score(self, position: Position, alpha: int = -INFINITY, beta: int = INFINITY) -> int:
        visit, siblings = SearchNode(position, alpha, beta), self.visits
        siblings.append(visit)
        self.visits = visit.children
        visit.score = super().score(position, alpha, beta)
        self.visits = siblings
        return visit.score


def record_search(position: Position, *, prune: bool = True) -> SearchNode:
    """Without `prune` it is plain minimax: no cut-offs, and no table."""
    if not prune:
        return _plain_minimax(position)
    recorder = _Recorder()
    recorder.score(position)
    return recorder.visits[0]


def _plain_minimax(position: Position) -> SearchNode:
    children = [_plain_minimax(after) for after in successors(position).values()]
    score = max(-child.score for child in children) if children else final_score(position)
    return SearchNode(position, -INFINITY, INFINITY, score, children)
