"""The coach's words, each claim checked against the position that it is about."""

import random
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from tests.engine import claims
from tests.engine.oracle import SCALE, skirmish
from tests.support import minimax
from tests.support.referee import Referee
from ttt_engine import Limit, describe, engine_for
from ttt_service import answers
from ttt_shared import CLASSIC, Mark, Position, Rules, Shape, write_board
from ttt_shared.game import Game, replay
from ttt_shared.game_files import load_game
from ttt_shared.terms import ERRORS
from ttt_shared.vocabulary import vocabulary

boards = pytest.mark.parametrize(
    ("board", "rules"),
    [
        *((board, Rules.FREESTYLE) for board in ("15x15:5", "9x9:5", "7x7:4", "9x8:6")),
        *((board, Rules.EXACT) for board in ("9x9:5", "7x7:4")),
        ("9x9:5", Rules.RENJU),
    ],
)


@contextmanager
def about(position, comment):
    try:
        yield
    except (AssertionError, ValueError) as error:
        raise AssertionError(f"{comment!r} on {write_board(position)}") from error


def check(comment, position, move, outcomes, line=None):
    with about(position, comment):
        return claims.check(
            comment, position, move, lambda each: outcomes.get(each, "unknown"), line
        )


def check_all(move, position, outcomes, *lines, you=None):
    """The comment and the theme of any move in a reply. `lines` start from `position`."""
    comment = claims.about_a_mark(move.comment, you) if you else move.comment
    with about(position, f"{move.comment} {move.theme} {move.theme_cells}"):
        claims.check_theme(move.theme, move.theme_cells, position, [move.index], *lines)
    return check(comment, position, move.index, outcomes, *lines[:1])


def check_judged(move, position, outcomes, you=None):
    line = move.line if move.grade == "missed_win" else [move.index, *move.line]
    kinds = check_all(move, position, outcomes, line, move.better[:1], you=you)
    assert move.theme or move.grade not in ERRORS
    with about(position, move.comment):
        claims.check_is_marked(
            move.comment, position, [move.index, *move.theme_cells, *move.better]
        )
    assert [step.index for step in move.steps] == move.line or move.grade not in ERRORS
    start = position if move.grade == "missed_win" else position.play(move.index)
    for before, step in zip(replay(start, move.line), move.steps, strict=False):
        check_all(step, before, {}, you=you)
    return kinds


def expected_grade(board, mark, index):
    values = {each: value[0] for each, value in minimax.move_values(board, mark).items()}
    best = minimax.value(board, mark)[0]
    if best == "loss":
        return {"lost"}
    if values[index] != best:
        return {"blunder" if values[index] == "loss" else "missed_win"}
    return {"forced", "best", "good"}


@pytest.mark.parametrize("every", [40, pytest.param(1, marks=pytest.mark.slow)])
def test_every_comment_and_grade_on_3x3_is_true(every):
    kinds = set()
    for board, mark in sorted(minimax.playable())[::every]:
        position = Position(CLASSIC, board, mark)
        outcomes = {each: value[0] for each, value in minimax.move_values(board, mark).items()}
        found = engine_for(CLASSIC).analyse(position, Limit()).moves
        for move in answers.analysis(position, False, Limit()).moves[:5]:
            kinds |= check_all(move, position, outcomes, found[move.index].line)
        for index in outcomes:
            (move,) = answers.review(Game((position,)).play(index), Limit()).moves
            kinds |= check_judged(move, position, outcomes)
            assert move.grade in expected_grade(board, mark, index)
            starred = {outcomes[each] for each in move.better}
            assert starred <= {minimax.value(board, mark)[0]}
            assert move.chance == {"win": 1, "draw": 0.5, "loss": 0}[outcomes[index]]
    assert kinds >= {"blocks and forks", "leaves", "lets", "remedy", "slip", "lost", "forced"}


@boards
@pytest.mark.parametrize("count", [8, pytest.param(200, marks=pytest.mark.slow)])
def test_what_a_move_is_said_to_do_is_true(board, rules, count):
    rng, shape, kinds = random.Random(board), Shape.parse(board), set()
    for _ in range(count * SCALE):
        position = skirmish(rng, shape, rng.randint(shape.k + 2, 4 * shape.k), rules)
        for move in rng.sample(position.legal_moves, 25):
            said = answers.move_reply(position, move).move
            kinds |= check_all(said, position, {}, you=position.to_move.other)
    assert "makes" in kinds


@boards
@pytest.mark.parametrize("games", [1, pytest.param(15, marks=pytest.mark.slow)])
def test_every_comment_of_a_review_and_of_an_analysis_is_true(board, rules, games):
    rng, shape, kinds = random.Random(board), Shape.parse(board), set()
    for _ in range(games * SCALE):
        game = Game.of(shape, rules=rules)
        while not game.position.is_over and len(game.moves) < 40:
            choice = engine_for(shape).choose(game.position, rng.randint(1, 4), rng, Limit())
            game = game.play(choice.index)
        you = rng.choice([None, *Mark])
        judged = answers.review(game, Limit(positions=6_000), you).moves
        for position, move in zip(game.positions, judged, strict=False):
            outcomes = dict.fromkeys(move.best, move.best_outcome) | {move.index: move.outcome}
            kinds |= check_judged(move, position, outcomes, you)
            assert move.outcome != "unknown" or move.chance not in (0, 1)
        position, limit = rng.choice(game.positions[:-1]), Limit(positions=600)
        moves = answers.analysis(position, False, limit, you).moves
        found, outcomes = (
            engine_for(shape).analyse(position, limit),
            {m.index: m.outcome for m in moves},
        )
        for move in moves[:5]:
            kinds |= check_all(move, position, outcomes, found.moves[move.index].line, you=you)
    assert {"move", "makes"} <= kinds


