import asyncio

import httpx
import pytest

from tests.support.relay import changed, problem
from ttt_shared import CLASSIC, Mark, read_position
from ttt_shared.game import Game
from ttt_shared.terms import Difficulty
from ttt_tui.service import transport
from ttt_tui.service.address import Address
from ttt_tui.service.client import Client
from ttt_tui.service.errors import ServiceError

POSITION = read_position("XX..O....")


@pytest.fixture
async def client(relay):
    client = Client(Address.parse(relay.url))
    yield client
    await client.close()


async def endless():
    while True:
        yield b" " * 2**20


async def test_a_reply_may_gain_fields_and_reasons(relay, client):
    relay.faults["/v1/move"] = changed(lambda body: body["move"].update(reason="new", extra=1))
    assert (await client.move(POSITION, Difficulty.HARD, None)).index == 2


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (httpx.ConnectError("no route"), "cannot be reached: no route"),
        (httpx.ReadTimeout(""), "did not answer in time"),
        (httpx.ReadError(""), "broke off: the connection was lost"),
        (httpx.RemoteProtocolError("bad header"), "broke off: bad header"),
        (httpx.Response(502, text="<html>"), "answered 502 Bad Gateway"),
        (httpx.Response(308, headers={"Location": "/there"}), "answered 308.*points to /there"),
        (lambda _: httpx.Response(200, content=endless()), "over 8,388,608 bytes"),
        (lambda _: httpx.Response(200, headers={"Content-Encoding": "gzip"}), "compressed"),
        (problem(503, "every process is busy"), "says: every process is busy"),
        (httpx.Response(200, text="<html>"), "cannot be read"),
        (httpx.Response(200), "cannot be read"),
        (httpx.Response(200, content=b'{"board": "\xff"}'), "cannot be read"),
        (httpx.Response(200, text='{"a":' + "[" * 100_000), "cannot be read"),
        (changed(lambda body: body.pop("move")), "missing required field `move`"),
        (changed(lambda body: body.update(move=None)), "it has no move"),
        (changed(lambda body: body["move"].update(index=0)), "square 0 is already taken"),
        (changed(lambda body: body["move"].update(index=-1)), "square -1 is off the board"),
        (changed(lambda body: body["move"].update(player="X")), "the wrong side"),
        (changed(lambda body: body["move"].update(reason_cells=[99])), "off the board"),
        (changed(lambda body: body.update(board="." * 9)), "another board"),
    ],
)
async def test_a_failed_move_names_the_address_and_the_cause(relay, client, fault, cause):
    relay.faults["/v1/move"] = fault
    with pytest.raises(ServiceError, match=f"{relay.url} .*{cause}"):
        await client.move(POSITION, Difficulty.HARD, None)


@pytest.mark.parametrize(
    "change",
    [
        lambda body: body.update(moves=[]),
        lambda body: body.update(line=[2, 2]),
        lambda body: body["moves"][0].update(index=0),
    ],
)
async def test_a_wrong_analysis_is_refused(relay, client, change):
    relay.faults["/v1/analysis"] = changed(change)
    with pytest.raises(ServiceError, match="wrong answer"):
        await client.analysis(POSITION)


@pytest.mark.parametrize(
    "change",
    [
        lambda body: body["moves"].pop(),
        lambda body: body["moves"][0].update(best=[9]),
        lambda body: body["moves"][1].update(theme_cells=[9]),
        lambda body: body["moves"][1].update(line=[1]),
        lambda body: body["moves"][1]["steps"][0].update(index=0),
        lambda body: body["moves"][1]["steps"][1].update(theme_cells=[-1]),
        lambda body: body.update(key_moments=[2]),
    ],
)
async def test_a_wrong_review_is_refused(relay, client, change):
    relay.faults["/v1/review"] = changed(change)
    with pytest.raises(ServiceError, match="wrong answer"):
        await client.review(Game.of(CLASSIC, Mark.X, [0, 1]), 1_000)


@pytest.mark.parametrize(
    "change",
    [
        lambda body: body.update(board="." * 9),
        lambda body: body["move"].update(theme_cells=[9]),
        lambda body: body["steps"][0].update(index=0),
    ],
)
async def test_a_wrong_judgement_of_a_try_is_refused(relay, client, change):
    game = Game.of(CLASSIC, Mark.X, [0, 1])
    played = (await client.review(game, 1_000)).moves[1]
    relay.faults["/v1/review/move"] = changed(change)
    with pytest.raises(ServiceError, match="wrong answer"):
        await client.review_move(game.positions[1], played, 2)


