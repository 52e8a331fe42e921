"""The state of play, as an immutable value: a game, and a player for each mark."""

from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto
from uuid import UUID, uuid4

from ttt_shared import CLASSIC, IllegalMoveError, Mark, Position, Shape
from ttt_shared.game import Game
from ttt_shared.terms import AnyCase, Difficulty, Result, Strength
from ttt_shared.wire.play import AnalysisReply, Move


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
class Human:
    """Someone at this keyboard."""


@dataclass(frozen=True)
class Computer:
    strength: Strength


@dataclass(frozen=True)
class Friend:
    """Someone at another screen, whose moves come by way of a room."""


Player = Human | Computer | Friend


@dataclass(frozen=True)
class Setup:
    """The kind of game that the player chose."""

    mode: Mode = Mode.COMPUTER
    difficulty: Difficulty = Difficulty.MEDIUM
    first: First = First.YOU
    shape: Shape = CLASSIC
    level: int = 3  # in place of the difficulty, where it `has_levels`

    @property
    def has_levels(self) -> bool:
        """Every board has levels but 3×3, which has only the three difficulties."""
        return self.shape != CLASSIC

    @property
    def strength(self) -> Strength:
        return self.level if self.has_levels else self.difficulty

    @property
    def overall_difficulty(self) -> Difficulty:
        """The difficulty, or the one that the level falls in."""
        return Difficulty.of_level(self.level) if self.has_levels else self.difficulty

    @property
    def opponent(self) -> Player:
        return Human() if self.mode is Mode.TWO_PLAYERS else Computer(self.strength)

    def opener(self, last_opener: Mark = Mark.O) -> Mark:
        if self.mode is Mode.TWO_PLAYERS or self.first is First.YOU:
            return Mark.X
        return Mark.O if self.first is First.COMPUTER else last_opener.other


@dataclass(frozen=True)
class Advice:
    """The help that was asked for. A hint lasts for one move, and values for one game."""

    shows_values: bool = False
    shows_hint: bool = False
    analysis: AnalysisReply | None = None  # of the position on the board, once it has come


@dataclass(frozen=True)
class Match:
    """One game and who plays it.

    `revision` grows with every change of board, also from one match to the next. A reply names
    the revision that it answers, so a late one changes nothing.
    """

    setup: Setup
    game: Game
    players: dict[Mark, Player]
    id: UUID = field(default_factory=uuid4)
    revision: int = 0
    assisted: bool = False
    advice: Advice = Advice()
    practice_from: int | None = None  # how many moves were on the board when practice began
    reply: Move | None = None  # the computer's move, while it is the last one
    failure: str | None = None

    @classmethod
    def of(cls, setup: Setup, game: Game | None = None, human: Mark = Mark.X) -> "Match":
        game = game or Game.of(setup.shape, setup.opener())
        return cls(setup, game, {human: Human(), human.other: setup.opponent})

    @classmethod
    def practice(cls, game: Game) -> "Match":
        """Take over the side to move, against Hard."""
        setup = Setup(difficulty=Difficulty.HARD, shape=game.shape, level=Difficulty.HARD.level)
        return replace(cls.of(setup, game, game.position.to_move), practice_from=len(game.moves))

    @property
    def position(self) -> Position:
        return self.game.position

    @property
    def player_to_move(self) -> Player:
        return self.players[self.position.to_move]

    @property
    def human(self) -> Mark:
        """The side whose view the result takes: X, if both are played here."""
        return Mark.X if self.players[Mark.X] == Human() else Mark.O

    @property
    def you(self) -> Mark | None:
        """The side that the coach calls "you": neither, if both are played here."""
        return None if self.opponent == Human() else self.human

    @property
    def opponent(self) -> Player:
        return self.players[self.human.other]

    @property
    def has_computer(self) -> bool:
        return isinstance(self.opponent, Computer)

    @property
    def is_practice(self) -> bool:
        return self.practice_from is not None

    @property
    def counts(self) -> bool:
        """Whether this game is counted and stored."""
        return self.has_computer and not self.is_practice

    @property
    def phase(self) -> Phase:
        if self.position.is_over:
            return Phase.OVER
        if self.player_to_move == Human():
            return Phase.HUMAN
        return Phase.STALLED if self.failure else Phase.THINKING

    @property
    def result(self) -> Result | None:
        return self.game.result_for(self.human)

    @property
    def is_fresh(self) -> bool:
        """No human has moved yet, though the computer may have opened."""
        return self._last_human_move() is None

    @property
    def can_undo(self) -> bool:
        return not self.is_fresh and not (self.counts and self.position.is_over)

    @property
    def wants_advice(self) -> bool:
        return self.phase is Phase.HUMAN and (self.advice.shows_values or self.advice.shows_hint)

    def rematch(self, setup: Setup) -> "Match":
        return Match.of(setup, Game.of(setup.shape, setup.opener(self.game.first))).succeeding(self)

    def succeeding(self, other: "Match") -> "Match":
        """This match, put on the board in place of `other`."""
        advice = Advice(shows_values=self.advice.shows_values)
        return replace(self, revision=other.revision + 1, advice=advice, failure=None)

    def play(self, index: int) -> "Match":
        """A human's move."""
        if self.phase in (Phase.THINKING, Phase.STALLED):
            raise IllegalMoveError("it is not your turn")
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

    def at_level(self, level: int) -> "Match":
        setup = replace(self.setup, level=level)
        players = self.players | {self.human.other: setup.opponent}
        return replace(self, setup=setup, players=players).succeeding(self)

    def advised(self, advice: Advice) -> "Match":
        """A game is assisted from the moment that advice shows."""
        match = replace(self, advice=advice)
        return match.helped() if match.wants_advice and advice.analysis else match

    def helped(self) -> "Match":
        return self if self.position.is_over else replace(self, assisted=True)

    def _with(self, game: Game) -> "Match":
        return replace(self, game=game, reply=None).succeeding(self)

    def _awaits(self, revision: int) -> bool:
        return revision == self.revision and self.phase is Phase.THINKING

    def _last_human_move(self) -> int | None:
        """Its place in the list of moves."""
        places = reversed(range(self.practice_from or 0, len(self.game.moves)))
        movers = ((at, self.players[self.game.positions[at].to_move]) for at in places)
        return next((at for at, player in movers if player == Human()), None)
