"""What ttt saves reads back the same, here and in an outside library."""

import re
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from sgfmill import sgf

from tests.support.api import DRAW, LOST, WON
from ttt_shared import CLASSIC, Mark, RulesError, Shape, read_position
from ttt_shared.game import Game
from ttt_shared.game_files import FileFormat, RowOne, SavedGame, load_game, save_game
from ttt_shared.rules import rules_for

GOMOKU = Shape(15, 15, 5)
TWO_MOVES = Game.of(GOMOKU, moves=[112, 98])
AWKWARD_NAMES = [
    *["a]b", "a\\", "\\]", "[b]Zoë[/b] <i>", ");B[aa](;GM[4]", "CA[big5", "表"],
    *["1,1,0", "-1", "1,Renju", '"Ann"', "Piskvorky 9x9"],
]


@st.composite
def games(draw, shapes):
    shape = draw(st.sampled_from(shapes))
    rules = draw(st.sampled_from(rules_for(shape)))
    game = Game.of(shape, draw(st.sampled_from(Mark)), rules=rules)
    for pick in draw(st.lists(st.integers(0, shape.size), max_size=12)):
        if legal := game.position.legal_moves:
            game = game.play(legal[pick % len(legal)])
    return game


@given(
    games([CLASSIC, Shape(7, 4, 4), Shape(6, 9, 5), Shape(20, 20, 5)]),
    st.sampled_from(FileFormat),
    st.sampled_from(RowOne),
    st.dictionaries(st.sampled_from(Mark), st.sampled_from(["Ann", "Bo"])),
)
@example(Game.of(Shape(20, 20, 5), moves=[399]), FileFormat.SGF, RowOne.TOP, {})
def test_a_saved_game_reads_back_the_same(game, file_format, row_1, names):
    saved = save_game(game, file_format, names=names, row_1=row_1).encode()
    assert load_game(saved, row_1=row_1) == SavedGame(game, names)


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_a_name_or_a_comment_stays_text(name):
    names = dict.fromkeys(Mark, name)
    for file_format in FileFormat:
        saved = save_game(TWO_MOVES, file_format, names=names, comments=[name]).encode()
        assert load_game(saved) == SavedGame(TWO_MOVES, names)
    saved = save_game(TWO_MOVES, FileFormat.SGF, names=names, comments=[None, f"{name}\n{name}"])
    header, _, second = sgf.Sgf_game.from_bytes(saved.encode()).get_main_sequence()
    assert (header.get("PB"), header.get("PW"), second.get("C")) == (name, name, f"{name}\n{name}")


@given(games([Shape(9, 9, 5), GOMOKU]), st.sampled_from(RowOne))
def test_an_outside_library_reads_the_same_moves_with_black_first(game, row_1):
    saved = save_game(game, FileFormat.SGF, row_1=row_1).encode()
    _, *nodes = sgf.Sgf_game.from_bytes(saved).get_main_sequence()
    side, expected = game.shape.width, []
    for place, move in enumerate(game.moves):
        row, col = divmod(move, side)
        from_the_bottom = row if row_1 is RowOne.BOTTOM else side - 1 - row  # as sgfmill counts
        expected.append(("bw"[place % 2], (from_the_bottom, col)))
    assert [node.get_move() for node in nodes] == expected


def test_the_files_are_as_the_manual_shows_them():
    manual = (Path(__file__).parents[2] / "docs/game-files.md").read_text(encoding="utf-8")
    game = Game.of(CLASSIC, Mark.O, [0, 4])
    saved = [save_game(game, f, names={Mark.O: "Ann\n"}, comments=["Good."]) for f in FileFormat]
    assert saved == re.findall(r"```text\n(.*?)```", manual, re.S)


@pytest.mark.parametrize(
    ("moves", "in_sgf", "in_psq"),
    [(WON, "RE[B+]", "2,"), (LOST, "RE[W+]", "1,"), (DRAW, "RE[0]", "0,")],
)
def test_a_finished_game_has_its_result(moves, in_sgf, in_psq):
    game = Game.of(CLASSIC, Mark.O, moves)
    assert in_sgf in save_game(game, FileFormat.SGF)
    assert save_game(game, FileFormat.PSQ).splitlines()[-1].startswith(in_psq)


def test_what_a_file_could_not_hold_is_refused():
    with pytest.raises(RulesError, match="3 comments for 2 moves"):
        save_game(TWO_MOVES, FileFormat.SGF, comments=["a", "b", "c"])
    with pytest.raises(RulesError, match="from the empty board"):
        save_game(Game((read_position("X........"),)), FileFormat.PSQ)
