"""How boards, sides and values are written on the full screen."""

from textual.content import Content

from ttt_shared import Mark, Position, Rules, Shape
from ttt_shared.goal import EMPTY
from ttt_shared.rules import rules_name
from ttt_shared.terms import Prospect
from ttt_shared.wire.play import AnalysisReply
from ttt_tui.phrases import coaching
from ttt_tui.ui.widgets.board import Picture
from ttt_tui.ui.widgets.layout import has_stones
from ttt_tui.ui.widgets.square import FORBIDDEN, PLAYED, STAR, TO_COME, Label, imagined_mark
from ttt_tui.ui.widgets.stone import GLYPHS, STAR_AMONG_STONES

MUTED = "$foreground 60%"


def board_size(shape: Shape) -> str:
    return f"{shape.width}×{shape.height}"


def goal_name(shape: Shape, rules: Rules) -> str:
    return f"{shape.k} in a row" if rules is Rules.FREESTYLE else rules_name(rules, shape.k)


def board_name(shape: Shape, rules: Rules = Rules.FREESTYLE) -> str:
    return f"{board_size(shape)}, {goal_name(shape, rules)}"


def board_code(shape: Shape, rules: Rules) -> str:
    return f"{board_size(shape)}:{shape.k}{'' if rules is Rules.FREESTYLE else f' {rules}'}"


def value_labels(analysis: AnalysisReply) -> dict[int, Label]:
    inks = {Prospect.UNKNOWN: "draw"}
    return {
        move.index: Label(
            coaching.value(move), coaching.short_value(move), inks.get(move.outcome, move.outcome)
        )
        for move in coaching.moves_that_matter(analysis)
    }


def legend(picture: Picture, side: Mark, star_means: str = "better") -> Content:
    """What each sign in the picture means. Lit marks are `side`'s attack, or else its danger."""
    cells, shape = picture.position.cells, picture.position.shape
    keys: list[tuple[Content, str]] = []
    if lit := [Mark(cells[at]) for at in picture.lit if cells[at] != EMPTY]:
        owner = max(Mark, key=lit.count)
        sample = in_colour(f"{glyph(shape, owner)} ", owner).stylize("reverse")
        # A four whose block is forbidden lights the victim's marks too.
        is_trap = picture.position.rules is Rules.RENJU and lit.count(owner.other) > 1
        keys.append((sample, "trap" if is_trap else "attack" if owner is side else "danger"))
    if picture.played is not None:
        mark = Mark(cells[picture.played])
        sign = Content.styled(PLAYED, "bold $error")
        keys.append((in_colour(glyph(shape, mark), mark) + sign, "played"))
    if picture.starred:
        star = STAR_AMONG_STONES if has_stones(shape) else STAR
        keys.append((Content.styled(star, "bold $mark-win"), star_means))
    if picture.imagined:
        mark = Mark(cells[picture.imagined[0]])
        keys.append((in_colour(imagined_mark(mark, 1), mark), "imagined"))
    if any(cells[at] == EMPTY and at not in picture.starred for at in picture.lit):
        keys.append((Content(TO_COME), "coming"))
    if picture.forbidden:
        keys.append((Content.styled(FORBIDDEN, "bold $error"), "forbidden"))
    return Content("  ").join(sign + f" {meaning}" for sign, meaning in keys)


def glyph(shape: Shape, mark: Mark) -> str:
    return GLYPHS[mark] if has_stones(shape) else mark


def in_colour(text: str, side: Mark | None) -> Content:
    return Content.styled(text, f"bold $mark-{side.lower()}" if side else "bold")


def side_of(position: Position) -> Mark | None:
    """The winner, or the side to move."""
    return position.outcome.winner if position.is_over else position.to_move


def players(shape: Shape, names: dict[Mark, str], mover: Mark | None = None) -> Content:
    return Content("\n").join(
        Content.assemble(
            "▸ " if mark is mover else "  ",
            in_colour(f"{GLYPHS[mark]} {mark}" if has_stones(shape) else mark, mark),
            f"  {name}",
        )
        for mark, name in names.items()
    )
