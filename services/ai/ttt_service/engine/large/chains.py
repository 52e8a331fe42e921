"""Wins in which every move threatens to win at once, so that the defender never has a choice."""

from math import inf

from ttt_service.engine.large.board import Board
from ttt_service.engine.large.budget import Budget
from ttt_service.engine.large.grid import EVERY, highest, members
from ttt_service.engine.large.proof import Chain

FORK_PLIES = 3  # two threats at once, a block, and the win


def win_on(square: int) -> Chain:
    """The shortest chain: a move that completes a line."""
    return Chain(1, (square,), 1 << square, 0)


def win_or_fork(board: Board) -> Chain | None:
    """The chains that take no search to find, and so no time."""
    return winning_chain(board, FORK_PLIES, Budget(-inf))


def winning_chain(board: Board, plies: int, budget: Budget, lines: int = EVERY) -> Chain | None:
    """A run of threats, the first on one of `lines`, that wins within `plies`.

    Each threat must build on the one before. That keeps this fast enough to ask everywhere,
    and means that None rules out only a win at once and a fork.
    """
    if board.mine[1]:
        return win_on(highest(board.gaps(board.mine[1])))
    if plies < FORK_PLIES or not board.mine[2]:
        return None
    through = board.grid.lines_through
    forcing = []
    for move in members(_threatening_moves(board, lines)):
        threats = board.gaps(board.mine[2] & through[move]) ^ 1 << move
        block = highest(threats)
        if unblocked := threats ^ 1 << block:
            return _prefixed(board, move, block, win_on(highest(unblocked)))
        if board.mine[3] & through[move] & ~through[block]:
            forcing.append((move, block))
    if plies - 2 < FORK_PLIES:
        return None
    for move, block in forcing:
        budget.step()
        if rest := winning_chain(board.play(move).play(block), plies - 2, budget, through[move]):
            return _prefixed(board, move, block, rest)
    return None


def _threatening_moves(board: Board, lines: int) -> int:
    """The squares that make a threat and leave the opponent none."""
    if not board.theirs[1]:
        return board.gaps(board.mine[2] & lines)
    blocks = board.gaps(board.theirs[1])
    return blocks & board.gaps(board.mine[2]) if blocks.bit_count() == 1 else 0


def _prefixed(board: Board, move: int, block: int, rest: Chain) -> Chain:
    """A threat and its block, then the rest. A threat of the defender's would break the chain."""
    still_live = ~board.grid.lines_through[move]
    counter_threats = board.gaps(board.theirs[2] & still_live)
    return Chain(
        rest.plies + 2,
        (move, block, *rest.line),
        rest.zone | 1 << move | 1 << block | counter_threats,
        rest.risky_lines | board.theirs[3] & still_live,
    )
