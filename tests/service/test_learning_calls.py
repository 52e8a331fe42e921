"""Lists of moves, the coach's fields, puzzles and the tree, over HTTP."""

import pytest

from tests.support.api import ok, refusal

GOMOKU = {"width": 15, "height": 15, "k": 5}


@pytest.mark.parametrize(
    "moves", [[0, 4, 8], ["a1", "B2", "c3"], "a1b2c3", "a1_b2_c3", "1. A1 b2, 2. c3"]
)
def test_moves_stand_for_a_board_in_any_form(api, moves):
    as_a_board = ok(api.post("/v1/analysis", json={"board": "O../.X./..O", "to_move": "X"}))
    assert ok(api.post("/v1/analysis", json={"moves": moves, "first": "o"})) == as_a_board
    assert ok(api.post("/v1/review", json={"moves": moves}))["moves"][1]["square"] == "b2"


@pytest.mark.parametrize(
    ("path", "asked", "cause"),
    [
        ("move", {"board": ".........", "moves": []}, "not both"),
        ("move", {}, "board"),
        ("move", {"moves": [], "level": 3}, "level"),
        ("move", {"moves": [], "level": 3, "difficulty": "easy", **GOMOKU}, "not both"),
        ("tree", {"moves": [], **GOMOKU}, "3"),
        ("tree", {"moves": "a1", "prune": False}, "too large"),
        ("puzzle", {"win_in": 6}, "win_in"),
    ],
)
def test_a_request_that_contradicts_itself_is_refused(api, path, asked, cause):
    assert cause in refusal(api.post(f"/v1/{path}", json=asked), 400, "bad_request")


def test_a_bad_square_in_a_list_is_named_with_its_place(api):
    reply = api.post("/v1/review", json={"moves": "a1 b2 d1"})
    assert "move 3" in refusal(reply, 422, "illegal_move")


def test_the_three_calls_take_20x20_and_a_new_game_does_not(api):
    size = {"width": 20, "height": 20, "k": 5}
    for path in "move", "analysis", "review":
        assert (
            ok(api.post(f"/v1/{path}", json={"moves": "t20", "time_ms": 20, **size}))["width"] == 20
        )
    for path in "puzzle", "rooms":
        assert "19" in api.post(f"/v1/{path}", json=size).json()["detail"]


def test_an_analysis_keeps_estimates_apart_from_proofs(api):
    found = ok(api.post("/v1/analysis", json={"moves": "h8 h9 j6", "time_ms": 300, **GOMOKU}))
    assert (found["outcome"], found["plies"]) == ("unknown", None)
    assert 0 < found["chance"] < 1
    assert found["line"][0] == found["moves"][0]["index"]
    assert [bool(move["comment"]) for move in found["moves"][4:6]] == [True, False]


@pytest.mark.parametrize("size", [{}, GOMOKU])
def test_a_puzzle_is_repeatable_and_is_solved_by_its_own_calls(api, size):
    asked = {"seed": 20261226, "win_in": 3, **size}
    puzzle = state = ok(api.post("/v1/puzzle", json=asked))
    assert ok(api.post("/v1/puzzle", json=asked)) == puzzle

    def attempt(move, win_in):
        position = {name: state[name] for name in ("board", "to_move", "width", "height", "k")}
        return ok(api.post("/v1/puzzle/move", json=position | {"win_in": win_in, "move": move}))

    wrong = next(
        at for at, cell in enumerate(state["board"]) if cell == "." and at not in state["solutions"]
    )
    refuted = attempt(wrong, 3)
    assert (refuted["correct"], refuted["solutions"], bool(refuted["reply"])) == (False, [], True)
    assert refuted["steps"] == [refuted["reply"]]
    for left in 3, 2, 1:
        state = attempt(state["solutions"][0], left)
        assert (state["correct"], state["steps"]) == (True, [])
    assert (state["winner"], state["reply"]) == (puzzle["to_move"], None)


