"""Every call of the API at random, and bad ones too: no 500, no lost record, and flat memory.

    python -m benchmarks.soak [--minutes 30]

Memory is read ten times. It is flat if the last three readings are no higher than the fourth to
sixth, by their medians and within `MOST_GROWTH_MB`. Caches fill for about twelve minutes, so a
shorter run than the default may take that for a leak.
"""

import argparse
import re
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import date, timedelta
from random import Random
from statistics import median
from threading import Event
from typing import Any
from uuid import uuid4

import httpx
import psutil

from benchmarks.serving import describe, fresh_service, megabytes_of, quiet_game
from tests.support import minimax
from tests.support.api import DRAW, LOST, WON, connect, game, import_games, stored_ids
from ttt_shared import Rules, Shape

PLAYERS = 8
PAUSE_SECONDS = 0.02
MOST_GROWTH_MB = {"the service": 2, "the largest search process": 5}
MOVES = [
    {"board": board, "to_move": mark, "difficulty": level, "seed": 0}
    for board, mark in minimax.playable()
    for level in ("easy", "medium", "hard")
]
BAD_BODIES = (b"", b"\xff", b"[" * 5_000, b" " * 200_000, b'{"board": "XXXOOO..."}', b'{"k": 1}')
READS = (
    "/", "/health", "/ready", "/v1/vocabulary", "/v1/progress",
    "/v1/games", "/v1/games?include=all", "/v1/games/export", "/v1/stats",
)  # fmt: skip
ROOM_CALLS = {"moves": 12, "rematch": 3, "join": 2, "draw": 2} | dict.fromkeys(
    ("resign", "decline", "name", "leave", "games", "wait"), 1
)
TASKS = (
    {},
    {"lesson": "four"},
    {"theme": "fork", "shape": "3x3:3"},
    {"puzzle": "ladder", "shape": "3x3:3"},
    {"puzzle": "ladder", "shape": "9x9:5"},
)

Route = tuple[str, str]  # a method, and a path as the OpenAPI document has it


