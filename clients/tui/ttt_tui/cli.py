"""The `ttt-tui` command."""

import asyncio
import io
import math
import os
import sys
from collections.abc import Awaitable, Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, NoReturn, TextIO, TypeVar

import click
from platformdirs import user_data_path

from ttt_shared import Shape
from ttt_shared.shape import playable
from ttt_shared.terms import LEVELS, Difficulty
from ttt_shared.wire.fields import MAX_SEED
from ttt_shared.wire.records import KEY, KEY_RULE
from ttt_shared.wire.rooms import MAX_NAME_LENGTH
from ttt_tui.choices import Choices
from ttt_tui.local.store import Store
from ttt_tui.match import First, Mode, Setup
from ttt_tui.phrases.history import absences, how_far
from ttt_tui.phrases.play import plural
from ttt_tui.service.address import Address, service_name
from ttt_tui.service.connection import Connection
from ttt_tui.service.errors import ServiceError
from ttt_tui.service.history import History, Imported
from ttt_tui.session import DEFAULT_PAUSE, Session
from ttt_tui.signals import on_ending
from ttt_tui.text import printable

if TYPE_CHECKING:
    from ttt_tui.ui.app import Opening

T = TypeVar("T")

_LONGEST_PAUSE = 60
_URL_HELP = "The service to use. Default: the one on 127.0.0.1:8033, or else the built-in one."
_url_option = click.option("--url", type=Address.parse, metavar="URL", help=_URL_HELP)


def _board(text: str) -> Shape:
    return playable(Shape.parse(text))


def _name(text: str) -> str:
    if len(text) > MAX_NAME_LENGTH or printable(text) != " ".join(text.split()):
        raise ValueError(f"it must be at most {MAX_NAME_LENGTH} characters, all printable")
    return printable(text)


_board_option = click.option(
    "--board", type=_board, metavar="WxH:K", help="The board, and how many in a row win."
)
_name_option = click.option("--name", type=_name, metavar="NAME", help="As your friend sees it.")


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds <= _LONGEST_PAUSE:
        raise ValueError(f"{text!r} is not a number of seconds from 0 to {_LONGEST_PAUSE}")
    return seconds


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--url", type=Address.parse, metavar="URL", envvar="TTT_URL", help=_URL_HELP)
@click.option("--two-players", is_flag=True, help="Take turns at one keyboard.")
@click.option(
    "--difficulty",
    type=click.Choice(Difficulty, case_sensitive=False),
    help="How well the computer plays.",
)
@click.option(
    "--level",
    type=click.IntRange(LEVELS[0], LEVELS[-1]),
    metavar="1-8",
    help="How well the computer plays on boards larger than 3x3.",
)
@click.option("--first", type=click.Choice(First, case_sensitive=False), help="Who moves first.")
@_board_option
@click.option(
    "--pause",
    type=_seconds,
    default=DEFAULT_PAUSE,
    show_default=True,
    metavar="SECONDS",
    help="The least time that the computer seems to think.",
)
@click.option(
    "--seed",
    type=click.IntRange(-MAX_SEED, MAX_SEED),
    metavar="N",
    help="Make the computer's moves repeatable, but for level 8.",
)
@click.option("--plain", is_flag=True, help="Play in lines of text, as when there is no terminal.")
@click.version_option(package_name="ttt")
@click.pass_context
def main(
    context: click.Context,
    /,
    url: Address | None,
    two_players: bool,
    difficulty: Difficulty | None,
    level: int | None,
    first: First | None,
    board: Shape | None,
    **_: object,  # these hold for every command, so they are read by `_root_option`
) -> None:
    """Play tic-tac-toe against the computer or a friend.

    TTT_URL stands in for --url. TTT_DATA_DIR names the folder for everything stored.
    TTT_PLAYER_KEY sets the key to your history, to share it between machines.
    """
    on_ending()
    if context.invoked_subcommand:
        return
    if difficulty and level:
        raise click.UsageError("give --level or --difficulty, not both")
    is_for_computer = difficulty or level or first
    mode = Mode.TWO_PLAYERS if two_players else Mode.COMPUTER if is_for_computer else None
    flags = Choices(mode, difficulty, first, board, difficulty.level if difficulty else level)
    session, in_lines = _session(url), not _has_full_screen()
    saved = Choices() if in_lines else session.store.preferences.choices()
    if level and not flags.over(saved.over(Setup())).has_levels:
        raise click.UsageError("3x3 has no levels: give --difficulty, or add --board 15x15:5")
    if in_lines:
        _play_in_lines(session, flags)
    else:
        from ttt_tui.ui.app import play_full_screen

        context.exit(play_full_screen(session, flags))


