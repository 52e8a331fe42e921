"""The `ttt-tui` command."""

import asyncio
import io
import math
import os
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import BinaryIO, TypeVar

import click
from platformdirs import user_data_path

from ttt_shared import Shape
from ttt_shared.terms import Difficulty
from ttt_shared.wire.fields import MAX_SEED
from ttt_shared.wire.records import KEY, KEY_RULE
from ttt_tui.choices import Choices
from ttt_tui.local.store import Store
from ttt_tui.match import First, Mode
from ttt_tui.phrases.history import absences
from ttt_tui.phrases.play import plural
from ttt_tui.service.address import Address, describe
from ttt_tui.service.connection import Connection
from ttt_tui.service.errors import ServiceError
from ttt_tui.service.history import History
from ttt_tui.session import DEFAULT_PAUSE, Session
from ttt_tui.text import printable

T = TypeVar("T")

_LONGEST_PAUSE = 60
_URL_HELP = "The service to use. Default: the one on 127.0.0.1:8033, or else the built-in one."
_url_option = click.option("--url", type=Address.parse, metavar="URL", help=_URL_HELP)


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
@click.option("--first", type=click.Choice(First, case_sensitive=False), help="Who moves first.")
@click.option(
    "--board", type=Shape.parse, metavar="WxH:K", help="The board, and how many in a row win."
)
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
    help="Make the computer's 3x3 moves repeatable.",
)
@click.option("--plain", is_flag=True, help="Play in lines of text, as when there is no terminal.")
@click.version_option(package_name="ttt")
@click.pass_context
def main(
    context: click.Context,
    url: Address | None,
    two_players: bool,
    difficulty: Difficulty | None,
    first: First | None,
    board: Shape | None,
    pause: float,
    seed: int | None,
    plain: bool,
) -> None:
    """Play tic-tac-toe against the computer or a friend.

    TTT_URL stands in for --url. TTT_DATA_DIR names the folder for everything stored.
    TTT_PLAYER_KEY sets the key to your history, to share it between machines.
    """
    if context.invoked_subcommand:
        return
    mode = Mode.TWO_PLAYERS if two_players else Mode.COMPUTER if difficulty or first else None
    flags = Choices(mode, difficulty, first, board)
    store = _open_store()
    session = Session(store, Connection(url, store.folder, store.keys), pause=pause, seed=seed)
    if plain or not _has_full_terminal():
        _play_in_lines(session, flags)
    else:
        from ttt_tui.ui.app import play_full_screen

        context.exit(play_full_screen(session, flags))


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

    report, service = _with_history(url, lambda history: import_from(history, file), file.name)
    click.echo(
        f"Imported {plural(report.imported, 'game')} into {service}, "
        f"and skipped {report.skipped:,} that it had already."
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


def _has_full_terminal() -> bool:
    streams = (sys.stdin, sys.stdout, sys.stderr)  # Textual draws on standard error
    return all(stream and stream.isatty() for stream in streams) and os.getenv("TERM") != "dumb"


def _play_in_lines(session: Session, flags: Choices) -> None:
    from ttt_tui.plain import play_in_lines

    sys.stdin = sys.stdin or io.StringIO()
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        play_in_lines(session, flags)
    except ServiceError as error:
        raise click.ClickException(str(error)) from None


def _with_history(
    url: Address | None, work: Callable[[History], Awaitable[T]], file_name: str
) -> tuple[T, str]:
    """What `work` gives, and the service that it was done on."""
    url = url or click.get_current_context().find_root().params["url"]
    store = _open_store()

    async def run() -> tuple[T, str]:
        connection = Connection(url, store.folder, store.keys)
        try:
            account = await connection.choose()
            if not store.keys.are_lasting:
                raise click.ClickException(
                    "no key can be kept: set TTT_DATA_DIR to a writable folder, or TTT_PLAYER_KEY"
                )
            return await work(History(connection, store)), describe(account.service)
        finally:
            await connection.close()

    try:
        return asyncio.run(run())
    except ServiceError as error:
        raise click.ClickException(str(error)) from None
    except BrokenPipeError:
        raise  # click ends quietly on this one
    except OSError as error:
        raise click.ClickException(printable(f"{file_name}: {error.strerror}")) from None
    finally:
        for notice in store.take_notices():
            click.echo(notice, err=True)
        store.close()
