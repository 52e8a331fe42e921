"""Line mode: the game as questions and answers, for screen readers, dumb terminals and pipes."""

import asyncio
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from string import ascii_lowercase
from typing import TypeVar

from ttt_shared import Mark, Position, Rules, swap2
from ttt_shared.game import square_name, square_named, why_forbidden
from ttt_shared.goal import EMPTY
from ttt_shared.position import foul_of, fouls
from ttt_shared.rules import rules_meaning, rules_name
from ttt_shared.terms import LEVELS, Difficulty
from ttt_tui.choices import Choices
from ttt_tui.match import First, Mode, OpeningRule, Phase, Setup
from ttt_tui.phrases import coaching, play
from ttt_tui.phrases.places import has_coordinates
from ttt_tui.service.address import service_name
from ttt_tui.service.errors import ServiceError
from ttt_tui.session import SEND_SECONDS, Listener, Session
from ttt_tui.text import printable

Option = TypeVar("Option", bound=str)

_MOVE = re.compile(r"(-?[0-9]{1,9})\s*[,\s]\s*(-?[0-9]{1,9})")
_NAME = re.compile("[a-z][0-9]{1,3}")
_HOW_TO_MOVE = "A move is a row and a column, counted from 0, such as 1 1."
_COMMANDS = "You can also type hint, undo, help or quit."
_RESIGNING = "To give up a game against the computer, type resign."
_FORBIDDEN = "#"


class _QuitError(Exception):
    pass


def play_in_lines(session: Session, flags: Choices) -> None:
    """Raises ServiceError if the computer cannot move."""
    with asyncio.Runner() as runner:
        try:
            _Dialogue(session, runner).hold(flags)
        except (_QuitError, KeyboardInterrupt) as ending:
            print("\nGoodbye." if isinstance(ending, KeyboardInterrupt) else "Goodbye.")
        finally:
            with suppress(KeyboardInterrupt):
                runner.run(session.close())


class _Dialogue(Listener):
    def __init__(self, session: Session, runner: asyncio.Runner) -> None:
        self._session = session
        self._run = runner.run
        session.listener = self

    def session_says(self, message: str) -> None:
        print(message)

    def hold(self, flags: Choices) -> None:
        # Saved preferences are left out, so that a script means the same on every machine.
        setup = flags.over(Setup())
        shape = setup.shape
        print(f"Tic-tac-toe on a {shape.width} by {shape.height} board: {shape.k} in a row wins.")
        _tell_rules(setup)
        if setup.mode is Mode.COMPUTER:
            setup = self._ask_for_the_rest(flags, setup).over(setup)
            self._run(self._session.connection.client())  # it starts while the player thinks
            service = service_name(self._session.connection.name or "")
            print(f"You are X, against {_opponent(setup)} on {service}.")
        print(_HOW_TO_MOVE, _COMMANDS)
        if has_coordinates(shape):
            print(
                "A square's name, from the letters below and the numbers at the right, works too."
            )
        self._session.begin(setup)
        while True:
            self._play_one_game()
            if self._choose("Play again? (Y)es or (N)o: ", ("yes", "no")) == "no":
                raise _QuitError
            self._session.new_game()

    def _ask_for_the_rest(self, flags: Choices, setup: Setup) -> Choices:
        levels = "Difficulty: (E)asy, (M)edium or (H)ard? "
        openers = "Who moves first: (Y)ou or the (C)omputer? "
        if not flags.level:
            numbers = [str(level) for level in LEVELS] if setup.has_levels else []
            if numbers:
                print("On this board you can also answer with a level, from 1 to 8.")
            answer = self._choose(levels, [*Difficulty, *numbers])
            difficulty = answer if isinstance(answer, Difficulty) else None
            level = difficulty.level if difficulty else int(answer)
            flags = flags._replace(difficulty=difficulty, level=level)
        return flags._replace(first=flags.first or self._choose(openers, First))

    def _play_one_game(self) -> None:
        session = self._session
        while session.match.phase is not Phase.OVER:
            if session.match.phase is Phase.HUMAN:
                self._take_turn()
            else:
                self._tell_computers_move()
        print(f"\n{self._board()}\n\n{play.status(session.match)}.")
        print(", ".join(play.counters(session.match, session.score)) + ".", flush=True)
        if session.match.counts:
            self._run(session.send_games(SEND_SECONDS))

    def _tell_computers_move(self) -> None:
        before = self._session.match
        self._run(self._session.until_answered())
        match = self._session.match
        if match.failure:
            raise ServiceError(match.failure)
        if match.reply is None:
            for square in match.game.moves[len(before.game.moves) :]:
                mark, name = match.position.cells[square], square_name(match.setup.shape, square)
                print(f"Computer lays {mark} at {_place(match.position, square)}. That is {name}.")
            return
        does = play.describe_move(match.setup.shape, match.reply)
        where = _place(match.position, match.reply.index)
        print(f"Computer plays {match.reply.player} at {where}{f': {does}' if does else ''}.")
        if has_coordinates(match.setup.shape):
            print(f"That is {square_name(match.setup.shape, match.reply.index)}.")

    def _take_turn(self) -> None:
        match = self._session.match
        print(f"\n{self._board()}\n")
        if forbidden := [square_name(match.setup.shape, at) for at in fouls(match.position)]:
            print(f"Forbidden, and marked {_FORBIDDEN}: {', '.join(forbidden)}.")
        if words := play.about_swap2(match):
            print(words)
        if match.may_take_side:
            print("Type X or O to take those marks.")
        while self._session.match.revision == match.revision:
            match answer := self._ask(f"{play.status(match)}: "):
                case "help" | "?":
                    print(f"Get {match.setup.shape.k} in a row: across, down or diagonally.")
                    _tell_rules(match.setup)
                    print(_HOW_TO_MOVE, _COMMANDS)
                    if match.can_resign:
                        print(_RESIGNING)
                case "hint":
                    print(self._hint() if match.can_be_advised else play.why_no_hint(match))
                case "x" | "o" if match.may_take_side:
                    self._session.take_side(Mark(answer))
                case "resign" if match.can_resign:
                    self._session.resign()
                case "resign":
                    print(play.why_no_resigning(match))
                case "undo":
                    print("Taken back." if match.can_undo else play.why_no_undo(match))
                    self._session.undo()
                case _:
                    try:
                        self._session.play(_read_move(match.position, answer))
                    except ValueError as error:
                        print(error)

    def _board(self) -> str:
        return draw(self._session.match.position, self._session.is_row_1_at_bottom)

    def _hint(self) -> str:
        position = self._session.match.position
        try:
            analysis = self._run(self._session.analyse(position))
        except ServiceError as error:
            return f"No hint is available. {error}"
        self._session.count_as_assisted()
        return (
            f"Try {_place(position, analysis.moves[0].index)}. {coaching.hint(position, analysis)}"
        )

    def _choose(self, question: str, options: Iterable[Option]) -> Option:
        while True:
            answer = self._ask(question)
            for option in options:
                if answer in (option, option[0]):
                    return option
            if answer not in ("help", "?"):
                print(f"{_quoted(answer)} is not one of the choices.", end=" ")
            print("Type one of the letters in brackets, or quit.")

    def _ask(self, question: str) -> str:
        for notice in self._session.store.take_notices():
            print(notice, file=sys.stderr)
        print(question, end="", flush=True)
        line = sys.stdin.readline()
        answer = printable(line)
        if not line or not sys.stdin.isatty():
            print(answer)  # as a terminal would have, so that the dialogue reads the same
        if not line or answer.lower() in ("quit", "q"):
            raise _QuitError
        return answer.lower()


