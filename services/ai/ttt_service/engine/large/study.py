"""The work of proving things about one position: which question to ask next."""

from functools import cached_property

from ttt_service.engine.large.board import Board
from ttt_service.engine.large.chains import FORK_PLIES, win_or_fork
from ttt_service.engine.large.grid import EVERY
from ttt_service.engine.large.ledger import Ledger
from ttt_service.engine.large.ordering import ranked
from ttt_service.engine.large.proof import Proof
from ttt_service.engine.large.prover import NoProof, Prover
from ttt_service.engine.large.symmetry import distinct


class Study:
    """Each method does about `steps` of work, and enters what that proves in `ledger`."""

    def __init__(self, board: Board, prover: Prover) -> None:
        self.board = board
        self.ledger = Ledger(board)
        self.favourite: int | None = None  # the last candidate to withstand an attack
        self._prover = prover
        self._following: dict[int, Study] = {}
        if threat := win_or_fork(board.passed()):
            self.ledger.add_threat(threat)

    @cached_property
    def ranking(self) -> list[int]:
        """Every move, best first at a glance. Even in a lost game, a block comes first."""
        blocks = self.board.gaps(self.board.theirs[1])
        return ranked(self.board, blocks) + ranked(self.board, self.board.empty ^ blocks)

    @cached_property
    def candidates(self) -> list[int]:
        """The moves that are not known to lose, in the order to try them. It may be reordered."""
        return self._without_losers(distinct(self.board, self.ranking))

    def advance(self, steps: int) -> None:
        """One round of work on the position's own outcome."""
        self.seek_win(steps)
        if not self.ledger.is_settled:
            self.seek_defence(steps)
        if not self.ledger.is_settled and self.favourite is not None:
            self.press(self.favourite, steps)

    def advance_move(self, move: int, steps: int) -> None:
        """One round of work on the outcome of a move."""
        if not self.ledger.is_proven(move) and self._withstands(move, steps):
            self.press(move, steps)

    def advance_moves(self, steps: int) -> bool:
        """One round of work on every move that is not proven yet. False if there was none."""
        unproven = [move for move in self.ranking if not self.ledger.is_proven(move)]
        for move in unproven:
            self.advance_move(move, steps)
        return bool(unproven)

    def seek_win(self, steps: int) -> None:
        if self.ledger.wins or self.ledger.cannot_win:
            return
        found = self._prover.seek_win(self.board, steps)
        if found is NoProof.THERE_IS_NONE:
            self.ledger.rule_out_winning()
        elif isinstance(found, Proof):
            self.ledger.add_win(found)

    def seek_defence(self, steps: int) -> None:
        """Attack the candidates in turn, until one withstands it."""
        while self.candidates:
            if self._withstands(self.candidates[0], steps):
                self.favourite = self.candidates[0]
                return
            self.candidates = self._without_losers(self.candidates)

    def press(self, move: int, steps: int) -> None:
        """Try to prove that `move` wins, though it may threaten nothing, by refuting each reply."""
        if self.ledger.not_winning >> move & 1:
            return
        if move not in self._following:
            self._following[move] = Study(self.board.play(move), self._prover)
        following = self._following[move]
        if not following.ledger.wins:
            following.seek_defence(steps)
        self.learn(move, following)

    def learn(self, move: int, following: "Study") -> None:
        """Take over what is proven about the position after `move`."""
        theirs = following.ledger
        if theirs.wins:
            self.ledger.add_loss(move, theirs.fastest_win())
        elif theirs.is_lost:
            defence = max(following.ranking, key=lambda reply: theirs.refutations[reply].plies)
            win = theirs.refutations[defence].after(defence).after(move)
            # Hard looks at no other move once it has a win, so none may promise a faster one.
            plies = max(win.plies, self.ledger.fastest_win().plies if self.ledger.wins else 0)
            self.ledger.add_win(Proof(plies, win.line, EVERY))
        else:
            if theirs.not_losing:
                self.ledger.add_not_winning(move)
            if theirs.cannot_win:
                self.ledger.add_not_losing(move)

    def hasten_win(self) -> None:
        """Look for faster wins, so that a game that is won is also brought to its end."""
        proof = self.ledger.fastest_win() if self.ledger.wins else None
        while proof and proof.plies > FORK_PLIES:
            if proof := self._prover.faster_win(self.board, proof):
                self.ledger.add_win(proof)

    def best_first(self) -> list[int]:
        """Every move: wins from the fastest, draws, the unknown, and losses from the slowest."""
        ledger = self.ledger

        def rank(move: int) -> tuple[int, int]:
            if move in ledger.wins:
                return 0, ledger.wins[move].plies
            if move in ledger.refutations:
                return 3, -ledger.refutations[move].plies
            if ledger.not_losing >> move & 1:
                return 1, -(ledger.not_winning >> move & 1)
            return 2, 0

        liked = [] if self.favourite is None else [self.favourite]
        preferred = self._without_losers(liked + self.candidates)
        return sorted(dict.fromkeys([*ledger.wins, *preferred, *self.ranking]), key=rank)

    def _withstands(self, move: int, steps: int) -> bool:
        if move not in self.ledger.refutations and not self.ledger.not_losing >> move & 1:
            found = self._prover.seek_win(self.board.play(move), steps)
            if found is NoProof.THERE_IS_NONE:
                self.ledger.add_not_losing(move)
            elif isinstance(found, Proof):
                self.ledger.add_loss(move, found)
        return move not in self.ledger.refutations

    def _without_losers(self, moves: list[int]) -> list[int]:
        return [move for move in moves if move not in self.ledger.refutations]
