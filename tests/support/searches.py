"""Stand-ins for a search, for a search process to run."""

import os
import time


def process_id(_):
    return os.getpid()


def die(_):
    os._exit(1)


def fail(_):
    raise KeyError("an inner secret")


def until_stopped(file, limit):
    file.write_text("started")
    while not limit.is_stopped():
        time.sleep(0.01)
    file.write_text("stopped")
