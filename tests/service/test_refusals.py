"""Every bad request gets a problem that names its cause."""

import socket

import psutil
import pytest

from tests.support.api import connect, game, ok, refusal, serve_in_thread, stored_ids
from tests.support.service import Service
from ttt_service import answers

BODY_ROUTES = ["/v1/move", "/v1/analysis", "/v1/review", "/v1/games"]
EMPTY = "........."
MEGABYTE = 1024 * 1024


@pytest.mark.parametrize(
    ("fields", "status", "code", "cause"),
    [
        ({"dificulty": "easy"}, 400, "bad_request", "unknown field `dificulty`"),
        ({"difficulty": "expert"}, 400, "bad_request", "use one of easy, medium, hard"),
        ({"to_move": "X\n"}, 400, "bad_request", "use one of X, O"),
        ({"seed": "1"}, 400, "bad_request", "$.seed"),
        ({"seed": 2**64}, 400, "bad_request", "$.seed"),
        ({"time_ms": 10_001}, 400, "bad_request", "<= 10000"),
        ({"time_ms": True}, 400, "bad_request", "$.time_ms"),
        ({"width": 21}, 400, "bad_request", "<= 20"),
        ({"k": 4}, 400, "bad_request", "k must be from 3 to 3"),
        ({"board": "." * 16}, 400, "bad_request", "required on a 4x4 board"),
        ({"board": 5}, 400, "bad_request", "$.board"),
        ({"board": [0] * 9}, 400, "invalid_board", "numbers are refused"),
        ({"board": EMPTY + "\n\n"}, 400, "invalid_board", "row 1"),
        ({"board": "XXXOOO..."}, 422, "impossible_position", "both"),
        ({"board": "X........", "to_move": "X"}, 422, "impossible_position", "X's turn"),
    ],
)
def test_a_bad_field(api, fields, status, code, cause):
    assert cause in refusal(api.post("/v1/move", json={"board": EMPTY} | fields), status, code)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        pytest.param(b"", "the body is empty", id="empty"),
        pytest.param(b"board=.........", "JSON is malformed", id="a form"),
        pytest.param(b"[]", "Expected `object`", id="a list"),
        pytest.param(b"{}", "missing required field `board`", id="no board"),
        pytest.param(b'{"board": "\xff........"}', "UTF-8", id="not UTF-8"),
        pytest.param(b'{"board":' + b"[" * 60_000, "nested too deeply", id="deep"),
    ],
)
def test_a_bad_body(api, body, cause):
    assert cause in refusal(api.post("/v1/move", content=body), 400, "bad_request")


@pytest.mark.parametrize("path", [*BODY_ROUTES, "/v1/games/import"])
def test_every_route_refuses_a_body_that_is_no_request(api, path):
    for body in (b"\xff\xfe\xfd", b"[" * 100_000, b'{"a":' * 10_000, b"null"):
        assert api.post(path, content=body).status_code in (400, 413)


@pytest.mark.parametrize("kind", ["text/plain", "multipart/form-data", "application/x-msgpack"])
def test_a_body_is_json_whatever_its_content_type(api, kind):
    headers = {"Content-Type": kind, "Accept": "text/html"}
    assert ok(api.post("/v1/move", content=f'{{"board": "{EMPTY}"}}', headers=headers))["move"]


def test_a_body_may_start_with_a_byte_order_mark(api):
    assert ok(api.post("/v1/move", content=f'{{"board": "{EMPTY}"}}'.encode("utf-8-sig")))["move"]


def test_nodes_are_not_counted_on_a_larger_board(api):
    reply = api.post("/v1/analysis", json={"board": "." * 16, "k": 4, "count_nodes": True})
    assert "3x3" in refusal(reply, 400, "bad_request")


def test_every_route_refuses_an_unknown_query_parameter_by_name(api):
    for path, operations in ok(api.get("/schema/openapi.json"))["paths"].items():
        for method in operations:
            reply = api.request(
                method, path.format(id=game()["id"], code="AAAAAA"), params={"colour": "red"}
            )
            assert "'colour'" in refusal(reply, 400, "bad_request"), (method, path)


@pytest.mark.parametrize("path", ["/v1/moves", "/v1/games/not-an-id", "/schema/x", "/%00%ff"])
def test_an_unknown_path_is_a_problem_even_for_a_browser(api, path):
    reply = api.get(path, headers={"Accept": "text/html"})
    assert refusal(reply, 404, "not_found").isprintable()
    assert reply.json()["title"] == "Not Found"


@pytest.mark.parametrize(
    ("path", "allowed"),
    [
        ("/v1/move", {"POST"}),
        ("/health", {"GET", "HEAD"}),
        ("/v1/games", {"GET", "POST", "DELETE"}),
        (f"/v1/games/{'0' * 32}", {"GET", "DELETE"}),
    ],
)
def test_a_wrong_method_is_told_the_right_ones(api, path, allowed):
    reply = api.put(path)
    assert "does not take PUT" in refusal(reply, 405, "method_not_allowed")
    assert set(reply.headers["allow"].split(", ")) == allowed | {"OPTIONS"}
    assert set(api.options(path).headers["allow"].split(", ")) == allowed | {"OPTIONS"}


@pytest.mark.slow
def test_huge_bodies_are_refused_without_being_held_in_memory(data_folder):
    def chunks():
        return (b" " * MEGABYTE for _ in range(100))

    with Service(data_folder) as service, connect(service.url) as client:
        ok(client.get("/ready"))
        process = psutil.Process(service.process.pid)
        before = process.memory_info().rss
        sizes = []

        def watched():
            for chunk in chunks():
                sizes.append(process.memory_info().rss)
                yield chunk

        for path, limit in (("/v1/move", "65,536"), ("/v1/games/import", "67,108,864")):
            for headers in ({}, {"Content-Length": str(100 * MEGABYTE)}):
                reply = client.post(path, content=watched(), headers=headers)
                assert limit in refusal(reply, 413, "too_large")
        assert max(sizes) - before < 20 * MEGABYTE


def test_a_client_that_hangs_up_in_mid_upload_stores_and_logs_nothing(sqlite_url, caplog):
    line = b'{"format":1,"id":"%s","moves":[0,3,1,4,2],"difficulty":"easy"}\n' % (b"0" * 32)
    with serve_in_thread(sqlite_url) as url, connect(url, "k" * 16) as client:
        ok(client.get("/ready"))
        with socket.create_connection(("127.0.0.1", client.base_url.port)) as connection:
            connection.sendall(
                b"POST /v1/games/import HTTP/1.1\r\nAuthorization: Bearer kkkkkkkkkkkkkkkk\r\n"
                b"Content-Length: 9999\r\n\r\n" + line
            )
        assert stored_ids(client) == []
    assert not caplog.records


def test_an_unexpected_error_is_logged_in_full_and_not_shown(sqlite_url, monkeypatch, caplog):
    def fail(*_):
        raise RuntimeError("an inner secret")

    monkeypatch.setattr(answers, "choose", fail)
    with serve_in_thread(sqlite_url) as url, connect(url, "the-key-of-the-player") as client:
        detail = refusal(client.post("/v1/move", json={"board": EMPTY}), 500, "internal_error")
    assert "secret" not in detail
    assert "Traceback" in caplog.text
    assert "an inner secret" in caplog.text
    assert "the-key-of-the-player" not in caplog.text
