"""Make the terminal pictures in docs/images. It needs rsvg-convert and the Fira Code font.

Run it from the project's folder: .venv/bin/python -m scripts.screenshots
"""

import asyncio
import subprocess
import tempfile
from pathlib import Path

from tests.support.player import playing
from tests.support.tui import unused_address
from ttt_shared.game_files import read_game
from ttt_shared.terms import Difficulty
from ttt_tui.service import connection
from ttt_tui.service.address import Address
from ttt_tui.ui.screens.review import ReviewScreen

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
GAME, _ = read_game(
    "g9 f9 g8 g10 f10 h8 h9 i10 i9 h11 e8 i12 j13 h12 j9 "
    "k9 j10 j12 k12 g12 f12 h13 h14 g11 i14 g14 g13 j11 f15 k10"
)


async def shoot(player, name):
    await player.until_settled()
    svg = player.app.export_screenshot().replace("<svg ", '<svg xml:space="preserve" ', 1)
    # rsvg-convert ignores textLength. At this size the font fills the columns without it.
    svg = svg.replace("font-size: 20px", "font-size: 19.825px")
    subprocess.run(["rsvg-convert", "-o", IMAGES / f"{name}.png"], input=svg.encode(), check=True)


async def main(folder):
    async with playing(folder, None, difficulty=Difficulty.HARD) as player:
        await player.move(0, 1, 6, 5)
        await player.move(player.board.index("."))
        await player.press("n")
        await player.move(0, 1)
        await player.press("down", "down", "left")
        await shoot(player, "play")
        await player.press("v", "i")
        await shoot(player, "values")
        await player.press("n", "m")
        await player.move(0, 4, 1, 2)
        await player.press("w")
        await player.until_settled()
        await player.press("c")
        await shoot(player, "tree")
    async with playing(
        folder, None, size=(116, 37), opening=lambda session: ReviewScreen(session, GAME)
    ) as player:
        await shoot(player, "review")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name, unused_address() as nobody:
        connection.USUAL_ADDRESS = Address.parse(nobody)  # so that the built-in service is shown
        asyncio.run(main(Path(name)))
