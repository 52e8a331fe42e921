"""The driver reads a paste by itself, however the terminal cuts it up."""

import sys

import pytest

from ttt_shared.game_files import MAX_FILE_BYTES

if sys.platform == "win32":
    pytest.skip("the driver is for POSIX terminals", allow_module_level=True)

from ttt_tui.ui.driver import with_pastes_apart

START, END = "\x1b[200~", "\x1b[201~"


def read(chunks):
    """Typed text as it is, and each paste in a list."""
    parts = filter(None, with_pastes_apart(iter(chunks)))
    return [part if isinstance(part, str) else [part.text] for part in parts]


def test_keys_and_pastes_keep_their_order():
    typed = f"a{START}h8\r\n\x1b[31mh9\0{END}b{START}~{END}c"
    assert read([typed]) == ["a", ["h8\r\nh9"], "b", ["~"], "c"]


def test_a_paste_may_come_a_character_at_a_time_with_pauses():
    chunks = [part for char in f"h8 ~ h9{END}q" for part in (char, "")]
    assert read([START, *chunks]) == [["h8 ~ h9"], "q"]


@pytest.mark.parametrize("filling", ["~", "h8 ", "\x1b[0m", "\0\0~"])
def test_only_enough_of_a_vast_paste_is_kept_for_it_to_be_refused(filling):
    chunk = filling * 1024
    (pasted,), typed = read([START, *[chunk] * 10 * 1024, f"{END}q"])
    assert MAX_FILE_BYTES < len(pasted) <= MAX_FILE_BYTES + len(chunk)
    assert typed == "q"


def test_a_terminal_may_close_during_a_paste():
    assert read([f"{START}h8", " h9"]) == [["h8 h9"]]
