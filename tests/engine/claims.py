"""Checks every claim of a comment by a plain scan of the board. It shares no code with the coach.

A sentence that it does not know is a failure, so that no claim goes unchecked.
"""

import re

from tests.support.referee import Referee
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
THREAT = rf"(?:threat on |(?:open |unblockable )?\w+, ){SPAN}"
BARE = r"(?:a double \w+|an? \w+-\w+|an (?:open|unblockable) \w+|an? \w+)"
MADE = rf"(?:an? {THREAT}|{BARE})"
WHY = r"(?:: (two threats at once|it can win at either end), and only one can be blocked)?"
FOULS = {
    "six or more in a row": "overline",
    "a double four": "double four",
    "a double three": "double three",
}
SQUARES = rf"{SQUARE}(?:(?:, | or ){SQUARE})*"


class Board:
    def __init__(self, position, referee=None):
        self.referee = referee or Referee.of(position)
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

    def cells(self, mark=None, *added):
        return "".join(mark if at in added else cell for at, cell in self.marks.items())

    def is_restricted(self, mark):
        return self.referee.rules == "renju" and mark == self.referee.first

    def foul(self, mark, square, *also):
        """Why renju forbids `square` to `mark`, once the other side has marks on `also`."""
        if not self.is_restricted(mark):
            return None
        cells = self.cells("O" if mark == "X" else "X", *also)
        return self.referee.foul(cells, mark, square[0] * self.shape.width + square[1])

    def is_won(self, mark, square, direction, *added):
        def holds(at):
            return at in added or self.marks.get(at) == mark

        run = 1
        for down, right in direction, (-direction[0], -direction[1]):
            at = square
            while holds(at := (at[0] + down, at[1] + right)):
                run += 1
        is_exact = self.referee.rules == "exact" or self.is_restricted(mark)
        return holds(square) and (run == self.k if is_exact else run >= self.k)

    def wins(self, mark, square, direction, *added):
        """The squares that would then complete a line through `square`."""
        empty = [at for at in self.near(square, direction) if self.marks[at] == "."]
        free = [at for at in empty if at not in added]
        return {at for at in free if self.is_won(mark, square, direction, at, *added)}

    def is_open_three(self, mark, square, direction):
        if self.wins(mark, square, direction, square):
            return False
        if self.is_restricted(mark):
            index, way = square[0] * self.shape.width + square[1], DIRECTIONS.index(direction)
            return self.referee.is_three(self.cells(mark, square), index, way)
        empty = [at for at in self.near(square, direction) if self.marks[at] == "."]
        return any(len(self.wins(mark, square, direction, square, at)) > 1 for at in empty)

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

    def all_wins(self, mark, square):
        return set().union(*(self.wins(mark, square, each, square) for each in DIRECTIONS))

    def threats(self, mark, square):
        """What a mark on `square` makes that must be answered."""
        made = [self.makes(mark, square, each) for each in DIRECTIONS]
        return [each for each in made if each not in (None, "open_two")]

    def completes(self, mark, square):
        return any(self.is_won(mark, square, each, square) for each in DIRECTIONS)

    def is_made(self, mark, square, made):
        try:
            self.check_made(mark, square, made)
        except AssertionError:
            return False
        return True

    def shows_a_forbidden_block(self, mark, cells):
        """`cells` are a four of `mark`'s, and the other side's marks that forbid its block."""
        other = "O" if mark == "X" else "X"
        four = {at for at in cells if self.marks[at] != other}
        return len(four) == self.k - 1 < len(cells) and any(
            self.foul(other, block, *four)
            for each in DIRECTIONS
            for block in self.wins(mark, min(four), each, *four)
        )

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
        assert not self.foul(mark, square)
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
        assert self.marks[square] == "."
        assert not self.foul(mark, square)
        if name == "unblockable four":
            assert [bool(self.foul(mark.other, at, square)) for at in set().union(*fours)] == [True]
        elif name == "fork" or NUMBERS.get(name.partition("double ")[2]) == self.k - 1:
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
    is_open, count, span = re.fullmatch(r"(?:(open )|unblockable )?(\w+), (.*)", threat).groups()
    return bool(is_open), NUMBERS[count], span


