"""Checks every claim of a comment by a plain scan of the board. It shares no code with the coach.

A sentence that it does not know is a failure, so that no claim goes unchecked.
"""

import re

from ttt_shared.game import replay

NUMBERS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
DIRECTIONS = [(0, 1), (1, 0), (1, 1), (1, -1)]
PLACES = [
    *("the top left corner", "the top edge", "the top right corner"),
    *("the left edge", "the centre", "the right edge"),
    *("the bottom left corner", "the bottom edge", "the bottom right corner"),
]
LINES = {
    "the top row": (0, 2),
    "the middle row": (3, 5),
    "the bottom row": (6, 8),
    "the left column": (0, 6),
    "the middle column": (1, 7),
    "the right column": (2, 8),
    "the diagonal from the top left": (0, 8),
    "the diagonal from the top right": (2, 6),
}
SQUARE = rf"(?:[a-t]\d+|{'|'.join(PLACES)})"
SPAN = rf"(?:[a-t]\d+–[a-t]\d+|{'|'.join(LINES)})"
THREAT = rf"(?:threat on |(?:open )?\w+, ){SPAN}"
BARE = r"(?:a double \w+|an? \w+-\w+|an open \w+|an? \w+)"
MADE = rf"(?:an? {THREAT}|{BARE})"
SQUARES = rf"{SQUARE}(?:(?:, | or ){SQUARE})*"


