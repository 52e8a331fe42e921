"""What an older service lacks, and what is sent to it instead.

A release refuses every field and route that has been added since.
"""

from enum import Enum
from itertools import cycle
from typing import Any

from msgspec.structs import asdict, replace

from ttt_shared import Mark, Rules, Shape
from ttt_shared.game import Game, place_name, square_in_words
from ttt_shared.shape import MAX_PLAYED_SIDE
from ttt_shared.terms import ERRORS, LEVELS, Difficulty, Grade, Verdict
from ttt_shared.wire.general import Health
from ttt_shared.wire.learning import PuzzleMoveReply, PuzzleReply, PuzzleRequest
from ttt_shared.wire.play import JudgedMove, Move, ReviewReply
from ttt_shared.wire.records import NewRecord
from ttt_shared.wire.rooms import Ending, RoomReply
from ttt_shared.wire.study import Task, TaskRequest, TryReply
from ttt_tui.match import Strength
from ttt_tui.service.errors import TooOldError
from ttt_tui.service.transport import Transport

_LEVELS_OF_1_0 = {difficulty.level: difficulty for difficulty in Difficulty}
_RELEASES = ("1.0", "1.1", "1.2")
_VERDICTS_OF_ERROR = (Verdict.BLUNDER, Verdict.MISSED_WIN)


class Feature(Enum):
    """The release that brought it, and the end of the sentence "It is too old for ..."."""

    LEVELS = "1.1", "all eight levels"
    GRADES = "1.1", "grading moves"
    LARGEST_BOARDS = "1.1", "a board this large"
    SEARCH_TREE = "1.1", "showing its search"
    PUZZLES = "1.1", "puzzles"
    ROOMS = "1.1", "playing a friend"
    YOU = "1.2", 'calling a side "you"'
    TRIES = "1.2", "judging a try"
    UNPRUNED_TREE = "1.2", "showing a search without pruning"
    RULES = "1.2", "rules other than freestyle"
    SWAP2 = "1.2", "swap2"
    STUDY = "1.2", "Study"
    MATCHES = "1.2", "clocks, draw offers, changes of name and a room's earlier games"
    RESIGNING = "1.2", "resigned games"

    def __init__(self, release: str, purpose: str) -> None:
        self.release, self.purpose = release, purpose


def with_ending(room: RoomReply) -> RoomReply:
    """Release 1.1 does not say who won a room's game, or why."""
    if room.phase != "over" or room.ending:
        return room
    winner = room.resigned.other if room.resigned else room.winner
    names = {mark: (player.name if (player := room.players[mark]) else "") or mark for mark in Mark}
    headline = "It's a draw"
    if winner:
        headline = "You win" if winner is room.you else f"{names[winner]} wins"
    loser = room.resigned and ("You" if room.resigned is room.you else names[room.resigned])
    ending = Ending(headline, f"{loser} resigned." if loser else "")
    return replace(room, won_by=winner, ending=ending)


def with_comment(shape: Shape, move: Move) -> Move:
    """Before release 1.2, the computer says nothing of its move."""
    plain = f"{move.player} takes {square_in_words(shape, move.index)}."
    return replace(move, comment=move.comment or plain)


def with_heading_and_steps(game: Game, place: int, move: JudgedMove) -> JudgedMove:
    """Before release 1.2, a reviewed move has only its grade, and an error a bare line."""
    grade = (move.grade or "not judged").replace("_", " ")
    heading = f"Move {place + 1}, {move.player}'s {place_name(game.shape, move.index)}: {grade}"
    mover = move.player if move.grade == Grade.MISSED_WIN else move.player.other
    steps = _as_steps(game.shape.width, mover, move.line) if move.grade in ERRORS else []
    return replace(move, heading=move.heading or heading, steps=move.steps or steps)


def _as_steps(width: int, first: Mark, line: list[int]) -> list[Move]:
    places = (divmod(index, width) for index in line)
    return [
        Move(index=index, row=row, col=col, player=player, reason="other", reason_cells=[])
        for index, (row, col), player in zip(line, places, cycle((first, first.other)))
    ]


def plain_puzzle_for(asked: TaskRequest) -> PuzzleRequest:
    """Release 1.1 has puzzles but no ladder, so they stay at one length."""
    if asked.puzzle == "daily":
        return PuzzleRequest(width=15, height=15, k=5, win_in=3, seed=int(f"{asked.today:%Y%m%d}"))
    shape = Shape.parse(asked.shape)
    return PuzzleRequest(width=shape.width, height=shape.height, k=shape.k, rules=asked.rules)


