"""`export`, `import` and `key`: the commands that carry a history elsewhere."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, BinaryIO, TypeVar

import click

from ttt_shared.terms import plural
from ttt_tui.cli import options
from ttt_tui.cli.launch import open_store, option
from ttt_tui.service.address import Address, service_name
from ttt_tui.service.connection import USUAL_ADDRESS, Connection
from ttt_tui.service.errors import ServiceError
from ttt_tui.text import printable

if TYPE_CHECKING:
    from ttt_tui.service.history import History
    from ttt_tui.service.key_link import KeyLink

T = TypeVar("T")


def _key_link(text: str) -> "KeyLink":
    from ttt_tui.service.key_link import KeyLink

    return KeyLink.parse(text)


@click.command("export")
@click.argument("file", type=click.Path(dir_okay=False, readable=False, allow_dash=True))
@options.url
def export_history(file: str, **_flags: object) -> None:
    """Write your history to FILE, or to standard output for -."""
    from ttt_tui.phrases.history import absences
    from ttt_tui.transfer import export_to

    async def export(history: "History") -> int:
        try:
            return await export_to(history, file)
        finally:
            for note in absences(await history.absent()):
                click.echo(note, err=True)

    count, service = _with_history(export, file)
    click.echo(f"Exported {plural(count, 'game')} from {service}.", err=True)


@click.command("import")
@click.argument("file", type=click.File("rb"))
@options.url
def import_history(file: BinaryIO, **_flags: object) -> None:
    """Add the games in FILE, or in standard input for -, to your history."""
    from ttt_tui.phrases.history import how_far
    from ttt_tui.service.history import Imported
    from ttt_tui.transfer import import_from

    so_far = Imported()
    try:
        _, service = _with_history(lambda kept: import_from(kept, file, so_far), file.name)
    except (click.ClickException, KeyboardInterrupt):
        click.echo(how_far(so_far), err=True)
        raise
    parts = f" It was sent in {so_far.parts} parts." if so_far.parts > 1 else ""
    click.echo(
        f"Imported {plural(so_far.imported, 'game')} into {service}, "
        f"and skipped {so_far.skipped:,} that it had already.{parts}"
    )


@click.command("key")
@click.argument("link", type=_key_link, metavar="[LINK]", required=False)
@options.url
def print_key(link: "KeyLink | None", **_flags: object) -> None:
    """Print the key to your history, for TTT_PLAYER_KEY on another machine.

    Given the LINK from Study on another device, take its key, and copy your games to it.
    """
    from ttt_tui.phrases.history import key_taken

    if link is None:
        key, service = _with_history(lambda kept: kept.key())
        click.echo(f"Your key for {service}:", err=True)
        click.echo(key)
        return
    address = option("url") or (USUAL_ADDRESS if link.is_for(USUAL_ADDRESS) else link.address)
    copied, _ = _with_history(lambda kept: kept.take_key(link.key), address=address)
    how = "" if address == USUAL_ADDRESS else f" Play there with --url {address.url}"
    click.echo(key_taken(copied) + how)


def _with_history(
    work: Callable[["History"], Awaitable[T]],
    file_name: str = "standard output",
    address: Address | None = None,
) -> tuple[T, str]:
    """What `work` gives, and the service that it was done on."""
    from ttt_tui.service.history import History

    store = open_store()

    async def run() -> tuple[T, str]:
        connection = Connection(address or option("url"), store.folder, store.keys)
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
