"""What every kind of bot does: it gives legal moves in time, or it forfeits."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from ttt_arena.process import ForfeitError, Process
from ttt_shared import IllegalMoveError
from ttt_shared.game import Game

GRACE_SECONDS = 1  # on top of the time for a move, for a busy machine
_LEAST_SECONDS_TO_START = 10
_LINES_LOGGED = 40


@dataclass(frozen=True)
class Allowance:
    """What a bot may spend on a move."""

    seconds: float
    nodes: int | None = None

    @property
    def seconds_to_start(self) -> float:
        return max(self.seconds, _LEAST_SECONDS_TO_START)


@dataclass(frozen=True)
class Forfeit:
    """`game` is as it stood when the bot was asked."""

    bot: str
    cause: str
    game: Game
    log: tuple[str, ...]


class Bot(ABC):
    """Its process starts on first need, and again after a forfeit or `close`.

    `log` has the last lines that it wrote while it was last asked.
    """

    def __init__(self, name: str, command: Sequence[str], allowance: Allowance) -> None:
        self.name = name
        self.log: deque[str] = deque(maxlen=_LINES_LOGGED)
        self._command = command
        self._allowance = allowance
        self._process: Process | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def move(self, game: Game) -> int:
        return self.answers(game, times=1)[0]

    def answers(self, game: Game, times: int) -> list[int]:
        """The different moves that it gives, when it is asked up to so many times."""
        self.log.clear()
        try:
            if self._process is None:
                self._process = Process(self._command, self.log)
                self._greet(self._process, game)
            moves = list(dict.fromkeys(self._ask(self._process, game, times)))
            for move in moves:
                _require_legal(game, move)
        except ForfeitError:
            self.close()
            raise
        return moves

    def forfeit(self, game: Game, error: ForfeitError) -> Forfeit:
        return Forfeit(self.name, str(error), game, tuple(self.log))

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            process.close()

    @abstractmethod
    def _greet(self, process: Process, game: Game) -> None:
        """Wait until a new process is ready."""

    @abstractmethod
    def _ask(self, process: Process, game: Game, times: int) -> list[int]: ...


def _require_legal(game: Game, move: int) -> None:
    try:
        if move not in game.position.legal_moves:
            game.position.play(move)  # which says why not
    except IllegalMoveError as error:
        raise ForfeitError(f"made an illegal move: {error}") from None
