"""The schedule: which search works on a position when. `RootSearch.round` is the heart of it."""

from math import exp

from ttt_engine.interface import Limit
from ttt_engine.large.alphabeta import AlphaBeta
from ttt_engine.large.chains import FORK_PLIES
from ttt_engine.large.limits import Budget, longer_turns
from ttt_engine.large.proofs import Proof
from ttt_engine.large.prover import NoProof, Prover, is_worth_solving
from ttt_engine.large.root_moves import RootMoves

_FIRST_ROUND = 40  # short, because a low level has few positions for all of its searches
_FIRST_ROUND_OF_PROOFS = 400
_BEFORE_THE_CHECK = 0.95  # of the budget: the rest is kept to attack the move that was chosen
_ALPHA_BETAS_SHARE = 2
_ALPHA_BETAS_HEAD_START = 7_000  # positions: in a shorter search, a deep proof is out of reach
_LEAST_SHARE = 0.06  # the prover's. With no more than this, it tries only threats
_MOST_SHARE = 4
_LEAD_UNIT = 150  # each lead of so much multiplies the prover's share by e
_SOLVING_SHARE = 0.5  # the least, where the position may be solved outright
_TO_SHORTEN = 2_000  # positions, for each faster win
_DEEPEST = 30

# The prover's share of a round in a level game, where estimates gain more from the time.
FOR_PLAYING = 0.15
FOR_COACHING = 0.3


class Searches:
    """All that the positions of one game share: a limit, and what each search has learned."""

    def __init__(self, limit: Limit, provers_share: float) -> None:
        self.provers_share = provers_share
        self.budget = Budget(limit)
        self.prover = Prover(self.budget)
        self.alphabeta = AlphaBeta(self.budget)