def as_task(puzzle: PuzzleReply) -> Task:
    prompt = "Find a move that wins against any defence."
    words: dict[str, Any] = {"id": "", "source": "puzzle", "title": "", "text": ""}
    steps = _as_steps(puzzle.width, puzzle.to_move or Mark.X, puzzle.line)
    fields = asdict(replace(puzzle, steps=steps))
    return Task(**fields, **words, prompt=prompt, number=None, total=None)


def as_try(reply: PuzzleMoveReply) -> TryReply:
    fields = asdict(replace(reply, steps=[reply.reply] if reply.reply else []))
    return TryReply(**fields, is_solved=reply.correct and bool(reply.winner), note="")


class Compatibility:
    """For one service, whose version is asked for on first need."""

    def __init__(self, transport: Transport) -> None:
        self._transport = transport
        self._version: str | None = None

    async def require(self, feature: Feature) -> None:
        if await self.lacks(feature):
            raise self._too_old(feature.purpose, f"Upgrade it to ttt {feature.release}")

    async def require_board(self, shape: Shape) -> None:
        if max(shape.width, shape.height) > MAX_PLAYED_SIDE:
            await self.require(Feature.LARGEST_BOARDS)

    async def require_rules(self, rules: Rules) -> None:
        if rules is not Rules.FREESTYLE:
            await self.require(Feature.RULES)

    async def rules_query(self, rules: Rules | None) -> dict[str, Any]:
        """An older service holds only freestyle games, so it needs no filter for them."""
        await self.require_rules(rules or Rules.FREESTYLE)
        return {} if await self.lacks(Feature.RULES) else {"rules": rules}

    async def every_game_query(self) -> dict[str, Any]:
        return {} if await self.lacks(Feature.RULES) else {"include": "all"}

    async def levels(self) -> list[int]:
        return list(_LEVELS_OF_1_0 if await self.lacks(Feature.LEVELS) else LEVELS)

    async def playable_level(self, level: int) -> int:
        """`level` itself, or the one that stands for its difficulty."""
        return level if level in await self.levels() else Difficulty.of_level(level).level

    async def strength_field(self, strength: Strength) -> dict[str, Any]:
        if isinstance(strength, Difficulty):
            return {"difficulty": strength}
        if not await self.lacks(Feature.LEVELS):
            return {"level": strength}
        if strength not in _LEVELS_OF_1_0:
            raise self._too_old(f"level {strength}", "Choose level 1, 5 or 8, or upgrade it")
        return {"difficulty": _LEVELS_OF_1_0[strength]}

    async def storable(self, game: NewRecord) -> NewRecord:
        """The game, without its level if the service knows that only as a difficulty."""
        await self.require_rules(game.rules)
        if game.resigned:
            await self.require(Feature.RESIGNING)
        if game.level and "level" not in await self.strength_field(game.level):
            return replace(game, level=None)
        return game

    async def you_field(self, you: Mark | None) -> dict[str, Any]:
        return {} if you is None or await self.lacks(Feature.YOU) else {"you": you}

    async def graded(self, review: ReviewReply) -> ReviewReply:
        """Release 1.0 gives verdicts alone, which then stand for the grades."""
        if not await self.lacks(Feature.GRADES):
            return review
        moves, turn = [], None
        for place, move in enumerate(review.moves):
            is_error = move.verdict in _VERDICTS_OF_ERROR
            grade = None if move.verdict is Verdict.UNKNOWN else move.verdict
            better, turn = (move.best[:3], place) if is_error else ([], turn)
            moves.append(replace(move, grade=grade, chance=move.outcome.chance, better=better))
        return replace(review, moves=moves, turning_point=turn)

    async def lacks(self, feature: Feature) -> bool:
        if self._version is None:
            self._version = (await self._transport.call("GET", "/health", Health)).version
        release = ".".join(self._version.split(".")[:2])
        return release in _RELEASES[: _RELEASES.index(feature.release)]

    def _too_old(self, for_what: str, advice: str) -> TooOldError:
        self._version = None  # it may have been upgraded by the next try
        return TooOldError(str(self._transport.error(f"is too old for {for_what}. {advice}")))
