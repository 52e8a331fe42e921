"""`ttt-tui review`, in a pipe and on a terminal."""

import pytest

from tests.support.tui import on_a_terminal, run_tui

pytestmark = pytest.mark.slow

MOVES = "h8 h9 a1 i9 a3 j9 a5 k9 l9 g9"


def test_in_a_pipe_each_move_has_a_line(data_folder, service_url):
    status, output, errors = run_tui(
        data_folder, "review", *MOVES.split(), "--url", service_url, PYTHONIOENCODING="ascii"
    )
    rows = [line.split("\t") for line in output.splitlines()]
    assert (status, [row[2] for row in rows]) == (0, MOVES.split())
    assert rows[8][:4] == ["9", "X", "l9", "lost"]
    assert "read on 15x15:5" in errors


def test_a_file_and_standard_input_give_the_same_review(data_folder, service_url, tmp_path):
    (file := tmp_path / "game.txt").write_text("3x3:3 a1 b1\r\nb2\r\n", "utf-16")
    from_file = run_tui(data_folder, "--url", service_url, "review", file)
    assert from_file == run_tui(
        data_folder, "--url", service_url, "review", "-", typed=file.read_bytes()
    )
    assert "\tblunder\t" in from_file[1]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("lost.sgf", "lost.sgf: No such file"),
        (".", "directory"),
        ("/dev/zero", "too long"),
        ("h8 h8", "move 2"),
    ],
)
def test_what_is_no_game_is_refused_with_the_cause(data_folder, source, cause):
    status, output, errors = run_tui(data_folder, "review", source)
    assert (status, output, cause in errors) == (1, "", True)


def test_on_a_terminal_it_opens_on_a_key_moment(data_folder, service_url):
    with on_a_terminal(data_folder, "review", MOVES, "--url", service_url) as terminal:
        terminal.sees("Key moment 1/", "danger", "Find a better move")
        terminal.child.send("q")
        assert terminal.exit_status() == 0
