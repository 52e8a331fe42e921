import pytest

from ttt_service.engine.large import budget


class Clock:
    """Moves on by one at every reading, so a deadline is an amount of work on any machine."""

    def __init__(self):
        self.now = 0

    def read(self):
        self.now += 1
        return self.now

    def after(self, readings):
        return self.now + readings


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(budget, "monotonic", clock.read)
    return clock
