"""On boards that brute force can solve, all that the engine says is checked against it."""

import random

import pytest

from tests.engine.oracle import SCALE, merit, move_values, random_position
from ttt_engine import Limit
from ttt_engine.interface import Value
from ttt_engine.large import analysis as engine
from ttt_engine.large import levels, limits, prover
from ttt_shared import Mark, Position, Shape, read_position
from ttt_shared.game import replay
from ttt_shared.game_files import load_game
from ttt_shared.terms import LEVELS, Prospect

SHAPES = ["4x3:3", "3x4:4", "4x4:3", "4x4:4", "5x3:3", "3x6:4", "5x4:4", "5x5:4", "6x5:4", "6x6:5"]


def cases(board, count):
    rng, shape = random.Random(board), Shape.parse(board)
    for _ in range(count * SCALE):
        # Three in a row leaves few quiet positions on a crowded board.
        quiet = rng.random() < (0.7 if shape.k > 3 else 0)
        position = random_position(rng, shape, rng.randint(1 if shape.k > 3 else 5, 8), quiet)
        yield position, move_values(position)


def assert_agrees(found: Value, exact):
    outcome, plies = exact
    assert found.outcome == outcome
    if plies is None:
        assert found.plies is None
    else:
        assert found.plies >= plies
        assert found.plies % 2 == plies % 2


def assert_analysis_is_exact(position, exact):
    analysis = engine.analyse(position, Limit())
    assert analysis.moves.keys() == exact.keys()
    values = {move: each.value for move, each in analysis.moves.items()}
    for move, value in values.items():
        assert_agrees(value, exact[move])
        assert analysis.moves[move].chance == {"win": 1, "draw": 0.5, "loss": 0}[value.outcome]
    assert_agrees(analysis.value, max(exact.values(), key=merit))
    merits = [merit((value.outcome, value.plies)) for value in values.values()]
    assert merits == sorted(merits, reverse=True)
    assert analysis.line[0] == next(iter(analysis.moves))
    assert values[analysis.line[0]] == analysis.value
    end = replay(position, analysis.line)[-1]
    if analysis.value.plies:
        mover_wins = analysis.value.outcome is Prospect.WIN
        assert end.outcome.winner is (position.to_move if mover_wins else position.to_move.other)
        assert len(analysis.line) <= analysis.value.plies


@pytest.mark.parametrize("board", SHAPES)
def test_every_value_equals_brute_force_and_hard_keeps_it(board):
    for position, exact in cases(board, 40):
        best = max(exact.values(), key=merit)
        assert_analysis_is_exact(position, exact)
        assert_agrees(engine.prove(position, Limit()), best)
        move = levels.choose(position, LEVELS[-1], random.Random(0), Limit()).index
        assert exact[move][0] == best[0]


@pytest.mark.parametrize("board", ["4x4:3", "5x4:4", "6x5:4"])
def test_the_search_for_threats_agrees_too_and_so_do_tables_that_overflow(board, monkeypatch):
    monkeypatch.setattr(prover, "_EASY_TO_SOLVE", 0)
    monkeypatch.setattr(limits, "_GENERATION", 4)
    for position, exact in cases(board, 30):
        assert_analysis_is_exact(position, exact)


@pytest.mark.parametrize("board", ["4x4:3", "5x4:4", "5x5:4"])
def test_a_search_that_is_cut_short_says_only_what_is_true(board):
    said = set()
    for position, exact in cases(board, 20):
        for work in 0, 5, 20, 80, 320:
            analysis = engine.analyse(position, Limit(positions=work))
            pairs = [(each.value, exact[move]) for move, each in analysis.moves.items()]
            for found, true in [*pairs, (analysis.value, max(exact.values(), key=merit))]:
                said.add(found.outcome)
                if found.outcome is not Prospect.UNKNOWN:
                    assert_agrees(found, true)
    assert said >= {Prospect.UNKNOWN, Prospect.WIN, Prospect.LOSS}


def test_being_safe_from_loss_is_not_yet_a_draw():
    """That X cannot lose here is quicker to prove than that X wins."""
    position = read_position(".....O/....../....../....X.", k=4)
    said = {engine.prove(position, Limit(positions=100 * 2**step)).outcome for step in range(9)}
    assert said == {Prospect.UNKNOWN, Prospect.WIN}


def test_a_defence_that_needs_a_second_mark_to_threaten_is_not_skipped():
    """The draw is what `move_values` gives, but it takes too long to ask on every run."""
    position = read_position("...O.X/XX..../O..OXO/..X...", to_move=Mark.O, k=4)
    assert engine.analyse(position, Limit()).moves[4].value.outcome is Prospect.DRAW


def test_a_defence_that_only_prepares_a_counter_threat_is_not_skipped():
    position = read_position("OO..OX/XX.OO./XX..XO/X.X.O.", to_move=Mark.O, k=4)
    exact = move_values(position)
    assert exact[11] == ("draw", None)
    assert_analysis_is_exact(position, exact)


@pytest.mark.parametrize("first", Mark)
@pytest.mark.parametrize("moves", [[], [4], [0], [1], [4, 0], [0, 8], [0, 4, 8], [1, 7, 3, 5]])
def test_symmetric_positions_equal_brute_force(first, moves):
    position = replay(Position.empty(first=first), moves)[-1]
    assert_analysis_is_exact(position, move_values(position))


@pytest.mark.parametrize(
    ("board", "published"),
    [
        ("4x3:3", "win"),
        ("4x4:3", "win"),
        ("4x4:4", "draw"),
        ("5x4:4", "draw"),
        ("5x5:4", "draw"),
        ("6x5:4", "win"),
        ("6x6:5", "draw"),
        ("7x6:4", "win"),
        ("7x7:4", "win"),
    ],
)
def test_empty_boards_have_their_published_values(board, published):
    position = Position.empty(Shape.parse(board))
    assert engine.prove(position, Limit(positions=100_000)).outcome == published


@pytest.mark.parametrize(
    ("moves", "positions"),
    [("6x6:5 X e5 f3 c3 a2", 1_000), ("6x5:4 X f2 d1 a3 b1 a2 e4 c1 c4 f5 c2 b4 a5", 300)],
)
def test_no_move_is_worth_more_than_its_position_or_the_move_before_it(moves, positions):
    analysis = engine.analyse(load_game(moves).game.position, Limit(positions=positions))
    chances = [each.chance for each in analysis.moves.values() if each.chance is not None]
    assert [analysis.chance, *chances] == sorted([analysis.chance, *chances], reverse=True)
