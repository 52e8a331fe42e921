"""Moves, searches, puzzles, rooms, saves and bad requests: no 500, no lost record, and flat memory.

python -m benchmarks.soak [--minutes 10]
"""

import argparse
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random
from uuid import uuid4

import httpx
import psutil

from benchmarks.serving import describe, fresh_service, megabytes_of, quiet_game
from tests.support import minimax
from tests.support.api import DRAW, LOST, WON, connect, game, import_games, stored_ids
from ttt_shared import Shape

PLAYERS = 8
PAUSE_SECONDS = 0.02
MOVES = [
    {"board": board, "to_move": mark, "difficulty": level, "seed": 0}
    for board, mark in minimax.playable()
    for level in ("easy", "medium", "hard")
]
BAD_BODIES = (b"", b"\xff", b"[" * 5_000, b" " * 200_000, b'{"board": "XXXOOO..."}', b'{"k": 1}')


class Player:
    """Makes random calls, and remembers which games the service owes it."""

    def __init__(self, client: httpx.Client, seed: int) -> None:
        self.client, self.rng = client, Random(seed)
        self.ids: list[str] = []
        self.seats: list[dict[str, str]] = []

    def move(self) -> httpx.Response:
        return self.client.post("/v1/move", json=self.rng.choice(MOVES))

    def search(self) -> httpx.Response:
        shape = Shape(self.rng.randint(5, 19), self.rng.randint(3, 19), self.rng.randint(3, 5))
        body = describe(quiet_game(shape, self.rng.randrange(20), self.rng)[1]) | {"time_ms": 200}
        return self.client.post(self.rng.choice(("/v1/move", "/v1/analysis")), json=body)

    def drop(self) -> httpx.Response:
        body = {"moves": "h8", "width": 15, "height": 15, "k": 5, "time_ms": 10_000}
        with suppress(httpx.TimeoutException):
            return self.client.post("/v1/analysis", json=body, timeout=0.1)
        return self.client.get("/health")

    def review(self) -> httpx.Response:
        moves, _ = quiet_game(Shape(9, 9, 5), self.rng.randrange(30), self.rng)
        body = {"moves": moves, "width": 9, "height": 9, "k": 5, "time_ms": 200}
        return self.client.post("/v1/review", json=body)

    def puzzle(self) -> httpx.Response:
        side, k = self.rng.choice(((3, 3), (5, 4), (15, 5)))
        return self.client.post("/v1/puzzle", json={"width": side, "height": side, "k": k})

    def room(self) -> httpx.Response:
        """Any call at all, by either player, and now and then in a new room."""
        if not self.seats or self.rng.random() < 0.02:
            self.seats = [{"Authorization": f"Bearer {uuid4()}"} for _ in "XO"]
        room = self.client.post("/v1/rooms", headers=self.seats[0]).json()
        call = self.rng.choice(["join", "resign", *["rematch"] * 3, *["moves"] * 12])
        body = (
            {"move": self.rng.randrange(9), "version": room["version"]} if call == "moves" else {}
        )
        seat = self.rng.choice(self.seats)
        return self.client.post(f"/v1/rooms/{room['code']}/{call}", json=body, headers=seat)

    def save(self) -> httpx.Response:
        new = game(self.rng.choice((WON, LOST, DRAW)))
        self.ids.append(new["id"])
        if self.rng.random() < 0.1:
            return import_games(self.client, [new])
        return self.client.post("/v1/games", json=new)

    def delete(self) -> httpx.Response:
        id = self.ids.pop(self.rng.randrange(len(self.ids))) if self.ids else game()["id"]
        return self.client.delete(f"/v1/games/{id}")

    def read(self) -> httpx.Response:
        return self.client.get(self.rng.choice(("/v1/games", "/v1/stats", "/v1/games/export")))

    def blunder(self) -> httpx.Response:
        path = self.rng.choice(("/v1/move", "/v1/review", "/v1/games", "/nowhere"))
        return self.client.post(path, content=self.rng.choice(BAD_BODIES))


WEIGHTS = {
    Player.move: 60,
    Player.search: 3,
    Player.drop: 1,
    Player.review: 1,
    Player.puzzle: 1,
    Player.room: 15,
    Player.save: 15,
    Player.delete: 5,
    Player.read: 2,
    Player.blunder: 15,
}


def play(url: str, seed: int, until: float) -> tuple[Counter[str], int]:
    """How often each action got each status, and how many records are lost or unexpected."""
    replies: Counter[str] = Counter()
    with connect(url) as client:
        player = Player(client, seed)
        while time.monotonic() < until:
            (action,) = player.rng.choices(list(WEIGHTS), list(WEIGHTS.values()))
            replies[f"{action.__name__} {action(player).status_code}"] += 1
            time.sleep(PAUSE_SECONDS)
        return replies, len(set(stored_ids(client)) ^ set(player.ids))


def fill_caches(url: str) -> None:
    """The service remembers its 3×3 answers. With all of them in, any growth is a leak."""
    with connect(url) as client:
        for body in MOVES:
            client.post("/v1/move", json=body).raise_for_status()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10)
    seconds = 60 * parser.parse_args().minutes
    with fresh_service() as service, ThreadPoolExecutor(PLAYERS) as threads:
        fill_caches(service.url)
        process, until = psutil.Process(service.process.pid), time.monotonic() + seconds
        runs = [threads.submit(play, service.url, seed, until) for seed in range(PLAYERS)]
        print("minute  service MB  largest search MB  open sockets")
        for tenth in range(1, 11):
            time.sleep(seconds / 10)
            largest = max(map(megabytes_of, process.children()), default=0)
            sizes = f"{megabytes_of(process):12.1f}{largest:19.1f}"
            print(
                f"{tenth * seconds / 600:6.1f}{sizes}{len(process.net_connections()):14}",
                flush=True,
            )
        counts, misplaced = zip(*(run.result() for run in runs), strict=True)
        logged = service.log.read_text().splitlines()[1:]

    replies = sum(counts, Counter())
    for name, count in sorted(replies.items()):
        print(f"{name:14}{count:8,}")
    print(
        f"{replies.total():,} requests; {sum(misplaced)} records lost or unexpected",
        *logged,
        sep="\n",
    )
    if sum(misplaced) or logged or any(name.endswith("500") for name in replies):
        raise SystemExit("The soak failed.")


if __name__ == "__main__":
    main()
