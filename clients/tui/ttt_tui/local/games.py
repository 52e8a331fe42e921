"""Games against the computer, one row each, from the first human move on.

A row gets its result once. The counters and the outbox are views of the rows, so no game can be
counted twice.
"""

import sqlite3
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from uuid import UUID

import msgspec

from ttt_shared import Mark, Rules, Shape
from ttt_shared.game import Game
from ttt_shared.terms import LEVELS, Difficulty, Result
from ttt_tui.local.keys import Account
from ttt_tui.local.locks import GameLocks
from ttt_tui.local.sqlite_file import SqliteFile, reading_row
from ttt_tui.match import Match, Mode, OpeningRule, Setup, Swap2

_SAVE = """
INSERT INTO games (
    id, shape, rules, difficulty, level, opener, moves, laid, assisted, played_at,
    result, resigned, service, player
) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
ON CONFLICT (id) DO UPDATE SET
    difficulty = excluded.difficulty,
    level = excluded.level,
    moves = excluded.moves,
    assisted = excluded.assisted,
    played_at = excluded.played_at,
    result = excluded.result,
    resigned = excluded.resigned,
    service = coalesce(excluded.service, service),
    player = coalesce(excluded.player, player)
WHERE result IS NULL
"""
_FINISHED_ON = "result IS NOT NULL AND shape = ? AND rules = ?"


class LocalGames:
    def __init__(self, file: SqliteFile, locks: GameLocks) -> None:
        self._file = file
        self._locks = locks

    def save(self, match: Match, account: Account | None) -> None:
        """Without an `account`, a game that is already saved keeps the one that it has."""
        if not match.result:
            self._locks.take(match.id)
        self._file.execute(
            _SAVE,
            str(match.id),
            str(match.setup.shape),
            match.setup.rules,
            match.setup.overall_difficulty,
            match.setup.level if match.setup.has_levels else None,
            match.game.first,
            msgspec.json.encode(match.game.moves).decode(),
            match.swap2 and match.swap2.laid,
            match.assisted,
            datetime.now(UTC).isoformat(timespec="microseconds"),
            match.result,
            match.has_resigned,
            *(account.id if account else (None, None)),
        )
        if match.result:
            self._locks.release(match.id)

    def abandon(self, game: UUID) -> None:
        if game in self._locks:
            self._file.execute("DELETE FROM games WHERE id = ? AND result IS NULL", str(game))
            self._locks.release(game)

    def take_unfinished(self, usual: Setup, wanted: Callable[[Match], bool]) -> Match | None:
        """The latest unfinished game that is `wanted`, and that no other TUI has open.

        `usual` supplies the parts of its setup that are not stored with a game.
        """

        def take(db: sqlite3.Connection) -> Match | None:
            rows = db.execute("SELECT * FROM games WHERE result IS NULL ORDER BY played_at DESC")
            for row in rows.fetchall():
                match = read_match(row, usual)
                if wanted(match) and self._locks.take(match.id):
                    return match
            return None

        return self._file.write(take)

    def counters(self, shape: Shape, rules: Rules = Rules.FREESTYLE) -> Counter[Result]:
        query = f"SELECT result, count(*) FROM games WHERE counted = 1 AND {_FINISHED_ON}"
        rows = self._file.query(f"{query} GROUP BY result", str(shape), rules)
        counts: dict[str, int] = dict(map(tuple, rows))
        return Counter({result: counts.get(result, 0) for result in Result})

    def last_results(self, shape: Shape, rules: Rules, count: int) -> list[tuple[int | None, str]]:
        """The level and result of the latest games on a board."""
        query = f"SELECT level, result FROM games WHERE {_FINISHED_ON} ORDER BY played_at DESC"
        rows = self._file.query(f"{query} LIMIT ?", str(shape), rules, count)
        return [(level, result) for level, result in rows]

    def reset_counters(self, shape: Shape, rules: Rules = Rules.FREESTYLE) -> None:
        self._file.execute(f"UPDATE games SET counted = 0 WHERE {_FINISHED_ON}", str(shape), rules)


def read_match(row: sqlite3.Row, usual: Setup) -> Match:
    with reading_row():
        moves = msgspec.json.decode(str(row["moves"]), type=list[int])
        shape, rules = Shape.parse(str(row["shape"])), Rules(row["rules"])
        game = Game.of(shape, Mark(row["opener"]), moves, rules)
        swap2 = Swap2(game.first, int(row["laid"])) if row["laid"] else None
        opening = OpeningRule.SWAP2 if swap2 else OpeningRule.NONE
        difficulty = Difficulty(row["difficulty"])
        level = read_level(row["level"] or difficulty.level)
        setup = usual._replace(mode=Mode.COMPUTER, shape=shape, rules=rules, opening=opening)
        if setup.has_levels:
            setup = setup._replace(level=level)
        else:
            setup = setup._replace(difficulty=difficulty)
        if str(id := UUID(str(row["id"]))) != row["id"]:
            raise ValueError("not an id as it is written here, so it could never be updated")
    match = replace(Match.of(setup, game), id=id, swap2=swap2)
    return replace(match, assisted=bool(row["assisted"]), has_resigned=bool(row["resigned"]))


def read_level(stored: object) -> int:
    return LEVELS[LEVELS.index(int(str(stored)))]
