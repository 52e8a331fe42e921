"""The help fits the board and the screen that it is opened from."""

import pytest

from ttt_shared import CLASSIC, Shape
from ttt_shared.vocabulary import vocabulary
from ttt_tui.match import Mode

GOMOKU = Shape(15, 15, 5)
CORNERS = "Prefer the centre and the corners"


async def whole_help(player):
    await player.press("?")
    await player.sees("Close (Esc)")
    await player.until_settled()
    pages = []
    while player.text not in pages:
        pages.append(player.text)
        player.app.screen.query_one("VerticalScroll").scroll_relative(y=12, animate=False)
        await player.pause()
    return " ".join(pages)


@pytest.mark.parametrize(
    ("shape", "keys", "words"),
    [
        (CLASSIC, "", "three in a row"),
        (GOMOKU, "", "five in a row"),
        (CLASSIC, "p", "Two solved"),
        (CLASSIC, "w", "cut-off"),
        (GOMOKU, "w", "searches this position"),
        (CLASSIC, "e", "both sides"),
        (CLASSIC, "g", "filter by level"),
        (CLASSIC, "14253r", "key moment"),
        (CLASSIC, "14253rf", "before the error"),
    ],
)
async def test_only_a_game_on_3x3_gets_its_advice(play, shape, keys, words):
    async with play(shape=shape, mode=Mode.TWO_PLAYERS) as player:
        for key in keys:
            await player.until_settled()
            await player.press(key)
        text = await whole_help(player)
        assert words in text
        assert (CORNERS in text) == (shape == CLASSIC and not keys)


@pytest.mark.parametrize(
    ("shape", "diagram"),
    [
        (CLASSIC, "X X ★ Threat."),
        (Shape(6, 6, 4), "★ X X X ★ Open three."),
        (GOMOKU, "· ★ ✕ ✕ ✕ ★ · Open three."),
    ],
)
async def test_it_has_each_word_for_that_board_with_a_diagram(play, shape, diagram):
    async with play(shape=shape) as player:
        text = await whole_help(player)
        assert diagram in text
        assert all(
            f"{term.name.capitalize()}. {term.meaning[:20]}" in text for term in vocabulary(shape.k)
        )
