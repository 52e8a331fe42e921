"""The search for a long win: depth-first proof-number search (df-pn), led by the estimates.

The attacker tries a few moves, and every defence must be beaten. So a `Proof` is sure, and a
failure says nothing. The estimates only decide where to look next.

A position's *proof number* is a guess at the work that is left to prove it. For a new position it
comes from the evaluation, and for a new move from the policy. The search always works on the move
with the lowest number, and goes back up as soon as that has risen above another's. So it follows a
promising line to any depth, and leaves one at the first defence that looks good.
"""

from dataclasses import dataclass
from functools import lru_cache
from heapq import heapreplace
from math import exp, inf

from ttt_engine.large.board import EVERY, highest, members
from ttt_engine.large.chains import FORK_PLIES, win_or_fork, winning_chain
from ttt_engine.large.evaluation import POLICY_UNIT, likeliest
from ttt_engine.large.limits import Budget, Table
from ttt_engine.large.node import Node
from ttt_engine.large.patterns import Pattern, patterns_in
from ttt_engine.large.proofs import Defences, Proof

_PASS = -1
_PATIENCE = 1e12  # the threshold at the root
_HOPELESS = inf  # the proof number where no move is left to try

# These were settled on `benchmarks/data/tuning.jsonl`. None of them bears on soundness.
_MOVES = 16
_CHAIN_PLIES = 13
_LEAST = 100  # the proof number of a position that looks won
_MOST = 3_000  # and the most that a poor evaluation adds
_PROMISING = 600  # the lead at which it adds as much again as the least
_LEAD_UNIT = 400  # so much less of a lead multiplies what it adds by e
_TRUST_IN_POLICY = 0.8
_FOR_A_THREE = 2  # a move that makes no four and no open three costs so many times more
_FOR_A_QUIET_MOVE = 10
_FOR_A_KILLER = 0.1
_KILLERS = 3
_A_DEFENCE = 60  # for each that is still to be tried
_A_QUIET_DEFENCE = 16  # these are many, but one refutation usually beats most of them
_QUIET_DEFENCES = 2  # times the work on the present one
_STAY = 1.3  # how far a move may rise above the next before it is left (the 1 + ε trick)
_ROUNDING = 1 + 1e-9  # so that a child that is over its threshold puts its parent over too


@dataclass(slots=True)
class _Attack:
    """An OR node: one move must win."""

    number: float
    moves: list[tuple[float, int]] | None = None  # a heap, by proof number; None until needed


@dataclass(slots=True)
class _Defence:
    """An AND node: every move must lose. They are tried one at a time, the likeliest first."""

    number: float
    defences: Defences
    current: int | None