FORBIDDEN_BLOCK = "15x15:5 renju X h8 k9 i8 l10 o13 m11 j6 a1 j7 n12 a15 j8"


def test_every_comment_on_a_four_whose_block_is_forbidden_is_true():
    game, kinds = load_game(FORBIDDEN_BLOCK).game, set()
    judged = answers.review(game, Limit(positions=3_000), Mark.X).moves
    for position, move in zip(game.positions, judged, strict=False):
        outcomes = dict.fromkeys(move.best, move.best_outcome) | {move.index: move.outcome}
        kinds |= check_judged(move, position, outcomes, Mark.X)
    assert "forbidden" in kinds


@pytest.mark.parametrize(
    ("rules", "moves", "words"),
    [
        ("exact", "c8 b8 d8 a1 e8 c1 h8 e1", "X plays f8, which makes a four, c8–f8."),
        (
            "renju",
            "h8 a1 i8 c1 j6 e1 j7",
            "O plays j8, which stops X from making a double three on that square.",
        ),
    ],
)
def test_the_scan_itself_notices_what_is_true_only_of_freestyle(rules, moves, words):
    free, ruled = (load_game(f"15x15:5 {name} X {moves}").game.position for name in ("", rules))
    move = claims.Board(free).index(words.split()[2].rstrip(","))
    assert check(words, free, move, {})
    with pytest.raises(AssertionError):
        check(words, ruled, move, {})


CLOSED_IN = "h8 h10 g9 i9 i7 f10 g10 g11 j8 h12 e9 i12 i8 f12 e13 g12 e12 j12"


@pytest.mark.parametrize("rules", list(Rules))
def test_every_comment_on_a_try_is_true(rules):
    position, kinds = load_game(f"15x15:5 {rules} X {CLOSED_IN}").game.positions[8], set()
    for move in 0, 100, 115, 125, 170, 185:
        tried = answers.review_move(position, move, 0, 0.5, Limit(positions=300))
        line = [move, *(step.index for step in tried.steps)]
        kinds |= check_all(tried.move, position, {move: tried.move.outcome}, line, you=Mark.X)
    assert "leaves" in kinds


def test_two_fours_along_one_row_are_not_called_an_open_three():
    position = Game.of(Shape(15, 15, 5), moves=[0, 107, 14, 109, 210, 111, 224, 113]).position
    assert check(describe(position, 110).text, position, 110, {}) == {"move", "stops"}


@pytest.mark.parametrize(
    "lie",
    [
        "X plays k8, which makes an open three, h8–j8.",
        "X plays j8, which makes a four, h8–j8.",
        "X plays j8, which blocks O's open three, h9–i9.",
        "X plays j8, which makes a double three.",
        "X plays j8. It is splendid.",
        "O threatens to play j9, which makes a four and forces X to defend.",
        "O threatens to play j9, which makes an open three. Block at a1 first, to prevent that.",
        "X's four is simply blocked.",
    ],
)
def test_the_scan_itself_notices_a_lie(lie):
    position = Game.of(Shape(15, 15, 5), moves=[112, 127, 113, 128]).position
    assert check("X plays j8, which makes an open three, h8–j8.", position, 114, {})
    with pytest.raises(AssertionError):
        check(lie, position, 114, {})


@pytest.mark.parametrize(
    ("theme", "cells"),
    [("four", [112, 113, 114]), ("open_three", [112, 114]), ("double_three", [112, 113, 114])],
)
def test_the_scan_itself_notices_a_false_theme(theme, cells):
    position = Game.of(Shape(15, 15, 5), moves=[112, 127, 113, 128]).position
    claims.check_theme("open_three", [112, 113, 114], position, [114])
    with pytest.raises(AssertionError):
        claims.check_theme(theme, cells, position, [114])


@pytest.mark.parametrize("k", [3, 4, 5, 6])
def test_each_diagram_of_the_vocabulary_shows_its_theme(k):
    for term in vocabulary(k):
        rows = term.diagram
        shape = SimpleNamespace(width=len(rows[0]), k=k)
        board = claims.Board(
            SimpleNamespace(shape=shape, cells="".join(rows).replace("*", ".")), Referee(shape)
        )
        stars = [divmod(at, shape.width) for at, cell in enumerate("".join(rows)) if cell == "*"]
        marks = {at for at, cell in board.marks.items() if cell == "X"}
        assert len({len(row) for row in rows}) == 1
        if term.theme == "forcing_run":
            assert "four" in [board.makes("X", stars[0], each) for each in claims.DIRECTIONS]
        elif term.theme.startswith(("double", "four_", "fork")):
            assert board.shows(term.theme, "X", marks | {*stars}, stars[0]), term
        elif term.theme != "space":
            assert board.shows(term.theme, "X", marks, min(marks)), term


def test_a_threat_is_not_named_when_the_opponent_simply_wins_first():
    too_slow, in_time = (Game.of(CLASSIC, moves=[1, 3, 5, 8, at]).position for at in (7, 2))
    assert "fork" not in describe(too_slow, 0).text
    assert "fork" in describe(in_time, 0).text
