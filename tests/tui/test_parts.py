"""An export that is too large for one request goes in parts."""

import pytest

from tests.support.api import as_export, game
from ttt_tui.phrases.history import how_far
from ttt_tui.service import parts
from ttt_tui.service.errors import ServiceError
from ttt_tui.service.history import Imported


@pytest.fixture
def send(sit, service_url, monkeypatch):
    monkeypatch.setattr(parts, "MAX_IMPORT_BYTES", 4_000)
    monkeypatch.setattr(parts, "PART_BYTES", 1_001)

    async def send(export, so_far):
        async def chunks():
            for start in range(0, len(export), 777):
                yield export[start : start + 777]

        await sit(service_url).history.import_games(chunks(), so_far)
        return so_far

    return send


@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-8-sig", "\n"), ("utf-16", "\r\n"), ("utf-16-be", "\r")]
)
async def test_every_game_arrives_however_the_file_was_saved(send, encoding, end):
    export = as_export([game() for _ in range(50)]).replace("\n", end).encode(encoding)
    done = await send(export, Imported())
    assert (done.imported, done.skipped, done.parts > 1) == (50, 0, True)


async def test_a_file_within_the_limit_is_all_or_nothing(send):
    assert (await send(as_export([game() for _ in range(30)]).encode(), Imported())).parts == 1


async def test_a_bad_line_is_named_by_its_place_in_the_file_with_what_was_stored(send):
    export, so_far = as_export([*(game() for _ in range(50)), game([0])]).encode(), Imported()
    with pytest.raises(ServiceError, match="line 51: the game is not over"):
        await send(export, so_far)
    assert 40 <= so_far.imported <= 50
    assert how_far(so_far).startswith(f"{so_far.imported} games of earlier parts are stored. Imp")