class Board:
    def __init__(self, position):
        self.shape, self.k = position.shape, position.shape.k
        self.marks = {divmod(at, self.shape.width): cell for at, cell in enumerate(position.cells)}

    def at(self, name):
        if name in PLACES:
            return divmod(PLACES.index(name), 3)
        return int(name[1:]) - 1, ord(name[0]) - ord("a")

    def index(self, name):
        row, col = self.at(name)
        return row * self.shape.width + col

    def ends(self, span):
        if span in LINES:
            return [divmod(index, 3) for index in LINES[span]]
        return [self.at(name) for name in span.split("–")]

    def near(self, square, direction):
        steps = range(1 - self.k, self.k)
        along = [(square[0] + n * direction[0], square[1] + n * direction[1]) for n in steps]
        return [each for each in along if each in self.marks]

    def is_won(self, mark, square, direction, *added):
        cells = self.near(square, direction)
        text = "".join(mark if at in added else self.marks[at] for at in cells)
        return mark * self.k in text

    def wins(self, mark, square, direction, *added):
        """The squares that would then complete a line through `square`."""
        empty = [at for at in self.near(square, direction) if self.marks[at] == "."]
        free = [at for at in empty if at not in added]
        return {at for at in free if self.is_won(mark, square, direction, at, *added)}

    def is_open_three(self, mark, square, direction):
        empty = [at for at in self.near(square, direction) if self.marks[at] == "."]
        return not self.wins(mark, square, direction, square) and any(
            len(self.wins(mark, square, direction, square, at)) > 1 for at in empty
        )

    def is_open_two(self, mark, square, direction):
        """One more mark would make an open three."""
        for at in self.near(square, direction):
            if self.marks[at] == "." and at != square:
                self.marks[at] = mark
                is_open = self.is_open_three(mark, square, direction)
                self.marks[at] = "."
                if is_open:
                    return True
        return False

    def makes(self, mark, square, direction):
        """What a mark on `square` makes along one direction, by the names of five in a row."""
        if wins := self.wins(mark, square, direction, square):
            return "four" if len(wins) == 1 else "open_four"
        if self.is_open_three(mark, square, direction):
            return "open_three"
        return "open_two" if self.is_open_two(mark, square, direction) else None

    def shows(self, theme, mark, cells, square):
        """Whether `cells`, which all hold `mark` once it is played on `square`, are the theme's."""
        was, self.marks[square] = self.marks[square], "."
        lines = {d: cells.intersection(self.near(square, d)) for d in DIRECTIONS}
        lines = {d: marks for d, marks in lines.items() if marks != {square}}
        made = sorted(str(self.makes(mark, square, d)) for d in lines)
        self.marks[square] = was
        fours, lacking = (
            sum(2 if m == "open_four" else m == "four" for m in made),
            self.k - len(cells),
        )
        return (
            set().union(*lines.values()) == cells
            and {
                "threat": self.k == 3 and len(made) == 1 <= fours and lacking == 1,
                "four": len(made) == 1 <= fours and lacking <= 1,
                "open_four": made == ["open_four"] and lacking == 1,
                "open_three": made == ["open_three"] and lacking == 2,
                "open_two": made == ["open_two"] and lacking == 3,
                "double_three": len(made) > 1 and set(made) == {"open_three"},
                "four_three": made[:1] == ["four"] and set(made[1:]) == {"open_three"},
                "double_four": self.k > 3 and fours > 1,
                "fork": self.k == 3 and fours > 1,
            }[theme]
        )

    def along(self, mark, square, span, *added):
        """The direction of a span that is in line with `square`, and how many marks it has."""
        first, last = self.ends(span)
        (direction,) = [d for d in DIRECTIONS if {first, last} <= set(self.near(square, d))]
        between = [at for at in self.near(square, direction) if first <= at <= last]
        held = [at for at in between if at in added or self.marks[at] == mark]
        assert span in LINES or (held[0], held[-1]) == (first, last)
        assert all(at in held or self.marks[at] == "." for at in between)
        return direction, len(held)

    def check_threat(self, mark, square, threat):
        """`mark` has this already, and would settle the game on `square`."""
        is_open, count, span = _parts(threat)
        direction, held = self.along(mark, square, span)
        assert held == count
        if count == self.k - 2:
            assert is_open
            assert len(self.wins(mark, square, direction, square)) > 1
        else:
            assert count == self.k - 1
            assert self.is_won(mark, square, direction, square)
            assert not is_open or len(self.wins(mark, self.ends(span)[0], direction)) > 1

    def check_block(self, mark, square, threat):
        """A mark on `square` stands in the way of it. Returns whether another end is left."""
        is_open, count, span = _parts(threat)
        direction, held = self.along(mark, square, span)
        if count == self.k - 1:
            self.check_threat(mark, square, threat)
            return is_open

        def open_fours():
            first = self.ends(span)[0]
            empty = [at for at in self.near(first, direction) if self.marks[at] == "."]
            return sum(len(self.wins(mark, at, direction, at)) > 1 for at in empty)

        before, self.marks[square] = open_fours(), "#"
        after, self.marks[square] = open_fours(), "."
        assert (is_open, held, count) == (True, self.k - 2, self.k - 2)
        assert after < before
        return False

    def check_made(self, mark, square, made):
        fours = [self.wins(mark, square, each, square) for each in DIRECTIONS]
        threes = sum(self.is_open_three(mark, square, each) for each in DIRECTIONS)
        name = made.partition(" ")[2]
        if name == "fork" or NUMBERS.get(name.removeprefix("double ")) == self.k - 1:
            assert len(set().union(*fours)) > 1
        elif name.startswith("double"):
            assert (NUMBERS[name.removeprefix("double ")], threes > 1) == (self.k - 2, True)
        elif both := re.fullmatch(r"(\w+)-(\w+)", name):
            assert (NUMBERS[both[1]], NUMBERS[both[2]]) == (self.k - 1, self.k - 2)
            assert any(fours)
            assert threes
        elif "," not in name and " on " not in name:
            is_open, _, count = name.rpartition(" ")
            lacking = 1 if count == "threat" else self.k - NUMBERS[count]
            named = {1: "four", 2: "three", 3: "two"}[lacking]
            assert f"{'open_' * bool(is_open)}{named}" in [
                self.makes(mark, square, d) for d in DIRECTIONS
            ]
        else:
            is_open, count, span = _parts(name)
            direction, held = self.along(mark, square, span, square)
            assert held == count
            if count == self.k - 3:
                assert is_open
                assert self.is_open_two(mark, square, direction)
            elif count == self.k - 2:
                assert is_open
                assert self.is_open_three(mark, square, direction)
            else:
                assert count == self.k - 1
                assert len(self.wins(mark, square, direction, square)) == 1 + is_open


def _parts(threat):
    if threat.startswith("threat on "):
        return False, 2, threat.removeprefix("threat on ")
    is_open, count, span = re.fullmatch(r"(open )?(\w+), (.*)", threat).groups()
    return bool(is_open), NUMBERS[count], span


