"""A move's idea in a player's words: what it does, how it wins, or how it is punished."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from ttt_engine.themes import (
    DECISIVE,
    Idea,
    blocked_by,
    built_by,
    ignored,
    made,
    on_the_board,
    span,
)
from ttt_engine.threats import Kind, threats_at, winning_squares
from ttt_shared import CLASSIC, Mark, Position
from ttt_shared.game import square_in_words
from ttt_shared.terms import number
from ttt_shared.vocabulary import Theme, with_article

_TWO_THREATS = DECISIVE - {Theme.FORBIDDEN_BLOCK}


@dataclass(frozen=True)
class Comment:
    """Words, with the theme and the marks that they are about. Of two, the first's are kept."""

    text: str
    theme: Theme | None = None
    cells: frozenset[int] = frozenset()

    @staticmethod
    def on(idea: Idea | None, text: str) -> "Comment":
        if idea is None:
            return Comment(text)
        return Comment(text and f"{text} {idea.note}".strip(), idea.theme, idea.cells)

    def marking(self, square: int) -> "Comment":
        """A square that the words name is shown with the theme's marks."""
        return replace(self, cells=self.cells | {square})

    def __add__(self, other: "Comment | str") -> "Comment":
        other = Comment(other) if isinstance(other, str) else other
        about = self if self.theme else other
        return Comment(f"{self.text} {other.text}".strip(), about.theme, about.cells)


@dataclass(frozen=True)
class Side:
    """A side as it is spoken of: by its mark, or as "you"."""

    mark: Mark
    you: Mark | None

    def __str__(self) -> str:
        return "you" if self.mark is self.you else self.mark.value

    @property
    def other(self) -> "Side":
        return Side(self.mark.other, self.you)

    @property
    def own(self) -> str:
        return "your" if self.mark is self.you else f"{self.mark}'s"

    def does(self, verb: str) -> str:
        return verb if self.mark is self.you else f"{verb}s"


def sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def describe(
    position: Position,
    move: int,
    you: Mark | None = None,
    *,
    would: bool = False,
    opening: str = "",
) -> Comment:
    """As in `X plays g9, which makes a four, g6–g9, and blocks your open three, h9–j9.`"""
    shape, mover = position.shape, Side(position.to_move, you)
    verb = "take" if shape == CLASSIC else "play"
    verb = f"could {verb}" if would else mover.does(verb)
    plays = f"{opening}{mover} {verb} {square_in_words(shape, move)}"
    if (threats := threats_at(position, move, mover.mark)) and threats[0].kind is Kind.WIN:
        length = "" if shape == CLASSIC else f"{number(shape.k)} in a row, "
        line = span(shape, frozenset(threats[0].lines[0]))
        return Comment(sentence(f"{plays}, which completes {length}{line}"))

    effects, mine = [], made(position, move, mover.mark)
    if blocked := blocked_by(position, move):
        part = "one end of " if blocked.theme is Theme.OPEN_FOUR else ""
        effects.append((blocked, f"blocks {part}{mover.other.own} {blocked.name}"))
    if mine and not winning_squares(position.play(move), mover.other.mark):  # or it is too slow
        effects.append((mine, f"makes {with_article(mine.name)}"))
    effects.sort(key=lambda each: (each[0].theme in DECISIVE, each[0].strength), reverse=True)
    theirs = None if blocked else made(position, move, mover.other.mark)
    # Beside a threat of its own, an open three that it prevents is not worth the words.
    worth_stopping = DECISIVE if mine and mine.is_a_threat else (*DECISIVE, Theme.OPEN_THREE)
    if theirs and theirs.theme in worth_stopping:
        effects.append((theirs, f"stops {mover.other} from making {_bare(theirs)} on that square"))
    effects = [each for each in effects if each[0].strength > Kind.OPEN_TWO] or effects
    if not effects:
        return Comment(sentence(plays))
    which = ", and ".join(words for _, words in effects)
    return Comment.on(effects[0][0], sentence(f"{plays}, which {which}"))


def how_to_win(position: Position, line: Sequence[int], you: Mark | None = None) -> Comment:
    """Of a line that wins for the side to move."""
    could, idea = describe(position, line[0], you, would=True), winning_idea(position, line)
    if len(line) == 1:
        return Comment(could.text) + idea
    how = "wins by a forcing run" if idea.theme is Theme.FORCING_RUN else "forces a win"
    return Comment(f"{could.text} That {how}.") + idea


