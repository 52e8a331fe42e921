import os
import shutil
from functools import partial

import pytest

from tests.support.needs import skip_for_lack_of
from tests.support.tui import run_tui, unused_address

pytestmark = pytest.mark.slow

HARD = ("--difficulty", "hard", "--first", "you", "--pause", "0")
LOSE = "0 0\n0 1\n2 2\n"


@pytest.fixture
def tui(data_folder, service_url):
    return partial(run_tui, data_folder, TTT_URL=service_url)


def test_a_piped_dialogue_reads_well_and_never_imports_textual(tui):
    status, said, imports = tui(*HARD, typed="0 0\n1,0\n", PYTHONPROFILEIMPORTTIME="1")
    assert status == 0
    assert (
        "Your turn (X): 1,0\n"
        "Computer plays O at row 2, column 0: blocks your column.\n\n"
        "   0 1 2\n 0 X . .\n 1 X O .\n 2 O . .\n"
    ) in said
    assert "httpx" in imports
    assert "textual" not in imports


def test_it_asks_what_no_flag_gave_and_keeps_score_between_rounds_and_runs(tui):
    _, said, _ = tui("--pause", "0", typed=f"x\nH\ny\n{LOSE}Y\nhint\n{LOSE}n\n")
    assert '"x" is not one of the choices' in said
    assert "Computer wins.\nWon 0, Lost 2, Draw 0." in said
    assert "Lost 3" in tui(*HARD, typed=LOSE)[1]
    export = tui("export", "-")[1].splitlines()
    assert ['"assisted":true' in line for line in export] == [False, True, False]


def test_bad_answers_get_their_cause_and_cost_no_turn(tui):
    causes = {
        b"": "An empty line is not a move",
        b"5": '"5" is not a move',
        b"1 1 1": "is not a move",
        b"-1 0": "Row -1 is off the board: use 0 to 2",
        b"0 3": "Column 3 is off the board",
        b"9" * 5000 + b" 1": "is not a move",
        b"\xff\x1b[2J": "is not a move",
        b"undo": "There is no move to take back",
        b"HELP": "Get 3 in a row",
        b" 1 ,\t1 \r": "O to move",
        b"1 1": "Row 1, column 1 is taken by X",
    }
    status, said, _ = tui("--two-players", typed=b"\n".join(causes) + b"\nquit\n0 0\n")
    for cause, reply in zip(causes.values(), said.split("to move: ")[1:], strict=False):
        assert cause in reply + "to move"
    assert (status, "\x1b" in said, said.endswith("quit\nGoodbye.\n")) == (0, False, True)


def test_two_players_on_a_larger_board_need_no_service(data_folder):
    moves = "0 0\n1 0\n0 1\n1 1\n0 5\nundo\n2 11\nhint\n1 2\n"
    with unused_address() as url:
        status, said, _ = run_tui(
            data_folder, "--two-players", "--board", "12X3:3", "--url", url, typed=moves
        )
    assert "No hint is available" in said
    assert (status, "O wins.\nX won 0, O won 1, Drawn 0." in said) == (0, True)


def test_a_larger_board_takes_a_level(tui):
    _, said, _ = tui("--board", "9x9:5", "--pause", "0", typed="9\n2\ny\n4 4\n")
    assert '"9" is not one of the choices' in said
    assert "against level 2" in said
    assert "Computer plays O" in said


def test_a_service_that_cannot_be_reached_is_an_error(tui):
    with unused_address() as url:
        status, _, errors = tui(*HARD, "--url", url, typed="1 1\n")
    assert (status, f"{url} cannot be reached" in errors) == (1, True)


@pytest.mark.skipif(os.name != "posix", reason="it needs POSIX permissions")
def test_a_read_only_data_folder_plays_and_says_that_it_cannot_save(tui, data_folder):
    as_a_user = []
    if os.geteuid() == 0:  # root would write anyway
        if not shutil.which("setpriv"):
            skip_for_lack_of("setpriv")
        as_a_user = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-all"]
    tui(*HARD, typed=LOSE)
    for path in [*data_folder.iterdir(), data_folder]:
        path.chmod(0o500)
    status, said, errors = tui(*HARD, typed=LOSE, prefix=as_a_user, TTT_URL="")
    data_folder.chmod(0o700)
    assert (status, "Lost 2" in said, "Cannot save" in errors) == (0, True, True)


@pytest.mark.parametrize(
    ("arguments", "variables", "cause"),
    [
        (["--board", "20x20:5"], {}, "width must be from 3 to 19"),
        (["--level", "3"], {}, "3x3 has no levels"),
        (["--level", "3", "--difficulty", "easy", "--board", "9x9:5"], {}, "not both"),
        (["--pause", "nan"], {}, "not a number of seconds"),
        ([], {"TTT_URL": "ftp://x"}, "write it as http://HOST:PORT"),
        ([], {"TTT_PLAYER_KEY": "short"}, "TTT_PLAYER_KEY must be 16 to 256"),
    ],
)
def test_a_bad_setting_is_refused_with_its_cause(tui, arguments, variables, cause):
    status, _, errors = tui(*arguments, **variables)
    assert status != 0
    assert cause in errors
