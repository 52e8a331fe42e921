"""Statistics by difficulty, and a chart of recent results."""

from collections.abc import Sequence

from textual.content import Content

from ttt_shared.terms import Difficulty, Result
from ttt_shared.wire.records import Stats, Tally
from ttt_tui.text import printable
from ttt_tui.ui.labels import MUTED

_BARS = {
    Result.WON: ("█ ", "$text-success"),
    Result.DRAW: ("▄ ", MUTED),
    Result.LOST: ("▁ ", "$text-error"),
}
_HEADS = ("Won", "Lost", "Draw", "Assisted", "Unbeaten", "Best run")
_NARROW_HEADS = ("Won", "Lost", "Draw", "Run", "Best")
_WIDTHS = (13, 8, 8, 8, 10, 10, 10)
_NARROW_WIDTHS = (8, 5, 5, 5, 5, 5)


def stats_table(title: str, stats: Stats, *, narrow: bool) -> Content:
    def numbers(tally: Tally) -> list[int]:
        counts = [tally.won, tally.lost, tally.draw] + ([] if narrow else [tally.assisted])
        return [*counts, tally.unbeaten_streak, tally.best_unbeaten_streak]

    def line(name: str, cells: Sequence[object]) -> str:
        first, *widths = _NARROW_WIDTHS if narrow else _WIDTHS
        return name.ljust(first) + "".join(map(str.rjust, map(str, cells), widths))

    rows: dict[str, Tally | None] = {
        each.title(): stats.by_difficulty.get(each) for each in Difficulty
    }
    played = {n: each for n, each in stats.by_level.items() if each.won + each.lost + each.draw}
    rows = {printable(f"Level {level}"): tally for level, tally in played.items()} or rows
    size, _, rules = title.partition(" ")
    short, long = (rules, title) if rules else (size, f"{size} only")
    heads = line(short, _NARROW_HEADS) if narrow else line(long, _HEADS)
    return Content("\n").join(
        [
            Content.styled(heads, MUTED),
            *(Content(line(name, numbers(tally))) for name, tally in rows.items() if tally),
            Content.styled(line("All", numbers(stats)), "bold"),
        ]
    )


def results_chart(newest_first: Sequence[Result], width: int) -> Content:
    """A tall bar for a win, half for a draw and a low one for a loss. The newest is last."""
    key = " tall: won, low: lost" if width >= 60 else ""
    shown = newest_first[: (width - len("Recent  ") - len(key)) // 2]
    bars = [_BARS[result] for result in reversed(shown)]
    return Content.assemble(("Recent  ", MUTED), *bars, (key, MUTED))
