"""The schedule: which search works on a position when. `RootSearch.round` is all of it."""

from collections.abc import Iterable
from math import exp

from ttt_engine.interface import Limit
from ttt_engine.large.alphabeta import AlphaBeta
from ttt_engine.large.chains import FORK_PLIES
from ttt_engine.large.limits import Budget, longer_turns
from ttt_engine.large.proofs import Proof
from ttt_engine.large.prover import NoProof, Prover
from ttt_engine.large.root_moves import RootMoves

_FIRST_ROUND = 40  # short, because a low level has few positions for all of its searches
_BEFORE_THE_CHECK = 0.9  # of the budget: the rest is kept to attack the move that was chosen
_ALPHA_BETAS_SHARE = 2
_PROVERS_SHARE = 0.2  # in a level game, estimates gain more from the time than proofs
_PROVERS_MOST = 4
_LEAD_UNIT = 150  # each lead of so much multiplies the prover's share by e
_WORTH_SOLVING = 49  # empty squares
_SOLVING_SHARE = 0.5
_STEPS_TO_SHORTEN = 1_500
_DEEPEST = 30


class Searches:
    """All that the positions of one game share: a limit, and what each search has learned."""

    def __init__(self, limit: Limit) -> None:
        self.budget = Budget(limit)
        self.prover = Prover(self.budget)
        self.alphabeta = AlphaBeta(self.budget)


class RootSearch:
    """Searches one position, and reports all that it finds to its `moves`."""

    def __init__(self, moves: RootMoves, searches: Searches) -> None:
        self.moves = moves
        self._proven = moves.proven
        self._budget = searches.budget
        self._prover = searches.prover
        self._alphabeta = searches.alphabeta

    @property
    def is_near_the_end(self) -> bool:
        """Whether there is hope of solving the position outright."""
        return self.moves.node.board.empty.bit_count() <= _WORTH_SOLVING

    def round(self, steps: float, scored: int = 1) -> None:
        """Give each search a turn, of about `steps` positions in a level game.

        `scored` is how many of the best moves should have a score, and withstand an attack.
        """
        # 1. Can we force a win?
        self._seek_win(steps * self._provers_share(self.moves.lead))
        if self._proven.is_settled:
            return
        # 2. Which moves look best?
        if scored:
            self._estimate(steps * _ALPHA_BETAS_SHARE, scored)
        # 3. Do they lose? Each that does is dropped, until one stands.
        attack = steps * self._provers_share(-self.moves.lead)
        self._find_defence(attack)
        self._attack(self.moves.candidates[1:scored], attack / scored if scored else 0)
        # 4. Does that one win? The first step may not have thought of it.
        if self.moves.candidates and not self._proven.is_settled:
            self._try_to_win_by(
                self.moves.candidates[0], steps * self._provers_share(self.moves.lead) / 3
            )

    def run(self, scored: int = 1, *, until_settled: bool = False) -> None:
        """Go through ever longer rounds, until the choice is clear or the limit is reached.

        A lone candidate is a clear choice, but it proves nothing: `until_settled` goes on.
        """

        def is_done() -> bool:
            is_clear = len(self.moves.candidates) <= 1 and not until_settled
            return self._proven.is_settled or is_clear

        with self._budget.part(_BEFORE_THE_CHECK):
            for steps in longer_turns(_FIRST_ROUND):
                if is_done():
                    break
                self.round(steps, scored)
        with self._budget.part():
            if not is_done():  # the leader may be new, and not yet attacked
                self._find_defence(4 * steps)
            self.hasten_win()

    def prove_each_move(self, steps: float) -> bool:
        """Work on the outcome of every move that has none yet. False if there was no such move."""
        unproven = [move for move in self.moves.best_first() if not self._proven.is_proven(move)]
        for move in unproven:
            self._attack([move], steps)
            self._try_to_win_by(move, steps)
        return bool(unproven)

    def hasten_win(self) -> None:
        """Look for faster wins, so that a game that is won is also brought to its end."""
        found = self._proven.fastest_win() if self._proven.wins else NoProof.NOT_YET
        while isinstance(found, Proof):
            self._proven.add_win(found)
            if found.plies <= FORK_PLIES:
                break
            found = self._prover.seek_win(self.moves.node, _STEPS_TO_SHORTEN, found.plies - 2)

    def line_from(self, move: int) -> tuple[int, ...]:
        """`move`, and the play that follows: a proof's if there is one, or else the likeliest."""
        if line := self._proven.line_from(move):
            return line
        after = self.moves.node.play(move)
        return (move, *self._alphabeta.likeliest_line(after, self.moves.depth + 2))

    def _provers_share(self, lead: int) -> float:
        """Alpha-beta sees a win coming before it can be proven, so its score says when to try."""
        least = _SOLVING_SHARE if self.is_near_the_end else _PROVERS_SHARE
        return min(max(_PROVERS_SHARE * exp(lead / _LEAD_UNIT), least), _PROVERS_MOST)

    def _seek_win(self, steps: float) -> None:
        if self._proven.wins or self._proven.cannot_win:
            return
        found = self._prover.seek_win(self.moves.node, steps)
        if found is NoProof.THERE_IS_NONE:
            self._proven.rule_out_winning()
        elif isinstance(found, Proof):
            self._proven.add_win(found)

    def _estimate(self, steps: float, scored: int) -> None:
        deepest = min(self.moves.node.board.empty.bit_count(), _DEEPEST)
        with self._budget.turn(steps):
            while self.moves.candidates and self.moves.depth < deepest:
                self._alphabeta.deepen(self.moves, scored)

    def _find_defence(self, steps: float) -> None:
        while candidates := self.moves.candidates:
            self._attack(candidates[:1], steps)
            if candidates[0] not in self._proven.refutations:
                return

    def _attack(self, moves: Iterable[int], steps: float) -> None:
        """Try to refute each of `moves`."""
        for move in moves:
            if not (self._proven.is_proven(move) or self._proven.not_losing >> move & 1):
                found = self._prover.seek_win(self.moves.node.play(move), steps)
                if found is NoProof.THERE_IS_NONE:
                    self._proven.add_not_losing(move)
                elif isinstance(found, Proof):
                    self._proven.add_loss(move, found)
            self.moves.attacked.add(move)

    def _try_to_win_by(self, move: int, steps: float) -> None:
        """Try to prove that `move` wins."""
        if move in self._proven.wins or self._proven.not_winning >> move & 1:
            return
        found = self._prover.seek_loss(self.moves.node.play(move), steps)
        if found is NoProof.THERE_IS_NONE:
            self._proven.add_not_winning(move)
        elif isinstance(found, Proof):
            self._proven.add_win(found.after(move))
