"""The HTTP API as methods. Each reply is checked, and whatever goes wrong is a ServiceError."""

import asyncio
from collections.abc import AsyncIterator, Callable
from datetime import date
from typing import Any, TypeVar
from uuid import UUID

from msgspec import Struct, structs

from ttt_shared import CLASSIC, Mark, Position, Rules, Shape
from ttt_shared.game import Game
from ttt_shared.terms import Result
from ttt_shared.wire.fields import DEFAULT_TIME_MS
from ttt_shared.wire.general import SERVICE_NAME, Health
from ttt_shared.wire.learning import (
    PuzzleMoveReply,
    PuzzleMoveRequest,
    PuzzleReply,
    TreeReply,
    TreeRequest,
)
from ttt_shared.wire.play import (
    AnalysisReply,
    AnalysisRequest,
    JudgedMove,
    Move,
    MoveReply,
    MoveRequest,
    PositionRequest,
    ReviewMoveReply,
    ReviewMoveRequest,
    ReviewReply,
    ReviewRequest,
    Swap2Reply,
    Swap2Request,
)
from ttt_shared.wire.records import ImportReport, NewRecord, Page, Record, Stats
from ttt_shared.wire.rooms import WAIT_SECONDS, NewRoom, RoomGame, RoomGames, RoomReply
from ttt_shared.wire.study import Progress, Task, TaskRequest, TryReply, TryRequest
from ttt_tui.match import Strength
from ttt_tui.service import checks
from ttt_tui.service.address import Address
from ttt_tui.service.compatibility import (
    Compatibility,
    Feature,
    as_task,
    as_try,
    plain_puzzle_for,
    with_comment,
    with_ending,
    with_heading_and_steps,
)
from ttt_tui.service.errors import ServiceError
from ttt_tui.service.transport import Transport

T = TypeVar("T")

MAX_EXPORT_BYTES = 2**31
_HEALTH_SECONDS = 2
_CONNECT_SECONDS = 0.5  # Windows takes two seconds to say that nothing listens on a port
_TRANSFER_SECONDS = 700  # longer than the service gives an import
_SILENCE_SECONDS = 60
_PUZZLE_SECONDS = 20
_JSON_LINES = "application/x-ndjson"