def test_a_board_with_no_such_puzzle_says_so(api):
    assert "no win in 5" in refusal(api.post("/v1/puzzle", json={"win_in": 5}), 422, "no_puzzle")


def test_the_tree_counts_what_an_analysis_counts(api):
    tree = ok(api.post("/v1/tree", json={"moves": "a1 b2"}))
    nodes = ok(api.post("/v1/analysis", json={"moves": "a1 b2", "count_nodes": True}))["nodes"]
    assert (tree["visited"], tree["root"]["score"]) == (nodes["visited"], 0)
    unpruned = ok(api.post("/v1/tree", json={"moves": "a1 b2", "prune": False}))
    assert unpruned["visited"] == nodes["tree"]


def test_a_review_speaks_to_the_side_that_asks(api):
    moves = {"moves": "a1 b1 b2 c3 a3 a2 c1"}
    told, neutral = (ok(api.post("/v1/review", json=moves | you)) for you in ({"you": "o"}, {}))
    assert told["key_moments"] == neutral["key_moments"] == [1]
    assert told["moves"][1]["heading"] == "Move 2, your top edge, lost the game"
    assert told["summary"] == {"X": "X: no mistakes", "O": "You: 1 blunder"}
    assert "you" not in str(neutral).lower()


def test_a_better_move_is_tried_on_a_large_board(api):
    asked = {"moves": "h8 h7 i9 g7 j10 i7", "chance": 0, "best_chance": 0.5, **GOMOKU}
    tried = ok(api.post("/v1/review/move", json=asked | {"move": "a1"}))
    assert (tried["correct"], tried["move"]["outcome"]) == (False, "loss")
    assert (tried["move"]["theme"], len(tried["steps"])) == ("open_three", 3)
    taken = api.post("/v1/review/move", json=asked | {"move": "h8"})
    assert "taken" in refusal(taken, 422, "illegal_move")


def test_the_vocabulary_is_counted_from_k(api):
    def names(**asked):
        terms = ok(api.get("/v1/vocabulary", params=asked))["terms"]
        return {term["theme"]: term["name"] for term in terms}

    assert (names()["four_three"], names(k=4)["four_three"]) == ("four-three", "three-two")
    assert "fork" in names(k=3)
    assert "k" in refusal(api.get("/v1/vocabulary", params={"k": 2}), 400, "bad_request")


def test_a_defence_is_solved_by_one_move_and_any_other_is_shown_the_loss(api):
    asked = {"kind": "defend", "win_in": 2}
    puzzle = ok(api.post("/v1/puzzle", json=asked | {"seed": 1}))
    assert ok(api.post("/v1/puzzle", json={"seed": 1}))["kind"] == "win"
    assert (puzzle["kind"], puzzle["line"]) == ("defend", puzzle["solutions"][:1])
    asked |= {name: puzzle[name] for name in ("board", "to_move")}
    for move in (at for at, cell in enumerate(puzzle["board"]) if cell == "."):
        tried = ok(api.post("/v1/puzzle/move", json=asked | {"move": move}))
        if move in puzzle["solutions"]:
            assert (tried["correct"], tried["reply"], tried["steps"]) == (True, None, [])
        else:
            assert (tried["correct"], tried["reply"]) == (False, tried["steps"][0])
            assert tried["steps"][-1]["reason"] == "win"
            assert tried["steps"][-1]["player"] != puzzle["to_move"]


def test_a_qr_code_has_its_corner_marks_and_a_bounded_text(api):
    rows = ok(api.post("/qr", json={"text": "http://127.0.0.1:8033/#ACDEFG"}))["rows"]
    assert {len(row) for row in rows} == {len(rows)}
    assert rows[0][:8] == rows[0][:-9:-1] == rows[-1][:8] == "11111110"
    assert "600" in refusal(api.post("/qr", json={"text": "a" * 601}), 400, "bad_request")
