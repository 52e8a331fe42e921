"""Any HTTP client is served with its default settings. These are the bytes that real ones sent."""

import json
import re
import time

import pytest

from tests.support.api import dial, serve_in_thread

HEADERS = {
    "HttpClient of Java 17": [
        "Connection: Upgrade, HTTP2-Settings",
        "Content-Length: {length}",
        "Host: 127.0.0.1:8033",
        "HTTP2-Settings: AAEAAEAAAAIAAAAAAAMAAAAAAAQBAAAAAAUAAEAAAAYABgAA",
        "Upgrade: h2c",
        "User-Agent: Java-http-client/17.0.15",
    ],
    "curl 7.88 --http2": [
        "Host: 127.0.0.1:8033",
        "User-Agent: curl/7.88.1",
        "Accept: */*",
        "Connection: Upgrade, HTTP2-Settings",
        "Upgrade: h2c",
        "HTTP2-Settings: AAMAAABkAAQCAAAAAAIAAAAA",
        "Content-Length: {length}",
        "Content-Type: application/x-www-form-urlencoded",
    ],
    "fetch of Node 20": [
        "host: 127.0.0.1:8033",
        "connection: keep-alive",
        "content-type: text/plain;charset=UTF-8",
        "accept: */*",
        "accept-language: *",
        "sec-fetch-mode: cors",
        "user-agent: node",
        "accept-encoding: gzip, deflate",
        "content-length: {length}",
    ],
    "net/http of Go 1.19": [
        "Host: 127.0.0.1:8033",
        "User-Agent: Go-http-client/1.1",
        "Content-Length: {length}",
        "Content-Type: application/json",
        "Accept-Encoding: gzip",
    ],
}
JAVA = HEADERS["HttpClient of Java 17"]
OFFER = ["Connection: Upgrade", "Upgrade: h2c"]
MOVE = b'{"board": "XX..O...."}'
BLOCKED = "XXO.O...."


def head(headers, start="POST /v1/move", length=None):
    text = "\r\n".join([f"{start} HTTP/1.1", *headers, "", ""])
    return text.format(length=length or len(MOVE)).encode()


def next_reply(replies):
    """Its status, and its JSON if it has a body."""
    lines = b"".join(iter(lambda: replies.readline().strip(b"\r\n").lower(), b""))
    length = re.search(rb"content-length: (\d+)", lines)
    return int(lines.split()[1]), length and json.loads(replies.read(int(length[1])))


def assert_moved(replies):
    status, reply = next_reply(replies)
    assert (status, reply.get("board")) == (200, BLOCKED), reply


@pytest.fixture
def wire(service_url):
    """A function that sends bytes, and the file of replies."""
    with dial(service_url) as connection, connection.makefile("rb") as replies:
        yield connection.sendall, replies


@pytest.mark.parametrize("client", HEADERS)
def test_a_client_gets_its_moves_however_its_bytes_are_split(wire, client):
    send, replies = wire
    request = head(HEADERS[client]) + MOVE
    for cut in 0, 30, -len(MOVE) - 1, -len(MOVE), -5:
        send(request[:cut])
        time.sleep(0.01)  # so that the two parts are read apart
        send(request[cut:])
        assert_moved(replies)


def test_a_room_is_made_as_java_asked_and_nothing_is_logged(sqlite_url, caplog):
    body = b'{"width": 15, "height": 15, "k": 5, "name": "Ada"}'
    request = head([*JAVA, f"Authorization: Bearer {'k' * 16}"], "POST /v1/rooms", len(body)) + body
    with serve_in_thread(sqlite_url) as url, dial(url) as link, link.makefile("rb") as replies:
        link.sendall(request)
        status, room = next_reply(replies)
    assert (status, room["width"], room["players"]["X"]["name"]) == (201, 15, "Ada")
    assert caplog.text == ""


def test_an_offer_to_upgrade_may_come_with_a_chunked_body(wire):
    send, replies = wire
    send(
        head([*OFFER, "Transfer-Encoding: chunked"]) + b"%x\r\n%s\r\n0\r\n\r\n" % (len(MOVE), MOVE)
    )
    assert_moved(replies)


def test_an_offer_to_upgrade_may_wait_for_leave_to_send_its_body(wire):
    send, replies = wire
    send(head([*JAVA, "Expect: 100-continue"]))
    assert next_reply(replies) == (100, None)
    send(MOVE)
    assert_moved(replies)


def test_an_offer_to_upgrade_may_be_a_connection_s_last_request(wire):
    send, replies = wire
    send(head(["Connection: Upgrade, close", "Upgrade: h2c", "Content-Length: {length}"]) + MOVE)
    assert_moved(replies)
    assert replies.read() == b""


def test_offers_to_upgrade_that_are_sent_together_are_each_answered_once(wire):
    send, replies = wire
    send((head(JAVA) + MOVE + head(OFFER, "GET /health")) * 2)
    for _ in range(2):
        assert_moved(replies)
        assert next_reply(replies)[1]["service"] == "ttt"


@pytest.mark.parametrize("headers", [[], OFFER])
def test_a_request_for_a_tunnel_is_refused(wire, headers):
    send, replies = wire
    send(head(headers, "CONNECT /health"))
    assert next_reply(replies)[0] == 405


def test_what_is_not_http_is_refused(wire):
    send, replies = wire
    send(b"hello\r\n\r\n")
    assert replies.readline().split()[1] == b"400"
