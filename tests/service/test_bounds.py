"""No request, however large, slow or ill-timed, is waited on for ever."""

import http.client
import json
import os
import subprocess
from contextlib import ExitStack, closing

import pytest

from tests.support.api import as_export, connect, dial, game, ok, serve_in_thread, stored_ids
from tests.support.service import BIN, Service, environment, wait_for
from ttt_service import protocol

KEY = "k" * 16


def problem_on(connection):
    with closing(http.client.HTTPResponse(connection)) as reply:
        reply.begin()
        assert reply.getheader("content-type") == "application/problem+json"
        return reply.status, json.load(reply)["code"]


@pytest.mark.parametrize(
    "start",
    [
        b"GET /health HTTP/1.1\r\nCookie: ",
        b"GET /health?",
        b"POST /v1/move HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n0\r\nTrailer: ",
    ],
)
def test_endless_headers_are_refused(service_url, start):
    with dial(service_url) as connection:
        connection.sendall(start + b"a" * 2**20)
        assert problem_on(connection) == (431, "headers_too_large")


def test_long_headers_within_the_limit_are_taken_again_and_again(api):
    for _ in range(3):
        ok(api.get("/health", headers={"Cookie": "a" * 60_000}))


def test_a_request_that_stalls_is_ended(sqlite_url, monkeypatch, caplog):
    monkeypatch.setattr(protocol, "PATIENCE_SECONDS", 0.05)
    with serve_in_thread(sqlite_url) as url:
        for sent in b"", b"GET /hea", b"POST /v1/move HTTP/1.1\r\nContent-Length: 9\r\n\r\n{":
            with dial(url) as connection:
                connection.sendall(sent)
                assert problem_on(connection) == (408, "too_slow")
    assert caplog.text == ""


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_a_stop_in_mid_import_is_a_problem_and_one_line(data_folder):
    lines = as_export([game()]).encode()
    head = f"POST /v1/games/import HTTP/1.1\r\nAuthorization: Bearer {KEY}\r\nContent-Length: 999"
    with Service(data_folder) as service, dial(service.url) as connection:
        connection.sendall(f"{head}\r\n\r\n".encode() + lines)
        with connect(service.url) as other:
            ok(other.get("/ready"))
        service.process.terminate()
        assert problem_on(connection) == (503, "busy")
        assert service.process.wait(30) == 0
    _, line = service.log.read_text().splitlines()
    assert "cut a request short" in line
    with Service(data_folder) as service, connect(service.url, KEY) as player:
        assert stored_ids(player) == []


def with_open_files(option):
    return ["sh", "-c", f'ulimit {option} 200 && exec "$@"', "sh"]


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs ulimit")
def test_a_low_soft_limit_on_open_files_is_raised(data_folder):
    with Service(data_folder, launcher=with_open_files("-Sn")) as service, ExitStack() as stack:
        for _ in range(220):
            stack.enter_context(dial(service.url))
        with connect(service.url) as player:
            ok(player.get("/ready"))


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs ulimit")
def test_near_the_hard_limit_newcomers_are_told_and_the_rest_are_served(data_folder):
    with Service(data_folder, launcher=with_open_files("-n")) as service:
        with ExitStack() as stack:
            links = [stack.enter_context(dial(service.url)) for _ in range(120)]
            assert [problem_on(link) for link in links[100:]] == [(503, "busy")] * 20
            links[0].sendall(b"GET /ready HTTP/1.1\r\n\r\n")
            assert links[0].recv(12) == b"HTTP/1.1 200"
        with connect(service.url) as player:
            wait_for(lambda: player.get("/health").is_success)
    _, line = service.log.read_text().splitlines()
    assert "100 connections" in line
    assert "ulimit -n" in line


def test_the_page_answers_head(api):
    for path in "/", "/assets/main.js":
        assert (api.head(path).status_code, api.head(path).content) == (200, b"")
        ok(api.get("/health"))


@pytest.mark.slow
@pytest.mark.parametrize("command", ["ttt-service", "ttt-tui", "pbrain-ttt"])
def test_help_needs_nothing_beyond_ascii(command, data_folder):
    variables = environment(data_folder, PYTHONIOENCODING="latin-1")
    assert subprocess.check_output([BIN / command, "--help"], env=variables).isascii()
