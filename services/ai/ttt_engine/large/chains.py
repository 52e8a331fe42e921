"""Chains: wins in which every move threatens to win at once, so that each reply is forced.

In five in a row this is VCF, victory by continuous fours. It is so quick to look for that
alpha-beta and the proof-number search ask for one at each position.
"""

from dataclasses import replace

from ttt_engine.large.board import EVERY, Board, highest, members
from ttt_engine.large.limits import Budget
from ttt_engine.large.proofs import Chain

FORK_PLIES = 3  # two threats at once, a block, and the win


def win_on(square: int) -> Chain:
    """The shortest chain: a move that completes a line."""
    return Chain(1, (square,), 1 << square, 0)


def win_or_fork(board: Board, lines: int = EVERY) -> Chain | None:
    """A win at once, or in two by a move on `lines`. None proves that there is neither."""
    if board.mine[1]:
        return win_on(highest(board.gaps(board.mine[1])))
    if board.has_fouls:
        return _fork_or_forbidden_block(board, lines)
    if board.mine[2].bit_count() < 2:
        return None
    through = board.grid.lines_through
    for move in _threatening_moves(board, lines):
        raised = board.mine[2] & through[move]
        if raised.bit_count() > 1:
            block, *others = members(board.gaps(raised) ^ 1 << move)
            if others:
                return _prefixed(board, move, block, win_on(others[0]))
    return None


def meets_the_threat(board: Board, move: int) -> bool:
    """Whether `move` stops a win at once, or else a fork. A four that only puts it off does not."""
    after = board.play(move)
    if board.theirs[1]:
        return not after.mine[1]
    return not win_or_fork(replace(after, theirs=[0] * len(after.theirs)))


def winning_chain(board: Board, plies: float, budget: Budget, lines: int = EVERY) -> Chain | None:
    """A run of threats, the first on one of `lines`, that wins within `plies`, which is 3 or more.

    Each threat must build on the one before. That keeps this fast enough to ask everywhere,
    and means that None proves nothing.
    """
    chain = win_or_fork(board, lines)
    if chain or plies - 2 < FORK_PLIES or not board.mine[2]:
        return chain
    through = board.grid.lines_through
    for move in _threatening_moves(board, lines):
        block = highest(board.gaps(board.mine[2] & through[move]) ^ 1 << move)
        if board.mine[3] & through[move] & ~through[block]:  # there is a next threat to make
            budget.step()
            after = board.play(move)
            if not after.legal(1 << block):  # nor any other square, or it would be a win in two
                continue
            if rest := winning_chain(after.play(block), plies - 2, budget, through[move]):
                return _prefixed(board, move, block, rest)
    return None


def _fork_or_forbidden_block(board: Board, lines: int) -> Chain | None:
    """A side that has no legal move at all is not beaten: the game is drawn."""
    for move in _threatening_moves(board, lines):
        after = board.play(move)
        wins = after.gaps(after.theirs[1])
        blocks = after.legal(wins)
        if (wins.bit_count() > 1 or not blocks) and (replies := blocks or after.legal(after.empty)):
            reply = highest(replies & board.grid.around(wins) or replies)
            return _prefixed(board, move, reply, win_on(highest(wins & ~(1 << reply))))
    return None


def _threatening_moves(board: Board, lines: int) -> list[int]:
    """The moves that make a threat and leave the opponent none."""
    if not board.theirs[1]:
        return members(board.legal(board.gaps(board.mine[2] & lines)))
    blocks = board.gaps(board.theirs[1])
    if blocks.bit_count() > 1:
        return []
    return members(board.legal(blocks & board.gaps(board.mine[2])))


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
