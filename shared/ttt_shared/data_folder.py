"""Where the TUI and the service keep what they store."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    folder = os.environ.get("TTT_DATA_DIR") or user_data_path("ttt", appauthor=False)
    # `Path.expanduser` would raise for a user who does not exist.
    return Path(os.path.expanduser(folder)).absolute()  # noqa: PTH111
