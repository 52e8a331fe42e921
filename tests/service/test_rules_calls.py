"""Exactly five and renju, in every stateless call."""

import pytest

from tests.support.api import ok, refusal

GOMOKU = {"width": 15, "height": 15, "k": 5}
RENJU = GOMOKU | {"rules": "renju"}
TWO_TWOS = "h8 a1 i8 c1 j6 e1 j7 g1"  # X's j8 would make both of them threes
J8 = 114
SIX = "a8 a1 b8 c1 c8 e1 e8 g1 f8 i1 d8"


def test_a_position_says_what_is_forbidden_why_and_by_which_marks(api):
    found = ok(api.post("/v1/position", json=RENJU | {"moves": TWO_TWOS}))
    assert (found["rules"], found["forbidden"]) == ("renju", [J8])
    (foul,) = found["fouls"]
    assert (foul["index"], foul["cells"]) == (J8, [84, 99, 112, 113, J8])
    assert foul["comment"].startswith("j8 is forbidden: it makes a double three")
    assert ok(api.post("/v1/position", json=RENJU | {"board": found["board"]})) == found
    for other in GOMOKU | {"moves": TWO_TWOS}, RENJU | {"moves": f"o15 {TWO_TWOS}"}:
        assert ok(api.post("/v1/position", json=other))["forbidden"] == []


@pytest.mark.parametrize("path", ["position", "review"])
def test_six_in_a_row_wins_only_under_freestyle(api, path):
    asked = GOMOKU | {"moves": SIX} | ({"time_ms": 50} if path == "review" else {})
    assert ok(api.post(f"/v1/{path}", json=asked))["winner"] == "X"
    assert ok(api.post(f"/v1/{path}", json=asked | {"rules": "EXACT"}))["status"] == "playing"


def test_exact_is_freestyle_where_no_run_can_be_too_long(api):
    for path, asked in ("move", {"board": "........."}), ("puzzle", {"win_in": 1}):
        assert ok(api.post(f"/v1/{path}", json=asked | {"rules": "exact"}))["rules"] == "freestyle"


@pytest.mark.parametrize(
    ("path", "asked"),
    [
        *[(path, {"moves": f"{TWO_TWOS} j8"}) for path in ("position", "move", "review")],
        ("review/move", {"moves": TWO_TWOS, "move": "j8", "chance": 0, "best_chance": 1}),
        ("puzzle/move", {"moves": TWO_TWOS, "move": "J8", "win_in": 2}),
        ("game/write", {"moves": [*TWO_TWOS.split(), "j8"]}),
    ],
)
def test_a_forbidden_move_is_refused_with_its_square_and_cause(api, path, asked):
    detail = refusal(api.post(f"/v1/{path}", json=RENJU | asked), 422, "illegal_move")
    assert "j8 is forbidden: it makes a double three" in detail


@pytest.mark.parametrize(("move", "called"), [("h8", "h8"), (112, "square 112")])
def test_a_refused_square_is_called_as_it_was_given(api, move, called):
    reply = api.post("/v1/position", json=GOMOKU | {"moves": ["h8", move]})
    assert refusal(reply, 422, "illegal_move").endswith(f": {called} is already taken by X")


@pytest.mark.parametrize(
    ("path", "asked"),
    [("move", {"board": "........."}), ("review", {"moves": []}), ("puzzle", {})],
)
def test_renju_needs_five_in_a_row(api, path, asked):
    reply = api.post(f"/v1/{path}", json=asked | {"rules": "renju"})
    assert "k must be 5" in refusal(reply, 400, "bad_request")


def test_an_analysis_values_every_move_but_the_forbidden(api):
    found = ok(api.post("/v1/analysis", json=RENJU | {"moves": TWO_TWOS, "time_ms": 50}))
    empty = {at for at, cell in enumerate(found["board"]) if cell == "."}
    assert {move["index"] for move in found["moves"]} == empty - {J8}


def test_puzzles_follow_the_rules_and_stop_at_a_win_in_three(api):
    size = {"width": 9, "height": 9, "k": 5, "seed": 1, "win_in": 1}
    for rules in "freestyle", "exact", "renju":
        assert ok(api.post("/v1/puzzle", json=size | {"rules": rules}))["rules"] == rules
    for path, asked in ("puzzle", {}), ("puzzle/move", {"moves": TWO_TWOS, "move": "o15"}):
        reply = api.post(f"/v1/{path}", json=RENJU | asked | {"win_in": 4})
        assert "under renju, puzzles go up to a win in 3" in refusal(reply, 422, "no_puzzle")


@pytest.mark.parametrize(
    ("asked", "names", "has_swap2"),
    [
        ({}, ["freestyle", "exactly five", "renju"], True),
        ({"rules": "renju"}, ["freestyle", "exactly five", "renju"], False),
        ({"k": 4}, ["freestyle", "exactly four"], False),
        ({"k": 4, "width": 4, "height": 4}, ["freestyle"], False),
    ],
)
def test_the_vocabulary_offers_what_the_board_allows(api, asked, names, has_swap2):
    words = ok(api.get("/v1/vocabulary", params=asked))
    assert [each["name"] for each in words["rules"]] == names
    assert bool(words["swap2"]) == has_swap2


def test_the_computer_opens_swap2_with_three_marks(api):
    asked = GOMOKU | {"moves": [], "first": "O", "rules": "exact", "time_ms": 100}
    opened = ok(api.post("/v1/swap2", json=asked))
    assert [opened["board"][at] for at in opened["moves"]] == ["O", "X", "O"]
    assert (opened["takes"], opened["to_move"], opened["rules"]) == (None, "X", "exact")


@pytest.mark.parametrize(
    ("moves", "takes"), [("h8 a1 i8 o15 j8", "first"), ("a1 h8 o1 i9 a15", "second")]
)
def test_the_computer_takes_the_better_side_of_a_lopsided_opening(api, moves, takes):
    step = ok(api.post("/v1/swap2", json=GOMOKU | {"moves": moves}))
    assert (step["moves"], step["takes"], step["to_move"]) == ([], takes, "O")
    assert takes in step["comment"]


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        (GOMOKU | {"moves": "h8"}, "0, 3 or 5 marks, not 1"),
        (RENJU | {"moves": []}, "freestyle or exact"),
        ({"moves": []}, "five in a row"),
    ],
)
def test_swap2_is_refused_where_it_has_no_step(api, asked, cause):
    assert cause in refusal(api.post("/v1/swap2", json=asked), 400, "bad_request")