@main.command("host")
@_board_option
@_name_option
@_url_option
@click.option("--lan", is_flag=True, help="Let others on this network reach the room.")
def host_room(board: Shape | None, name: str | None, url: Address | None, lan: bool) -> None:
    """Make a room for a friend to join, or reopen your unfinished one."""
    if lan and _named(url):
        raise click.UsageError("--lan opens a service of its own: leave out --url and TTT_URL")
    _require_terminal()
    from ttt_tui.room import Host
    from ttt_tui.ui.screens.room import RoomScreen

    _open(url, lambda session: RoomScreen(session, Host(_player_name(session, name), board, lan)))


@main.command("join")
@click.argument("link", metavar="LINK|CODE", nargs=-1, required=True)
@_name_option
@_url_option
def join_room(link: tuple[str, ...], name: str | None, url: Address | None) -> None:
    """Join a friend's room, or take back your seat in it."""
    from ttt_tui.room import Join

    try:
        entry = Join.parse(" ".join(link))
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="LINK|CODE") from None
    _require_terminal()
    from ttt_tui.ui.screens.room import RoomScreen

    _open(
        url, lambda session: RoomScreen(session, replace(entry, name=_player_name(session, name)))
    )


@main.command("puzzles")
@_board_option
@_url_option
def solve_puzzles(board: Shape | None, url: Address | None) -> None:
    """Solve "win in N" puzzles."""
    _require_terminal()
    from ttt_tui.ui.screens.puzzle import PuzzleScreen

    _open(url, lambda session: PuzzleScreen(session, board or session.setup.shape))


@main.command("review")
@click.argument("source", metavar="FILE|MOVES", nargs=-1, required=True)
@click.option("--board", type=Shape.parse, metavar="WxH:K", help="If the game does not say.")
@_url_option
def review_game(source: tuple[str, ...], board: Shape | None, url: Address | None) -> None:
    """Review a move list, a PSQ file or an SGF file; - is standard input."""
    from ttt_tui.reviewing import open_game, review_in_lines

    try:
        game, notes = open_game(" ".join(source), board or _root_option("board"))
    except ValueError as error:
        raise click.ClickException(printable(str(error), longest=600)) from None
    if _has_full_screen():
        from ttt_tui.ui.screens.review import ReviewScreen

        _open(url, lambda session: ReviewScreen(session, game, notes=notes))
    for note in notes:
        click.echo(note, err=True)
    _replace_unencodable(sys.stdout)
    try:
        click.echo(asyncio.run(review_in_lines(_session(url), game)), nl=False)
    except ServiceError as error:
        raise click.ClickException(str(error)) from None


@main.command("export")
@click.argument("file", type=click.Path(dir_okay=False, readable=False, allow_dash=True))
@_url_option
def export_history(file: str, url: Address | None) -> None:
    """Write your history to FILE, or to standard output for -."""
    from ttt_tui.transfer import export_to

    async def export(history: History) -> int:
        try:
            return await export_to(history, file)
        finally:
            for note in absences(await history.absent()):
                click.echo(note, err=True)

    count, service = _with_history(url, export, file)
    click.echo(f"Exported {plural(count, 'game')} from {service}.", err=True)


