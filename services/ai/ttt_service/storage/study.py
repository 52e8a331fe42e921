"""One owner's notebook, and what Study reads of their games. Every statement is limited to them."""

from collections.abc import Callable, Iterable
from itertools import chain, product
from typing import TypeVar
from uuid import UUID

import msgspec
from sqlalchemy import Connection, case, delete, literal, select

from ttt_service.storage.database import Database
from ttt_service.storage.games import LEVEL, ORDER
from ttt_service.storage.tables import (
    UnreadableError,
    findings,
    games,
    insert_new,
    learners,
    to_records,
)
from ttt_service.study.notebook import Learner, Mistake, Notebook
from ttt_shared import Rules, Shape
from ttt_shared.shape import MAX_SIDE
from ttt_shared.terms import Result
from ttt_shared.wire.records import Record
from ttt_shared.wire.study import is_rated_board

T = TypeVar("T")

NEWEST_GAMES = 50  # that are searched for mistakes
_OLDER_GAMES = 50  # whose mistakes are kept beyond that, while they are being learned
_BATCH = 5_000
_NEWEST_FIRST = [column.desc() for column in ORDER]
_SCORE = case({Result.WON.value: 2, Result.DRAW.value: 1}, value=games.c.result, else_=0)
_FIVES = (Shape(width, height, 5) for width, height in product(range(5, MAX_SIDE + 1), repeat=2))
_RATED_BOARDS = [str(shape) for shape in _FIVES if is_rated_board(shape)]


class StudyRecords:
    def __init__(self, database: Database, owner: str) -> None:
        self._database = database
        self._owner = owner
        self._newest = select(games).where(games.c.owner == owner).order_by(*_NEWEST_FIRST)

    async def rated_games(
        self, rules: Rules, rate: Callable[[Iterable[tuple[int, int, float]]], T]
    ) -> T:
        """What `rate` makes of each game's time, level and score, oldest first."""
        query = select(games.c.played_at_ms, LEVEL, _SCORE).order_by(*ORDER)
        query = query.where(games.c.owner == self._owner, games.c.rules == rules.value)
        query = query.where(games.c.shape.in_(_RATED_BOARDS), ~games.c.assisted)

        def read(connection: Connection) -> T:
            rows = chain.from_iterable(connection.execute(query).partitions(_BATCH))
            return rate((at_ms, level, halves / 2) for at_ms, level, halves in rows)

        return await self._database.read(read, is_long=True)

    async def last_board(self) -> Shape | None:
        query = self._newest.limit(1)
        newest = await self._database.read(lambda link: to_records(link.execute(query)))
        return newest[0].shape if newest else None

    async def unexamined(self) -> list[Record]:
        """Of the newest games, those that are yet to be searched for mistakes, newest first."""

        def read(connection: Connection) -> list[Record]:
            query = select(findings.c.game).where(findings.c.owner == self._owner)
            examined = set(connection.scalars(query))
            rows = connection.execute(self._newest.limit(NEWEST_GAMES))
            return to_records(row for row in rows if row.id not in examined)

        return await self._database.read(read)

    async def add_mistakes(self, game: UUID, mistakes: list[Mistake]) -> None:
        """Unless the game has been deleted, or examined by another process, in the meantime."""
        row = select(games.c.owner, games.c.id, literal(_encode(mistakes)))
        row = row.where(games.c.owner == self._owner, games.c.id == game)

        def add(connection: Connection) -> None:
            insert = insert_new(connection, findings)
            still_there = row.with_for_update(read=True, key_share=True)
            connection.execute(insert.from_select(list(findings.c), still_there))
            self._forget_old_games(connection)

        await self._database.write(add)

    async def notebook(self) -> Notebook:
        query = select(learners.c.learner).where(learners.c.owner == self._owner)
        return await self._database.read(lambda link: self._notebook(link, link.scalar(query)))

    async def change(self, write_in: Callable[[Notebook], None]) -> Notebook:
        """The owner's row is locked meanwhile, so two clients' changes follow each other."""
        is_mine = learners.c.owner == self._owner

        def change(connection: Connection) -> Notebook:
            connection.execute(insert_new(connection, learners).values([self._owner, "{}"]))
            stored = connection.scalar(select(learners.c.learner).where(is_mine).with_for_update())
            notebook = self._notebook(connection, stored)
            before = set(notebook.mistakes)
            write_in(notebook)
            connection.execute(
                learners.update().where(is_mine), {"learner": _encode(notebook.learner)}
            )
            for game in sorted({each.game for each in set(notebook.mistakes) - before}):
                its = _encode([each for each in notebook.mistakes if each.game == game])
                is_its = (findings.c.owner == self._owner) & (findings.c.game == game)
                connection.execute(findings.update().where(is_its), {"mistakes": its})
            return notebook

        return await self._database.write(change)

    def _notebook(self, connection: Connection, learner: str | None) -> Notebook:
        mistakes = list(chain.from_iterable(self._findings(connection).values()))
        return Notebook(_decode(learner or "{}", Learner), mistakes)

    def _findings(self, connection: Connection) -> dict[UUID, list[Mistake]]:
        """By game, newest first. Sorted here, or the database would walk the whole history."""
        is_its_game = (games.c.owner == findings.c.owner) & (games.c.id == findings.c.game)
        played_at = select(games.c.played_at_ms).where(is_its_game).scalar_subquery()
        query = select(played_at, findings.c.game, findings.c.mistakes)
        rows = connection.execute(query.where(findings.c.owner == self._owner))
        return {game: _decode(its, list[Mistake]) for _, game, its in sorted(rows, reverse=True)}

    def _forget_old_games(self, connection: Connection) -> None:
        if len(found := self._findings(connection)) <= NEWEST_GAMES:
            return
        older = list(found)[NEWEST_GAMES:]
        begun = [id for id in older if any(m.tries and not m.is_retired for m in found[id])]
        if forgotten := set(older) - set(begun[:_OLDER_GAMES]):
            mine = delete(findings).where(findings.c.owner == self._owner)
            connection.execute(mine.where(findings.c.game.in_(forgotten)))


def _encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _decode(stored: str, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(stored, type=kind)
    except (msgspec.DecodeError, TypeError) as error:
        raise UnreadableError("a player's study is damaged") from error
