"""Calling the HTTP API, and sample games to store with it."""

import json
import socket
import threading
from contextlib import contextmanager
from uuid import uuid4

import httpx
import uvicorn

from ttt_service.server import configure, listen
from ttt_service.settings import Settings, read_database_url

# Each is a game's moves, named for how it ends for X, who moves first.
WON = [0, 3, 1, 4, 2]
LOST = [0, 3, 1, 4, 8, 5]
DRAW = [0, 4, 8, 1, 7, 6, 2, 5, 3]


def connect(url, key=None, address=None):
    """A client with a key of its own, unless it is given one. `address` is as a proxy tells it."""
    forwarded = {"X-Forwarded-For": address} if address else {}
    return httpx.Client(
        base_url=url,
        headers={"Authorization": f"Bearer {key or uuid4()}"} | forwarded,
        limits=httpx.Limits(keepalive_expiry=1),  # well before the service hangs up
        timeout=60,
        trust_env=False,
        verify=False,  # there is no TLS here, and loading certificates is slow
    )


def dial(url):
    return socket.create_connection(("127.0.0.1", int(url.rpartition(":")[2])), timeout=30)


@contextmanager
def serve_in_thread(database_url, write_rate=0):
    """The service's address. Far cheaper than a process, and `caplog` gets its log."""
    settings = Settings(read_database_url(database_url), write_rate)
    server = uvicorn.Server(configure(settings, log_config=None))
    with listen("127.0.0.1", 0) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join()


def game(moves=WON, **fields):
    return {"id": str(uuid4()), "moves": moves, "difficulty": "easy"} | fields


def as_export(games):
    return "".join(json.dumps({"format": 1} | each) + "\n" for each in games)


def ok(reply, status=200):
    assert reply.status_code == status, reply.text
    return reply.json()


def refusal(reply, status, code):
    """The `detail` of a reply that must be this problem."""
    problem = ok(reply, status)
    assert reply.headers["content-type"] == "application/problem+json"
    assert (problem["status"], problem["code"]) == (status, code), problem
    assert ("retry-after" in reply.headers) == (status in (429, 503))
    return problem["detail"]


def save(client, new_game):
    return ok(client.post("/v1/games", json=new_game), 201)


def import_games(client, games):
    return client.post("/v1/games/import", content=as_export(games))


def stored_games(client):
    """Every game of the client's key, oldest first."""
    reply = client.get("/v1/games/export").raise_for_status()
    return [json.loads(line) for line in reply.text.splitlines()]


def stored_ids(client):
    return sorted(each["id"] for each in stored_games(client))
