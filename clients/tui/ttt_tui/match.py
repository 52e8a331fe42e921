"""The state of play, as an immutable value."""

from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto
from uuid import UUID, uuid4

from ttt_shared import CLASSIC, IllegalMoveError, Mark, Position, Shape
from ttt_shared.game import result_for
from ttt_shared.terms import AnyCase, Difficulty, Result
from ttt_shared.wire.play import Move
from ttt_tui.game import Game


class Mode(StrEnum):
    COMPUTER = auto()
    TWO_PLAYERS = auto()


class First(AnyCase):
    YOU = auto()
    COMPUTER = auto()
    ALTERNATE = auto()


class Phase(Enum):
    HUMAN = auto()
    THINKING = auto()
    STALLED = auto()  # the computer is to move, and the service has failed
    OVER = auto()


@dataclass(frozen=True)
class Setup:
    """The kind of game that the player chose."""

    mode: Mode = Mode.COMPUTER
    difficulty: Difficulty = Difficulty.MEDIUM
    first: First = First.YOU
    shape: Shape = CLASSIC

    def opener(self, last_opener: Mark = Mark.O) -> Mark:
        if self.mode is Mode.TWO_PLAYERS or self.first is First.YOU:
            return Mark.X
        return Mark.O if self.first is First.COMPUTER else last_opener.other


@dataclass(frozen=True)
class Match:
    """One game and who plays it.

    `revision` grows with every change of board, also from one match to the next. A reply names
    the revision that it answers, so a late one changes nothing.
    """

    setup: Setup
    game: Game
    id: UUID = field(default_factory=uuid4)
    revision: int = 0
    human: Mark = Mark.X
    assisted: bool = False
    practice_from: int | None = None  # how many moves were on the board when practice began
    reply: Move | None = None  # the computer's move, while it is the last one
    failure: str | None = None

    @classmethod
    def first_of(cls, setup: Setup) -> "Match":
        return cls(setup, Game.empty(setup.shape, setup.opener()))

    @classmethod
    def practice(cls, game: Game) -> "Match":
        """Take over the side to move, against Hard."""
        setup = Setup(difficulty=Difficulty.HARD, shape=game.position.shape)
        return cls(setup, game, human=game.position.to_move, practice_from=len(game.moves))

    @property
    def position(self) -> Position:
        return self.game.position

    @property
    def is_hot_seat(self) -> bool:
        return self.setup.mode is Mode.TWO_PLAYERS

    @property
    def is_practice(self) -> bool:
        return self.practice_from is not None

    @property
    def counts(self) -> bool:
        """Whether this game is counted and stored."""
        return not (self.is_hot_seat or self.is_practice)

    @property
    def phase(self) -> Phase:
        if self.position.is_over:
            return Phase.OVER
        if self._human_moves_in(self.position):
            return Phase.HUMAN
        return Phase.STALLED if self.failure else Phase.THINKING

    @property
    def result(self) -> Result | None:
        return result_for(self.human, self.position)

    @property
    def is_fresh(self) -> bool:
        """No human has moved yet, though the computer may have opened."""
        return self._last_human_move() is None

    @property
    def can_undo(self) -> bool:
        return not self.is_fresh and not (self.counts and self.position.is_over)

    def rematch(self, setup: Setup) -> "Match":
        game = Game.empty(setup.shape, setup.opener(self.game.opener))
        return Match(setup, game).succeeding(self)

    def succeeding(self, other: "Match") -> "Match":
        """This match, put on the board in place of `other`."""
        return replace(self, revision=other.revision + 1, failure=None)

    def play(self, index: int) -> "Match":
        """A human's move."""
        if self.phase in (Phase.THINKING, Phase.STALLED):
            raise IllegalMoveError("it is the computer's turn")
        return self._with(self.game.play(index))

    def answered(self, revision: int, move: Move) -> "Match":
        if not self._awaits(revision):
            return self
        return replace(self._with(self.game.play(move.index)), reply=move)

    def failed(self, revision: int, cause: str) -> "Match":
        return replace(self, failure=cause) if self._awaits(revision) else self

    def retried(self) -> "Match":
        return self.succeeding(self) if self.phase is Phase.STALLED else self

    def undone(self) -> "Match":
        """Back to before the last human move, if that is allowed."""
        last = self._last_human_move()
        if last is None or not self.can_undo:
            return self
        return self._with(self.game.until(last)).helped()

    def helped(self) -> "Match":
        return self if self.position.is_over else replace(self, assisted=True)

    def _with(self, game: Game) -> "Match":
        return replace(self, game=game, reply=None).succeeding(self)

    def _awaits(self, revision: int) -> bool:
        return revision == self.revision and self.phase is Phase.THINKING

    def _human_moves_in(self, position: Position) -> bool:
        return self.is_hot_seat or position.to_move is self.human

    def _last_human_move(self) -> int | None:
        """Its place in the list of moves."""
        places = reversed(range(self.practice_from or 0, len(self.game.moves)))
        return next((at for at in places if self._human_moves_in(self.game.positions[at])), None)
