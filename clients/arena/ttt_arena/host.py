"""The process in which a Python file or a level plays.

It reads lines of JSON: who plays, and then positions. It replies to each with a list of moves, or
with the cause of a forfeit. What the bot writes to standard error goes down the same pipe, and so
arrives before the reply that it belongs to.
"""

import importlib.util
import io
import json
import os
import random
import reprlib
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr
from math import inf
from numbers import Integral
from pathlib import Path
from queue import SimpleQueue
from time import monotonic
from typing import Any, TextIO

from ttt_arena.repeats import repeats
from ttt_shared import Position, Shape

REPLY = "\0reply "
WHERE = "where"  # asks what a silent bot is doing

Player = Callable[[Position], object]


class Refusal(BaseException):
    """The cause of a forfeit. A bot's `except Exception` does not catch it."""


class _NoPrinting(io.RawIOBase):
    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        text = reprlib.repr(bytes(data).decode(errors="replace"))
        raise Refusal(
            f"printed {text}: to debug, use print(..., file=sys.stderr), "
            'and put any game of its own under if __name__ == "__main__"'
        )


def main() -> None:
    requests, replies = _take_the_pipes()
    waiting: SimpleQueue[str] = SimpleQueue()
    threading.Thread(target=_listen, args=[requests, waiting, replies], daemon=True).start()
    try:
        player = _player(*json.loads(waiting.get()))
        _reply(replies, [])
        while True:
            shape, cells, to_move, rules, times = json.loads(waiting.get())
            position = Position(Shape.parse(shape), cells, to_move, rules)
            _reply(replies, _answers(player, position, times))
    except BaseException as error:
        _reply(replies, _cause(error))
    threading.Event().wait()  # `_listen` ends the process


def _take_the_pipes() -> tuple[TextIO, TextIO]:
    """So that nothing that the bot reads or writes can be mistaken for the arena's talk."""
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(1, 2)
    sys.stdout = io.TextIOWrapper(_NoPrinting(), write_through=True)
    return requests, replies


def _listen(requests: TextIO, waiting: SimpleQueue[str], replies: TextIO) -> None:
    """Runs beside the bot, so that one that hangs still ends with the arena, however that ends."""
    try:
        for line in requests:
            if line.strip() == WHERE:
                frame = sys._current_frames()[threading.main_thread().ident or 0]
                _show("It was stopped here:", traceback.extract_stack(frame))
                _reply(replies, [])
            else:
                waiting.put(line)
    finally:
        if hasattr(os, "killpg") and os.getpgrp() == os.getpid():
            os.killpg(os.getpid(), signal.SIGKILL)
        os._exit(0)


def _reply(replies: TextIO, reply: list[int] | str) -> None:
    sys.stderr.flush()
    replies.write(f"\n{REPLY}{json.dumps(reply)}\n")
    replies.flush()


def _player(who: str | int, seed: int, seconds: float, nodes: int | None) -> Player:
    if isinstance(who, str):
        random.seed(seed)
        return _load(Path(who))
    from ttt_engine import Limit, engine_for

    rng = random.Random(seed)

    def level(position: Position) -> int:
        limit = Limit(monotonic() + seconds, nodes or inf)
        return engine_for(position.shape).choose(position, who, rng, limit).index

    return level


def _load(file: Path) -> Player:
    sys.argv, sys.path[:0] = [str(file)], [str(file.resolve().parent)]
    sys.dont_write_bytecode = True  # which Python would trust after an edit within the same second
    spec = importlib.util.spec_from_file_location("__bot__", file)
    assert spec
    assert spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    player: Player | None = getattr(module, "choose_move", None)
    if not callable(player):
        raise Refusal("has no function choose_move(position)")
    return player


def _answers(player: Player, position: Position, times: int) -> list[int]:
    moves = []
    for repeat in repeats(times):
        with redirect_stderr(io.StringIO() if repeat else sys.stderr):
            move = player(position)
        if isinstance(move, bool) or not isinstance(move, Integral):
            wanted = f"a square's index, from 0 to {position.shape.size - 1}"
            raise Refusal(f"returned {reprlib.repr(move)}, which is not {wanted}")
        moves.append(int(move))
    return moves


def _cause(error: BaseException) -> str:
    told = traceback.TracebackException.from_exception(error)
    if isinstance(error, Refusal):
        _show("Traceback (most recent call last):", told.stack)
        return str(error)
    told.stack = _own_part(told.stack)
    told.print()
    if isinstance(error, SystemExit):
        return "exited"
    return f"crashed with {type(error).__name__}"


def _show(title: str, stack: traceback.StackSummary) -> None:
    if own := _own_part(stack):
        print(title, "".join(own.format()), sep="\n", end="", file=sys.stderr)


def _own_part(stack: traceback.StackSummary) -> traceback.StackSummary:
    """Without this file's frames, or those of Python's importing."""
    own = [at for at in stack if at.filename != __file__ and not at.filename.startswith("<frozen")]
    return traceback.StackSummary.from_list(own)


if __name__ == "__main__":
    main()
