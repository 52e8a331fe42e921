"""The private service that `ttt-tui` starts: `python -m ttt_service.builtin DATA_FOLDER`.

It prints its port, and leaves when its standard input closes, which also covers a killed parent.
"""

import os
import signal
import sys
import threading
import time
from pathlib import Path

from ttt_service.server import listen, serve
from ttt_service.settings import DATABASE_FILE, Settings

_GRACE_SECONDS = 1


def main(data_folder: Path) -> None:
    listener = listen("127.0.0.1", 0)
    print(listener.getsockname()[1], flush=True)
    threading.Thread(target=_stop_when_input_closes, daemon=True).start()
    serve(listener, Settings(data_folder / DATABASE_FILE, write_rate=0))


def _stop_when_input_closes() -> None:
    # A thread that is blocked in sys.stdin would abort the interpreter at exit.
    while os.read(0, 1024):
        pass
    signal.raise_signal(signal.SIGTERM)
    time.sleep(_GRACE_SECONDS)
    os._exit(0)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
