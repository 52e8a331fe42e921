"""Games as people have them. Every form here is the same game, which X wins along row 8."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ttt_shared import Mark, RulesError, Shape
from ttt_shared.game import Game
from ttt_shared.game_files import MAX_FILE_BYTES, read_game, read_game_file, write_game

GOMOKU = Shape(15, 15, 5)
GAME = Game.of(GOMOKU, moves=[112, 127, 113, 128, 114, 129, 115, 130, 116])
POINTS = [(square % 15, square // 15) for square in GAME.moves]
PSQ = "Piskvorky 15x15, 11:11, 0\n" + "".join(f"{x + 1},{y + 1},{x * y}\n" for x, y in POINTS)
NODES = [f"{'BW'[n % 2]}[{chr(97 + x)}{chr(97 + y)}]" for n, (x, y) in enumerate(POINTS)]
SGF = f"(;GM[4]FF[4]SZ[15]PB[Zoë]\n;{';'.join(NODES)})\n"

FORMS = {
    "run together": "h8h9i8i9j8j9k8k9l8",
    "underscores": "h8_h9_i8_i9_j8_j9_k8_k9_l8\n",
    "numbered": "1. H8 H9 2. I8 I9 3. J8 J9\n4. K8 K9 5. L8 1-0\n",
    "commas": "h8, h9, i8, i9, j8, j9, k8, k9, l8",
    "copied": "15x15:5 X h8 h9 i8 i9 j8 j9 k8 k9 l8",
    "psq": PSQ,
    "psq with names": PSQ + "pbrain-één.exe\npbrain-two.exe\n-1\n",
    "psq with a line that starts like a move": PSQ + "1,Freestyle15_1\n",
    "sgf": SGF,
    "sgf that says go": SGF.replace("GM[4]", "GM[1]"),
    "sgf with no semicolons": f"(;GM[4]SZ[15];{''.join(NODES)})",
    "sgf with a comment, a label and branches": (
        f"(;GM[4]SZ[15]C[not a move: B[aa\\] (é);]\n;{';'.join(NODES[:4])}LB[ih:1]\n"
        f"(;{';'.join(NODES[4:])})\n(;B[aa]))"
    ),
    "sgf nested deeply": "(;GM[4]SZ[15]" + "(;" * 5_000 + ";".join(NODES) + ")" * 5_001,
    "two sgf games": SGF + "(;GM[4]SZ[15];B[aa])",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_game_however_it_was_saved(form):
    for encoding in "utf-8", "utf-8-sig", "utf-16", "cp1252":
        for line_end in "\n", "\r\n", "\r":
            saved = f"\n{FORMS[form]}\n\n".replace("\n", line_end).encode(encoding)
            assert read_game_file(saved)[0] == GAME, (encoding, line_end)


def test_a_comment_whose_second_byte_is_a_backslash_hides_no_move():
    saved = f"(;GM[4]CA[Shift_JIS]SZ[15]C[表];{';'.join(NODES)})".encode("shift_jis")
    assert read_game_file(saved)[0] == GAME


@pytest.mark.parametrize(("moves", "side"), [("h8 o15", 15), ("h8 p1", 20), ("t20", 20)])
def test_a_list_with_no_size_takes_the_smallest_usual_board_and_says_so(moves, side):
    game, (note,) = read_game(moves)
    assert game.shape == Shape(side, side, 5)
    assert f"{side}x{side}:5" in note


def test_a_resigned_game_stops_early_and_one_under_other_rules_stops_at_the_win():
    assert read_game(SGF.replace(f";{NODES[-1]}", "")) == (GAME.until(8), [])
    game, notes = read_game(FORMS["copied"] + " a1 a2")
    assert game == GAME
    assert "stops at move 9" in notes[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no moves"),
        ("Dear diary", "move 1: 'Dear' is not a square"),
        ("h8 h9 h8", "move 3: h8 is already taken"),
        ("h8 u3", "move 2: u3 is off the board"),
        ("Piskvorky 15x15, 11:11, 0\n8,8,0\n16,2,0\n", "line 3: p2 is off the board"),
        ("Piskvorky 15x15, 11:11, 0\n8,8,0\n8;9\n9,9,0\n", "line 3: '8;9' is not a move"),
        ("Piskvorky 100x100, 11:11, 0\n8,8,0\n", "100"),
        ("(;GM[3]SZ[8];B[aa])", "another game"),
        ("(;GM[4]SZ[15];B[hh];B[hi])", "move 2: B moves twice"),
        ("(;GM[4]SZ[15]AB[aa];W[hh])", "sets stones up"),
        ("(;GM[4]SZ[15]\n;B[hh];W[h", "line 2"),
    ],
)
def test_what_is_not_a_game_is_refused_with_the_cause_and_the_place(text, cause):
    with pytest.raises(RulesError, match=cause):
        read_game(text)


def test_a_file_past_the_limit_is_refused():
    with pytest.raises(RulesError, match="1,048,576 bytes"):
        read_game_file(b" " * MAX_FILE_BYTES + b"h8")


@given(st.permutations(range(54)), st.integers(0, 8), st.sampled_from(Mark))
def test_a_copied_game_reads_back(squares, length, first):
    game = Game.of(Shape(9, 6, 5), first, squares[:length])
    assert read_game(write_game(game)) == (game, [])


@given(st.binary(max_size=8), st.sampled_from(list(FORMS.values())[:11]), st.integers(0, 150))
def test_a_damaged_file_gives_a_game_or_a_rules_error(damage, form, at):
    saved = form.encode()
    with suppress(RulesError):
        game, _ = read_game_file(saved[:at] + damage + saved[at + 1 :])
        assert game == Game.of(game.shape, game.first, game.moves)
