"""What the play screen shows of a match. A bar has wordings for ever narrower windows."""

from ttt_shared import CLASSIC
from ttt_shared.terms import Difficulty
from ttt_tui.match import First, Match, Phase
from ttt_tui.phrases import coaching, play
from ttt_tui.phrases.places import short_name
from ttt_tui.service.address import BUILT_IN
from ttt_tui.session import Session
from ttt_tui.ui.labels import board_name, value_labels
from ttt_tui.ui.widgets.bar import Item
from ttt_tui.ui.widgets.board import Picture
from ttt_tui.ui.widgets.square import STAR

_FIRST = {First.YOU: "You first", First.COMPUTER: "Computer first", First.ALTERNATE: "Alternate"}
_SHORT_FIRST = {First.YOU: "X 1st", First.COMPUTER: "O 1st", First.ALTERNATE: "Turns"}


def hinted_square(match: Match) -> int | None:
    analysis = match.advice.analysis
    return analysis.moves[0].index if analysis and match.advice.shows_hint else None


def picture(match: Match) -> Picture:
    analysis, hinted = match.advice.analysis, hinted_square(match)
    return Picture(
        match.position,
        match.game.last_move,
        labels=value_labels(analysis) if analysis and match.advice.shows_values else {},
        starred=() if hinted is None else (hinted,),
        lit=analysis.moves[0].reason_cells if analysis and hinted is not None else (),
        is_open=match.phase is Phase.HUMAN,
    )


def remark(match: Match, *, with_key: bool) -> str:
    """The advice that was asked for, or else what the computer has just done."""
    if not match.wants_advice:
        return play.news(match)
    if (analysis := match.advice.analysis) is None:
        return "Analysing..."
    if match.advice.shows_hint:
        shape = match.setup.shape
        where = "" if shape == CLASSIC else f"{short_name(shape, analysis.moves[0].index)}: "
        return f"{STAR} {where}{coaching.hint(match.position, analysis)}"
    key = ", ".join(coaching.KEY_TO_VALUES) if with_key else ""
    return f"{coaching.forecast(match.position, analysis)}. {key}".strip()


def settings_wordings(match: Match) -> list[list[Item]]:
    setup = match.setup
    board = Item(board_name(setup.shape), "pick_board", "b", gap=1)
    short_board = Item(f"{setup.shape.k} in a row", "pick_board")
    if match.is_practice:
        practice = Item("Practice against Hard, not counted")
        return [[practice, Item(board.label)], [Item("Practice vs Hard"), Item(short_board.label)]]
    if not match.has_computer:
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


def score_items(session: Session) -> list[Item]:
    return [Item(text, is_strong=True) for text in play.counters(session.match, session.score)]


def service_wordings(session: Session) -> list[str]:
    """Which service is in use, and a warning for as long as nothing is being saved."""
    service = session.connection.name if session.match.has_computer else None
    names = []
    if service == BUILT_IN:
        names = ["Built-in service", "built-in"]
    elif service:
        host = service.partition("://")[2]
        names = [host, *(f"…{host[-length:]}" for length in (40, 20, 10, 5))]
    if session.store.is_saving:
        return names
    return [*(f"Cannot save · {name}" for name in names[:1]), "Cannot save", "Unsaved"]
