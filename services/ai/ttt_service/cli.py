"""The `ttt-service` command."""

import os
from pathlib import Path

import click

from ttt_service.server import listen, serve
from ttt_service.settings import (
    DATABASE_FILE,
    DEFAULT_WRITE_RATE,
    PostgresAddress,
    Settings,
    read_database_url,
)
from ttt_shared.data_folder import data_folder
from ttt_shared.wire.general import DEFAULT_PORT


class OneLineErrors(click.Command):
    """Leaves the usage text out of errors, because they end up in logs."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.UsageError as error:
            raise click.UsageError(error.format_message()) from None


@click.command(cls=OneLineErrors, context_settings={"show_default": True})
@click.option(
    "--host", default="127.0.0.1", envvar="TTT_HOST", show_envvar=True, help="Where to listen."
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    envvar="TTT_PORT",
    show_envvar=True,
    help="0 takes any free port.",
)
@click.option(
    "--workers",
    type=click.IntRange(1, 256),
    default=1,
    envvar="TTT_WORKERS",
    show_envvar=True,
    help="How many processes answer requests.",
)
@click.option(
    "--database-url",
    metavar="URL",
    envvar="TTT_DATABASE_URL",
    show_envvar=True,
    help="postgresql://... or sqlite:///FILE. Without it, SQLite in the data folder.",
)
@click.version_option(package_name="ttt")
def main(host: str, port: int, workers: int, database_url: str | None) -> None:
    """Serve tic-tac-toe moves, analysis and game records over HTTP.

    TTT_DATA_DIR names the data folder. TTT_WRITE_RATE limits the writes of records, rooms and Study
    a minute from one address: 600 by default, and 0 for no limit.
    """
    settings = Settings(_database(database_url), _write_rate(), workers)
    try:
        listener = listen(host, port)
    except (OSError, UnicodeError) as error:
        cause = error.strerror if isinstance(error, OSError) else "not a host name"
        raise click.ClickException(
            f"cannot listen on {host!r}, port {port}: {cause}. Choose another --host or --port."
        ) from None
    serve(listener, settings)


def _database(url: str | None) -> Path | PostgresAddress:
    if not url:
        return data_folder() / DATABASE_FILE
    try:
        return read_database_url(url)
    except ValueError as error:
        raise click.ClickException(f"bad --database-url (TTT_DATABASE_URL): {error}") from None


def _write_rate() -> int:
    text = os.environ.get("TTT_WRITE_RATE", "").strip() or str(DEFAULT_WRITE_RATE)
    if not text.isdecimal():
        raise click.ClickException(f"TTT_WRITE_RATE must be a whole number from 0, not {text!r}")
    return int(text)
