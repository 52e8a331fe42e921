"""Textual's driver for POSIX terminals, made to outlive stray input and a closed terminal.

Textual has no public name for its parser or its output file, so its minor version is pinned.
"""

import codecs
import io
import os
import re
import select
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any, TextIO

from textual._xterm_parser import XTermParser
from textual.app import App
from textual.drivers.linux_driver import LinuxDriver
from textual.events import Key, Paste

# Any control sequence, except an X10 mouse report and the marks of a bracketed paste.
_SEQUENCE = re.compile(r"\x1b\[(?!M|20[01]~|\[)[0-?]*[ -/]*[@-~]")
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"


class SturdyDriver(LinuxDriver):
    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._exit_app = partial(app.call_later, app.exit)
        self._file = _UntilClosed(self._file)  # type: ignore[assignment, arg-type]

    def run_input_thread(self) -> None:
        parser = XTermParser()
        for typed in with_pastes_apart(self._input()):
            if isinstance(typed, Paste):
                self.process_message(typed)
                continue
            text = _SEQUENCE.sub(_if_known, typed)
            try:
                events = [*(parser.feed(text) if text else ()), *parser.tick()]
            except (ValueError, OverflowError):  # a sequence with a number that means nothing
                parser, events = XTermParser(), []
            for event in events:
                if not (isinstance(event, Key) and event.character == "\N{REPLACEMENT CHARACTER}"):
                    self.process_message(event)

    def _input(self) -> Iterator[str]:
        """Until the app or the terminal closes. A pause gives nothing, so that Esc can time out."""
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        while not self.exit_event.is_set():
            if not select.select([self.fileno], [], [], 0.1)[0]:
                yield ""
            elif typed := self._read():
                yield decoder.decode(typed)
            else:
                self._exit_app()
                return

    def _read(self) -> bytes:
        """Nothing, once the terminal has closed."""
        try:
            return os.read(self.fileno, 4096)
        except OSError:
            return b""


def with_pastes_apart(chunks: Iterator[str]) -> Iterator[str | Paste]:
    """Textual's parser would take a paste a character at a time, and keep it whatever its size."""
    for text in chunks:
        while _PASTE_START in text:
            typed, _, text = text.partition(_PASTE_START)
            yield typed
            pasted, text = _read_paste(text, chunks)
            yield Paste(pasted)
        yield text


def _read_paste(text: str, chunks: Iterator[str]) -> tuple[str, str]:
    """The paste that starts with `text`, or enough of it to be refused, and what follows it."""
    from ttt_shared.game_files import MAX_FILE_BYTES  # kept out of the first frame

    kept = io.StringIO()

    def keep(part: str) -> None:
        if kept.tell() <= MAX_FILE_BYTES:
            kept.write(part.replace("\0", ""))

    while _PASTE_END not in text and (more := next(chunks, None)) is not None:
        keep(text[: -len(_PASTE_END)])
        text = text[-len(_PASTE_END) :] + more  # the mark may be cut in two
    last, _, rest = text.partition(_PASTE_END)
    keep(last)
    pasted = kept.getvalue()
    # Without its sequences, one that was cut short might seem to be whole.
    return pasted if len(pasted) > MAX_FILE_BYTES else _SEQUENCE.sub("", pasted), rest


def _if_known(sequence: re.Match[str]) -> str:
    """Drop a sequence that Textual does not know: it would take its digits for moves."""
    with suppress(ValueError, OverflowError):
        if list(XTermParser().feed(sequence[0])):
            return sequence[0]
    return ""


class _UntilClosed:
    """If a write failed, Textual's writer would die, and the app would wait for it for ever."""

    def __init__(self, file: TextIO) -> None:
        self._file = file

    def write(self, text: str) -> None:
        with suppress(OSError):
            self._file.write(text)

    def flush(self) -> None:
        with suppress(OSError):
            self._file.flush()