class ProofNumberSearch:
    """Searches any positions of one game. A question asked again is taken further.

    The win must come within `plies`. With `threats_only`, each of the attacker's moves must
    threaten a chain (VCT, victory by continuous threats). Otherwise it may be a *quiet* one, which
    only threatens to win by threats.
    """

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self.wins: Table[Proof] = Table()  # by the key of the position
        self._attacks: Table[_Attack] = Table()
        self._defences: Table[_Defence] = Table()
        self._killers: dict[int, list[int]] = {}  # after each move, the next that lately won

    def win(self, node: Node, plies: float = inf, threats_only: bool = False) -> Proof | None:
        """Work until the side to move is shown to win, or has nothing left to try."""
        found = self._attack(node, _PATIENCE, _PASS, plies, threats_only)
        return found if isinstance(found, Proof) else None

    def loss(self, node: Node, threats_only: bool = False) -> Proof | None:
        """Work until the side to move is shown to lose, or has a defence."""
        found = self._defend(node, _PATIENCE, _PASS, inf, threats_only)
        return found if isinstance(found, Proof) else None

    def _attack(
        self, node: Node, threshold: float, last: int, plies: float, threats_only: bool
    ) -> Proof | float:
        """A proof, or else the proof number, once that is over `threshold`.

        `last` is the last move that the attacker was free to choose.
        """
        known = self.wins.get(node.key)
        if known and known.plies <= plies and not (threats_only and known.zone == EVERY):
            return known
        key = node.key, plies, threats_only
        entry = self._attacks.get(key)
        if entry is None:
            self._budget.step()
            if chain := winning_chain(node.board, min(plies, _CHAIN_PLIES), self._budget):
                self.wins.put(node.key, chain)
                return chain
            entry = _Attack(_first_guess(node) if plies - 2 >= FORK_PLIES else _HOPELESS)
            self._attacks.put(key, entry)
        if entry.number > threshold:
            return entry.number

        if entry.moves is None:
            self._budget.step()
            entry.moves = self._first_guesses(node, entry.number, last, threats_only)
        moves, is_forced = entry.moves, node.board.theirs[1]
        while moves and moves[0][0] <= threshold:
            move, (runner_up, _) = moves[0][1], min(moves[1:3], default=(inf, 0))
            until = min(threshold, _STAY * runner_up)
            found = self._defend(
                node.play(move), until, last if is_forced else move, plies - 1, threats_only
            )
            if isinstance(found, Proof):
                if not is_forced:
                    killers = dict.fromkeys([move, *self._killers.get(last, ())])
                    self._killers[last] = list(killers)[:_KILLERS]
                proof = found.after(move)
                self.wins.put(node.key, proof)
                return proof
            heapreplace(moves, (found, move))
        entry.number = moves[0][0] if moves else _HOPELESS
        return entry.number

    def _defend(
        self, node: Node, threshold: float, last: int, plies: float, threats_only: bool
    ) -> Proof | float:
        """As `_attack`, with the defender to move."""
        key = node.key, plies, threats_only
        entry = self._defences.get(key)
        if entry is None:
            self._budget.step()
            board = node.board
            if win_or_fork(board):
                return _HOPELESS
            threat = winning_chain(board.passed(), min(plies - 1, _CHAIN_PLIES), self._budget)
            if threats_only and not threat:
                return _HOPELESS
            # A pass shows what a quiet move threatens, and that rules out most defences.
            entry = _Defence(0, Defences(board, threat), None if threat else _PASS)
            self._defences.put(key, entry)
        if entry.number > threshold:
            return entry.number

        defences = entry.defences
        times, each = (_QUIET_DEFENCES, _A_QUIET_DEFENCE) if defences.is_quiet else (1, _A_DEFENCE)
        while defences.untested:
            move = entry.current = (
                _likeliest(node, defences) if entry.current is None else entry.current
            )
            others = each * max((defences.untested & defences.likely).bit_count() - 1, 0)
            after = node.passed() if move == _PASS else node.play(move)
            until = (threshold * _ROUNDING - others) / times
            found = self._attack(after, until, last, plies - 1, threats_only or move == _PASS)
            if not isinstance(found, Proof):
                entry.number = found * times + others
                return entry.number
            if move == _PASS:
                defences.add_threat(found)
            else:
                defences.add_refutation(move, found)
            entry.current = None
        return defences.proof(node.board) or _HOPELESS

    def _first_guesses(
        self, node: Node, number: float, last: int, threats_only: bool
    ) -> list[tuple[float, int]]:
        """The attacker's moves that are worth a try, as a heap by proof number."""
        board = node.board
        if board.theirs[1]:
            blocks = members(board.legal(board.gaps(board.theirs[1])))
            return [(number, block) for block in blocks[:1]]
        priors = node.priors()
        if danger := win_or_fork(board.passed()):
            moves = members(danger.zone)
        elif threats_only:
            threats = members(board.gaps(board.mine[2] | board.mine[3]))
            moves = sorted(threats, key=priors.__getitem__, reverse=True)[:_MOVES]
        else:
            moves = likeliest(priors)[:_MOVES]
        moves = board.legal_among(moves)
        top = max(map(priors.__getitem__, moves), default=0)
        numbers = {
            move: number * _slowness(node.tally(move)) * _unlikeliness(top - priors[move])
            for move in moves
        }
        for age, killer in enumerate(self._killers.get(last, ()), 3):
            if killer in numbers or (not danger and board.legal(board.empty & 1 << killer)):
                numbers[killer] = number * _FOR_A_KILLER * age
        return sorted((each, move) for move, each in numbers.items())  # a sorted list is a heap


def _first_guess(node: Node) -> float:
    if node.board.theirs[1]:
        return _LEAST  # an evaluation means nothing until the four is blocked
    doubt = _LEAST * exp((_PROMISING - node.estimate()) / _LEAD_UNIT)
    return _LEAST + min(doubt, _MOST)


def _likeliest(node: Node, defences: Defences) -> int:
    """The next defence to try. Fours come last, since they mostly lead back to the others."""
    likely = defences.untested & defences.likely
    if not likely:
        return highest(defences.untested)
    first, *rest = moves = members(likely & ~defences.fours or likely)
    return max(moves, key=node.prior) if rest else first


def _unlikeliness(below_the_top: int) -> float:
    return exp(min(_TRUST_IN_POLICY * below_the_top / POLICY_UNIT, 12))


@lru_cache(10_000)
def _slowness(tally: int) -> float:
    """The less that a move forces, the more defences there are to beat."""
    made = max(patterns_in(tally)[0], default=Pattern.NONE)
    if made >= Pattern.OPEN_THREE:
        return 1
    return _FOR_A_THREE if made is Pattern.THREE else _FOR_A_QUIET_MOVE
