"""The search of one position: which question to ask next, and of which search."""

from collections.abc import Iterable
from enum import Enum, auto
from math import ceil

from ttt_engine.large.alphabeta import AlphaBeta
from ttt_engine.large.board import EVERY, Board
from ttt_engine.large.limits import Budget, longer_turns
from ttt_engine.large.root_moves import RootMoves
from ttt_engine.large.solver import Solver
from ttt_engine.large.threat_search import FORK_PLIES, Proof, ThreatSearch, win_or_fork

_EASY_TO_SOLVE = 16  # empty squares: with so few, the solver needs no help
_WITHIN_REACH = 30  # with more, it rarely finishes, and its turns get ever shorter
_SOLVERS_SHARE = 6
_STEPS_TO_SHORTEN = 8_000
_WORTH_PROVING = 49  # empty squares
_DEEPEST = 30
_PROVERS_SHARE = 0.2  # in the middle of a game, estimates gain more from the time than proofs
_BEFORE_THE_CHECK = 0.9  # of the budget: the rest is kept to attack the move that was chosen
_FIRST_ROUND = 40  # short, because a low level has few positions for all of its searches


class NoProof(Enum):
    """Why no win is proven."""

    THERE_IS_NONE = auto()
    NOT_YET = auto()


class Prover:
    """Gives the two proving searches their turns. A question asked again is taken further."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._threats = ThreatSearch(budget)
        self._solver = Solver(budget)

    def seek_win(self, board: Board, steps: int) -> Proof | NoProof:
        """Work for some `steps` on whether the side to move can force a win."""
        return self._seek(board, board.empty.bit_count(), steps, _SOLVERS_SHARE * steps)

    def faster_win(self, board: Board, proof: Proof) -> Proof | None:
        """A win in fewer plies than `proof`, if a little work finds one."""
        found = self._seek(board, proof.plies - 2, _STEPS_TO_SHORTEN, _STEPS_TO_SHORTEN)
        return found if isinstance(found, Proof) else None

    def _seek(self, board: Board, plies: int, steps: int, solver_steps: int) -> Proof | NoProof:
        empty = board.empty.bit_count()
        if empty > _EASY_TO_SOLVE:
            with self.budget.turn(steps):
                if proof := self._threats.win(board, plies):
                    return proof
        hope = (_WITHIN_REACH / max(empty, _WITHIN_REACH)) ** 4
        with self.budget.turn(ceil(hope * solver_steps)):
            return self._solver.win(board, plies) or NoProof.THERE_IS_NONE
        return NoProof.NOT_YET


class RootSearch:
    """Reports all that it finds to `moves`. `steps` is about how many positions to visit."""

    def __init__(self, moves: RootMoves, prover: Prover, alphabeta: AlphaBeta) -> None:
        self.moves = moves
        self.board = board = moves.node.board
        self.proven = moves.proven
        self._alphabeta = alphabeta
        self.favourite: int | None = None  # the last candidate to withstand an attack
        self.attacked: set[int] = set()
        self._prover = prover
        self._budget = prover.budget
        self._following: dict[int, RootSearch] = {}
        if threat := win_or_fork(board.passed()):
            self.proven.add_threat(threat)

    @property
    def is_near_the_end(self) -> bool:
        """Whether there is hope of proving more than a win by threats."""
        return self.board.empty.bit_count() <= _WORTH_PROVING

    def choose(self, exact: int = 1, *, until_settled: bool = False) -> None:
        """Work until the choice is clear or the limit is reached. Then `best_first` has it.

        A lone candidate is a clear choice, but it proves nothing: `until_settled` goes on.
        """

        def is_done() -> bool:
            return self.proven.is_settled or (len(self.moves.candidates) <= 1 and not until_settled)

        is_first_move = not self.board.their_marks  # nothing beats the centre, which is in front
        if not is_first_move:
            self.moves.sort_by_policy()
        share = 1 if self.is_near_the_end else _PROVERS_SHARE
        with self._budget.part(_BEFORE_THE_CHECK):
            for steps in longer_turns(first=_FIRST_ROUND):
                if not is_done():
                    self.seek_win(ceil(steps * share))
                if is_done():
                    break
                if until_settled or not is_first_move:
                    self.estimate(2 * steps, exact)
                self.seek_defence(ceil(steps * share))
                if self.favourite is not None and not is_done():
                    self.try_to_prove_win(self.favourite, ceil(steps * share / 3))
        with self._budget.part():
            if not is_done():  # the leader may be new, and not yet attacked
                self.seek_defence(4 * steps)
            self.hasten_win()

    def weigh(self, played: int, steps: int, exact: int) -> None:
        """One round of work on a move that was played, beside the best `exact` moves."""
        self.seek_win(steps)
        self.attack([played], steps)
        self.estimate(4 * steps, exact, played)
        if not self.proven.is_settled:
            self.seek_defence(steps)
            self.attack(self.moves.candidates[1:exact], steps)
        if self.proven.wins or self.is_near_the_end:
            self.advance(steps)
            self.advance_move(played, steps)

    def line_from(self, move: int) -> tuple[int, ...]:
        """`move`, and the likeliest play after it."""
        after = self.moves.node.play(move)
        return (move, *self._alphabeta.likeliest_line(after, self.moves.depth + 2))

    def estimate(self, steps: int, exact: int, played: int | None = None) -> None:
        """Bring the candidates that look best to the front."""
        with self._budget.turn(steps):
            while self.moves.candidates and self.moves.depth < min(
                self.board.empty.bit_count(), _DEEPEST
            ):
                self._alphabeta.deepen(self.moves, exact, played)

    def attack(self, moves: Iterable[int], steps: int) -> None:
        """Try to refute each of `moves`."""
        for move in moves:
            self._withstands(move, steps)
        self.moves.drop_losers()

    def settle(self) -> None:
        """Work until the position's outcome is proven or the limit is reached."""
        with self._budget.part():
            for steps in longer_turns():
                if self.proven.is_settled:
                    break
                self.advance(steps)
            self.hasten_win()

    def advance(self, steps: int) -> None:
        """One round of work on the position's own outcome."""
        self.seek_win(steps)
        if not self.proven.is_settled:
            self.seek_defence(steps)
        if not self.proven.is_settled and self.favourite is not None:
            self.try_to_prove_win(self.favourite, steps)

    def advance_move(self, move: int, steps: int) -> None:
        """One round of work on the outcome of a move."""
        if not self.proven.is_proven(move) and self._withstands(move, steps):
            self.try_to_prove_win(move, steps)

    def advance_moves(self, steps: int) -> bool:
        """One round of work on every move that is not proven yet. False if there was none."""
        unproven = [move for move in self.moves.at_a_glance if not self.proven.is_proven(move)]
        for move in unproven:
            self.advance_move(move, steps)
        return bool(unproven)

    def seek_win(self, steps: int) -> None:
        if self.proven.wins or self.proven.cannot_win:
            return
        found = self._prover.seek_win(self.board, steps)
        if found is NoProof.THERE_IS_NONE:
            self.proven.rule_out_winning()
        elif isinstance(found, Proof):
            self.proven.add_win(found)

    def seek_defence(self, steps: int) -> None:
        """Attack the candidates in turn, until one withstands it."""
        while self.moves.candidates:
            if self._withstands(self.moves.candidates[0], steps):
                self.favourite = self.moves.candidates[0]
                return
            self.moves.drop_losers()

    def try_to_prove_win(self, move: int, steps: int) -> None:
        """Try to prove that `move` wins, though it may threaten nothing, by refuting each reply."""
        if self.proven.not_winning >> move & 1:
            return
        if move not in self._following:
            after = RootMoves(self.moves.node.play(move))
            self._following[move] = RootSearch(after, self._prover, self._alphabeta)
        following = self._following[move]
        if not following.proven.wins:
            following.seek_defence(steps)
        self.learn(move, following)

    def learn(self, move: int, following: "RootSearch") -> None:
        """Take over what is proven about the position after `move`."""
        theirs = following.proven
        if theirs.wins:
            self.proven.add_loss(move, theirs.fastest_win())
        elif theirs.is_lost:
            defence = max(
                following.moves.at_a_glance, key=lambda reply: theirs.refutations[reply].plies
            )
            win = theirs.refutations[defence].after(defence).after(move)
            # Level 8 stops at the first win, so an analysis must not promise a faster one.
            plies = max(win.plies, self.proven.fastest_win().plies if self.proven.wins else 0)
            self.proven.add_win(Proof(plies, win.line, EVERY))
        else:
            if theirs.not_losing:
                self.proven.add_not_winning(move)
            if theirs.cannot_win:
                self.proven.add_not_losing(move)

    def hasten_win(self) -> None:
        """Look for faster wins, so that a game that is won is also brought to its end."""
        proof = self.proven.fastest_win() if self.proven.wins else None
        while proof and proof.plies > FORK_PLIES:
            if proof := self._prover.faster_win(self.board, proof):
                self.proven.add_win(proof)

    def _withstands(self, move: int, steps: int) -> bool:
        if not (self.proven.is_proven(move) or self.proven.not_losing >> move & 1):
            found = self._prover.seek_win(self.board.play(move), steps)
            if found is NoProof.THERE_IS_NONE:
                self.proven.add_not_losing(move)
            elif isinstance(found, Proof):
                self.proven.add_loss(move, found)
        self.attacked.add(move)
        return move not in self.proven.refutations
