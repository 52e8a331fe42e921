"""The private service that `ttt-tui` starts: `python -m ttt_service.builtin FOLDER [PORT]`.

It prints its port, and leaves when its standard input closes, which also covers a killed parent.
With a port it is open to the local network, on that port if it is free, and limits writes.
"""

import os
import signal
import sys
import threading
import time
from pathlib import Path

from ttt_service.server import listen, serve
from ttt_service.settings import DATABASE_FILE, DEFAULT_WRITE_RATE, Settings

_GRACE_SECONDS = 1


def main(data_folder: Path, lan_port: int | None) -> None:
    host = "127.0.0.1" if lan_port is None else "0.0.0.0"
    try:
        listener = listen(host, lan_port or 0)
    except OSError:
        listener = listen(host, 0)
    print(listener.getsockname()[1], flush=True)
    # On Windows, a child hangs at its start if it inherits an input that is being read.
    lifeline = os.dup(0)
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    threading.Thread(target=_stop_when_closed, args=[lifeline], daemon=True).start()
    write_rate = 0 if lan_port is None else DEFAULT_WRITE_RATE
    serve(listener, Settings(data_folder / DATABASE_FILE, write_rate))


def _stop_when_closed(lifeline: int) -> None:
    while os.read(lifeline, 1024):
        pass
    signal.raise_signal(signal.SIGTERM)
    time.sleep(_GRACE_SECONDS)
    os._exit(0)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else None)