class Player:
    """Makes random calls, and remembers which games the service owes it."""

    def __init__(self, client: httpx.Client, routes: list[Route], seed: int) -> None:
        self.client, self.routes, self.rng = client, routes, Random(seed)
        self.ids: list[str] = []
        self.seats: list[dict[str, str]] = []

    def post(self, call: str, body: object) -> Any:
        return self.client.post(f"/v1/{call}", json=body).json()

    def five_in_a_row(self, length: int) -> dict[str, Any]:
        """The start of a game, under any rules. Now and then, renju forbids one of its moves."""
        moves, _ = quiet_game(Shape(9, 9, 5), length, self.rng)
        return {"moves": moves, "width": 9, "height": 9, "k": 5, "rules": self.rng.choice([*Rules])}

    def move(self) -> None:
        self.post("move", self.rng.choice(MOVES))

    def search(self) -> None:
        shape = Shape(self.rng.randint(5, 19), self.rng.randint(3, 19), self.rng.randint(3, 5))
        body = describe(quiet_game(shape, self.rng.randrange(20), self.rng)[1])
        body |= {"rules": self.rng.choice([*Rules]), "time_ms": 200}
        self.post(self.rng.choice(("move", "analysis")), body)

    def drop(self) -> None:
        body = {"moves": "h8", "width": 15, "height": 15, "k": 5, "time_ms": 10_000}
        with suppress(httpx.TimeoutException):
            self.client.post("/v1/analysis", json=body, timeout=0.1)

    def opening(self) -> None:
        body = self.five_in_a_row(self.rng.choice((0, 3, 5)))
        self.post("position", body)
        self.post("swap2", body | {"time_ms": 100})

    def review(self) -> None:
        body = self.five_in_a_row(self.rng.randrange(30)) | {"time_ms": 200}
        self.post("review", body)
        self.post(
            "review/move", body | {"move": self.rng.randrange(81), "chance": 0, "best_chance": 1}
        )

    def tree(self) -> None:
        self.post("tree", {"moves": self.rng.sample(range(9), 4), "prune": self.rng.random() < 0.5})

    def file(self) -> None:
        body = self.five_in_a_row(self.rng.randrange(30))
        written = self.post("game/write", body | {"format": self.rng.choice(("sgf", "psq"))})
        text = written.get("text", "")
        self.post("game/read", {"text": text[: self.rng.randint(0, 2 * len(text))]})

    def puzzle(self) -> None:
        side, k = self.rng.choice(((3, 3), (5, 4), (15, 5)))
        body = {"width": side, "height": side, "k": k, "kind": self.rng.choice(("win", "defend"))}
        if "board" in (puzzle := self.post("puzzle", body)):
            body |= {name: puzzle[name] for name in ("board", "to_move", "win_in")}
            self.post("puzzle/move", body | {"move": self.try_at(puzzle)})

    def study(self) -> None:
        today = {"today": str(date(2026, 3, 1) + timedelta(self.rng.randrange(9)))}
        if "id" in (task := self.post("study/task", self.rng.choice(TASKS) | today)):
            moves = [self.try_at(task)] if self.rng.random() < 0.8 else []
            self.post("study/try", {"task": task["id"], "moves": moves} | today)

    def try_at(self, puzzle: Any) -> int:
        return self.rng.choice((puzzle["solutions"][0], self.rng.randrange(len(puzzle["board"]))))

    def room(self) -> None:
        """Any call at all, by either player, and now and then in a new room."""
        if not self.seats or self.rng.random() < 0.02:
            self.seats = [{"Authorization": f"Bearer {uuid4()}"} for _ in "XO"]
        terms = self.rng.choice(({}, {"clock": {"seconds": 2, "increment": 1}}))
        room = self.client.post("/v1/rooms", json=terms, headers=self.seats[0]).json()
        (call,) = self.rng.choices(list(ROOM_CALLS), list(ROOM_CALLS.values()))
        path, seat = f"/v1/rooms/{room['code']}", self.rng.choice(self.seats)
        if call == "wait":
            after = room["version"] - self.rng.randrange(2)
            with suppress(httpx.TimeoutException):
                self.client.get(f"{path}?after={after}", headers=seat, timeout=0.5)
        elif call == "games":
            self.client.get(f"{path}/games")
        else:
            body = {
                "moves": {"move": self.rng.randrange(9), "version": room["version"]},
                "join": {"accepts_terms": True},
                "name": {"name": self.rng.choice(("Ada", "Bo", None))},
            }
            self.client.post(f"{path}/{call}", json=body.get(call, {}), headers=seat)

    def save(self) -> None:
        new = game(self.rng.choice((WON, LOST, DRAW)))
        if self.rng.random() < 0.05:
            new |= self.five_in_a_row(4) | {"resigned": True}
        self.ids.append(new["id"])
        if self.rng.random() < 0.1:
            import_games(self.client, [new | {"format": 3}])
        else:
            self.post("games", new)

    def delete(self) -> None:
        id = self.ids.pop(self.rng.randrange(len(self.ids))) if self.ids else game()["id"]
        self.client.get(f"/v1/games/{id}")
        self.client.delete(f"/v1/games/{id}")

    def delete_all(self) -> None:
        """A stranger's, which must leave this player's alone."""
        self.client.delete("/v1/games?all=true", headers={"Authorization": f"Bearer {uuid4()}"})

    def read(self) -> None:
        self.client.get(self.rng.choice(READS))

    def blunder(self) -> None:
        paths = [path for method, path in self.routes if method == "POST" and "{" not in path]
        self.client.post(self.rng.choice([*paths, "/nowhere"]), content=self.rng.choice(BAD_BODIES))


