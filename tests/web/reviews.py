"""Reviews on 15×15 as the service might give them, since a real search varies from run to run."""

from playwright.async_api import expect

from ttt_shared import Mark, Shape
from ttt_shared.game import Game

GOMOKU = Shape(15, 15, 5)


def squares(names):
    return [15 * (int(name[1:]) - 1) + ord(name[0]) - ord("a") for name in names.split()]


def line(first, names, **cells):
    """Steps, with the theme cells of those that are named."""
    return [
        {
            "index": squares(name)[0],
            "player": (first, Mark(first).other)[place % 2],
            "comment": f"The words for {name}.",
            "theme_cells": squares(cells.get(name, "")),
        }
        for place, name in enumerate(names.split())
    ]


def lesson(grade, about, better, steps=(), **fields):
    cells = {"theme": "open_three", "theme_cells": squares(about), "better": squares(better)}
    return {"grade": grade, "steps": list(steps), **cells, **fields}


async def open_review(tab, names, lessons, *, first="X", you="X", **fields):
    """`lessons` is by move number, and its order is that of the key moments."""
    game = Game.of(GOMOKU, Mark(first), squares(names))
    plain = {"grade": "good", "chance": 0.5, "best_chance": 0.5, "better": [], "steps": []}
    moves = [
        plain
        | {"index": index, "player": position.to_move, "theme_cells": []}
        | {"heading": f"Heading {number}", "comment": f"Comment {number}."}
        | lessons.get(number, {})
        for number, (position, index) in enumerate(game.steps, 1)
    ]
    review = {
        "board": game.position.cells,
        "width": 15,
        "height": 15,
        "winning_cells": [],
        "moves": moves,
        "key_moments": [number - 1 for number in lessons],
        "turning_point": None,
        "summary": {"X": "All of X.", "O": "All of O."},
    }
    await tab.page.route("**/v1/review", lambda call: call.fulfill(json=review | fields))
    address = f"#/review/{GOMOKU}/{first}/{'-'.join(names.split())}?you={you}"
    await tab.page.goto(tab.page.url.partition("#")[0] + address)
    await expect(tab.status).to_contain_text("Heading")
