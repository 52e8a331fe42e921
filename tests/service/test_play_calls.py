"""Moves, analysis and review over HTTP."""

import pytest

from tests.support.api import ok, refusal


def test_a_move_describes_itself_and_the_position_after_it(api):
    assert ok(api.post("/v1/move", json={"board": "XX..O....", "difficulty": "hard"})) == {
        "move": {
            "index": 2,
            "row": 0,
            "col": 2,
            "player": "O",
            "reason": "block",
            "comment": "O takes the top right corner, which blocks your threat on the top row, and "
            "makes a threat on the diagonal from the top right.",
            "theme": "threat",
            "theme_cells": [0, 1],
            "reason_cells": [0, 1, 2],
            "square": "c1",
        },
        "board": "XXO.O....",
        "width": 3,
        "height": 3,
        "k": 3,
        "to_move": "X",
        "status": "playing",
        "winner": None,
        "winning_cells": [],
        "rules": "freestyle",
        "forbidden": [],
        "fouls": [],
    }


def test_a_client_with_no_rules_of_its_own_can_play_to_the_end(api):
    replies = [{"board": "........."}]
    for _ in range(10):
        replies.append(ok(api.post("/v1/move", json={"board": replies[-1]["board"]})))
    assert [reply["status"] for reply in replies[1:]] == ["playing"] * 8 + ["draw"] * 2
    assert (replies[-1]["move"], replies[-1]["to_move"]) == (None, None)


def test_a_won_game_gets_no_move_and_no_outcome(api):
    moved = ok(api.post("/v1/move", json={"board": "XXXOO...."}))
    assert (moved["move"], moved["winner"], moved["winning_cells"]) == (None, "X", [0, 1, 2])
    valued = ok(api.post("/v1/analysis", json={"board": "XXXOO...."}))
    assert (valued["outcome"], valued["moves"], valued["line"]) == (None, [], [])


@pytest.mark.parametrize(
    "board",
    [
        "xx  o    ",
        "XX-/_O_/---",
        "XX.\r\n.O.\r\n...\r\n",
        ["X", "X", None, "", "O", " ", ".", "-", "_"],
        ["XX.", [None, "o", ""], "..."],
    ],
)
def test_every_spelling_of_a_board_gets_the_same_answer(api, board):
    def answer(board):
        return ok(api.post("/v1/move", json={"board": board, "difficulty": "easy", "seed": 1}))

    assert answer(board) == answer("XX..O....")


def test_marks_and_levels_are_read_in_any_case(api):
    asked = {"board": "XX.OO....", "to_move": "o", "difficulty": "HaRd"}
    assert ok(api.post("/v1/move", json=asked))["winner"] == "O"


def test_without_a_seed_moves_vary_and_with_one_they_do_not(api):
    def moves(**seed):
        asked = {"board": ".........", "difficulty": "easy"} | seed
        return {ok(api.post("/v1/move", json=asked))["move"]["index"] for _ in range(20)}

    assert len(moves()) > 1
    assert len(moves(seed=0)) == 1


def test_analysis_values_every_move_and_counts_nodes_only_when_asked(api):
    reply = ok(api.post("/v1/analysis", json={"board": "XO..X...."}))
    assert (reply["outcome"], reply["plies"], reply["line"][0]) == ("loss", 4, 8)
    assert [move["plies"] for move in reply["moves"]] == [4, 2, 2, 2, 2, 2]
    assert "nodes" not in reply
    counted = ok(api.post("/v1/analysis", json={"board": ".........", "count_nodes": True}))
    assert counted["nodes"]["tree"] == 549_946


def test_a_review_judges_each_move_and_describes_the_last_position(api):
    reply = ok(api.post("/v1/review", json={"moves": [0, 1, 4, 2, 8], "first": "O"}))
    assert [(move["player"], move["verdict"]) for move in reply["moves"]] == [
        ("O", "best"),
        ("X", "blunder"),
        ("O", "best"),
        ("X", "inaccuracy"),
        ("O", "best"),
    ]
    assert reply["moves"][1]["best"] == [4]
    assert (reply["board"], reply["winner"]) == ("OXX.O...O", "O")


def test_a_game_without_moves_has_an_empty_review(api):
    assert ok(api.post("/v1/review", json={"moves": []}))["moves"] == []


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ([4, 4], "move 2 (moves[1]): square 4 is already taken"),
        ([-1], "move 1 (moves[0]): square -1 is off the board"),
        ([10**30], "is off the board"),
        ([0, 3, 1, 4, 2, 5], "move 6 (moves[5]): the game is already over"),
    ],
)
def test_an_illegal_move_in_a_review_is_named_by_its_place(api, moves, cause):
    assert cause in refusal(api.post("/v1/review", json={"moves": moves}), 422, "illegal_move")


def test_a_larger_board_gets_a_move_an_analysis_and_a_review(api):
    asked = {"board": "XXX../OOO../.....", "k": 4, "time_ms": 200}
    moved = ok(api.post("/v1/move", json=asked))
    assert (moved["move"]["reason"], moved["winning_cells"]) == ("win", [0, 1, 2, 3])
    assert (moved["width"], moved["height"], moved["k"]) == (5, 3, 4)
    assert len(ok(api.post("/v1/analysis", json=asked))["moves"]) == 9
    played = {"moves": [0, 5, 1, 6, 2, 7, 3], "width": 5, "height": 3, "k": 4, "time_ms": 200}
    assert ok(api.post("/v1/review", json=played))["moves"][-1]["verdict"] == "best"


def test_a_level_is_for_larger_boards_and_a_seed_repeats_it(api):
    opened = {"board": "." * 210 + "X" + "." * 189, "k": 5, "time_ms": 10_000}
    for level in 2, 6:
        moves = [
            ok(api.post("/v1/move", json=opened | {"level": level, "seed": seed}))["move"]["index"]
            for seed in (1, 2, 3, 4) * 2
        ]
        assert moves[:4] == moves[4:]
        assert len(set(moves)) > 1
    both = api.post("/v1/move", json=opened | {"level": 1, "difficulty": "easy"})
    assert "not both" in refusal(both, 400, "bad_request")
    classic = api.post("/v1/move", json={"board": "." * 9, "level": 1})
    assert "3x3" in refusal(classic, 400, "bad_request")
