"""What the formats have in common: what a file says, and how it names rules and players."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from ttt_shared.errors import RulesError
from ttt_shared.game import Game
from ttt_shared.position import Mark
from ttt_shared.rules import Rules
from ttt_shared.shape import Shape

MAX_NAME_LENGTH = 60
USUAL_K = 5
SEVERAL_GAMES = "It holds several games, and this is the first."

_TITLES = {Rules.FREESTYLE: "Freestyle", Rules.EXACT: "Standard", Rules.RENJU: "Renju"}
_K_IN_TITLE = re.compile(r", ([0-9]{1,2}) in a row$")
# The numbers are those of the Gomocup protocol, and the proper names are renju's openings.
_SPELLINGS = {
    None: r"caro",  # which has a "standard" too
    Rules.RENJU: r"^4$|renju|soosyrv|taraguchi|yamaguchi|tarannikov|sakata|\brif\b",
    Rules.EXACT: r"^1$|standard|exact",
    Rules.FREESTYLE: r"^0?$|free|fastgame",
}


@dataclass
class Transcript:
    """What a file says, before the rules have seen it."""

    moves: list[tuple[str, str]] = field(default_factory=list)  # where in the file, and the square
    shape: Shape | None = None
    first: Mark = Mark.X
    rules: str = ""  # in the file's own words
    names: dict[Mark, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    stores_places: bool = False  # and not the names of squares


def rules_title(game: Game) -> str:
    """As Gomocup names them. No format has a field for k, so an unusual one goes here too."""
    title, k = _TITLES[game.rules], game.shape.k
    return title if k == USUAL_K else f"{title}, {k} in a row"


def rules_titled(title: str) -> Rules | None:
    """None for rules that ttt does not play."""
    return next((r for r, words in _SPELLINGS.items() if re.search(words, title, re.I)), None)


def shape_titled(width: int, height: int, title: str) -> Shape:
    """Unless the title says, five in a row win, or as many as a smaller board has room for."""
    written = _K_IN_TITLE.search(title)
    return Shape(width, height, int(written[1]) if written else min(USUAL_K, max(width, height)))


def one_line(text: str) -> str:
    """Outside text, cut to a name's length, with nothing that a terminal takes for a command."""
    words = "".join(char if char.isprintable() else " " for char in text).split()
    return " ".join(words)[:MAX_NAME_LENGTH].rstrip()


def known_names(names: Mapping[Mark, str]) -> dict[Mark, str]:
    shown = {mark: one_line(name) for mark, name in names.items()}
    return {mark: name for mark, name in shown.items() if name not in ("", "?")}


@contextmanager
def errors_at(place: str) -> Iterator[None]:
    try:
        yield
    except RulesError as error:
        raise type(error)(f"{place}: {error}") from None
