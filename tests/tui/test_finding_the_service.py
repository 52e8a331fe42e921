import httpx
import psutil
import pytest

from tests.support.service import wait_for
from ttt_tui.match import First, Phase, Setup
from ttt_tui.service import connection, transport
from ttt_tui.service.address import Address


def built_in_children():
    children = psutil.Process().children()
    alive = [child for child in children if child.status() != psutil.STATUS_ZOMBIE]
    return [child for child in alive if "ttt_service.builtin" in child.cmdline()]


async def computer_opens(session):
    session.begin(Setup(first=First.COMPUTER))
    await session.until_answered()
    return session.match.phase is Phase.HUMAN


@pytest.fixture
def usual(relay, monkeypatch):
    monkeypatch.setattr(connection, "USUAL_ADDRESS", Address.parse(relay.url))
    return relay


async def test_a_named_service_is_never_swapped_for_another(sit, nobody):
    session = sit(nobody.url)
    assert not await computer_opens(session)
    session.retry()
    assert not await computer_opens(session)
    assert nobody.url in session.match.failure
    assert built_in_children() == []


@pytest.mark.slow
async def test_the_usual_service_is_used_until_it_fails_and_the_player_retries(sit, usual):
    session = sit(None)
    assert await computer_opens(session)
    assert (session.connection.name, built_in_children()) == (usual.url, [])
    usual.faults = dict.fromkeys(["/v1/move", "/health"], httpx.ConnectError(""))
    assert not await computer_opens(session)
    session.retry()
    assert await computer_opens(session)
    assert session.connection.name == "built-in"


@pytest.mark.parametrize(
    "health",
    [httpx.Response(200, json={"service": "shop", "version": "1"}), httpx.Response(200, text="ok")],
)
async def test_another_program_on_the_usual_port_is_passed_over(sit, usual, health):
    usual.faults["/health"] = health
    assert (await sit(None).connection.choose()).service == "built-in"


@pytest.mark.slow
async def test_the_built_in_service_is_private_restarted_and_stopped(sit, monkeypatch, tmp_path):
    monkeypatch.setenv("TTT_DATABASE_URL", "nonsense")
    monkeypatch.setenv("TTT_PORT", "nonsense")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "uvicorn.py").write_text("raise SystemExit")
    session = sit(None)
    assert await computer_opens(session)
    (child,) = built_in_children()
    child.kill()
    wait_for(lambda: child.status() == psutil.STATUS_ZOMBIE and child.num_threads() == 1)
    assert await computer_opens(session)
    await session.close()
    assert built_in_children() == []


@pytest.mark.slow
async def test_a_built_in_service_that_hangs_is_replaced(sit, monkeypatch):
    session = sit(None)
    assert await computer_opens(session)
    (child,) = built_in_children()
    child.suspend()
    with monkeypatch.context() as patch:
        patch.setattr(transport, "PATIENCE_SECONDS", 0.01)
        assert not await computer_opens(session)
    session.retry()
    await session.until_answered()
    assert session.match.phase is Phase.HUMAN
    assert child not in built_in_children()
