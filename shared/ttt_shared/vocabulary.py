"""The coach's words for what happens on a board, each with its meaning and a small diagram.

A theme is named as in five in a row. What a player reads is counted from k: with four in a row,
the theme `four` is called a three.
"""

from dataclasses import dataclass
from enum import StrEnum, auto

from ttt_shared.rules import Rules
from ttt_shared.shape import CLASSIC
from ttt_shared.terms import number

# O's block, where its two lines cross, would be a double three.
_FORBIDDEN_BLOCK = (
    "........",
    ".....O..",
    ".....O..",
    "OXXX*...",
    "....O...",
    "...O....",
    "........",
)


class Theme(StrEnum):
    THREAT = auto()  # with three in a row, a four is called this,
    FORK = auto()  # and a double four this
    OPEN_TWO = auto()
    OPEN_THREE = auto()
    FOUR = auto()
    OPEN_FOUR = auto()
    DOUBLE_THREE = auto()
    FOUR_THREE = auto()
    DOUBLE_FOUR = auto()
    FORCING_RUN = auto()
    SPACE = auto()
    FORBIDDEN_BLOCK = auto()


@dataclass(frozen=True)
class Term:
    """In `diagram`, each row has `X`, `O` and `.`, and `*` where X would play."""

    theme: Theme
    name: str
    meaning: str
    diagram: tuple[str, ...]


def name_of(theme: Theme, k: int) -> str:
    if theme is Theme.FORBIDDEN_BLOCK:
        return "unblockable four"
    counted = {"two": number(k - 3), "three": number(k - 2), "four": number(k - 1)}
    words = [counted.get(word, word) for word in theme.split("_")]
    return ("-" if theme is Theme.FOUR_THREE else " ").join(words)


def vocabulary(k: int, rules: Rules = Rules.FREESTYLE) -> list[Term]:
    """The terms that the coach uses where `k` in a row win, the simplest first."""
    two, three, four = ("X" * (k - lacking) for lacking in (3, 2, 1))
    is_three_in_a_row, a_four = k == CLASSIC.k, with_article(name_of(Theme.FOUR, k))
    an_open_four, an_open_three = (
        with_article(name_of(theme, k)) for theme in (Theme.OPEN_FOUR, Theme.OPEN_THREE)
    )
    run = "A string of threats, each of which must be answered, that ends in two at once."
    space = "With no threat in sight, the side whose marks have more open lines stands better."
    if is_three_in_a_row:
        entries = [
            (Theme.THREAT, "One more mark wins, so it must be blocked now.", ("XX*",)),
            (Theme.FORK, "Two threats at once. Only one can be blocked.", ("*X.", "X..", "...")),
            (Theme.FORCING_RUN, run, ("XO.", "...", "*..")),
        ]
    else:
        closed, opened = f"{three}O", f"{two}.."
        entries = [
            (Theme.FOUR, "One more mark wins, so it must be blocked now.", (f"O{four}*",)),
            (Theme.OPEN_FOUR, "It has two ways to win, so it cannot be stopped.", (f"*{four}*",)),
            (Theme.OPEN_THREE, f"One more makes {an_open_four}. Block it now.", (f".*{three}*.",)),
            (Theme.OPEN_TWO, f"One more makes {an_open_three}.", (f"..*{two}*..",)),
            (
                Theme.FOUR_THREE,
                f"One move makes {a_four} and {an_open_three}. Only one can be blocked.",
                _crossing(closed, opened),
            ),
            (
                Theme.DOUBLE_THREE,
                f"One move makes {an_open_three} twice. Only one can be blocked.",
                _crossing(opened, opened),
            ),
            (
                Theme.DOUBLE_FOUR,
                f"One move makes {a_four} twice. Only one can be blocked.",
                _crossing(closed, closed),
            ),
            (Theme.FORCING_RUN, run, _run(k)),
        ]
    if rules is Rules.RENJU:
        trap = "Only a forbidden square blocks this four, so it wins. Here O moved first."
        entries.append((Theme.FORBIDDEN_BLOCK, trap, _FORBIDDEN_BLOCK))
    entries.append((Theme.SPACE, space, ("...", ".X.", "O..")))
    has_twos = k - 3 > 1  # a single mark is not called anything
    return [
        Term(theme, name_of(theme, k), meaning, diagram)
        for theme, meaning, diagram in entries
        if has_twos or theme is not Theme.OPEN_TWO
    ]


def with_article(noun: str) -> str:
    return f"an {noun}" if noun.startswith(("open", "un", "eight", "11", "18")) else f"a {noun}"


def _crossing(across: str, down: str) -> tuple[str, ...]:
    """Two lines that start from one square."""
    rows = ["", f".*{across}", *(f".{cell}" for cell in down)]
    return tuple(row.ljust(len(across) + 2, ".") for row in rows)


def _run(k: int) -> tuple[str, ...]:
    """One four adds the mark that makes the next a four-three."""
    four = f".*{'X' * (k - 2)}O"
    return tuple(row.ljust(len(four), ".") for row in ["", four, *[".X"] * (k - 4), four, "", ""])
