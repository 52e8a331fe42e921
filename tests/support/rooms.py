"""Two players in a room, by the HTTP API."""

from contextlib import contextmanager

from tests.support.api import connect, ok


@contextmanager
def a_room(url, guest_url=None, **terms):
    with connect(url) as host, connect(guest_url or url) as guest:
        room = ok(host.post("/v1/rooms", json={"name": "Ada"} | terms), 201)
        path = f"/v1/rooms/{room['code']}"
        ok(guest.post(f"{path}/join", json={"name": "Bo", "accepts_terms": bool(terms)}))
        yield host, guest, path


def move(client, path, square):
    version = ok(client.get(path))["version"]
    return client.post(f"{path}/moves", json={"move": square, "version": version})


def follow(client, path, until):
    """Each version that a waiting client sees, up to the first of which `until` holds."""
    seen = [ok(client.get(path))]
    while not until(seen[-1]):
        seen.append(ok(client.get(path, params={"after": seen[-1]["version"]})))
        assert seen[-1]["version"] > seen[-2]["version"], "a whole wait passed with no news"
    return seen
