"""The idea behind a move or a line of play: its theme, its name, and the marks that show it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from ttt_engine.threats import Kind, Threat, forbidden_block, threats_at, winning_squares
from ttt_shared import CLASSIC, Mark, Position, Shape
from ttt_shared.game import replay, square_name
from ttt_shared.position import foul_of
from ttt_shared.renju import Foul
from ttt_shared.vocabulary import Theme, name_of

QUICK = 3  # plies: a win in two, which any player can see

# The themes that win by themselves, unless the other side is quicker.
DECISIVE = {
    Theme.FORK,
    Theme.OPEN_FOUR,
    Theme.DOUBLE_FOUR,
    Theme.FOUR_THREE,
    Theme.DOUBLE_THREE,
    Theme.FORBIDDEN_BLOCK,
}

_CLASSIC_LINES = {
    (0, 1, 2): "the top row",
    (3, 4, 5): "the middle row",
    (6, 7, 8): "the bottom row",
    (0, 3, 6): "the left column",
    (1, 4, 7): "the middle column",
    (2, 5, 8): "the right column",
    (0, 4, 8): "the diagonal from the top left",
    (2, 4, 6): "the diagonal from the top right",
}


@dataclass(frozen=True)
class Idea:
    """`square` is where it is played."""

    theme: Theme
    bare_name: str  # such as `open three`
    name: str  # with its place, if it lies along one line: `open three, g7–g9`
    cells: frozenset[int]
    square: int
    strength: Kind
    note: str = ""  # a sentence that must go with its name

    @property
    def is_a_threat(self) -> bool:
        return self.strength >= Kind.OPEN_THREE

    @property
    def weight(self) -> tuple[bool, bool, Kind]:
        """A lone four is blocked, and that is the end of it. An open three leaves more behind."""
        return self.theme in DECISIVE, self.theme is Theme.OPEN_THREE, self.strength


def made(position: Position, square: int, mark: Mark) -> Idea | None:
    """What `mark` would make on an empty square, short of a win."""
    shape, threats = position.shape, threats_at(position, square, mark)
    if not threats or threats[0].kind is Kind.WIN:
        return None
    first, *others = threats
    others = [each for each in others if each.kind >= Kind.OPEN_THREE]
    fours = [each for each in threats if each.kind >= Kind.FOUR]
    if first.kind is Kind.TWO_FOURS and len(first.marks) == shape.k - 1 and shape.k > CLASSIC.k:
        return _along_a_line(shape, Theme.OPEN_FOUR, first.marks, square, first.kind)
    if first.kind is Kind.TWO_FOURS or len(fours) > 1:
        theme = Theme.FORK if shape.k == CLASSIC.k else Theme.DOUBLE_FOUR
        return _together(shape, theme, fours, square)
    if foul := forbidden_block(position, square, mark, first):
        name = name_of(Theme.FORBIDDEN_BLOCK, shape.k)
        four = Idea(Theme.FOUR, name, name, first.marks, square, first.kind)
        return _unblockable(shape, four, min(first.gaps), foul)
    if others:
        theme = Theme.FOUR_THREE if fours else Theme.DOUBLE_THREE
        return _together(shape, theme, [first, *others], square)
    themes = {Kind.FOUR: Theme.FOUR, Kind.OPEN_THREE: Theme.OPEN_THREE}
    theme = themes.get(first.kind, Theme.OPEN_TWO)
    return _along_a_line(shape, theme, first.marks, square, first.kind)


def on_the_board(position: Position, square: int, mark: Mark) -> Idea | None:
    """What `mark` has on the board already, if one more on `square` would settle the game."""
    shape = position.shape
    for threat in threats_at(position, square, mark):
        marks = threat.marks - {square}
        if threat.kind is Kind.WIN:
            line = threat.lines[0]
            marks = frozenset(line) - {square}
            is_open = _has_two_ends(position, marks, line, square)
            theme = Theme.OPEN_FOUR if is_open else Theme.FOUR
            four = _along_a_line(shape, theme, marks, square, Kind.FOUR)
            foul = None if is_open else foul_of(position, square, mark.other)
            return _unblockable(shape, four, square, foul) if foul else four
        if threat.kind is Kind.TWO_FOURS and len(marks) == shape.k - 2 > 1:
            return _along_a_line(shape, Theme.OPEN_THREE, marks, square, Kind.OPEN_THREE)
    return None


def blocked_by(position: Position, move: int) -> Idea | None:
    """The opponent's threat that `move` stands in the way of."""
    other = position.to_move.other
    if threat := on_the_board(position, move, other):
        return threat
    # A broken three is blocked at its ends too, where one more mark would make only a four.
    for gap in (gap for each in threats_at(position, move, other) for gap in each.gaps):
        three = on_the_board(position, gap, other)
        is_a_three = three and three.theme is Theme.OPEN_THREE
        if is_a_three and not on_the_board(position.play(move), gap, other):
            return three
    return None


