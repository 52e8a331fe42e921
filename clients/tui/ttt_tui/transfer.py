"""Moves a history between a service and a file."""

import errno
import os
import sys
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import BinaryIO

from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress

from ttt_tui.local.files import replacing
from ttt_tui.service.history import History, Imported

STANDARD_STREAM = "-"
_CHUNK_BYTES = 64 * 1024


async def export_to(history: History, name: str) -> int:
    """Returns the number of games."""
    games = 0
    with _writing(name) as file, _progress() as progress:
        task = progress.add_task("Exporting", total=None)
        async for chunk in await history.export():
            file.write(chunk)
            games += chunk.count(b"\n")
            progress.advance(task, len(chunk))
        file.flush()
        if not games and _holds_something(name):
            raise FileExistsError(errno.EEXIST, "left as it was, as there are no games to export")
    return games


async def import_from(history: History, file: BinaryIO, so_far: Imported) -> None:
    with _progress() as progress:
        task = progress.add_task("Importing", total=os.fstat(file.fileno()).st_size or None)

        async def chunks() -> AsyncIterator[bytes]:
            while chunk := file.read(_CHUNK_BYTES):
                progress.advance(task, len(chunk))
                yield chunk

        await history.import_games(chunks(), so_far)


def _holds_something(name: str) -> bool:
    return name != STANDARD_STREAM and Path(name).is_file() and Path(name).stat().st_size > 0


def _writing(name: str) -> AbstractContextManager[BinaryIO]:
    return nullcontext(sys.stdout.buffer) if name == STANDARD_STREAM else replacing(Path(name))


def _progress() -> Progress:
    return Progress(
        "{task.description}",
        BarColumn(),
        DownloadColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        disable=not sys.stderr.isatty(),
    )
