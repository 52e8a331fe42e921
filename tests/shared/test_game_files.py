"""Games as people have them. Every form here is the same game, which X wins along row 8."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ttt_shared import Mark, Rules, RulesError, Shape
from ttt_shared.game import Game
from ttt_shared.game_files import MAX_FILE_BYTES, RowOne, load_game, write_game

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
    "playok": '[Event "?"]\n[Black "Zoë"]\n[GameType "61,15"]\n\n'
    "1. h8 h9 2. i8 white 3. -- i9 4. j8 j9 5.\nk8 k9 6. l8 1-0\n",
    "playok with no tags": "1. h8 h9 2. i8 black 3. i9 j8 4. j9 k8 5. k9 l8 0-1",
    "psq": PSQ,
    "psq with names": PSQ + "pbrain-één.exe\npbrain-two.exe\n-1\n",
    "psq with a line that starts like a move": PSQ + "1,Freestyle15_1\n",
    "sgf": SGF,
    "sgf that says go": SGF.replace("GM[4]", "GM[1]"),
    "sgf in small letters": SGF.lower(),
    "sgf with no semicolons": f"(;GM[4]SZ[15];{''.join(NODES)})",
    "sgf with a comment, a label and branches": (
        f"(;GM[4]SZ[15]C[not a move: B[aa\\] (é);]\n;{';'.join(NODES[:4])}LB[ih:1]\n"
        f"(;{';'.join(NODES[4:])})\n(;B[aa]))"
    ),
    "sgf nested deeply": "(;GM[4]SZ[15]" + "(;" * 5_000 + ";".join(NODES) + ")" * 5_001,
    "two sgf games": SGF + "(;GM[4]SZ[15];B[aa])",
}


def read_game(text):
    saved = load_game(text)
    return saved.game, list(saved.notes)


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_game_however_it_was_saved(form):
    for encoding in "utf-8", "utf-8-sig", "utf-16", "cp1252":
        for line_end in "\n", "\r\n", "\r":
            saved = f"\n{FORMS[form]}\n\n".replace("\n", line_end).encode(encoding)
            assert load_game(saved).game == GAME, (encoding, line_end)


def test_a_comment_whose_second_byte_is_a_backslash_hides_no_move():
    saved = f"(;GM[4]CA[Shift_JIS]SZ[15]C[表];{';'.join(NODES)})".encode("shift_jis")
    assert load_game(saved).game == GAME


@pytest.mark.parametrize(("moves", "side"), [("h8 o15", 15), ("h8 p1", 20), ("t20", 20)])
def test_a_list_with_no_size_takes_the_smallest_usual_board_and_says_so(moves, side):
    game, (note,) = read_game(moves)
    assert game.shape == Shape(side, side, 5)
    assert f"{side}x{side}:5" in note


@pytest.mark.parametrize("text", ["(;GM[4]SZ[3];B[bb])", "Piskvorky 3x3, 11:11, 0\n2,2,0\n"])
def test_a_file_on_three_by_three_is_tic_tac_toe(text):
    assert read_game(text) == (Game.of(Shape(3, 3, 3), moves=[4]), [])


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
        ("(;GM[4]SZ[big];B[aa])", "its size, 'big', is not"),
        ("(;GM[3]SZ[8];B[aa])", "another game"),
        ("(;GM[4]SZ[15];B[hh];B[hi])", "move 2: B moves twice"),
        ("(;GM[4]SZ[15]AB[aa];W[hh])", "sets stones up"),
        ("(;GM[4]SZ[15]\n;B[hh];W[h", "line 2"),
    ],
)
def test_what_is_not_a_game_is_refused_with_the_cause_and_the_place(text, cause):
    with pytest.raises(RulesError, match=cause):
        read_game(text)


@pytest.mark.parametrize(
    "content",
    [
        bytes([len(GAME.moves), *GAME.moves]),
        b"\xffRenLib\xff\x03\x00" + b"\xff" * 10 + b"\x78\x00\x88\x40",
        b'<?xml version="1.0"?>\n<game><move>h8 h9</move><info>(see [1])</info></game>',
    ],
    ids=["pos", "lib", "xml"],
)
def test_another_format_is_refused_with_those_that_are_read(content):
    with pytest.raises(RulesError, match="formats that ttt reads: SGF, PSQ"):
        load_game(content)


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        *[
            (SGF.replace("FF[4]", f"RU[{name}]"), rules)
            for rules, names in {
                Rules.RENJU: ["Renju", "4", "Soosyrv-8", "Taraguchi-10", "yamaguchi"],
                Rules.EXACT: ["Standard", "1"],
                Rules.FREESTYLE: ["Freestyle", "0", ""],
            }.items()
            for name in names
        ],
        (SGF, Rules.FREESTYLE),
        (PSQ + "a.zip\nb.zip\n-1\n1,Renju\n", Rules.RENJU),
        (PSQ + "a.zip\nb.zip\n-1\n1,Standard2\n", Rules.EXACT),
        (PSQ + "1,Freestyle15_1\n", Rules.FREESTYLE),
        (PSQ + "renju.zip\nstandard.zip\n-1\n", Rules.FREESTYLE),
    ],
)
def test_a_file_says_its_rules_unless_they_are_given(text, rules):
    assert read_game(text) == (Game.of(GOMOKU, moves=GAME.moves, rules=rules), [])
    assert [load_game(text, rules=given).game.rules for given in Rules] == list(Rules)


@pytest.mark.parametrize("text", [SGF.replace("FF[4]", "RU[Standard Caro]"), PSQ + "1,Caro\n"])
def test_unknown_rules_are_read_as_freestyle_with_a_warning(text):
    game, (note,) = read_game(text)
    assert game == GAME
    assert "Caro" in note
    assert "advice may be wrong" in note
    assert load_game(text, rules=Rules.EXACT).notes == ()


def test_six_in_a_row_ends_a_game_only_under_freestyle():
    six = "(;GM[4]SZ[15]RU[1];B[cc];W[ao];B[cd];W[co];B[ce];W[eo];B[cg];W[go];B[ch];W[io];B[cf])"
    assert not load_game(six).game.position.is_over
    assert load_game(six, rules=Rules.FREESTYLE).game.position.outcome.winner is Mark.X


@pytest.mark.parametrize(
    ("then", "told"),
    [("", "9, a foul that lost X the game"), ("o15", "10, a foul that the players let stand")],
)
def test_a_renju_game_is_read_up_to_a_forbidden_move(then, told):
    game, (note,) = read_game(f"15x15:5 renju X h8 a1 i8 c1 j6 e1 j7 g1 j8 {then}")
    assert len(game.moves) == 8
    assert f"move 9 of {told}. j8 is forbidden: it makes a double three" in note


def test_a_likely_board_is_passed_over_where_renju_cannot_be_played():
    assert load_game("renju a1 b2", likely=Shape(4, 4, 4)).game.shape == GOMOKU


def test_only_the_capitals_of_an_old_sgf_name_count():
    saved = load_game("(;GaMe[4]SiZe[9]PlayerBlack[Ann];Black[ee]BlackLeft[30];White[fd])")
    assert (write_game(saved.game), saved.names) == ("9x9:5 X e5 f4", {Mark.X: "Ann"})


@pytest.mark.parametrize(
    ("text", "moves", "told"),
    [
        (SGF.replace("GM[4]", "GM[5]"), 9, "GM[5]"),
        (SGF.replace(NODES[3], "W[]"), 3, "Move 4 is a pass"),
        (SGF.replace(NODES[3], "W[tt]"), 3, "Move 4 is a pass"),
        (SGF.replace(NODES[3], "W[resign]"), 3, "Move 4 is a resignation"),
        (SGF.replace("FF[4]", "US[Ann[3d]]"), 9, "a ] too many"),
        (f"From the club (round 2):\n\n{SGF}", 9, "text before the game"),
        (SGF.replace(")", ""), 9, "last ) is missing"),
        (FORMS["two sgf games"], 9, "several games"),
        (FORMS["playok"] * 2, 9, "several games"),
    ],
)
def test_an_odd_file_is_read_with_a_note(text, moves, told):
    game, (note,) = read_game(text)
    assert game == GAME.until(moves)
    assert told in note


def test_tt_is_a_square_on_the_largest_board():
    assert read_game("(;GM[4]SZ[20];B[tt])") == (Game.of(Shape(20, 20, 5), moves=[399]), [])


@pytest.mark.parametrize(
    ("content", "x", "o"),
    [
        (r"(;SZ[15]PB[Ann [3d\]]PW[b\\o];B[hh])", "Ann [3d]", "b\\o"),
        ("(;SZ[15]PB[Ann [3d]]PW[\x1b[2J\nBo];B[hh])", "Ann [3d]", "[2J Bo"),
        (f"(;SZ[15]PB[{'a' * 500}]PW[?];B[hh])", "a" * 60, None),
        ("(;CA[gb2312]SZ[15]PB[黑方]PW[白方];B[hh])".encode("gb2312"), "黑方", "白方"),
        ("(;CA[ISO-8859-1]SZ[15]PB[Zoë];B[hh])".encode("latin-1"), "Zoë", None),
        (PSQ + "one.zip\ntwo.zip\n-1\n1,Renju\n", "one.zip", "two.zip"),
        (PSQ + "-1\n", None, None),
        ('[Black "Ann"]\n[White "Bo"]\n1. h8 i9 2. j7 white 3. -- g8', "Ann", "Bo"),
        ('[Black "Ann"]\n[White "Bo"]\n1. h8 i9 2. j7 black 3. g8', "Bo", "Ann"),
    ],
)
def test_names_are_read_as_one_line_of_text(content, x, o):
    names = load_game(content).names
    assert (names.get(Mark.X), names.get(Mark.O)) == (x, o)


@pytest.mark.parametrize(
    ("text", "square"),
    [("(;SZ[15];B[ig])", "i9"), ("Piskvorky 15x15, 0:0, 0\n9,7,0", "i9"), ("i7", "i7")],
)
def test_with_row_1_at_the_bottom_places_are_mirrored_and_names_are_not(text, square):
    assert write_game(load_game(text).game) == "15x15:5 X i7"
    assert write_game(load_game(text, row_1=RowOne.BOTTOM).game) == f"15x15:5 X {square}"


def test_a_file_past_the_limit_is_refused():
    with pytest.raises(RulesError, match="1,048,576 bytes"):
        load_game(b" " * MAX_FILE_BYTES + b"h8")


@given(st.permutations(range(54)), st.integers(0, 8), st.sampled_from(Mark), st.sampled_from(Rules))
def test_a_copied_game_reads_back(squares, length, first, rules):
    game = Game.of(Shape(9, 6, 5), first, squares[:length], rules)
    assert read_game(write_game(game)) == (game, [])


def test_a_copied_game_names_its_rules_unless_they_are_freestyle():
    assert write_game(GAME.until(1)) == "15x15:5 X h8"
    assert write_game(Game.of(GOMOKU, Mark.X, [112], Rules.RENJU)) == "15x15:5 renju X h8"


@given(st.binary(max_size=8), st.sampled_from(list(FORMS.values())[:14]), st.integers(0, 150))
def test_a_damaged_file_gives_a_game_or_a_rules_error(damage, form, at):
    saved = form.encode()
    with suppress(RulesError):
        game = load_game(saved[:at] + damage + saved[at + 1 :]).game
        assert game == Game.of(game.shape, game.first, game.moves)