@pytest.mark.parametrize(("status", "code"), [(503, "busy"), (429, "rate_limited")])
async def test_a_passing_refusal_is_tried_again_a_few_times(relay, client, status, code):
    def refuse(times, seconds=0):
        def fault(answer):
            refusal = problem(status, "not now", code)
            refusal.headers["Retry-After"] = str(seconds)
            return refusal if len(relay.paths) <= times else answer

        relay.paths.clear()
        relay.faults["/v1/move"] = fault

    refuse(3)
    assert (await client.move(POSITION, Difficulty.HARD, None)).index == 2
    for times, seconds, tries in (4, 0, 4), (1, 3600, 1):
        refuse(times, seconds)
        with pytest.raises(ServiceError, match="not now"):
            await client.move(POSITION, Difficulty.HARD, None)
        assert len(relay.paths) == tries


def test_a_certificate_file_is_heeded_for_this_machine_too(monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", "gone")
    with pytest.raises(ServiceError, match="SSL_CERT"):
        Client(Address.parse("https://localhost"))


async def test_the_usual_port_gets_less_time_to_connect_than_windows_takes_to_refuse(relay, client):
    assert await client.is_ttt()
    assert relay.last_request.extensions["timeout"]["connect"] < 1


async def test_a_service_that_never_answers_is_given_up_on(relay, client, monkeypatch):
    monkeypatch.setattr(transport, "PATIENCE_SECONDS", 0.01)
    relay.gate.clear()
    with pytest.raises(ServiceError, match=r"did not answer within 0\.01 seconds"):
        await client.stats("key", CLASSIC)


async def test_a_service_cannot_send_commands_to_the_terminal(relay, client):
    relay.faults["/v1/move"] = problem(400, "\x1b[2J\x9b\u202e\n" + "x" * 10_000)
    with pytest.raises(ServiceError) as caught:
        await client.move(POSITION, Difficulty.HARD, None)
    assert str(caught.value).isprintable()
    assert len(str(caught.value)) <= 300 + len("...")


async def test_a_refused_connection_is_called_that(nobody):
    client = Client(nobody)
    with pytest.raises(ServiceError, match="refused"):
        await client.move(POSITION, Difficulty.HARD, None)
    await client.close()


async def test_another_program_is_not_taken_for_ttt():
    async def greet(reader, writer):
        writer.write(b"SSH-2.0-Something\r\n\r\n")
        writer.close()

    async with await asyncio.start_server(greet, "127.0.0.1") as server:
        client = Client(Address.parse(f"127.0.0.1:{server.sockets[0].getsockname()[1]}"))
        assert not await client.is_ttt()
        await client.close()


@pytest.mark.parametrize("name", ["HTTP_PROXY", "ALL_PROXY", "SSL_CERT_FILE"])
@pytest.mark.parametrize("scheme", ["http", "socks5"])
async def test_variables_do_not_capture_loopback(service_url, nobody, monkeypatch, name, scheme):
    for exemption in ("NO_PROXY", "no_proxy"):
        monkeypatch.delenv(exemption, raising=False)
    monkeypatch.setenv(name, nobody.url.replace("http", scheme))
    client = Client(Address.parse(service_url.replace("127.0.0.1", "localhost")))
    assert await client.is_ttt()
    await client.close()


@pytest.mark.parametrize(("name", "value"), [("all_proxy", "ftp://x"), ("SSL_CERT_FILE", "gone")])
def test_a_bad_variable_is_reported_for_other_hosts(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(ServiceError, match="Check the proxy and SSL_CERT variables"):
        Client(Address.parse("https://ttt.example"))


@pytest.mark.parametrize(
    "spelling", ["localhost:8033", "HTTP://LocalHost:8033/", " http://127.0.0.1:8033 "]
)
def test_every_spelling_of_an_address_names_one_service(spelling):
    assert Address.parse(spelling).name == "http://127.0.0.1:8033"


@pytest.mark.parametrize(
    "text",
    ["", "ftp://x", "http://", "x:port", "x:99999", "a b", "u:p@x", "x?y=1", "[::1", "x\x1b"],
)
def test_a_bad_address_is_refused(text):
    with pytest.raises(ValueError, match=r"\w+"):
        Address.parse(text)
