"""Repeated, stale, out-of-turn and simultaneous calls, against a plain model of a room."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from tests.support import minimax
from tests.support.api import connect, ok

marks = st.sampled_from("XO")


class TwoPlayers(RuleBasedStateMachine):
    """No rule has a precondition: races decide the state, and Hypothesis must draw the same."""

    def __init__(self, url):
        super().__init__()
        self.clients = [connect(url) for _ in range(3)]
        self.threads = ThreadPoolExecutor(4)
        self.moves, self.first, self.is_over = [], "X", False
        self.asking, self.score, self.sent = set(), Counter(), []

    def teardown(self):
        self.threads.shutdown()
        for client in self.clients:
            client.close()

    @property
    def mover(self):
        return minimax.OTHER[self.first] if len(self.moves) % 2 else self.first

    def at_once(self, calls):
        """Each is a mark, a call and its body. Returns those that were taken."""
        replies = self.threads.map(
            lambda call: self.seats[call[0]].post(f"{self.path}/{call[1]}", json=call[2]), calls
        )
        statuses = [reply.status_code for reply in replies]
        assert set(statuses) <= {200, 409, 422}
        taken = [call for call, status in zip(calls, statuses, strict=True) if status == 200]
        self.sent += taken
        return taken

    def end(self, winner):
        self.is_over = True
        self.score[winner] += 1

    @initialize()
    def two_try_to_join_at_once(self):
        host, *guests = self.clients
        self.path = f"/v1/rooms/{ok(host.post('/v1/rooms'), 201)['code']}"
        replies = list(self.threads.map(lambda each: each.post(f"{self.path}/join"), guests))
        statuses = [reply.status_code for reply in replies]
        assert sorted(statuses) == [200, 409]
        self.seats, self.version = {"X": host, "O": guests[statuses.index(200)]}, 2

    @rule(
        tries=st.lists(st.tuples(marks, st.integers(0, 8), st.integers(0, 1)), max_size=3),
        pick=st.integers(0, 8),
    )
    def move_at_once(self, tries, pick):
        free = [square for square in range(9) if square not in self.moves]
        tries = [*tries, *[(self.mover, free[pick % len(free)], 0)] * 2] if free else tries
        calls = [
            (mark, "moves", {"move": at, "version": self.version - lag}) for mark, at, lag in tries
        ]
        earlier = list(self.sent)
        new = {
            (mark, body["move"])
            for mark, call, body in self.at_once(calls)
            if (mark, call, body) not in earlier
        }
        assert len(new) == (not self.is_over)
        for mark, square in new:
            assert (mark, square in free) == (self.mover, True)
            self.moves.append(square)
            board = "".join(mark if at in self.moves[::-2] else "." for at in range(9))
            if minimax.full_lines(board, mark):
                self.end(mark)
            elif len(self.moves) == 9:
                self.end(None)

    @rule(who=st.lists(marks, min_size=1, max_size=3))
    def resign_at_once(self, who):
        if len(self.moves) <= 2:
            return
        taken = self.at_once([(mark, "resign", {"version": self.version}) for mark in who])
        if not self.is_over:
            assert len(taken) == len(who)  # whoever is second gets the result
            resigned = ok(self.seats["X"].get(self.path))["resigned"]
            assert resigned in who
            self.end(minimax.OTHER[resigned])

    @rule(who=st.lists(marks, min_size=1, max_size=4))
    def ask_for_a_rematch_at_once(self, who):
        if not self.is_over:
            return
        assert len(
            self.at_once([(mark, "rematch", {"version": self.version}) for mark in who])
        ) == len(who)
        self.asking.update(who)
        if len(self.asking) == 2:
            self.moves, self.first, self.is_over = [], minimax.OTHER[self.first], False
            self.asking = set()

    @rule(pick=st.integers(0, 99))
    def retry_late(self, pick):
        if self.sent:
            self.at_once([self.sent[pick % len(self.sent)]])

    @invariant()
    def the_room_is_the_model(self):
        room = ok(self.seats["O"].get(self.path))
        self.version = room["version"]
        assert (room["moves"], room["first"], room["you"]) == (self.moves, self.first, "O")
        assert room["phase"] == ("over" if self.is_over else "playing")
        assert room["draws"] == self.score[None]
        for mark, player in room["players"].items():
            assert player["wins"] == self.score[mark]
            assert player["wants_rematch"] == (mark in self.asking)


@pytest.mark.slow
def test_no_move_is_lost_or_doubled_and_the_score_equals_the_games(records_url):
    run_state_machine_as_test(
        lambda: TwoPlayers(records_url), settings=settings(max_examples=20, stateful_step_count=60)
    )