def check_theme(theme, cells, position, *lines):
    """The cells show the theme at some point of one of `lines`, which start from `position`."""
    assert bool(theme) == bool(cells)
    if theme == "forcing_run":
        assert any(_is_a_run(each, line, cells) for each, line in _starts(position, lines)), theme
    elif theme == "space":
        assert cells == [lines[0][0]]
    elif theme:
        # The square that starts a line may be marked with them.
        choices = {frozenset(cells) - {at} for line in lines for at in (None, *line[:2])}
        boards = [Board(each) for line in lines for each in replay(position, line)]
        width = position.shape.width
        assert any(
            _shows(board, theme, mark, {divmod(cell, width) for cell in choice})
            for choice in sorted(filter(None, choices), key=len, reverse=True)
            for board in boards
            for mark in "XO"
        ), theme


def _shows(board, theme, mark, squares):
    if theme == "forbidden_block":
        return board.shows_a_forbidden_block(mark, squares)
    return any(
        board.shows(theme, mark, squares, square)
        for square in squares
        if board.marks[square] in (mark, ".")
        and all(board.marks[each] == mark for each in squares - {square})
    )


def _starts(position, lines):
    """Each line, from its first move and from its second."""
    for line in filter(None, lines):
        yield position, line
        yield position.play(line[0]), line[1:]


def _is_a_run(position, line, cells):
    *before, end = replay(position, line)
    mark, width = position.to_move, position.shape.width
    threats = [
        Board(each).threats(mark, divmod(move, width))
        for each, move in list(zip(before, line, strict=True))[:-1:2]
    ]
    is_won = end.outcome.winner is mark
    owners = {end.cells[at] for at in cells}
    has_a_foul = Board(end).is_restricted(mark.other)  # whose marks may be shown too
    return is_won and all(threats) and line[0] in cells and (has_a_foul or owners == {mark})


def about_a_mark(comment, you):
    """The same words, with the mark in place of "you"."""
    comment = re.sub(r"\b(You (?:play|take) [^.]* and (?:win|make))\b", r"\1s", comment)
    comment = re.sub(r"\bYou (play|take|threaten)\b", r"You \1s", comment)
    return re.sub(r"\b[Yy]ou\b", you, re.sub(r"\b[Yy]our\b", f"{you}'s", comment))


