import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from ttt_shared import CLASSIC, IllegalMoveError, Mark, Shape
from ttt_shared.game import Game
from ttt_shared.terms import Difficulty, Result
from ttt_shared.wire.play import Move
from ttt_tui.choices import Choices
from ttt_tui.match import First, Match, Mode, Phase, Setup

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def reply(index):
    return Move(
        index=index, row=index // 3, col=index % 3, player=Mark.O, reason="other", reason_cells=[]
    )


def played(*moves, **setup):
    match = Match.new(Setup(**setup))
    for index in moves:
        is_human = match.phase is Phase.HUMAN
        match = match.play(index) if is_human else match.answered(match.revision, reply(index))
    return match


def test_a_ninth_move_win_is_a_win():
    assert played(0, 1, 3, 2, 5, 4, 7, 8, 6).result is Result.WON


@pytest.mark.parametrize("index", [-1, 9, 4])
def test_a_square_that_is_taken_or_off_the_board_is_refused(index):
    with pytest.raises(IllegalMoveError):
        played(4, 0).play(index)


def test_turn_about_starts_with_the_human():
    setup = Setup(first=First.ALTERNATE)
    matches = [Match.new(setup)]
    for _ in range(3):
        matches.append(matches[-1].rematch(setup))
    assert [match.game.first for match in matches] == ["X", "O", "X", "O"]


def test_x_opens_in_hot_seat_whoever_opens_against_the_computer():
    assert played(mode=Mode.TWO_PLAYERS, first=First.COMPUTER).position.to_move is Mark.X


def test_practice_is_against_hard_and_cannot_be_undone_past_its_start():
    practice = Match.practice(Game.of(CLASSIC, Mark.X, [0]))
    assert (practice.human, practice.setup.difficulty) == (Mark.O, Difficulty.HARD)
    assert not practice.counts
    assert practice.play(4).undone().undone().game.moves == (0,)


@pytest.mark.parametrize(
    ("flags", "allowed"),
    [
        (Choices(), True),
        (Choices(Mode.COMPUTER, Difficulty.MEDIUM, First.YOU, CLASSIC), True),
        (Choices(first=First.ALTERNATE), True),
        (Choices(mode=Mode.TWO_PLAYERS), False),
        (Choices(difficulty=Difficulty.HARD), False),
        (Choices(first=First.COMPUTER), False),
        (Choices(shape=Shape(4, 4, 4)), False),
    ],
)
def test_flags_allow_only_their_kind_of_game(flags, allowed):
    assert flags.allow(played(4, 0)) is allowed


class MatchBesideAPlainList(RuleBasedStateMachine):
    """Any actions in any order, with replies arriving late, twice or never."""

    def __init__(self):
        super().__init__()
        self.match = Match.new(Setup())
        self.requests = []  # each revision that was asked about, and when
        self.changes = 0
        self.start(hot_seat=False, opener="X")

    def start(self, hot_seat, opener):
        self.hot_seat, self.opener = hot_seat, opener
        self.moves, self.assisted, self.stalled = [], False, False

    def side(self, place):
        return "XO"[(place + (self.opener == "O")) % 2]

    @property
    def cells(self):
        marks = {index: self.side(place) for place, index in enumerate(self.moves)}
        return "".join(marks.get(index, ".") for index in range(9))

    @property
    def phase(self):
        rows = {"".join(self.cells[index] for index in line) for line in LINES}
        if rows & {"XXX", "OOO"} or len(self.moves) == 9:
            return Phase.OVER
        if self.hot_seat or self.side(len(self.moves)) == "X":
            return Phase.HUMAN
        return Phase.STALLED if self.stalled else Phase.THINKING

    @rule(indexes=st.lists(st.integers(-1, 9), min_size=1, max_size=6), answer=st.booleans())
    def human_moves(self, indexes, answer):
        for index in indexes:
            if self.phase is Phase.HUMAN and index in range(9) and index not in self.moves:
                self.match = self.match.play(index)
                self.moves.append(index)
                self.changes += 1
            else:
                with pytest.raises(IllegalMoveError):
                    self.match.play(index)
            self.ask()
            if answer:
                self.service_answers(back=0, fails=False)

    @rule(back=st.integers(0, 3), fails=st.booleans())
    def service_answers(self, back, fails):
        if back >= len(self.requests):
            return
        revision, changes, index = self.requests[-1 - back]
        is_due = changes == self.changes and self.phase is Phase.THINKING
        if fails:
            self.match = self.match.failed(revision, "down")
            self.stalled |= is_due
        else:
            self.match = self.match.answered(revision, reply(index))
            if is_due:
                self.moves.append(index)
                self.changes += 1

    @rule()
    def retry(self):
        self.match = self.match.retried()
        self.changes += self.stalled
        self.stalled = False

    @rule()
    def undo(self):
        self.match = self.match.undone()
        mine = [at for at in range(len(self.moves)) if self.hot_seat or self.side(at) == "X"]
        if mine and (self.hot_seat or self.phase is not Phase.OVER):
            del self.moves[mine[-1] :]
            self.assisted, self.stalled = True, False
            self.changes += 1

    @rule(mode=st.sampled_from(Mode), first=st.sampled_from([First.YOU, First.COMPUTER]))
    def new_game(self, mode, first):
        self.match = self.match.rematch(Setup(mode, first=first))
        hot_seat = mode is Mode.TWO_PLAYERS
        self.start(hot_seat, "X" if hot_seat or first is First.YOU else "O")
        self.changes += 1

    def ask(self):
        if self.phase is Phase.THINKING:
            self.requests.append((self.match.revision, self.changes, self.cells.index(".")))

    @invariant()
    def agrees(self):
        assert self.match.position.cells == self.cells
        assert list(self.match.game.moves) == self.moves
        assert (self.match.phase, self.match.assisted) == (self.phase, self.assisted)
        self.ask()


TestMatch = MatchBesideAPlainList.TestCase
TestMatch.settings = settings(max_examples=60, stateful_step_count=25)