def check_theme(theme, cells, position, *lines):
    """The cells show the theme at some point of one of `lines`, which start from `position`."""
    assert bool(theme) == bool(cells)
    if theme == "forcing_run":
        assert any(_is_a_run(each, line, cells) for each, line in _starts(position, lines)), theme
    elif theme == "space":
        assert cells == [lines[0][0]]
    elif theme:
        squares = {divmod(cell, position.shape.width) for cell in cells}
        boards = (Board(each) for line in lines for each in replay(position, line))
        assert any(
            board.shows(theme, mark, squares, square)
            for board in boards
            for mark in "XO"
            for square in squares
            if board.marks[square] in (mark, ".")
            and all(board.marks[each] == mark for each in squares - {square})
        ), theme


def _starts(position, lines):
    """Each line, from its first move and from its second."""
    for line in filter(None, lines):
        yield position, line
        yield position.play(line[0]), line[1:]


def _is_a_run(position, line, cells):
    *before, end = replay(position, line)
    mark, width = position.to_move, position.shape.width
    threats = [
        {Board(each).makes(mark, divmod(move, width), d) for d in DIRECTIONS} - {None, "open_two"}
        for each, move in list(zip(before, line, strict=True))[:-1:2]
    ]
    is_won = end.outcome.winner is mark
    return (
        is_won and all(threats) and line[0] in cells and {end.cells[at] for at in cells} == {mark}
    )


def about_a_mark(comment, you):
    """The same words, with the mark in place of "you"."""
    comment = re.sub(r"\bYou (play|take) ([^.]* and win)\.", r"You \1 \2s.", comment)
    comment = re.sub(r"\bYou (play|take)\b", r"You \1s", comment)
    return re.sub(r"\b[Yy]ou\b", you, re.sub(r"\b[Yy]our\b", f"{you}'s", comment))


