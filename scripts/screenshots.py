"""Make the terminal pictures in docs/images. It needs rsvg-convert and the Fira Code font.

A review is a timed search, so the machine should be idle.
Run it from the project's folder: .venv/bin/python -m scripts.screenshots
"""

import asyncio
import subprocess
import tempfile
from pathlib import Path

from tests.support.player import playing, save_game
from tests.support.tui import unused_address
from ttt_shared import Mark
from ttt_shared.game_files import load_game
from ttt_shared.terms import Difficulty
from ttt_tui.service import connection
from ttt_tui.service.address import Address
from ttt_tui.ui.screens.review import ReviewScreen

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
GAME = load_game(
    "i9 j8 j9 k9 i8 i7 h6 h7 g7 j10 g9 l10 m11 k10 "
    "i10 i11 h12 h9 g12 h11 g6 g8 l8 k11 j11 k8 k12 k7"
).game


async def shoot(player, path):
    await player.until_settled()
    svg = player.app.export_screenshot().replace("<svg ", '<svg xml:space="preserve" ', 1)
    # rsvg-convert ignores textLength. At this size the font fills the columns without it.
    svg = svg.replace("font-size: 20px", "font-size: 19.825px")
    subprocess.run(["rsvg-convert", "-o", path], input=svg.encode(), check=True)


async def main(folder):
    async with playing(folder, None, difficulty=Difficulty.HARD) as player:
        await player.move(0, 1, 6, 5)
        await player.move(player.board.index("."))
        await player.press("n")
        await player.move(0, 8)
        await player.press("left")
        await player.press("v", "i")
        await shoot(player, IMAGES / "values.png")
        await player.press("n", "m")
        await player.move(0, 1, 2, 3, 7, 4)
        await player.press("w")
        await player.until_settled()
        await player.press("c")
        await shoot(player, IMAGES / "tree.png")
    async with playing(
        folder, None, size=(116, 38), screen=lambda session: ReviewScreen(session, GAME, Mark.X)
    ) as player:
        await shoot(player, IMAGES / "review.png")
    async with playing(folder / "study", None) as player:
        account = await player.session.connection.choose()
        for level, opener in (2, Mark.X), (2, Mark.O), (3, Mark.X), (2, Mark.O), (3, Mark.O):
            save_game(
                player.session.store,
                account,
                GAME.moves,
                opener=opener,
                shape=GAME.shape,
                level=level,
            )
        await player.press("s")
        await shoot(player, IMAGES / "study.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name, unused_address() as nobody:
        connection.USUAL_ADDRESS = Address.parse(nobody)  # so that the built-in service is shown
        asyncio.run(main(Path(name)))
