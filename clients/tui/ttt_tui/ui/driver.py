"""Textual's driver for POSIX terminals, made to outlive stray input and a closed terminal.

Textual has no public name for its parser or its output file, so its minor version is pinned.
"""

import codecs
import os
import re
import select
from contextlib import suppress
from functools import partial
from typing import Any, TextIO

from textual._xterm_parser import XTermParser
from textual.app import App
from textual.drivers.linux_driver import LinuxDriver
from textual.events import Key

# Any control sequence, except an X10 mouse report and the marks of a bracketed paste.
_SEQUENCE = re.compile(r"\x1b\[(?!M|20[01]~|\[)[0-?]*[ -/]*[@-~]")
_LONGEST_PASTE = 1_100_000  # more than any game may have
_NO_END_OF_A_PASTE = re.compile(r"[^\x1b~]{5,}")  # nor a part of one


class SturdyDriver(LinuxDriver):
    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._exit_app = partial(app.call_later, app.exit)
        self._file = _UntilClosed(self._file)  # type: ignore[assignment, arg-type]

    def run_input_thread(self) -> None:
        parser, decoder = XTermParser(), codecs.getincrementaldecoder("utf-8")("replace")
        pasted = 0  # characters since the last event
        while not self.exit_event.is_set():
            text = ""
            if select.select([self.fileno], [], [], 0.1)[0]:
                if not (typed := self._read()):
                    self._exit_app()
                    return
                text = _SEQUENCE.sub(_if_known, decoder.decode(typed))
                if pasted > _LONGEST_PASTE and _NO_END_OF_A_PASTE.fullmatch(text):
                    continue  # it will be refused as it is, and the parser is slow
            try:
                events = [*(parser.feed(text) if text else ()), *parser.tick()]
            except (ValueError, OverflowError):  # a sequence with a number that means nothing
                parser, events = XTermParser(), []
            pasted = 0 if events else pasted + len(text)
            for event in events:
                if not (isinstance(event, Key) and event.character == "\N{REPLACEMENT CHARACTER}"):
                    self.process_message(event)

    def _read(self) -> bytes:
        """Nothing, once the terminal has closed."""
        try:
            return os.read(self.fileno, 4096)
        except OSError:
            return b""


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
