"""The classic game, solved the plain way. It shares no code with the product, which it checks."""

from functools import cache

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
OTHER = {"X": "O", "O": "X"}
EMPTY_BOARD = "." * 9


def put(board, index, mark):
    return board[:index] + mark + board[index + 1 :]


def empty_squares(board):
    return [index for index, cell in enumerate(board) if cell == "."]


@cache
def full_lines(board, mark):
    return [line for line in LINES if all(board[index] == mark for index in line)]


def is_over(board):
    return bool(full_lines(board, "X") or full_lines(board, "O") or "." not in board)


@cache
def winning_squares(board, mark):
    return {index for index in empty_squares(board) if full_lines(put(board, index, mark), mark)}


@cache
def paths():
    """One way to each board and side to move, with either side first: (first, moves)."""
    found = {}

    def visit(board, mark, first, moves):
        if (board, mark) not in found:
            found[board, mark] = first, moves
            for index in [] if is_over(board) else empty_squares(board):
                visit(put(board, index, mark), OTHER[mark], first, [*moves, index])

    for first in OTHER:
        visit(EMPTY_BOARD, first, first, [])
    return found


def playable():
    return [(board, mark) for board, mark in paths() if not is_over(board)]


@cache
def move_values(board, mark):
    """Each move's outcome for `mark`, and the plies until a win or a loss."""
    values = {}
    for index in empty_squares(board):
        after = put(board, index, mark)
        if is_over(after):
            values[index] = ("win", 1) if full_lines(after, mark) else ("draw", None)
        else:
            outcome, plies = value(after, OTHER[mark])
            opposite = {"win": "loss", "draw": "draw", "loss": "win"}[outcome]
            values[index] = opposite, plies and plies + 1
    return values


def merit(move_value):
    outcome, plies = move_value
    return 0 if outcome == "draw" else 100 - plies if outcome == "win" else plies - 100


def value(board, mark):
    return max(move_values(board, mark).values(), key=merit)


def best_moves(board, mark):
    best = value(board, mark)
    return {index for index, worth in move_values(board, mark).items() if worth == best}
