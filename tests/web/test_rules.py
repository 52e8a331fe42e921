"""The little that the page knows of the rules, against the rules themselves."""

import json
from itertools import product
from random import Random

import pytest

from ttt_shared import Mark, Position, Shape
from ttt_shared.rules import rules_for
from ttt_shared.swap2 import allows_swap2
from ttt_shared.wire.study import is_rated_board

pytestmark = pytest.mark.asyncio(loop_scope="session")

SCAN = """async (games) => {
  const { positionOf } = await import("./assets/position.js");
  return JSON.stringify(games.map((game) => game.moves.map((_, before) => {
    const { to_move, status, winner, winning_cells } = positionOf(game, before + 1);
    return [to_move, status, winner, winning_cells];
  })));
}"""


def random_game(shape, rng):
    """The game, and what the rules say after each of its moves."""
    position, moves, said = Position.empty(shape, first := rng.choice(list(Mark))), [], []
    while not position.is_over:
        moves.append(rng.choice(position.legal_moves))
        position = position.play(moves[-1])
        to_move, outcome = None if position.is_over else position.to_move, position.outcome
        said.append([to_move, outcome.status, outcome.winner, list(outcome.winning_cells)])
    sizes = {"width": shape.width, "height": shape.height, "k": shape.k}
    return {"shape": sizes, "first": first, "moves": moves}, said


async def test_the_page_ends_a_game_exactly_when_the_rules_do(tab):
    rng = Random(0)
    shapes = [Shape(3, 3, 3)] * 150 + [Shape(15, 15, 5)] * 20 + [Shape(19, 19, 19)]
    for _ in range(300):
        width, height = rng.randint(3, 19), rng.randint(3, 6)
        width, height = rng.sample([width, height], 2)
        shapes.append(Shape(width, height, rng.randint(3, min(max(width, height), 6))))
    games, expected = zip(*(random_game(shape, rng) for shape in shapes), strict=True)

    assert json.loads(await tab.page.evaluate(SCAN, list(games))) == list(expected)
    # The games include draws, and wins with more than k marks.
    extras = {len(said[-1][3]) - shape.k for shape, said in zip(shapes, expected, strict=True)}
    assert {-3, 0, 1, 2} <= extras


async def test_each_board_is_offered_the_rules_and_the_opening_that_it_can_have(tab):
    offers = """async (shapes) => {
      const { allowsSwap2, rulesFor } = await import("./assets/squares.js");
      return shapes.map((size) =>
        rulesFor(size).map((rules) => [rules, allowsSwap2({ ...size, rules })]));
    }"""
    sides = range(3, 8)
    sizes = [(w, h, k) for w in sides for h in sides for k in range(3, max(w, h) + 1)]
    asked = [{"width": width, "height": height, "k": k} for width, height, k in sizes]
    assert await tab.page.evaluate(offers, asked) == [
        [[rules, allows_swap2(Shape(*size), rules)] for rules in rules_for(Shape(*size))]
        for size in sizes
    ]


async def test_the_page_knows_which_boards_are_rated(tab):
    are_rated = 'async (sizes) => sizes.map((await import("./assets/squares.js")).isRatedBoard)'
    sizes = [{"width": w, "height": h, "k": k} for w, h, k in product((12, 13), (12, 19), (4, 5))]
    assert await tab.page.evaluate(are_rated, sizes) == [is_rated_board(Shape(**s)) for s in sizes]