def check(comment, position, move, outcome_of, line=None):
    """Returns the kinds of claim that it found.

    `outcome_of(index)` is what is known of a move in `position`: win, draw, loss or unknown.
    `line` is the play that the comment is about, from `position`, where the reply gives it.
    """
    me, other = position.to_move, position.to_move.other
    before, after = Board(position), Board(position.play(move))
    subject, kinds = move, set()  # the move that "it" and "that" are about

    lets = rf"(?:This lets {other}|{other} can)"

    def take(kind, pattern):
        nonlocal comment
        if found := re.match(pattern, comment):
            comment = comment[found.end() :].lstrip()
            kinds.add(kind)
        return found

    def named(squares):
        return [before.index(name) for name in re.findall(SQUARE, squares)]

    def check_later(made, name):
        """Of a move further on in `line`."""
        if line:
            at = line.index(before.index(name))
            then = replay(position, line[:at])[-1]
            Board(then).check_made(then.to_move, before.at(name), made)

    while comment:
        if found := take("move", rf"(?:Instead, )?{me} (could )?(?:play|take)s? ({SQUARE})"):
            subject, square = before.index(found[2]), before.at(found[2])
            assert subject in position.legal_moves
            assert found[1] or subject == move
            if found := take("completes", rf", which completes (?:\w+ in a row, )?({SPAN})"):
                assert before.along(me, square, found[1], square)[1] == before.k
            while take("move", r", (which|and)"):
                if found := take("blocks", rf"blocks (one end of )?{other}'s ({THREAT})"):
                    assert bool(found[1]) == before.check_block(other, square, found[2])
                elif found := take("stops", rf"stops {other} from making ({BARE}) on that square"):
                    before.check_made(other, square, found[1])
                else:
                    before.check_made(me, square, take("makes", rf"makes ({MADE})")[1])
            assert take("move", r"\.")
        elif found := take(
            "leaves",
            rf"This (?:still )?leaves {other}'s ({THREAT})\. "
            rf"{other} plays ({SQUARE}) and (wins|cannot be stopped)\.",
        ):
            after.check_threat(other, after.at(found[2]), found[1])
            punished = position.play(move).play(after.index(found[2]))
            assert punished.is_over == (found[3] == "wins")
            assert outcome_of(move) == "loss"
        elif found := take(
            "blocks and forks",
            rf"(?:This forces {other} to|{other} must) block at ({SQUARE}), which makes ({MADE})\.",
        ):
            square = after.at(found[1])
            after.check_made(other, square, found[2])
            assert any(after.is_won(me, square, each, square) for each in DIRECTIONS)
            assert outcome_of(move) == "loss"
        elif found := take("lets", rf"{lets} make ({MADE}) at ({SQUARE}), and force a win\."):
            after.check_made(other, after.at(found[2]), found[1])
            assert outcome_of(move) == "loss"
        elif found := take(
            "run",
            rf"{lets} (win by a run of forcing moves|force a win), "
            rf"starting at ({SQUARE})\.",
        ):
            square = after.at(found[2])
            assert found[1] == "force a win" or any(
                after.wins(other, square, each, square) or after.is_open_three(other, square, each)
                for each in DIRECTIONS
            )
            assert outcome_of(move) == "loss"
        elif found := take("finish", rf"It leads to ({BARE}) at ({SQUARE})\."):
            check_later(found[1], found[2])
        elif found := take("builds", rf"{other} can make ({BARE}) at ({SQUARE})\."):
            after.check_made(other, after.at(found[2]), found[1])
        elif found := take(
            "builds",
            rf"{other} can (start|block) at ({SQUARE}), and build up to ({BARE}) at ({SQUARE})\.",
        ):
            is_a_block = any(
                after.is_won(me, after.at(found[2]), d, after.at(found[2])) for d in DIRECTIONS
            )
            assert is_a_block == (found[1] == "block")
            check_later(found[3], found[4])
        elif found := take("quicker", rf"There was a quicker win at ({SQUARES})\."):
            assert {outcome_of(each) for each in named(found[1])} == {"win"}
        elif take("time", r"That threat gains time\."):
            square = divmod(subject, position.shape.width)
            assert {before.makes(me, square, each) for each in DIRECTIONS} - {None, "open_two"}
        elif found := take("wrong end", rf"This is the wrong place to block {other}'s ([a-z ]+)\."):
            square = divmod(move, position.shape.width)
            assert any(before.wins(other, square, each, square) for each in DIRECTIONS)
        elif take("hopeless", r"The game was probably lost already\."):
            assert not {"win", "draw"} & set(map(outcome_of, position.legal_moves))
        elif found := take("longer", rf"A block at ({SQUARES}) holds out longer\."):
            for each in named(found[1]):
                assert _soonest_win(position.play(each)) > _soonest_win(position.play(move))
        elif take("lost", r"(The game was lost already|Every move loses)\."):
            assert {outcome_of(each) for each in position.legal_moves} == {"loss"}
        elif take("loses", rf"{other} can force a win\."):
            assert outcome_of(move) == "loss"
        elif take("slip", r"This lets a win slip\."):
            assert outcome_of(move) == "draw"
        elif take("slip", r"This probably lets a win slip\."):
            assert outcome_of(move) == "unknown"
        elif take(
            "wins",
            rf"(It wins (with)?in \d+ moves|"
            rf"That wins( by a run of forcing moves)?|That (forces a|starts a forced) win|"
            rf"{me} can force a win)\.",
        ):
            assert outcome_of(subject) == "win"
        elif take("draws", r"It holds the draw\."):
            assert outcome_of(subject) == "draw"
        elif found := take("remedy", rf"The draw is held by ({SQUARES})\."):
            assert {outcome_of(each) for each in named(found[1])} == {"draw"}
        elif found := take("remedy", rf"Block at ({SQUARES})\."):
            assert set(named(found[1])) <= set(position.legal_moves) - {move}
            assert "loss" not in map(outcome_of, named(found[1]))
        elif take("forced", r"It was forced\."):
            for each in set(position.legal_moves) - {move}:
                instead = position.play(each)
                assert any(instead.play(at).outcome.winner for at in instead.legal_moves)
        elif found := take(
            "estimate", rf"As an estimate, {me}'s chances fall from (\d+)% to (\d+)%\."
        ):
            assert int(found[1]) > int(found[2])
        elif take("estimate", rf"{me}'s chances are an estimated \d+%\."):
            assert outcome_of(subject) == "unknown"
        else:
            assert take(
                "no time",
                r"There was no time to (judge it|estimate its worth|find its first move)\.",
            ), comment
    return kinds


def _soonest_win(position):
    """For the side to move: 1 if it wins at once, 2 if it can make two threats, and otherwise 3."""
    board, mark = Board(position), position.to_move
    empty = [at for at, cell in board.marks.items() if cell == "."]
    if any(board.is_won(mark, at, d, at) for at in empty for d in DIRECTIONS):
        return 1
    blocks = [at for at in empty for d in DIRECTIONS if board.is_won(mark.other, at, d, at)]
    threats = (
        set().union(*(board.wins(mark, at, d, at) for d in DIRECTIONS)) for at in blocks or empty
    )
    return 2 if any(len(each) > 1 for each in threats) else 3
