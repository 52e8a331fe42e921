"""What the play screen shows of a match. A bar has wordings for ever narrower windows."""

from textual.content import Content

from ttt_shared import CLASSIC, Mark
from ttt_shared.terms import Difficulty, Result
from ttt_tui.match import First, Match, OpeningRule, Phase
from ttt_tui.phrases import coaching, play
from ttt_tui.service.address import BUILT_IN
from ttt_tui.session import Session
from ttt_tui.text import printable
from ttt_tui.ui.cycling import after
from ttt_tui.ui.labels import (
    board_name,
    glyph,
    goal_name,
    in_colour,
    players,
    side_of,
    value_labels,
)
from ttt_tui.ui.screens.board_screen import Scene
from ttt_tui.ui.widgets.bar import Item
from ttt_tui.ui.widgets.board import Picture
from ttt_tui.ui.widgets.square import FORBIDDEN, STAR

_ADVICE_KEYS = "Press i for a hint, v for values, or w to watch the computer think."
_FIRST = {First.YOU: "You first", First.COMPUTER: "Computer first", First.ALTERNATE: "Alternate"}
_SHORT_FIRST = {First.YOU: "X 1st", First.COMPUTER: "O 1st", First.ALTERNATE: "Turns"}


def hinted_square(match: Match) -> int | None:
    analysis = match.advice.analysis
    return analysis.moves[0].index if analysis and match.advice.shows_hint else None


def scene(session: Session, match: Match) -> Scene:
    offer = session.offered_level and play.level_offer(match, session.offered_level)
    note = offer or play.about_the_game_left(session.game_left)
    plain = Scene(
        Picture(match.position, match.game.last_move, is_open=match.phase is Phase.HUMAN),
        settings_wordings(match),
        in_colour(play.status(match), _side_in_status(match)),
        note=note,
        words="" if offer or not match.reply else printable(match.reply.comment or ""),
        may_grow=bool(note),
        small_print="Press r to see where it turned." if match.result else _ADVICE_KEYS,
        facts=_facts(session, match),
        result=match.result if match.has_computer else match.result and Result.DRAW,
        next_steps=_next_steps(session, match),
    )
    if plain.picture.forbidden and match.phase is Phase.HUMAN:
        plain = plain._replace(small_print=f"{FORBIDDEN} is forbidden to you. Try one to see why.")
    if match.swap2 and match.is_fresh:
        plain = _with_swap2(match, plain)
    return _with_advice(match, plain._replace(may_grow=True)) if match.wants_advice else plain


def _side_in_status(match: Match) -> Mark | None:
    if match.has_resigned:
        return match.human.other
    return None if match.may_take_side else side_of(match.position)


def _with_swap2(match: Match, plain: Scene) -> Scene:
    scene = plain._replace(words=f"{play.about_swap2(match)} {plain.words}".strip(), may_grow=True)
    if not match.is_in_opening:
        return scene
    sides = [
        Item(f"Take {glyph(match.setup.shape, mark)}", f"take_side('{mark}')", mark.lower(), gap=1)
        for mark in Mark
        if match.may_take_side and match.phase is Phase.HUMAN
    ]
    mover = glyph(match.setup.shape, match.position.to_move)
    return scene._replace(small_print=f"{mover} is the next mark.", next_steps=sides)


def _with_advice(match: Match, plain: Scene) -> Scene:
    position, analysis, hinted = match.position, match.advice.analysis, hinted_square(match)
    if analysis is None:
        return plain._replace(note="", words="Analysing...", small_print="")
    picture, words, key = plain.picture, coaching.comment(position, analysis), ""
    if match.advice.shows_values:
        picture = picture._replace(labels=value_labels(analysis))
        key = coaching.key_to_values(position.shape)
    if hinted is not None:
        picture = picture._replace(starred=(hinted,), lit=analysis.moves[0].theme_cells)
        words = f"{STAR} {words}"
    elif coaching.is_solved(position.shape):
        words = f"{coaching.forecast(position, analysis)}."
    words = f"{words} {coaching.the_rest(analysis)}".strip()
    return plain._replace(picture=picture, note="", words=words, small_print=key)


def _facts(session: Session, match: Match) -> Content:
    names = players(match.setup.shape, {mark: play.player_name(match, mark) for mark in Mark})
    return Content.assemble(
        names, ("\n  " + "   ".join(play.counters(match, session.score)), "bold")
    )


def _next_steps(session: Session, match: Match) -> list[Item]:
    if not match.result:
        return []
    steps = [Item("New game", "new_game", "n"), Item("Review", "review", "r", gap=1)]
    if match.is_practice:
        return [Item("Back", "back", "esc"), steps[1]]
    level = session.offered_level or (match.result is Result.WON and session.next_level(1))
    if match.counts and match.setup.has_levels and level:
        direction, key = (1, "+") if level > match.setup.level else (-1, "-")
        return [*steps, Item(f"Level {level}", f"step_level({direction})", key, gap=1)]
    if (
        match.counts
        and match.result is Result.WON
        and match.setup.overall_difficulty is not Difficulty.HARD
    ):
        harder = after(match.setup.difficulty, Difficulty)
        return [*steps, Item(f"Try {harder.title()}", "next_difficulty", "d", gap=1)]
    if match.counts and match.result is Result.LOST:
        return [*steps, Item("Study", "study", "s", gap=1)]
    return [*steps, Item("Puzzles", "puzzles", "p", gap=1)]


def settings_wordings(match: Match) -> list[list[Item]]:
    setup = match.setup
    opening = ", swap2" if setup.opening is OpeningRule.SWAP2 else ""
    board = Item(board_name(setup.shape, setup.rules) + opening, "pick_board", "b", gap=1)
    short_board = Item(goal_name(setup.shape, setup.rules), "pick_board")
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
    if setup.has_levels:
        level = Item(f"Level {setup.level}", "pick_level", is_selected=True)
        levels = [
            level._replace(label=f"{level.label} ({setup.overall_difficulty.title()})", gap=1)
        ]
    first = Item(_FIRST[setup.first], "next_first")
    short_first = Item(_SHORT_FIRST[setup.first], "next_first")
    mode = Item("vs Computer", "next_mode")
    before = [mode._replace(key="m"), Item("", "next_difficulty", "d", gap=1)]
    behind = [first._replace(key="f", gap=1), board]
    tight = [item._replace(gap=0) for item in (*before, level, *behind)]
    return [
        [*before, *levels, *behind],
        *([tight] if opening else []),  # swap2's long name would crowd the keys out
        [mode, *levels, first, board._replace(key="")],
        [mode, level, first, short_board],
        [mode, level, short_first, short_board],
        [mode, level, short_board],
    ]


def score_wordings(session: Session, *, with_counters: bool) -> list[list[Item]]:
    counters = play.counters(session.match, session.score) if with_counters else []
    items = [Item(text, is_strong=True) for text in counters]
    games, study = Item("Games", "history", "g", gap=1), Item("Study", "study", "s")
    is_newcomer = session.match.setup.shape == CLASSIC and not session.score.total()
    is_offered_above = any(step.action == "study" for step in _next_steps(session, session.match))
    more = [] if is_newcomer or is_offered_above else [study]
    return [[*items, games, *more], [*items, games], items]


def service_wordings(session: Session) -> list[str]:
    """Which service is in use."""
    service = session.connection.name if session.match.has_computer else None
    if service == BUILT_IN:
        return ["Built-in service", "built-in"]
    if service is None:
        return []
    host = service.partition("://")[2]
    return [host, *(f"…{host[-length:]}" for length in (40, 20, 10, 5))]