@main.command("import")
@click.argument("file", type=click.File("rb"))
@_url_option
def import_history(file: BinaryIO, url: Address | None) -> None:
    """Add the games in FILE, or in standard input for -, to your history."""
    from ttt_tui.transfer import import_from

    so_far = Imported()
    try:
        _, service = _with_history(url, lambda kept: import_from(kept, file, so_far), file.name)
    except (click.ClickException, KeyboardInterrupt):
        click.echo(how_far(so_far), err=True)
        raise
    parts = f" It was sent in {so_far.parts} parts." if so_far.parts > 1 else ""
    click.echo(
        f"Imported {plural(so_far.imported, 'game')} into {service}, "
        f"and skipped {so_far.skipped:,} that it had already.{parts}"
    )


@main.command("key")
@_url_option
def print_key(url: Address | None) -> None:
    """Print the key to your history, for TTT_PLAYER_KEY on another machine."""
    key, service = _with_history(url, History.key, "standard output")
    click.echo(f"Your key for {service}:", err=True)
    click.echo(key)


def _open_store() -> Store:
    key = os.environ.get("TTT_PLAYER_KEY", "").strip()
    if key and not KEY.fullmatch(key):
        raise click.ClickException(f"TTT_PLAYER_KEY must be {KEY_RULE}")
    folder = os.environ.get("TTT_DATA_DIR") or user_data_path("ttt", appauthor=False)
    return Store(Path(os.path.expanduser(folder)).absolute(), key or None)  # noqa: PTH111


def _root_option(name: str) -> Any:
    """One that was given before the command's name."""
    return click.get_current_context().find_root().params[name]


def _named(url: Address | None) -> Address | None:
    return url or _root_option("url")


def _player_name(session: Session, name: str | None) -> str | None:
    return name or session.store.preferences.get("name") or None


def _has_full_screen() -> bool:
    streams = (sys.stdin, sys.stdout, sys.stderr)  # Textual draws on standard error
    is_terminal = all(stream and stream.isatty() for stream in streams)
    return is_terminal and os.getenv("TERM") != "dumb" and not _root_option("plain")


def _require_terminal() -> None:
    if not _has_full_screen():
        command = click.get_current_context().command_path
        raise click.ClickException(f"{command} needs a terminal, and line mode cannot serve it")


def _session(url: Address | None) -> Session:
    store = _open_store()
    connection = Connection(_named(url), store.folder, store.keys)
    return Session(store, connection, pause=_root_option("pause"), seed=_root_option("seed"))


def _open(url: Address | None, opening: "Opening") -> NoReturn:
    from ttt_tui.ui.app import play_full_screen

    flags = Choices(shape=_root_option("board"))
    click.get_current_context().exit(play_full_screen(_session(url), flags, opening))


def _replace_unencodable(*streams: TextIO) -> None:
    """A character that the locale lacks becomes a stand-in, and not an error."""
    for stream in streams:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def _play_in_lines(session: Session, flags: Choices) -> None:
    from ttt_tui.plain import play_in_lines

    sys.stdin = sys.stdin or io.StringIO()
    _replace_unencodable(sys.stdin, sys.stdout)
    try:
        play_in_lines(session, flags)
    except ServiceError as error:
        raise click.ClickException(str(error)) from None


def _with_history(
    url: Address | None, work: Callable[[History], Awaitable[T]], file_name: str
) -> tuple[T, str]:
    """What `work` gives, and the service that it was done on."""
    store = _open_store()

    async def run() -> tuple[T, str]:
        connection = Connection(_named(url), store.folder, store.keys)
        try:
            account = await connection.choose()
            if not store.keys.are_lasting:
                raise click.ClickException(
                    "no key can be kept: set TTT_DATA_DIR to a writable folder, or TTT_PLAYER_KEY"
                )
            return await work(History(connection, store)), service_name(account.service)
        finally:
            await connection.close()

    try:
        return asyncio.run(run())
    except ServiceError as error:
        raise click.ClickException(str(error)) from None
    except BrokenPipeError:
        raise  # click exits without a message when a pipe is closed
    except OSError as error:
        raise click.ClickException(printable(f"{file_name}: {error.strerror}")) from None
    finally:
        for notice in store.take_notices():
            click.echo(notice, err=True)
        store.close()