def ignored(position: Position, move: int, line: Sequence[int]) -> Idea | None:
    """The threat in plain sight that wins after `move`, by `line`."""
    if not 0 < len(line) <= QUICK:
        return None
    return on_the_board(position.play(move), line[0], position.to_move.other)


def blocks(position: Position, squares: Iterable[int], attack: int) -> list[int]:
    """Those of `squares` after which the opponent would no longer make the same on `attack`."""
    attacker = position.to_move.other

    def theme_in(position: Position) -> Theme | None:
        idea = made(position, attack, attacker) or on_the_board(position, attack, attacker)
        return idea.theme if idea else None

    def spoils(square: int) -> bool:
        left = theme_in(position.play(square))
        return left is not theme and left not in DECISIVE

    theme = theme_in(position)
    return [square for square in squares if theme and (square == attack or spoils(square))]


def crosses(square: int, position: Position, line: Sequence[int]) -> bool:
    """Whether a threat that the side to move makes along `line` needs `square`."""
    return any(
        square in each.marks | each.gaps
        for before, move in list(zip(replay(position, line), line, strict=False))[::2]
        for each in threats_at(before, move, position.to_move)
        if each.kind >= Kind.OPEN_THREE
    )


def built_by(position: Position, line: Sequence[int]) -> Iterator[Idea | None]:
    """What each move of the side to move makes along `line`, until one of them wins."""
    mark = position.to_move
    for move in line:
        after = position.play(move)
        if after.is_over:
            return
        if position.to_move is mark:
            yield made(position, move, mark)
        position = after


def span(shape: Shape, marks: frozenset[int]) -> str:
    if shape == CLASSIC:
        return next(name for line, name in _CLASSIC_LINES.items() if marks.issubset(line))
    return f"{square_name(shape, min(marks))}–{square_name(shape, max(marks))}"


def _has_two_ends(position: Position, four: frozenset[int], line: range, square: int) -> bool:
    """Whether a four that wins on `square` would also win just past its other end."""
    mark = Mark(position.cells[min(four)])
    beyond = {line[0]: line[-1] + line.step, line[-1]: line[0] - line.step}.get(square)
    if beyond is None or beyond not in winning_squares(position, mark):
        return False
    return any(four < each.marks for each in threats_at(position, beyond, mark))


def _along_a_line(
    shape: Shape, theme: Theme, marks: frozenset[int], square: int, strength: Kind
) -> Idea:
    theme, joint = (Theme.THREAT, " on") if shape.k == CLASSIC.k else (theme, ",")
    name = name_of(theme, shape.k)
    return Idea(theme, name, f"{name}{joint} {span(shape, marks)}", marks, square, strength)


def _unblockable(shape: Shape, four: Idea, block: int, foul: Foul) -> Idea:
    note = f"Its only block, {square_name(shape, block)}, is forbidden: it makes {foul.kind}."
    cells = four.cells.union(foul.cells) - {block}
    return replace(four, theme=Theme.FORBIDDEN_BLOCK, cells=cells, note=note)


def _together(shape: Shape, theme: Theme, threats: list[Threat], square: int) -> Idea:
    marks = frozenset().union(*(each.marks for each in threats))
    name = name_of(theme, shape.k)
    return Idea(theme, name, name, marks, square, threats[0].kind)
