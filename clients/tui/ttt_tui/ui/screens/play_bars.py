"""The lines above and below the board, in wordings for ever narrower windows."""

from ttt_shared.terms import Difficulty
from ttt_tui.match import First, Match
from ttt_tui.phrases.play import counters
from ttt_tui.service.address import BUILT_IN
from ttt_tui.sitting import Sitting
from ttt_tui.ui.labels import board_name
from ttt_tui.ui.widgets.bar import Item

_FIRST = {First.YOU: "You first", First.COMPUTER: "Computer first", First.ALTERNATE: "Alternate"}
_SHORT_FIRST = {First.YOU: "X 1st", First.COMPUTER: "O 1st", First.ALTERNATE: "Turns"}


def settings_wordings(match: Match) -> list[list[Item]]:
    setup = match.setup
    board = Item(board_name(setup.shape), "pick_board", "b", gap=1)
    short_board = Item(f"{setup.shape.k} in a row", "pick_board")
    if match.is_practice:
        practice = Item("Practice against Hard, not counted")
        return [[practice, Item(board.label)], [Item("Practice vs Hard"), Item(short_board.label)]]
    if match.is_hot_seat:
        mode = Item("2 Players", "next_mode", "m")
        return [[mode, board], [mode, short_board]]

    levels = [
        Item(level.title(), f"set_difficulty('{level}')", is_selected=level is setup.difficulty)
        for level in Difficulty
    ]
    level = Item(setup.difficulty.title(), "next_difficulty", is_selected=True)
    first = Item(_FIRST[setup.first], "next_first")
    short_first = Item(_SHORT_FIRST[setup.first], "next_first")
    mode = Item("vs Computer", "next_mode")
    return [
        [
            mode._replace(key="m"),
            Item("", "next_difficulty", "d", gap=1),
            *levels,
            first._replace(key="f", gap=1),
            board,
        ],
        [mode, *levels, first, board._replace(key="")],
        [mode, level, first, short_board],
        [mode, level, short_first, short_board],
        [mode, level, short_board],
    ]


def score_items(sitting: Sitting) -> list[Item]:
    return [Item(text, is_strong=True) for text in counters(sitting.match, sitting.score())]


def service_wordings(sitting: Sitting) -> list[str]:
    """Which service is in use, and a warning for as long as nothing is being saved."""
    service = None if sitting.match.is_hot_seat else sitting.connection.name
    names = []
    if service == BUILT_IN:
        names = ["Built-in service", "built-in"]
    elif service:
        host = service.partition("://")[2]
        names = [host, *(f"…{host[-length:]}" for length in (40, 20, 10, 5))]
    if sitting.store.is_saving:
        return names
    return [*(f"Cannot save · {name}" for name in names[:1]), "Cannot save", "Unsaved"]