def winning_idea(position: Position, line: Sequence[int]) -> Comment:
    """What a winning line rests on. It has words only if that comes after the first move.

    Its end is lit only if it comes next. Any further, and it would be a scatter of empty squares.
    """
    if len(line) == 1:
        return Comment.on(on_the_board(position, line[0], position.to_move), "")
    first, *_ = ideas = list(built_by(position, line))
    finish = next((each for each in ideas if each and each.theme in DECISIVE), None)
    finish = finish or next(filter(None, reversed(ideas)), None)
    if finish is None or finish is first:
        return Comment.on(finish, "")

    lit = first if first and finish is not ideas[1] else finish
    end = _placed(position, finish) if lit is finish else _bare(finish)
    if not (first and all(each and each.is_a_threat for each in ideas)):
        return Comment.on(lit, f"It leads to {end}.").marking(line[0])
    words = f"Each threat must be answered, until {end} makes two at once."
    if finish.theme not in _TWO_THREATS:
        words = f"It leads to {end}. {lit.note}".strip()
    return Comment(words, Theme.FORCING_RUN, first.cells | lit.cells)


def punishment(
    position: Position, move: int, line: Sequence[int], you: Mark | None, *, is_new: bool = True
) -> Comment:
    """How the other side wins after `move`, by `line`. The move is blamed if that `is_new`."""
    after = position.play(move)
    winner = Side(after.to_move, you)
    if not line:
        return Comment(sentence(f"{winner} can force a win"))
    at, idea = square_in_words(after.shape, line[0]), made(after, line[0], winner.mark)
    if threat := ignored(position, move, line):
        blocked = on_the_board(position, move, winner.mark)
        was_there = blocked and blocked.cells == threat.cells
        leaves = f"This {'still leaves' if was_there else 'leaves'} {winner.own} {threat.name}."
        ending = f"{winner.does('make')} {_explained(idea)}" if idea else winner.does("win")
        plays = sentence(f"{winner} {winner.does('play')} {at} and {ending}")
        return Comment.on(threat, leaves) + plays

    lets = f"this lets {winner}" if is_new else f"{winner} can"
    if idea and idea.theme in DECISIVE:
        if line[0] in winning_squares(after, winner.other.mark):
            forces = f"this forces {winner} to" if is_new else f"{winner} must"
            words = f"{forces} block at {at}, which makes {_explained(idea)}"
        else:
            words = f"{lets} win by playing {at}, which makes {_explained(idea)}"
        return Comment.on(idea, sentence(words))
    run = winning_idea(after, line)
    how = "win by a forcing run" if run.theme is Theme.FORCING_RUN else "force a win"
    start = f"with {_placed(after, idea)}" if idea else f"at {at}"
    return Comment(sentence(f"{lets} {how}, starting {start}")) + run


def threatens(position: Position, idea: Idea, you: Mark | None) -> Comment:
    """Of a threat that the side to move could make at once, where nothing is proven."""
    side, at = Side(position.to_move, you), square_in_words(position.shape, idea.square)
    what = _explained(idea)
    if idea.theme not in DECISIVE:
        what += f" and forces {side.other} to defend"
    words = f"{side} {side.does('threaten')} to play {at}, which makes {what}"
    return Comment.on(idea, sentence(words))


def what_builds(position: Position, line: Sequence[int], you: Mark | None) -> Comment:
    """The strongest thing that the side to move makes along a line that proves nothing."""
    marks = {square for square, cell in enumerate(position.cells) if cell == position.to_move}
    # One that has no mark on the board yet gives a reader nothing to look at.
    ideas = [each for each in built_by(position, line) if each and each.cells & marks]
    idea = max(ideas, key=lambda each: each.weight, default=None)
    if idea is None:
        return Comment("")
    verb = "make" if idea == made(position, idea.square, position.to_move) else "build up to"
    side = Side(position.to_move, you)
    return Comment.on(idea, sentence(f"{side} can {verb} {_placed(position, idea)}"))


def any_of(position: Position, squares: Iterable[int]) -> str:
    *others, last = (square_in_words(position.shape, square) for square in squares)
    return f"{', '.join(others)} or {last}" if others else last


def _explained(idea: Idea) -> str:
    """Its name, and why it wins, if it does and its note does not say."""
    if idea.theme is Theme.OPEN_FOUR:
        return f"{_bare(idea)}: it can win at either end, and only one can be blocked"
    if idea.theme in _TWO_THREATS:
        return f"{_bare(idea)}: two threats at once, and only one can be blocked"
    return _bare(idea)


def _placed(position: Position, idea: Idea) -> str:
    return f"{_bare(idea)} at {square_in_words(position.shape, idea.square)}"


def _bare(idea: Idea) -> str:
    """Its name with no squares, for one that is not on the board yet."""
    return with_article(idea.bare_name)
