"""An exercise is one move to find. A try at it is told why it is right, or shown how it fails."""

from dataclasses import dataclass, replace
from typing import Literal

from ttt_engine.comments import comment_on_wrong_solution
from ttt_engine.explain import Comment, Side, describe, punishment, winning_idea
from ttt_engine.interface import Limit
from ttt_engine.large.board import Board, members, symmetries
from ttt_engine.large.limits import Budget
from ttt_engine.puzzles import NoPuzzleError
from ttt_engine.themes import DECISIVE, made
from ttt_engine.win_search import WinSearch, longer_win
from ttt_shared import Position
from ttt_shared.game import square_in_words
from ttt_shared.vocabulary import Theme, with_article

_FOR_A_REFUTATION = 20_000  # positions: far more than it took to find, though the board has turned
_FOR_A_SLOWER_WIN = 2_000


@dataclass(frozen=True)
class Exercise:
    """The side to move can `win` in `win_in` moves, or must `defend` against such a win.

    `answers` has every move that does, the plainest first, but for any defence that is proven to
    lose later. `prompt` and `why` name no square, so they stay true when the board is turned.
    """

    position: Position
    kind: Literal["win", "defend"]
    win_in: int
    answers: tuple[int, ...]
    theme: Theme
    prompt: str
    why: str = ""  # said of a right answer, in place of the usual words

    def turned(self, turn: int) -> "Exercise":
        """By one of the board's turns and flips, counted round. Number 0 changes nothing."""
        images = symmetries(Board.of(Position.empty(self.position.shape)))
        image = images[turn % len(images)]
        cells = "".join(cell for _, cell in sorted(zip(image, self.position.cells, strict=True)))
        answers = tuple(image[move] for move in self.answers)
        return replace(self, position=replace(self.position, cells=cells), answers=answers)


@dataclass(frozen=True)
class Ruling:
    """`line` is the play after the try: its refutation, or the rest of the win. It may be empty."""

    is_correct: bool
    comment: Comment
    line: tuple[int, ...] = ()


def judge_exercise(exercise: Exercise, move: int, limit: Limit, *, would: bool = False) -> Ruling:
    """The answers decide. The search only finds the line, which is left out if `limit` ends it.

    With `would`, the words are of a move that is only shown.
    """
    position, budget, is_correct = exercise.position, Budget(limit), move in exercise.answers
    is_over = position.play(move).is_over
    does = describe(position, move, position.to_move, would=would)
    ruling = Ruling(is_correct, does if is_correct else does + "There is a better move.")
    if not is_over:
        with budget.part():
            judge = _JUDGES[exercise.kind, is_correct]
            ruling = judge(position, exercise.win_in, move, does, budget) or ruling
    if is_correct and exercise.why:
        return replace(ruling, comment=does + exercise.why)
    return ruling


def judge_defence(
    position: Position, win_in: int, move: int, limit: Limit, *, would: bool = False
) -> Ruling:
    """A try at a defence puzzle is right if the opponent then has no win in `win_in` moves."""
    after, budget = position.play(move), Budget(limit)
    does = describe(position, move, position.to_move, would=would)
    if after.is_over:
        return Ruling(True, does)
    with budget.part():
        if line := WinSearch(budget).quickest_line(Board.of(after), win_in):
            return _punished(position, move, line)
        return _holds(position, win_in, move, does, budget)
    raise NoPuzzleError


def within(moves: int) -> str:
    return "at once" if moves == 1 else f"in {moves} moves"


def _wins(position: Position, win_in: int, move: int, does: Comment, budget: Budget) -> Ruling:
    line = WinSearch(budget).line(Board.of(position), move, win_in)
    wins = Comment(f"{does.text} That wins {within(win_in)}, whatever the reply.")
    return Ruling(True, wins + winning_idea(position, line), line[1:])


def _misses_the_win(
    position: Position, win_in: int, move: int, does: Comment, budget: Budget
) -> Ruling:
    search, board = WinSearch(budget), Board.of(position)
    with budget.turn(_FOR_A_SLOWER_WIN):
        if search.win_by(board, move, win_in + 1):
            return Ruling(False, does + f"That wins too, but you can win {within(win_in)}.")
    after = board.play(move)
    if line := search.quickest_line(after, 2):  # the other side is quicker
        return _punished(position, move, line)
    reply, _ = search.best_defence(after, win_in - 1)
    return Ruling(False, comment_on_wrong_solution(position, move, reply, win_in), (reply,))


def _holds(position: Position, win_in: int, move: int, does: Comment, budget: Budget) -> Ruling:
    you, search, board = position.to_move, WinSearch(budget), Board.of(position)
    other, after = Side(you.other, you), board.play(move)
    if not board.theirs[1] and (blocks := members(after.gaps(after.theirs[1]))):
        gains = does + f"That gains time, since {other} must answer it."
        is_put_off = len(blocks) == 1 and search.win(after.play(blocks[0]).passed(), win_in)
        return Ruling(True, gains + ("You will still have to defend." if is_put_off else ""))
    safe = Comment(f"Then {other} cannot win {within(win_in)}.")
    if not does.theme and (threat := search.win(board.passed(), win_in)):
        idea = made(position, threat.line[0], other.mark)
        if idea and idea.theme in DECISIVE:
            what, at = with_article(idea.bare_name), square_in_words(position.shape, idea.square)
            safe = Comment.on(idea, f"{other} was about to make {what} at {at}.") + safe
    return Ruling(True, does + safe)


def _loses(
    position: Position, win_in: int, move: int, does: Comment, budget: Budget
) -> Ruling | None:
    after = Board.of(position.play(move))
    if line := WinSearch(budget).quickest_line(after, win_in):
        return _punished(position, move, line)
    proof = longer_win(after, _FOR_A_REFUTATION, budget)
    return _punished(position, move, proof.line) if proof else None


def _punished(position: Position, move: int, line: tuple[int, ...]) -> Ruling:
    return Ruling(False, punishment(position, move, line, position.to_move), line)


_JUDGES = {
    ("win", True): _wins,
    ("win", False): _misses_the_win,
    ("defend", True): _holds,
    ("defend", False): _loses,
}
