"""Statistics by difficulty, and a chart of recent results."""

from collections.abc import Sequence

from textual.content import Content

from ttt_shared.terms import Difficulty, Result
from ttt_shared.wire.records import Stats, Tally
from ttt_tui.ui.labels import MUTED

RESULT_STYLES = {
    Result.WON: "$text-success",
    Result.DRAW: MUTED,
    Result.LOST: "$text-error",
}
_BARS = {Result.WON: "█", Result.DRAW: "▄", Result.LOST: "▁"}
_HEADS = ("Won", "Lost", "Draw", "Assisted", "Unbeaten", "Best run")
_NARROW_HEADS = ("Won", "Lost", "Draw", "Run", "Best")


def stats_table(title: str, stats: Stats, *, narrow: bool) -> Content:
    def numbers(tally: Tally) -> list[int]:
        counts = [tally.won, tally.lost, tally.draw] + ([] if narrow else [tally.assisted])
        return [*counts, tally.unbeaten_streak, tally.best_unbeaten_streak]

    def line(name: str, cells: Sequence[object]) -> str:
        return f"{name:<8}" + "".join(f"{cell:>{5 if narrow else 10}}" for cell in cells)

    levels = [level for level in Difficulty if level in stats.by_difficulty]
    return Content("\n").join(
        [
            Content.styled(line(title, _NARROW_HEADS if narrow else _HEADS), MUTED),
            *(Content(line(each.title(), numbers(stats.by_difficulty[each]))) for each in levels),
            Content.styled(line("All", numbers(stats)), "bold"),
        ]
    )


def results_chart(newest_first: Sequence[Result], width: int) -> Content:
    """A tall bar for a win, half for a draw and a low one for a loss. The newest is last."""
    key = " tall: won, low: lost" if width >= 60 else ""
    shown = newest_first[: (width - len("Recent  ") - len(key)) // 2]
    bars = [(f"{_BARS[result]} ", RESULT_STYLES[result]) for result in reversed(shown)]
    return Content.assemble(("Recent  ", MUTED), *bars, (key, MUTED))