def check(comment, position, move, outcome_of, line=None):
    """Returns the kinds of claim that it found.

    `outcome_of(index)` is what is known of a move in `position`: win, draw, loss or unknown.
    `line` is the play that the comment is about, from `position`, where the reply gives it.
    """
    me, other = position.to_move, position.to_move.other
    before, after = Board(position), Board(position.play(move))
    subject, kinds = move, set()  # the move that "it" is about
    latest = None  # the threat that "that" is about: its board, mark, square and name

    lets = rf"(?:This lets {other}|{other} can)"

    def take(kind, pattern):
        nonlocal comment
        if found := re.match(pattern, comment):
            comment = comment[found.end() :].lstrip()
            kinds.add(kind)
        return found

    def named(squares):
        return [before.index(name) for name in re.findall(SQUARE, squares)]

    def check_made(board, mark, name, made, why=None):
        nonlocal latest
        latest = board, mark, board.at(name), made
        board.check_made(*latest[1:])
        if why == "it can win at either end":
            assert "open_four" in board.threats(mark, board.at(name))
        elif why:
            check_two_at_once()

    def check_two_at_once():
        board, mark, square, _ = latest
        assert len(board.all_wins(mark, square)) > 1 or len(board.threats(mark, square)) > 1

    def turns(mark):
        """The board before each of that side's moves along `line`, and the move's name."""
        for then, at in zip(replay(position, line or []), line or [], strict=False):
            if then.to_move is mark:
                row, col = divmod(at, position.shape.width)
                yield Board(then), f"{chr(ord('a') + col)}{row + 1}"

    def check_later(mark, made, name):
        """Of a move further on in `line`, which need not be named."""
        board, name = next(
            (
                (board, at)
                for board, at in turns(mark)
                if (name is None or board.at(at) == board.at(name))
                and board.is_made(mark, board.at(at), made)
            ),
            (None, None),
        )
        assert board
        check_made(board, mark, name, made)

    def winner():
        return me if outcome_of(subject) == "win" else other

    while comment:
        if found := take("move", rf"(?:Instead, )?{me} (could )?(?:play|take)s? ({SQUARE})"):
            name, subject, square = found[2], before.index(found[2]), before.at(found[2])
            assert subject in position.legal_moves
            assert found[1] or subject == move
            if found := take("completes", rf", which completes (?:\w+ in a row, )?({SPAN})"):
                assert before.along(me, square, found[1], square)[1] == before.k
                assert before.completes(me, square)
            while take("move", r", (which|and)"):
                if found := take("blocks", rf"blocks (one end of )?{other}'s ({THREAT})"):
                    assert bool(found[1]) == before.check_block(other, square, found[2])
                elif found := take("stops", rf"stops {other} from making ({BARE}) on that square"):
                    earlier = latest
                    check_made(before, other, name, found[1])
                    latest = latest if "unblockable" in found[1] else earlier
                else:
                    check_made(before, me, name, take("makes", rf"makes ({MADE})")[1])
            assert take("move", r"\.")
        elif found := take("leaves", rf"This (?:still )?leaves {other}'s ({THREAT})\."):
            reply = re.search(rf"{other} plays ({SQUARE}) and", comment)[1]
            after.check_threat(other, after.at(reply), found[1])
            latest = after, other, after.at(reply), None
            assert outcome_of(move) == "loss"
        elif found := take(
            "leaves", rf"{other} plays ({SQUARE}) and (?:wins|makes ({BARE}){WHY})\."
        ):
            assert position.play(move).play(after.index(found[1])).is_over == (not found[2])
            if found[2]:
                check_made(after, other, *found.groups())
        elif found := take(
            "forbidden", rf"Its only block, ({SQUARE}), is forbidden: it makes ([a-z ]+)\."
        ):
            board, mark, square, made = latest
            block, added = board.at(found[1]), [square] * bool(made)
            assert {block} == (board.all_wins(mark, square) if made else {square})
            assert board.foul(mark.other, block, *added) == FOULS[found[2]]
        elif found := take(
            "blocks and forks",
            rf"(?:This forces {other} to|{other} must) block at ({SQUARE}), "
            rf"which makes ({BARE}){WHY}\.",
        ):
            check_made(after, other, *found.groups())
            assert after.completes(me, after.at(found[1]))
            assert outcome_of(move) == "loss"
        elif found := take(
            "lets", rf"{lets} win by playing ({SQUARE}), which makes ({BARE}){WHY}\."
        ):
            check_made(after, other, *found.groups())
            assert outcome_of(move) == "loss"
        elif found := take(
            "run",
            rf"{lets} (win by a forcing run|force a win), "
            rf"starting (?:with ({BARE}) )?at ({SQUARE})\.",
        ):
            if found[2]:
                check_made(after, other, found[3], found[2])
            assert found[1] == "force a win" or after.threats(other, after.at(found[3]))
            assert outcome_of(move) == "loss"
        elif found := take(
            "finish",
            rf"(?:(Each threat must be answered, until)|It leads to) ({BARE})(?: at ({SQUARE}))?"
            r"(?(1) makes two at once)\.",
        ):
            start = latest
            check_later(winner(), found[2], found[3])
            if found[1]:
                check_two_at_once()
                *steps, _ = turns(winner())
                assert all(board.threats(winner(), board.at(at)) for board, at in steps)
            latest = latest if comment.startswith("Its only block") else start
        elif found := take(
            "threatens",
            rf"{other} threatens to play ({SQUARE}), which makes ({BARE}){WHY}"
            rf"( and forces {me} to defend)?\.",
        ):
            check_made(after, other, *found.groups()[:3])
            assert after.threats(other, after.at(found[1]))
        elif found := take("builds", rf"{other} can make ({BARE}) at ({SQUARE})\."):
            check_made(after, other, found[2], found[1])
        elif found := take("builds", rf"{other} can build up to ({BARE}) at ({SQUARE})\."):
            check_later(other, found[1], found[2])
        elif found := take("wasted", rf"{me}'s (\w+) is simply blocked\."):
            square = divmod(move, position.shape.width)
            before.check_made(me, square, f"a {found[1]}")
            (block,) = before.all_wins(me, square)
            assert not after.foul(other, block)
        elif found := take("quicker", rf"There was a quicker win at ({SQUARES})\."):
            assert {outcome_of(each) for each in named(found[1])} == {"win"}
        elif take("time", rf"That gains time, since {other} must answer it\."):
            assert before.threats(me, divmod(subject, position.shape.width))
        elif found := take(
            "wrong end", rf"This is the wrong place to block {other}'s ({THREAT})\."
        ):
            square = divmod(move, position.shape.width)
            before.check_block(other, square, found[1])
            assert before.all_wins(other, square) or before.completes(other, square)
        elif take("hopeless", rf"{me}'s chances were already down to an estimated (\d|10)%\."):
            assert not {"win", "draw"} & set(map(outcome_of, position.legal_moves))
        elif take("estimate", rf"{me}'s chances were an estimated \d+%\."):
            assert "unknown" in map(outcome_of, position.legal_moves)
        elif found := take("longer", rf"A block at ({SQUARES}) holds out longer\."):
            for each in named(found[1]):
                assert _soonest_win(position.play(each)) > _soonest_win(position.play(move))
        elif take("lost", r"(The game was lost already|Every move loses)\."):
            assert {outcome_of(each) for each in position.legal_moves} == {"loss"}
        elif take("try", r"There is a better move\."):
            assert outcome_of(move) != "win"
        elif take("loses", rf"{other} can force a win\."):
            assert outcome_of(move) == "loss"
        elif take("slip", r"This lets a win slip\."):
            assert outcome_of(move) == "draw"
        elif take("slip", r"This gives up a sure win for an estimated \d+% chance\."):
            assert outcome_of(move) == "unknown"
            assert "win" in map(outcome_of, position.legal_moves)
        elif take("slip", r"There was a much quicker win\."):
            assert outcome_of(move) == "unknown"
        elif take(
            "wins",
            rf"(It wins (with)?in \d+ moves|That wins by a forcing run|That forces a win|"
            rf"(That|It also) starts a forced win of {me}'s own(, which comes first)?|"
            rf"{me} can force a win)\.",
        ):
            assert outcome_of(subject) == "win"
        elif take("draws", r"It holds the draw\."):
            assert outcome_of(subject) == "draw"
        elif found := take("remedy", rf"The draw is held by ({SQUARES})\."):
            assert {outcome_of(each) for each in named(found[1])} == {"draw"}
        elif found := take("prevents", rf"Block at ({SQUARES}) first, to prevent that\."):
            _, _, attack, made = latest
            for subject in named(found[1]):
                assert subject != move
                assert outcome_of(subject) != "loss"
                blocked = Board(position.play(subject))
                if made:
                    assert not blocked.is_made(other, attack, made)
                else:
                    assert blocked.marks[attack] == me or not blocked.completes(other, attack)
        elif found := take(
            "crosses", rf"Play ({SQUARE}) instead: that attack needs the square later\."
        ):
            square = before.at(found[1])
            assert outcome_of(before.index(found[1])) != "loss"
            assert any(
                square in board.near(board.at(at), way)
                and board.makes(other, board.at(at), way) not in (None, "open_two")
                for board, at in turns(other)
                for way in DIRECTIONS
            ) or square in [board.at(at) for board, at in turns(other)]
        elif take("forced", r"It was forced\."):
            for each in set(position.legal_moves) - {move}:
                assert _soonest_win(position.play(each)) == 1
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


def check_is_marked(comment, position, marked):
    """A reader can find each empty square that the words name, since it is `marked`."""
    board = Board(position)
    words = re.sub(rf"{SPAN}|Its only block, {SQUARE}", "", comment)
    named = {board.index(name) for name in re.findall(rf"\b{SQUARE}", words)}
    assert {at for at in named if position.cells[at] == "."} <= set(marked)


def _soonest_win(position):
    """For the side to move: 1 if it wins at once, 2 if it can make two threats, and otherwise 3."""
    board, mark = Board(position), position.to_move
    empty = [at for at, cell in board.marks.items() if cell == "."]
    if any(board.completes(mark, at) for at in empty):
        return 1

    def is_unstoppable(square):
        wins = board.all_wins(mark, square)
        return len(wins) > 1 or any(board.foul(mark.other, at, square) for at in wins)

    blocks = [at for at in empty if board.completes(mark.other, at)]
    return (
        2 if any(is_unstoppable(at) and not board.foul(mark, at) for at in blocks or empty) else 3
    )