class Client:
    def __init__(self, address: Address) -> None:
        self.address = address
        self.transport = Transport(address)
        self._call = self.transport.call
        self.compatibility = Compatibility(self.transport)

    async def close(self) -> None:
        await self.transport.close()

    async def is_ttt(self) -> bool:
        try:
            async with asyncio.timeout(_HEALTH_SECONDS):
                health = await self._call(
                    "GET", "/health", Health, connect_seconds=_CONNECT_SECONDS
                )
        except (ServiceError, TimeoutError):
            return False
        return health.service == SERVICE_NAME

    async def move(self, position: Position, strength: Strength, seed: int | None) -> Move:
        how_well = await self.compatibility.strength_field(strength)
        asked = MoveRequest(**_fields_of(position), **how_well, seed=seed)
        reply = await self._think("/v1/move", MoveReply, asked)
        return with_comment(position.shape, self._checked(checks.check_move, position, reply))

    async def swap2(self, position: Position, seed: int | None) -> Swap2Reply:
        await self.compatibility.require(Feature.SWAP2)
        asked = Swap2Request(**_fields_of(position), seed=seed)
        reply = await self._think("/v1/swap2", Swap2Reply, asked)
        return self._checked(checks.check_swap2, position, reply)

    async def analysis(
        self, position: Position, time_ms: int = DEFAULT_TIME_MS, you: Mark | None = None
    ) -> AnalysisReply:
        fields = _fields_of(position) | await self.compatibility.you_field(you)
        asked = AnalysisRequest(**fields, count_nodes=position.shape == CLASSIC, time_ms=time_ms)
        reply = await self._think("/v1/analysis", AnalysisReply, asked)
        return self._checked(checks.check_analysis, position, reply)

    async def review(self, game: Game, time_ms: int, you: Mark | None = None) -> ReviewReply:
        await self.compatibility.require_board(game.shape)
        fields = _size_of(game.shape) | await self.compatibility.you_field(you)
        fields["rules"] = game.rules
        asked = ReviewRequest(moves=list(game.moves), first=game.first, time_ms=time_ms, **fields)
        reply = await self._think("/v1/review", ReviewReply, asked)
        reply = await self.compatibility.graded(self._checked(checks.check_review, game, reply))
        moves = [with_heading_and_steps(game, *each) for each in enumerate(reply.moves)]
        return structs.replace(reply, moves=moves)

    async def review_move(
        self, position: Position, played: JudgedMove, move: int
    ) -> ReviewMoveReply:
        """Judge `move` in place of the one that was played in `position`."""
        await self.compatibility.require(Feature.TRIES)
        chance, best_chance = played.chance or 0, played.best_chance or 0
        asked = ReviewMoveRequest(
            **_fields_of(position), move=move, chance=chance, best_chance=best_chance
        )
        reply = await self._think("/v1/review/move", ReviewMoveReply, asked)
        return self._checked(checks.check_review_move, position.play(move), reply)

    async def tree(self, position: Position, *, prune: bool = True) -> TreeReply:
        await self.compatibility.require(Feature.SEARCH_TREE if prune else Feature.UNPRUNED_TREE)
        asked = TreeRequest(**_fields_of(position), prune=prune)
        reply = await self._call("POST", "/v1/tree", TreeReply, body=asked)
        return self._checked(checks.check_tree, position, reply)

    async def progress(self, key: str, rules: Rules, today: date) -> Progress:
        await self.compatibility.require(Feature.STUDY)
        query = {"rules": rules, "today": today}
        reply = await self._call("GET", "/v1/progress", Progress, key=key, query=query)
        return self._checked(checks.check_progress, reply)

    async def task(self, key: str, asked: TaskRequest) -> tuple[Position, Task]:
        await self.compatibility.require(Feature.PUZZLES if asked.puzzle else Feature.STUDY)
        await self.compatibility.require_rules(asked.rules)
        if await self.compatibility.lacks(Feature.STUDY):
            task = as_task(await self._solve("/v1/puzzle", PuzzleReply, plain_puzzle_for(asked)))
        else:
            task = await self._solve("/v1/study/task", Task, asked, key)
        return self._checked(checks.check_task, task), task

    async def give_up(self, key: str, asked: TryRequest) -> TryReply | None:
        """None from a service that keeps no results."""
        if await self.compatibility.lacks(Feature.STUDY):
            return None
        return await self._solve("/v1/study/try", TryReply, asked, key)

    async def try_task(self, key: str, asked: TryRequest, task: Task, game: Game) -> TryReply:
        """`game` goes from the task's position to the try."""
        if await self.compatibility.lacks(Feature.STUDY):
            win_in, move = task.win_in - len(game.moves) // 2, game.moves[-1]
            plain = PuzzleMoveRequest(**_fields_of(game.positions[-2]), win_in=win_in, move=move)
            reply = as_try(await self._solve("/v1/puzzle/move", PuzzleMoveReply, plain))
        else:
            reply = await self._solve("/v1/study/try", TryReply, asked, key)
        return self._checked(checks.check_try, game.position, reply)

    async def make_room(self, key: str, asked: NewRoom) -> RoomReply:
        await self.compatibility.require(Feature.MATCHES if asked.clock else Feature.ROOMS)
        await self.compatibility.require_rules(asked.rules)
        return await self._room_call("POST", "/v1/rooms", body=asked, key=key)

    async def room(self, key: str | None, code: str, after: int | None = None) -> RoomReply:
        await self.compatibility.require(Feature.ROOMS)
        seconds = 0 if after is None else WAIT_SECONDS
        return await self._room_call(
            "GET", f"/v1/rooms/{code}", key=key, query={"after": after}, extra_seconds=seconds
        )

    async def in_room(self, key: str, code: str, call: str, asked: Struct | None) -> RoomReply:
        """`call` is the last part of the path, such as `join` or `moves`."""
        if call in ("draw", "decline", "name", "leave"):
            await self.compatibility.require(Feature.MATCHES)
        return await self._room_call("POST", f"/v1/rooms/{code}/{call}", body=asked, key=key)

    async def room_games(self, key: str, room: RoomReply) -> list[RoomGame]:
        await self.compatibility.require(Feature.MATCHES)
        reply = await self._call("GET", f"/v1/rooms/{room.code}/games", RoomGames, key=key)
        return self._checked(checks.check_room_games, room, reply)

    async def save(self, key: str, game: NewRecord) -> None:
        game = await self.compatibility.storable(game)
        stored = await self._call("POST", "/v1/games", Record, body=game, key=key)
        if stored.id != game.id:
            raise self.transport.error("gave a wrong answer: it is about another game")

    async def games(
        self,
        key: str,
        *,
        cursor: str | None = None,
        strength: Strength | None = None,
        result: Result | None = None,
        board: tuple[Shape, Rules] | None = None,
    ) -> Page:
        shape, rules = board or (None, None)
        query = {"cursor": cursor, "result": result, "shape": shape}
        query |= await self.compatibility.rules_query(rules)
        query |= await self.compatibility.every_game_query()
        query |= await self.compatibility.strength_field(strength) if strength else {}
        page = await self._call("GET", "/v1/games", Page, key=key, query=query)
        return self._checked(checks.check_page, page)

    async def stats(self, key: str, shape: Shape, rules: Rules = Rules.FREESTYLE) -> Stats:
        query = {"shape": shape} | await self.compatibility.rules_query(rules)
        return await self._call("GET", "/v1/stats", Stats, key=key, query=query)

    async def delete(self, key: str, game: UUID) -> None:
        await self._call("DELETE", f"/v1/games/{game}", type(None), key=key)

    async def delete_all(self, key: str) -> None:
        await self._call("DELETE", "/v1/games", type(None), key=key, query={"all": "true"})

    async def export(self, key: str) -> AsyncIterator[bytes]:
        opening = self.transport.open("GET", "/v1/games/export", key, timeout=_SILENCE_SECONDS)
        async with opening as response:
            if not response.headers.get("content-type", "").startswith(_JSON_LINES):
                raise self.transport.error("sent something other than games. Check the address")
            size = 0
            async for chunk in response.aiter_bytes():
                if (size := size + len(chunk)) > MAX_EXPORT_BYTES:
                    raise self.transport.error(f"sent over {MAX_EXPORT_BYTES:,} bytes of games")
                yield chunk

    async def import_games(self, key: str, lines: bytes) -> ImportReport:
        options: dict[str, Any] = {"body": lines, "key": key, "extra_seconds": _TRANSFER_SECONDS}
        return await self._call("POST", "/v1/games/import", ImportReport, **options)

    async def _think(self, path: str, reply: type[T], asked: PositionRequest | ReviewRequest) -> T:
        await self.compatibility.require_rules(asked.rules)
        return await self._call("POST", path, reply, body=asked, extra_seconds=asked.time_ms / 1000)

    async def _solve(self, path: str, reply: type[T], asked: Struct, key: str | None = None) -> T:
        return await self._call(
            "POST", path, reply, body=asked, key=key, extra_seconds=_PUZZLE_SECONDS
        )

    async def _room_call(self, method: str, path: str, **options: Any) -> RoomReply:
        reply = await self._call(method, path, RoomReply, **options)
        return with_ending(self._checked(checks.check_room, reply))

    def _checked(self, check: Callable[..., T], *arguments: object) -> T:
        try:
            return check(*arguments)
        except ValueError as error:
            raise self.transport.error(f"gave a wrong answer: {error}") from None


def _size_of(shape: Shape) -> dict[str, Any]:
    return {"width": shape.width, "height": shape.height, "k": shape.k}


def _fields_of(position: Position) -> dict[str, Any]:
    fields = {"board": position.cells, "to_move": position.to_move, "rules": position.rules}
    return fields | _size_of(position.shape)
