"""The state of play, as an immutable value: a game, and a player for each mark."""

from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto
from typing import NamedTuple
from uuid import UUID, uuid4

from msgspec import Struct

from ttt_shared import CLASSIC, IllegalMoveError, Mark, Position, Rules, Shape
from ttt_shared.game import Game
from ttt_shared.rules import rules_for
from ttt_shared.swap2 import EXTENDED, OPENED, allows_swap2
from ttt_shared.terms import AnyCase, Difficulty, Result
from ttt_shared.wire.play import AnalysisReply, Move, Swap2Reply
from ttt_shared.wire.study import is_rated_board

_MOVES_THAT_COMMIT = 5

Strength = Difficulty | int  # a difficulty on 3×3, and a level on any other board


class Mode(StrEnum):
    COMPUTER = auto()
    TWO_PLAYERS = auto()


class First(AnyCase):
    YOU = auto()
    COMPUTER = auto()
    ALTERNATE = auto()


class OpeningRule(AnyCase):
    NONE = auto()
    SWAP2 = auto()


class Phase(Enum):
    HUMAN = auto()
    THINKING = auto()
    STALLED = auto()  # the computer is to move, and the service has failed
    OVER = auto()


class Human(Struct, frozen=True):
    """Someone at this keyboard."""


class Computer(Struct, frozen=True):
    strength: Strength


class Friend(Struct, frozen=True):
    """Someone at another screen, whose moves come by way of a room."""


Player = Human | Computer | Friend


class Setup(NamedTuple):
    """The kind of game that the player chose."""

    mode: Mode = Mode.COMPUTER
    difficulty: Difficulty = Difficulty.MEDIUM
    first: First = First.YOU
    shape: Shape = CLASSIC
    level: int = 3  # in place of the difficulty, where it `has_levels`
    rules: Rules = Rules.FREESTYLE
    opening: OpeningRule = OpeningRule.NONE

    def fitted(self) -> "Setup":
        """Without the rules or the opening, if its board cannot have them."""
        rules = self.rules if self.rules in rules_for(self.shape) else Rules.FREESTYLE
        opening = self.opening if allows_swap2(self.shape, rules) else OpeningRule.NONE
        return self._replace(rules=rules, opening=opening)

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


class Advice(NamedTuple):
    """The help that was asked for. A hint lasts for one move, and values for one game."""

    shows_values: bool = False
    shows_hint: bool = False
    analysis: AnalysisReply | None = None  # of the position on the board, once it has come


