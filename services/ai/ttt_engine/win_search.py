"""Wins of a given length, and the defences against them. Puzzles and exercises rest on these."""

from collections.abc import Iterator

from ttt_engine.large.board import EVERY, Board, members
from ttt_engine.large.chains import win_on, win_or_fork, winning_chain
from ttt_engine.large.evaluation import ranked
from ttt_engine.large.limits import Budget, Table
from ttt_engine.large.node import Node
from ttt_engine.large.proofs import Chain, Proof, beat_every_defence
from ttt_engine.large.prover import Prover
from ttt_shared import Rules

_DANGER_PLIES = 7
_SHORT_PLIES = (11, 21)


def longest_puzzle(rules: Rules) -> int:
    """In moves. Where a mark can hurt its owner, every move is tried, so it must be short."""
    return 5 if rules is Rules.FREESTYLE else 3


def longer_win(board: Board, positions: int, budget: Budget) -> Proof | None:
    """A win of any length for the side to move, if about so many positions show one.

    With few empty squares, every move is tried. On an open board only runs of threats are, so
    None proves nothing there.
    """
    prover, node = Prover(budget), Node.of(board)
    for plies in _SHORT_PLIES:  # with no bound, the search can go deep and pass a short win by
        found = prover.seek_faster_win(node, positions / 3, plies)
        if isinstance(found, Proof):
            return found
    found = prover.seek_win(node, positions, threats_only=True)
    return found if isinstance(found, Proof) else None


class WinSearch:
    """Whether the side to move wins within so many of its own moves, yes or no.

    In freestyle, a mark never hurts its owner. So a winning move must threaten a win one move
    shorter, which rules out nearly every move without trying a single defence. Under other rules,
    a side can lose by having to move at all, so every legal move and defence is really tried.
    """

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._known: Table[tuple[Proof | None]] = Table()

    def fewest_moves(self, board: Board, most: int) -> int | None:
        return next((moves for moves in range(1, most + 1) if self.win(board, moves)), None)

    def solutions(self, board: Board, moves: int) -> list[int]:
        # Where there is time to spare, any square at all may do.
        squares = board.empty if self.win(board, moves - 1) else self._useful(board, moves)
        tries = sorted(members(board.legal(squares)))
        return [move for move in tries if self.win_by(board, move, moves)]

    def defences(self, board: Board, moves: int) -> Iterator[int]:
        """The moves after which the other side has no win in so many, the likeliest first."""
        threat = board.marks_never_hurt and self.win(board.passed(), moves)
        squares = board.empty & threat.zone if threat else board.empty
        for move in ranked(board, board.legal(squares | board.gaps(board.mine[1]))):
            after = board.play(move)
            if after.theirs[0] or not self.win(after, moves):
                yield move

    def best_defence(self, board: Board, moves: int) -> tuple[int, int | None]:
        """The reply that holds out longest, and how many moves the other side then needs."""
        if board.mine[1]:
            return members(board.gaps(board.mine[1]))[0], None
        needs = {}
        blocks = board.gaps(board.theirs[1])
        for reply in ranked(board, board.legal(blocks) or board.legal(board.empty)):
            if (needed := self.fewest_moves(board.play(reply), moves)) is None:
                return reply, None
            needs[reply] = needed
        return max(needs.items(), key=lambda item: item[1])

    def quickest_line(self, board: Board, most: int) -> tuple[int, ...]:
        """The quickest win, against the longest defence. Empty if it takes over `most` moves."""
        for moves in range(1, most + 1):
            if proof := self.win(board, moves):
                return self.line(board, proof.line[0], moves)
        return ()

    def line(self, board: Board, move: int, moves: int) -> tuple[int, ...]:
        """How a move that wins in so many does it, against the longest defence."""
        after = board.play(move)
        if after.theirs[0]:
            return (move,)
        reply, _ = self.best_defence(after, moves - 1)
        return (move, reply, *self.quickest_line(after.play(reply), moves - 1))

    def win(self, board: Board, moves: int) -> Proof | None:
        self._budget.step()
        if moves <= 1:
            wins = members(board.gaps(board.mine[1])) if moves else []
            return win_on(wins[0]) if wins else None
        if moves == 2:
            return win_or_fork(board)
        key = board.my_marks, board.their_marks, moves
        if known := self._known.get(key):
            return known[0]
        proof: Proof | None = winning_chain(board, 2 * moves - 1, self._budget)
        proof = proof or self.win(board, moves - 1)
        if not proof:
            tries = (
                self.win_by(board, move, moves)
                for move in ranked(board, board.legal(self._useful(board, moves)))
            )
            proof = next(filter(None, tries), None)
        self._known.put(key, (proof,))
        return proof

    def win_by(self, board: Board, move: int, moves: int) -> Proof | None:
        after = board.play(move)
        if after.theirs[0]:
            return win_on(move)
        if after.mine[1]:
            return None
        threat = self.win(after.passed(), moves - 1)
        if threat is None and board.marks_never_hurt:
            return None
        chain = threat if isinstance(threat, Chain) else None
        legal = after.legal(after.empty)
        likeliest = legal & threat.zone if threat else 0
        defences = ranked(after, likeliest)
        if not (chain and board.marks_never_hurt):
            defences += members(legal ^ likeliest)  # from a far corner, which is as good as a pass
        proof = beat_every_defence(after, defences, chain, lambda next: self.win(next, moves - 1))
        return proof and proof.after(move)

    def _useful(self, board: Board, moves: int) -> int:
        """The squares that could make a win shorter: on our lines, or in the way of theirs.

        If the opponent threatens a chain, they must stop that too.
        """
        useful = board.empty
        if board.marks_never_hurt:
            ours, theirs = sum(board.mine[1 : moves + 1]), sum(board.theirs[1:moves])
            danger = winning_chain(board.passed(), _DANGER_PLIES, self._budget)
            useful = board.gaps(ours | theirs) & (danger.zone if danger else EVERY)
        return board.gaps(board.mine[1]) | (board.gaps(board.theirs[1]) or useful)
