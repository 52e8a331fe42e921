"""Stand-ins for a search, for a search process to run."""

import os
import time


def process_id(_):
    return os.getpid()


def die(_):
    os._exit(1)


def fail(_):
    raise KeyError("an inner secret")


def deaf_until(file, _):
    """Slow to notice that it has been stopped."""
    while not file.exists():
        time.sleep(0.01)


def share_of_the_work(seconds, limit):
    """What part of the process's work this search does, while it does so many seconds' worth."""
    process, thread = time.process_time(), time.thread_time()
    while time.thread_time() - thread < seconds and not limit.is_stopped():
        sum(range(1000))
    return (time.thread_time() - thread) / (time.process_time() - process)


def until_stopped(file, limit):
    file.write_text("started")
    while not limit.is_stopped():
        time.sleep(0.01)
    file.write_text("stopped")
