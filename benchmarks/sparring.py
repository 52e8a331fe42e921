"""Five-in-a-row players to measure the engine against.

Each takes the moves so far, X's first, and returns its own. A move is a square's index.
"""

import os
import random
import shutil
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import reduce
from pathlib import Path

import pexpect
import pyspiel
import pyte
from gomoku.ai import GomokuAI
from gomoku.board import Board

from ttt_engine import Limit, engine_for
from ttt_shared import Position, Shape
from ttt_shared.terms import Difficulty

Player = Callable[[Sequence[int]], int]

BSD_SIDE = 19
_BSD_COLUMNS = "ABCDEFGHJKLMNOPQRST"
_BSD_PATIENCE_SECONDS = 30


class NoAnswerError(Exception):
    """A sparring partner thought for too long."""


def ours(shape: Shape, difficulty: Difficulty, seconds: float, seed: int) -> Player:
    rng = random.Random(seed)

    def move(moves: Sequence[int]) -> int:
        position = reduce(Position.play, moves, Position.empty(shape))
        return engine_for(shape).choose(position, difficulty, rng, Limit.of_seconds(seconds)).index

    return move


def mcts(side: int, simulations: int, seed: int) -> Player:
    """OpenSpiel's Monte Carlo tree search, with random rollouts and its solver on."""
    game = pyspiel.load_game("gomoku", {"size": side})
    rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
    bot = pyspiel.MCTSBot(game, rollouts, 1.4, simulations, 1000, True, seed, False)

    def move(moves: Sequence[int]) -> int:
        state = game.new_initial_state()
        for square in moves:
            state.apply_action(square)
        return bot.step(state)

    return move


def gomoku_terminal(side: int, seed: int) -> Player:
    """The `gomoku-terminal` package on hard."""
    random.seed(seed)  # it draws from the global generator

    class SizedBoard(Board):
        SIZE = side

    def move(moves: Sequence[int]) -> int:
        board, colours = SizedBoard(), (Board.BLACK, Board.WHITE)
        for ply, square in enumerate(moves):
            board.place_stone(*divmod(square, side), colours[ply % 2])
        row, col = GomokuAI("hard").get_move(board, colours[len(moves) % 2])
        return row * side + col

    return move


def bsd_gomoku(moves: Sequence[int]) -> int:
    """`gomoku` from the BSD games. Only its screen shows its move, so it runs on a terminal.

    It replays a file of moves, asks for one more, and answers that.
    """
    *earlier, last = map(_bsd_name, moves)
    screen = pyte.Screen(80, 24)
    stream = pyte.ByteStream(screen)
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder, "game")
        saved.write_text("".join(f"{name}\n" for name in earlier))
        environment = {**os.environ, "TERM": "vt100"}
        with pexpect.spawn(_bsd_program(), [str(saved)], env=environment) as program:
            program.expect_exact("move?")
            stream.feed(program.before + program.after)
            program.sendline(last)
            give_up = time.monotonic() + _BSD_PATIENCE_SECONDS
            while not (answer := _bsd_stones(screen) - set(moves)):
                try:
                    stream.feed(program.read_nonblocking(4096, max(give_up - time.monotonic(), 0)))
                except pexpect.TIMEOUT:
                    raise NoAnswerError from None
    [square] = answer
    return square


def _bsd_program() -> str:
    # Not by PATH, where `gomoku-terminal` puts a command of the same name.
    program = shutil.which("gomoku", path="/usr/games:/usr/local/games")
    if program is None:
        raise SystemExit("BSD gomoku is missing: install the bsdgames package")
    return program


def _bsd_name(square: int) -> str:
    row, col = divmod(square, BSD_SIDE)
    return f"{_BSD_COLUMNS[col]}{BSD_SIDE - row}"


def _bsd_stones(screen: pyte.Screen) -> set[int]:
    """The board is drawn under one line of letters, after three columns of row numbers."""
    return {
        row * BSD_SIDE + col
        for row, text in enumerate(screen.display[1 : 1 + BSD_SIDE])
        for col, cell in enumerate(text[3::2][:BSD_SIDE])
        if cell in "*O"
    }
