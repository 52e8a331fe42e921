"""A room's clocks, offers and presence, to the millisecond. The room is passed the time."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ttt_service.errors import NoMoreOffersError, StaleError, WrongPhaseError
from ttt_service.rooms.referee import Room, Seat
from ttt_shared import Mark, Rules, Shape
from ttt_shared.wire.rooms import GAMES_KEPT, Clock

X, O = Mark  # noqa: E741


def a_room(clock=None):
    """Nobody can make a line in the first rows of its board. Each seat's owner is its mark."""
    room = Room.new("AAAAAA", Shape(19, 19, 19), Rules.FREESTYLE, clock, Seat(X, None), 0)
    return room.join(O, None, 0, accepts_terms=True)


def play(room, now=0):
    room = room.at(now)
    return room.play(room.position.to_move, len(room.moves), room.version, now)


def rematch(room):
    return room.rematch(X, None).rematch(O, None)


@settings(max_examples=50, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([0, 1, 999, 1000, 2500, 4999, 5000]), max_size=20), st.integers(0, 2)
)
def test_the_clocks_agree_with_plain_sums(thoughts, increment):
    now = 10**6  # however long the first move takes, it is free
    room, left = play(a_room(Clock(5, increment)), now), {X: 5000, O: 5000}
    for thought, mark in zip(thoughts, [O, X] * 10, strict=False):
        if thought >= left[mark]:
            assert room.at(now + left[mark] - 1).phase == "playing"
            flagged = room.at(now + left[mark])
            assert flagged.result == (mark.other, "time")
            assert (flagged.time_left_ms(mark, now), flagged.clock_runs_for) == (0, None)
            with pytest.raises(WrongPhaseError):
                play(room, now + thought)
            return
        now += thought
        room = play(room, now)
        left[mark] += 1000 * increment - thought
        assert {each: room.time_left_ms(each, now) for each in Mark} == left


def test_the_end_of_a_game_stops_the_clock_and_a_rematch_winds_it_up():
    room = play(a_room(Clock(60))).resign(X, None, 7_000).at(10**7)
    assert (room.result, room.time_left_ms(O, 10**7)) == ((O, "resignation"), 53_000)
    room = rematch(room).at(10**8)
    assert (room.phase, room.time_left_ms(O, 10**8)) == ("playing", 60_000)


def test_a_database_clock_that_is_set_back_gives_no_time():
    assert play(a_room(Clock(60)), 5_000).time_left_ms(O, 1_000) == 60_000


def test_an_offer_stands_until_the_other_player_moves():
    room = play(a_room().draw(X, None, 0))
    assert room.draw(O, None, 0).result == (None, "agreement")
    assert play(room).draw(O, None, 0).phase == "playing"


def test_offers_are_one_for_each_move_and_three_for_each_game():
    room = a_room()
    for _ in range(3):
        room = room.draw(X, None, 0).decline(O, None)
        with pytest.raises(NoMoreOffersError):
            room.draw(X, None, 0)
        room = play(play(room))
    assert not room.may_offer_draw(X)
    with pytest.raises(NoMoreOffersError, match="3 times"):
        room.draw(X, None, 0)
    drawn = room.draw(O, None, 0).draw(X, None, 0)
    assert drawn.draws == 1
    assert rematch(drawn).may_offer_draw(X)


def test_a_late_retry_neither_offers_again_nor_declines_the_next_offer():
    offered = (start := a_room()).draw(X, start.version, 0)
    room = play(offered.decline(O, offered.version))
    assert room.draw(X, start.version, 0) is room
    room = room.draw(X, None, 0)
    assert room.decline(O, offered.version) is room
    with pytest.raises(StaleError):
        rematch(room.resign(X, None, 0)).draw(O, room.version, 0)


def test_silence_is_absence_within_a_minute_and_ends_no_game():
    room = a_room()
    assert room.at(room.next_deadline - 1) is room
    assert 2 * 25_000 < room.next_deadline < 60_000
    gone = room.at(room.next_deadline)
    assert (gone.seats[X].is_present, gone.phase, gone.next_deadline) == (False, "playing", None)
    assert gone.arrive(X, 10**6).at(10**6 + 1).seats[X].is_present


def test_leaving_shows_within_five_seconds_unless_it_was_a_reload():
    left = a_room().leave(O, 1_000)
    assert left.at(4_000).seats[O].is_present
    assert not left.at(5_500).seats[O].is_present
    assert left.arrive(O, 4_000).at(30_000).seats[O].is_present


def test_the_latest_games_are_kept_under_their_numbers():
    room = a_room()
    for _ in range(GAMES_KEPT + 2):
        room = rematch(play(room).resign(X, None, 0))
    assert list(room.finished_games) == list(range(3, GAMES_KEPT + 3))
    room = room.resign(O, None, 0)
    assert list(room.finished_games) == list(range(4, GAMES_KEPT + 4))
    assert room.finished_games[4].first is O
    assert room.seats[O].wins == GAMES_KEPT + 2
