"""What ttt saves reads back the same, here and in an outside library."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from sgfmill import sgf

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
    game = Game.of(CLASSIC, Mark.O, [0, 3, 1, 4, 2])
    options = {"names": {Mark.O: "Ann\x1b\nLee"}, "comments": ["Good."]}
    assert save_game(game, FileFormat.SGF, **options).split("\n") == [
        "(;FF[4]GM[4]CA[UTF-8]SZ[3]RU[Freestyle, 3 in a row]FM[O]PB[Ann Lee]RE[B+]"
        "C[O is Black, and X is White.]",
        *[";B[aa]C[Good.]", ";W[ab]", ";B[ba]", ";W[bb]", ";B[ca])", ""],
    ]
    assert save_game(game, FileFormat.PSQ, **options).split("\n") == [
        "Piskvorky 3x3, 0:0, 1",
        *["1,1,0", "1,2,0", "2,1,0", "2,2,0", "3,1,0"],
        *['"?"', "Ann Lee", "-1", "2,Freestyle, 3 in a row", ""],
    ]


def test_what_a_file_could_not_hold_is_refused():
    with pytest.raises(RulesError, match="3 comments for 2 moves"):
        save_game(TWO_MOVES, FileFormat.SGF, comments=["a", "b", "c"])
    with pytest.raises(RulesError, match="from the empty board"):
        save_game(Game((read_position("X........"),)), FileFormat.PSQ)
