"""Reading and writing game files over HTTP."""

from base64 import b64encode

import pytest

from tests.support.api import ok, refusal
from ttt_shared.game_files import MAX_FILE_BYTES

GAME = {"width": 15, "height": 15, "k": 5, "rules": "renju", "first": "O", "moves": [112, 98]}


def as_file(content):
    return {"file": b64encode(content).decode()}


@pytest.mark.parametrize("file_format", ["sgf", "psq"])
def test_what_is_written_is_read_back_as_text_or_as_a_file(api, file_format):
    named = GAME | {"names": {"X": "<b>Zoë]\\", "O": "Ann"}}
    options = {"format": file_format, "comments": [None, "Well played."], "row_1": "bottom"}
    written = ok(api.post("/v1/game/write", json=named | options))
    assert written["file_name"] == f"ttt-15x15.{file_format}"
    assert ("Well played." in written["text"]) == (file_format == "sgf")
    for source in {"text": written["text"]}, as_file(written["text"].encode("utf-16")):
        read = ok(api.post("/v1/game/read", json=source | {"row_1": "bottom"}))
        assert read == read | named | {"notes": []}
    as_placed = ok(api.post("/v1/game/read", json={"text": written["text"], "rules": "exact"}))
    assert (as_placed["moves"], as_placed["rules"]) == ([112, 128], "exact")


def test_a_list_with_no_board_is_read_on_the_likely_one_with_a_note(api):
    read = ok(api.post("/v1/game/read", json={"text": "e5 f4", "likely_shape": "9x9:5"}))
    assert (read["width"], read["moves"]) == (9, [40, 32])
    assert "9x9:5" in read["notes"][0]


def test_the_largest_file_is_read(api):
    largest = b"h8".ljust(MAX_FILE_BYTES)
    assert ok(api.post("/v1/game/read", json=as_file(largest)))["moves"] == [112]
    assert "1,048,576" in api.post("/v1/game/read", json=as_file(largest + b" ")).json()["detail"]
    refusal(api.post("/v1/game/read", json=as_file(largest * 2)), 413, "too_large")


def test_an_endless_game_is_read_no_further_than_its_first_fault(api):
    endless = GAME | {"moves": "h8" * 500_000 + " and so on"}
    detail = refusal(api.post("/v1/game/write", json=endless), 422, "illegal_move")
    assert detail == "move 2 (moves[1]): h8 is already taken by O"


@pytest.mark.parametrize(
    ("call", "asked", "cause"),
    [
        ("read", {}, "`text` or `file`"),
        ("read", {"text": "h8", "file": "aDg="}, "not both"),
        ("read", {"file": "h8 h9"}, "base64"),
        ("read", {"text": "h8 h8"}, "move 2: h8 is already taken"),
        ("read", {"text": "4x4:4 a1", "rules": "renju"}, "k must be 5"),
        ("read", as_file(b"\x02\x70\x7f"), "SGF, PSQ"),
        ("write", GAME | {"format": "pos"}, "use one of sgf, psq"),
        ("write", GAME | {"k": 4}, "k must be 5"),
        ("write", GAME | {"comments": ["a", "b", "c"]}, "3 comments for 2 moves"),
    ],
)
def test_a_bad_request_is_told_the_cause(api, call, asked, cause):
    assert cause in refusal(api.post(f"/v1/game/{call}", json=asked), 400, "bad_request")


@pytest.mark.parametrize(("rules", "is_a_win"), [("Renju", True), ("Freestyle", False)])
def test_a_file_is_reviewed_under_its_own_rules(api, rules, is_a_win):
    # White's four can only be blocked at j8, where Black would make a double three.
    moves = ";B[hh];W[kg];B[ih];W[lf];B[oc];W[me];B[jf];W[ao];B[jg];W[nd]"
    read = ok(api.post("/v1/game/read", json={"text": f"(;GM[4]SZ[15]RU[{rules}]{moves})"}))
    last = ok(api.post("/v1/review", json={name: read[name] for name in GAME}))["moves"][-1]
    assert (last["outcome"] == "win", last["theme"] == "forbidden_block") == (is_a_win, is_a_win)