class RootSearch:
    """Searches one position, and reports all that it finds to its `moves`."""

    def __init__(self, moves: RootMoves, searches: Searches) -> None:
        self.moves = moves
        self._proven = moves.proven
        self._share = searches.provers_share
        self._budget = searches.budget
        self._prover = searches.prover
        self._alphabeta = searches.alphabeta

    def round(self, steps: float, scored: int = 1) -> None:
        """Give each search a turn, of about `steps` positions in a level game.

        `scored` is how many of the best moves should have a score, and withstand an attack.
        """
        # 1. Can we force a win?
        self._seek_win(steps, self._provers_share(self.moves.lead))
        if self._proven.is_settled:
            return
        # 2. Which moves look best?
        if scored:
            self._estimate(steps * _ALPHA_BETAS_SHARE, scored)
        # 3. Does the best one win? The prover may not have thought of it.
        if (share := self._provers_share(self.moves.lead)) > _LEAST_SHARE:
            for leader in self.moves.candidates[:1]:
                self._try_to_win_by(leader, steps * share)
        if self._proven.is_settled:
            return
        # 4. Do they lose? Each that does is dropped, until one stands.
        share = self._provers_share(-self.moves.lead)
        self.find_defence(steps * share, threats_only=share == _LEAST_SHARE)
        for move in self.moves.candidates[1:scored]:
            self._try_to_refute(move, steps * share / scored, threats_only=share == _LEAST_SHARE)

    def run(self, scored: int = 1, *, until_settled: bool = False) -> None:
        """Go through ever longer rounds, until the choice is clear or the limit is reached.

        A lone candidate is a clear choice, but it proves nothing: `until_settled` goes on.
        """

        def is_done() -> bool:
            is_clear = len(self.moves.candidates) <= 1 and not until_settled
            return self._proven.is_settled or is_clear

        with self._budget.part(_BEFORE_THE_CHECK):
            for steps in longer_turns(_FIRST_ROUND if scored else _FIRST_ROUND_OF_PROOFS):
                if is_done():
                    break
                self.round(steps, scored)
        with self._budget.part():
            if not is_done():  # the leader may be new, and not yet attacked
                self.find_defence(4 * steps, threats_only=True)

    def run_for(self, positions: float) -> None:
        """As `run`, as one step of a longer search: it starts no round after so many positions."""
        enough = self._budget.visited + positions
        for steps in longer_turns(_FIRST_ROUND):
            self.round(steps)
            is_clear = self._proven.is_settled or len(self.moves.candidates) <= 1
            if is_clear or self._budget.visited >= enough:
                break

    def find_defence(self, steps: float, *, threats_only: bool) -> None:
        """Attack the best candidate, and then the next for as long as they fall."""
        while candidates := self.moves.candidates:
            self._try_to_refute(candidates[0], steps, threats_only=threats_only)
            if candidates[0] not in self._proven.refutations:
                return

    def prove_each_move(self, steps: float) -> bool:
        """Work on the outcome of every move that has none yet. False if there was no such move."""
        unproven = [move for move in self.moves.best_first() if not self._proven.is_proven(move)]
        for move in unproven:
            self._try_to_refute(move, steps, threats_only=False)
            self._try_to_win_by(move, steps)
        return bool(unproven)

    def hasten_win(self) -> None:
        """Look for faster wins, so that a game that is won is also brought to its end."""
        found = self._proven.fastest_win() if self._proven.wins else NoProof.NOT_YET
        with self._budget.part():
            while isinstance(found, Proof) and found.plies > FORK_PLIES:
                found = self._prover.seek_faster_win(self.moves.node, _TO_SHORTEN, found.plies - 2)
                if isinstance(found, Proof):
                    self._proven.add_win(found)

    def line_from(self, move: int) -> tuple[int, ...]:
        """`move`, and the play that follows: a proof's if there is one, or else the likeliest."""
        if line := self._proven.line_from(move):
            return line
        after = self.moves.node.play(move)
        return (move, *self._alphabeta.likeliest_line(after, self.moves.depth + 2))

    def _provers_share(self, lead: int) -> float:
        """Alpha-beta sees a win coming before it can be proven, so its score says when to try."""
        head_start = min(self._budget.visited / _ALPHA_BETAS_HEAD_START, 1) ** 2
        share = min(self._share * exp(lead / _LEAD_UNIT), _MOST_SHARE) * head_start
        return max(
            share, _SOLVING_SHARE if is_worth_solving(self.moves.node.board) else _LEAST_SHARE
        )

    def _seek_win(self, steps: float, share: float) -> None:
        if self._proven.wins or self._proven.cannot_win:
            return
        found = self._prover.seek_win(
            self.moves.node, steps * share, threats_only=share == _LEAST_SHARE
        )
        if found is NoProof.THERE_IS_NONE:
            self._proven.rule_out_winning()
        elif isinstance(found, Proof):
            self._proven.add_win(found)

    def _estimate(self, steps: float, scored: int) -> None:
        deepest = min(self.moves.node.board.empty.bit_count(), _DEEPEST)
        with self._budget.turn(steps):
            while self.moves.candidates and self.moves.depth < deepest:
                self._alphabeta.deepen(self.moves, scored)

    def _try_to_refute(self, move: int, steps: float, *, threats_only: bool) -> None:
        """Try to prove that `move` loses."""
        if not (self._proven.is_proven(move) or self._proven.not_losing >> move & 1):
            after = self.moves.node.play(move)
            found = self._prover.seek_win(after, steps, threats_only=threats_only)
            if found is NoProof.THERE_IS_NONE:
                self._proven.add_not_losing(move)
            elif isinstance(found, Proof):
                self._proven.add_loss(move, found)
                self._seek_threat(steps, threats_only=threats_only)
        self.moves.attacked.add(move)

    def _seek_threat(self, steps: float, *, threats_only: bool) -> None:
        """Where a move can hurt, its refutation says nothing of the others. That of a pass does."""
        node = self.moves.node
        if node.board.zones_hold and not node.board.marks_never_hurt:
            found = self._prover.seek_win(node.passed(), steps, threats_only=threats_only)
            if isinstance(found, Proof):
                self._proven.add_threat(found)

    def _try_to_win_by(self, move: int, steps: float) -> None:
        """Try to prove that `move` wins."""
        if move in self._proven.wins or self._proven.not_winning >> move & 1:
            return
        found = self._prover.seek_loss(self.moves.node.play(move), steps)
        if found is NoProof.THERE_IS_NONE:
            self._proven.add_not_winning(move)
        elif isinstance(found, Proof):
            self._proven.add_win(found.after(move))