class Swap2(NamedTuple):
    """Each player keeps their mark, so taking a side settles which mark moved first.

    Until then, the marks are laid as if it were the `opener`'s.
    """

    opener: Mark
    laid: int | None = None  # how many marks were on the board when a side was taken
    comment: str = ""  # the computer's, on its last step

    def actor(self, marks: int) -> Mark:
        return self.opener.other if OPENED <= marks < EXTENDED else self.opener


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
    advice: Advice = field(default_factory=Advice)
    practice_from: int | None = None  # how many moves were on the board when practice began
    reply: Move | None = None  # the computer's move, while it is the last one
    failure: str | None = None
    swap2: Swap2 | None = None
    has_resigned: bool = False  # the human has, against the computer

    @classmethod
    def new(cls, setup: Setup, last_opener: Mark = Mark.O) -> "Match":
        opener = setup.opener(last_opener)
        swap2 = Swap2(opener) if setup.opening is OpeningRule.SWAP2 else None
        return replace(cls.of(setup, Game.of(setup.shape, opener, (), setup.rules)), swap2=swap2)

    @classmethod
    def of(cls, setup: Setup, game: Game, human: Mark = Mark.X) -> "Match":
        return cls(setup, game, {human: Human(), human.other: setup.opponent})

    @classmethod
    def practice(cls, game: Game) -> "Match":
        """Take over the side to move, against Hard."""
        hard = Difficulty.HARD
        setup = Setup(difficulty=hard, shape=game.shape, level=hard.level, rules=game.rules)
        return replace(cls.of(setup, game, game.position.to_move), practice_from=len(game.moves))

    @property
    def position(self) -> Position:
        return self.game.position

    @property
    def is_in_opening(self) -> bool:
        """Whether swap2 is under way, so that nobody has a side yet."""
        return self.swap2 is not None and self.swap2.laid is None

    @property
    def may_take_side(self) -> bool:
        return self.is_in_opening and len(self.game.moves) in (OPENED, EXTENDED)

    @property
    def actor(self) -> Mark:
        """The mark of the player who is to act."""
        if self.swap2 and self.is_in_opening:
            return self.swap2.actor(len(self.game.moves))
        return self.position.to_move

    @property
    def player_to_move(self) -> Player:
        return self.players[self.actor]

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
    def is_over(self) -> bool:
        return self.position.is_over or self.has_resigned

    @property
    def phase(self) -> Phase:
        if self.is_over:
            return Phase.OVER
        if self.player_to_move == Human():
            return Phase.HUMAN
        return Phase.STALLED if self.failure else Phase.THINKING

    @property
    def result(self) -> Result | None:
        return Result.LOST if self.has_resigned else self.game.result_for(self.human)

    @property
    def human_moves(self) -> list[int]:
        """Their places in the list of moves, but for any that were laid before play began."""
        if self.is_in_opening:
            return []
        start = self.practice_from or (self.swap2 and self.swap2.laid) or 0
        places = range(start, len(self.game.moves))
        return [at for at in places if self.players[self.game.positions[at].to_move] == Human()]

    @property
    def is_fresh(self) -> bool:
        """No human has moved yet, though the computer may have opened."""
        return not self.human_moves

    @property
    def can_undo(self) -> bool:
        if self.is_in_opening:  # within a step
            return bool(self.game.moves) and not self.may_take_side
        return not self.is_fresh and not (self.counts and self.is_over)

    @property
    def can_resign(self) -> bool:
        return self.counts and not self.is_fresh and not self.is_over

    @property
    def is_lost_by_leaving(self) -> bool:
        """Or a rating could be kept up by walking away from every bad game."""
        is_rated = is_rated_board(self.setup.shape) and not self.assisted
        return self.can_resign and is_rated and len(self.human_moves) >= _MOVES_THAT_COMMIT

    @property
    def can_be_advised(self) -> bool:
        return self.phase is Phase.HUMAN and not self.is_in_opening

    @property
    def wants_advice(self) -> bool:
        return self.can_be_advised and (self.advice.shows_values or self.advice.shows_hint)

    def rematch(self, setup: Setup) -> "Match":
        last_opener = self.swap2.opener if self.swap2 else self.game.first
        return Match.new(setup, last_opener).succeeding(self)

    def succeeding(self, other: "Match") -> "Match":
        """This match, put on the board in place of `other`."""
        advice = Advice(shows_values=self.advice.shows_values)
        return replace(self, revision=other.revision + 1, advice=advice, failure=None)

    def play(self, index: int) -> "Match":
        """A human's move."""
        if self.phase in (Phase.THINKING, Phase.STALLED):
            raise IllegalMoveError("it is not your turn")
        if self.has_resigned:
            raise IllegalMoveError("the game is already over")
        if self.is_in_opening and len(self.game.moves) == EXTENDED:
            raise IllegalMoveError("Take a side first.")
        return self._with(self.game.play(index))

    def with_side_taken(self, marks: Mark) -> "Match":
        """The player who is to act takes the side that is drawn as `marks` until now."""
        if not (self.swap2 and self.may_take_side):
            raise IllegalMoveError("There is no side to take now.")
        game = self.game
        first = game.first if marks is self.actor else game.first.other
        settled = replace(self, swap2=Swap2(self.swap2.opener, len(game.moves)))
        return settled._with(Game.of(game.shape, first, game.moves, game.rules))

    def stepped(self, revision: int, step: Swap2Reply) -> "Match":
        """After the computer's step of swap2."""
        if not self._awaits(revision):
            return self
        match, first = self, self.game.first
        for move in step.moves:
            match = match._with(match.game.play(move))
        if step.takes:
            match = match.with_side_taken(first if step.takes == "first" else first.other)
        return replace(match, swap2=match.swap2 and match.swap2._replace(comment=step.comment))

    def resigned(self) -> "Match":
        if not self.can_resign:
            return self
        return replace(self, has_resigned=True, reply=None).succeeding(self)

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
        if not self.can_undo:
            return self
        if self.is_in_opening:
            return self._with(self.game.until(len(self.game.moves) - 1))
        return self._with(self.game.until(self.human_moves[-1])).helped()

    def at_level(self, level: int) -> "Match":
        setup = self.setup._replace(level=level)
        players = self.players | {self.human.other: setup.opponent}
        return replace(self, setup=setup, players=players).succeeding(self)

    def advised(self, advice: Advice) -> "Match":
        """A game is assisted from the moment that advice shows."""
        match = replace(self, advice=advice)
        return match.helped() if match.wants_advice and advice.analysis else match

    def helped(self) -> "Match":
        return self if self.is_over else replace(self, assisted=True)

    def _with(self, game: Game) -> "Match":
        return replace(self, game=game, reply=None).succeeding(self)

    def _awaits(self, revision: int) -> bool:
        return revision == self.revision and self.phase is Phase.THINKING