WEIGHTS = {
    Player.move: 60,
    Player.search: 3,
    Player.drop: 1,
    Player.opening: 1,
    Player.review: 1,
    Player.tree: 1,
    Player.file: 2,
    Player.puzzle: 1,
    Player.study: 4,
    Player.room: 25,
    Player.save: 15,
    Player.delete: 5,
    Player.delete_all: 1,
    Player.read: 8,
    Player.blunder: 15,
}


def play(url: str, routes: list[Route], seed: int, end: Event) -> tuple[Counter[Any], int]:
    """How often each route gave each status, and how many records are lost or unexpected."""
    replies: Counter[tuple[Route, int]] = Counter()

    def count(reply: httpx.Response) -> None:
        path = re.sub(r"(?<=/rooms/)\w+", "{code}", reply.url.path)
        path = re.sub(r"[0-9a-f-]{36}", "{id}", path)
        replies[(reply.request.method, path), reply.status_code] += 1

    with connect(url) as client:
        client.event_hooks["response"].append(count)
        player = Player(client, routes, seed)
        while not end.wait(PAUSE_SECONDS):
            (action,) = player.rng.choices(list(WEIGHTS), list(WEIGHTS.values()))
            action(player)
        return replies, len(set(stored_ids(client)) ^ set(player.ids))


def routes_of(url: str) -> list[Route]:
    with connect(url) as client:
        paths = client.get("/schema/openapi.json").json()["paths"]
    return [(method.upper(), path) for path, methods in paths.items() for method in methods]


def fill_caches(url: str) -> None:
    """Those that the players would take far longer than the run to fill: all that is of 3×3."""
    with connect(url) as client:
        for body in MOVES:
            client.post("/v1/move", json=body).raise_for_status()
        for mark in "XO":
            body = {"board": ".........", "to_move": mark, "count_nodes": True}
            client.post("/v1/analysis", json=body).raise_for_status()


def watch_memory(service: psutil.Process, seconds: float) -> list[float]:
    """By how many megabytes the service grew, and its largest search process."""
    readings = []
    print("minute  service MB  largest search MB  open sockets")
    for tenth in range(1, 11):
        time.sleep(seconds / 10)
        own, search = megabytes_of(service), max(map(megabytes_of, service.children()), default=0)
        minute, sockets = tenth * seconds / 600, len(service.net_connections())
        print(f"{minute:6.1f}{own:12.1f}{search:19.1f}{sockets:14}", flush=True)
        readings.append((own, search))
    return [median(sizes[-3:]) - median(sizes[3:6]) for sizes in zip(*readings, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=30)
    seconds = 60 * parser.parse_args().minutes
    with fresh_service() as service, ThreadPoolExecutor(PLAYERS) as threads:
        fill_caches(service.url)
        routes, end = routes_of(service.url), Event()
        runs = [threads.submit(play, service.url, routes, seed, end) for seed in range(PLAYERS)]
        try:
            growths = watch_memory(psutil.Process(service.process.pid), seconds)
        finally:
            end.set()
        counts, misplaced = zip(*(run.result() for run in runs), strict=True)
        logged = service.log.read_text().splitlines()[1:]

    replies = sum(counts, Counter())
    for route in routes:
        statuses = (
            f"{n:,} × {status}" for (at, status), n in sorted(replies.items()) if at == route
        )
        print(f"{' '.join(route):34}{', '.join(statuses)}")
    unserved = set(routes) - {route for route, status in replies if status < 400}
    print(f"{replies.total():,} requests; {sum(misplaced)} records lost or unexpected")
    print(f"{len(routes) - len(unserved)} of {len(routes)} routes served a call", *logged, sep="\n")
    has_grown, has_crashed = False, any(status == 500 for _, status in replies)
    for (name, most), growth in zip(MOST_GROWTH_MB.items(), growths, strict=True):
        print(f"Memory of {name}: {growth:+.1f} MB, of {most} allowed")
        has_grown |= growth > most
    if sum(misplaced) or logged or unserved or has_crashed or has_grown:
        raise SystemExit("The soak failed.")


if __name__ == "__main__":
    main()