def _tell_rules(setup: Setup) -> None:
    if setup.rules is not Rules.FREESTYLE:
        rules = setup.rules, setup.shape.k
        print(f"The rules are {rules_name(*rules)}. {rules_meaning(*rules)}")
    if setup.opening is OpeningRule.SWAP2:
        print(f"The opening is swap2. {swap2.MEANING}")


def draw(position: Position, is_row_1_at_bottom: bool = False) -> str:
    forbidden = fouls(position)
    cells = [_FORBIDDEN if at in forbidden else cell for at, cell in enumerate(position.cells)]
    width, height = position.shape.width, position.shape.height
    room = len(str(max(width, height) - 1)) + 1
    rows: list[list[object]] = [["", *range(width)]]
    rows += [[row, *cells[row * width : (row + 1) * width]] for row in range(height)]
    lines = ["".join(f"{item:>{room}}" for item in row) for row in rows]
    if has_coordinates(position.shape):
        lines[1:] = [f"{line} {number:>{room}}" for number, line in enumerate(lines[1:], 1)]
        if is_row_1_at_bottom:
            lines[1:] = reversed(lines[1:])
        lines.append("".join(f"{letter:>{room}}" for letter in ["", *ascii_lowercase[:width]]))
    return "\n".join(lines)


def _read_move(position: Position, answer: str) -> int:
    """Raises ValueError with the cause."""
    shape = position.shape
    if written := _MOVE.fullmatch(answer):
        row, col = int(written[1]), int(written[2])
        for name, number, count in (("Row", row, shape.height), ("Column", col, shape.width)):
            if not 0 <= number < count:
                raise ValueError(f"{name} {number} is off the board: use 0 to {count - 1}.")
        index = row * shape.width + col
    elif _NAME.fullmatch(answer):
        index = square_named(shape, answer)
    else:
        raise ValueError(f"{_quoted(answer)} is not a move. {_HOW_TO_MOVE}")
    if (mark := position.cells[index]) != EMPTY:
        raise ValueError(f"{_place(position, index).capitalize()} is taken by {mark}.")
    if foul := foul_of(position, index, position.to_move):
        raise ValueError(why_forbidden(shape, index, foul))
    return index


def _place(position: Position, index: int) -> str:
    row, col = divmod(index, position.shape.width)
    return f"row {row}, column {col}"


def _opponent(setup: Setup) -> str:
    is_named = not setup.has_levels or setup.level == setup.overall_difficulty.level
    return setup.overall_difficulty.title() if is_named else f"level {setup.level}"


def _quoted(answer: str) -> str:
    return f'"{answer}"' if answer else "An empty line"
