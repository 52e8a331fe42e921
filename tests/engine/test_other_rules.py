"""Under exactly k and renju, the engine goes without the arguments that fail there.

Each built case is also run with its argument wrongly trusted, to show that the case catches that.
"""

import random

import pytest

from tests.engine.oracle import SCALE, merit, move_values, random_position, skirmish
from tests.engine.test_proofs import is_really_won, proof_of
from tests.engine.test_small_boards import assert_analysis_is_exact
from tests.support.referee import Referee
from ttt_engine import Limit, comment_on_played, describe, engine_for
from ttt_engine.large import analysis, prover, solver
from ttt_engine.large.board import Board, members
from ttt_engine.large.chains import win_or_fork
from ttt_engine.large.node import Node
from ttt_engine.large.patterns import Pattern, patterns_in
from ttt_engine.large.proofs import Chain, beat_every_defence
from ttt_engine.large.proven_moves import ProvenMoves
from ttt_shared import Mark, Position, Rules, Shape, read_position
from ttt_shared.game import Game, replay, square_named
from ttt_shared.terms import LEVELS

GOMOKU = Shape(15, 15, 5)
ENGINE = engine_for(GOMOKU)


def at(name):
    return square_named(GOMOKU, name)


def built(rules, to_move, **marks):
    owner = {at(name): mark for mark, names in marks.items() for name in names.split()}
    return Position(GOMOKU, "".join(owner.get(n, ".") for n in range(GOMOKU.size)), to_move, rules)


def trust(monkeypatch, position, argument):
    monkeypatch.setattr(type(Board.of(position)), argument, True)


def crowded_renju(rng, shape, empty):
    """First's marks huddle, so that squares come to be forbidden. Nobody can win at once."""
    while True:
        position = Position.empty(shape, rng.choice(list(Mark)), Rules.RENJU)
        referee, hub = Referee.of(position), divmod(rng.randrange(shape.size), shape.width)
        spared = rng.sample(range(shape.size), empty - 2)

        def remoteness(square, hub=hub):
            row, col = divmod(square, shape.width)
            return max(abs(row - hub[0]), abs(col - hub[1])) + rng.uniform(0, 6)

        for _ in range(shape.size - empty):
            is_second = position.to_move != referee.first
            squares = sorted(
                set(position.legal_moves) - {*spared}, key=remoteness, reverse=is_second
            )
            afters = (position.play(square) for square in squares)
            quiet = (each for each in afters if not each.is_over and not Board.of(each).theirs[1])
            if (position := next(quiet, None)) is None:
                break
        else:
            return position


@pytest.mark.parametrize("board", ["5x3:3", "6x3:3", "7x3:4", "6x4:4", "7x4:5"])
@pytest.mark.parametrize("by_threats", [False, True])
def test_exact_values_equal_brute_force(board, by_threats, monkeypatch):
    if by_threats:
        monkeypatch.setattr(prover, "_EASY_TO_SOLVE", 0)
    rng, shape = random.Random(f"{board} {by_threats}"), Shape.parse(board)
    for _ in range(12 * SCALE):
        position = random_position(rng, shape, rng.randint(5, 8), shape.k > 3, Rules.EXACT)
        assert_analysis_is_exact(position, move_values(position))


@pytest.mark.parametrize("by_threats", [False, True])
@pytest.mark.parametrize("count", [4, pytest.param(40, marks=pytest.mark.slow)])
def test_renju_values_equal_brute_force(by_threats, count, monkeypatch):
    if by_threats:
        monkeypatch.setattr(prover, "_EASY_TO_SOLVE", 0)
    rng, changed = random.Random(count + by_threats), 0
    while changed < count * SCALE // 4:  # those in which the rules make a difference
        position = crowded_renju(rng, Shape(8, 5, 5), rng.randint(4, 7))
        exact = move_values(position)
        assert_analysis_is_exact(position, exact)
        changed += exact != move_values(Position(position.shape, position.cells, position.to_move))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "marks"), [(Rules.EXACT, 16), (Rules.RENJU, 16), (Rules.RENJU, 17)]
)
def test_a_win_by_threats_is_played_out_against_every_defence(rules, marks):
    rng, proofs = random.Random(marks), 0
    while proofs < 2 * SCALE:
        position = skirmish(rng, Shape(7, 7, 5), marks, rules)
        proof = proof_of(position, 2_000, plies=7, threats_only=True)
        if proof and not isinstance(proof, Chain):
            assert replay(position, proof.line)[-1].outcome.winner is position.to_move
            assert is_really_won(position, proof.line[0], proof.plies), position
            proofs += 1


def test_a_mark_kills_the_lines_that_it_lies_beside():
    marks = {"X": "c8 d8 e8 h8", "O": "b8 a1 c1 e1"}
    for rules, need in (Rules.FREESTYLE, 1), (Rules.EXACT, 0):
        board = Board.of(built(rules, Mark.X, **marks)).play(at("f8"))
        assert len(members(board.gaps(board.theirs[1]))) == need
        tally = Node.of(Board.of(built(rules, Mark.X, **marks))).tally(at("f8"))
        assert patterns_in(tally)[0].count(Pattern.FOUR) == need


def test_a_refutation_may_work_only_because_the_move_killed_its_own_line(monkeypatch):
    position = read_position("X...XX/OX.O.O/....O./OOXOXX", k=4, rules=Rules.EXACT)
    exact = move_values(position)
    assert_analysis_is_exact(position, exact)
    trust(monkeypatch, position, "marks_never_hurt")
    with pytest.raises(AssertionError):
        assert_analysis_is_exact(position, exact)


def test_a_block_that_kills_its_own_three_does_not_stand_for_the_fours_of_that_three(monkeypatch):
    """X has two open threes. O's i6 blocks one, and loses. Its fours at g6 and g8 buy the time."""
    marks = {"X": "c6 g3 j7 k8 l9 h9 i10 j11", "O": "d6 e6 f6 g5 g4 a15 o15 o1"}
    position = built(Rules.EXACT, Mark.O, **marks)

    def lost_in_four():
        board = Board.of(position)
        threat = win_or_fork(board.passed(), board.grid.lines_through[at("m10")])
        moves = [at("i6"), *members(board.empty)]
        return beat_every_defence(board, moves, threat, win_or_fork)

    assert not lost_in_four()
    assert not win_or_fork(Board.of(position.play(at("g6"))))
    trust(monkeypatch, position, "marks_never_hurt")
    assert lost_in_four()


def test_a_pairing_that_holds_one_move_need_not_hold_another(monkeypatch):
    position = read_position(".OXO..OX/.X...X.X/.O..O.X./XXOO.XOO", k=4, rules=Rules.EXACT)
    proof = analysis.analyse(position, Limit(positions=2_000))
    assert is_really_won(position, proof.line[0], proof.value.plies)
    trust(monkeypatch, position, "marks_never_hurt")
    assert analysis.prove(position, Limit()).outcome != "win"


@pytest.mark.parametrize(
    ("marks", "to_move", "far_off"),
    [
        # O's four at m5 would win, since j8 is a double three. After g8 it is a four-three.
        ({"X": "h8 i8 j9 j10 o3", "O": "k7 l6 n4 a1 a15"}, Mark.X, "g8"),
        # X's open four at f5 is allowed while g5 is a double four. After g4 it is a double three.
        (
            {"X": "c2 d3 e4 e5 h5 f6 f7 g1 g2 g3", "O": "c5 j5 a15 d15 g15 j15 m15 o12 o9"},
            Mark.O,
            "g4",
        ),
    ],
)
def test_in_renju_a_mark_outside_the_zone_can_spoil_a_win(marks, to_move, far_off, monkeypatch):
    position, move = built(Rules.RENJU, to_move, **marks), at(far_off)
    threat = win_or_fork(Board.of(position).passed())
    assert not threat.zone >> move & 1
    assert not is_really_won(position.play(move), threat.line[0], threat.plies)

    def is_refuted_so():
        board = Board.of(position)
        passed_over = []
        beat_every_defence(board, [move], threat, passed_over.append)
        refutation = ProvenMoves(board).refutations.get(move)
        return not passed_over, bool(refutation and refutation.line[0] == threat.line[0])

    assert is_refuted_so() == (False, False)
    trust(monkeypatch, position, "zones_hold")
    assert is_refuted_so() == (True, True)


def test_potential_and_pairing_do_not_hold_for_first_as_the_defender(monkeypatch):
    board = "OXXXOOOO/XX.XOO.O/XXXXOOXX/XX.X.OO./OOXOXXOO"
    position = read_position(board, k=5, rules=Rules.RENJU)
    assert max(move_values(position).values(), key=merit)[0] == "win"
    assert analysis.prove(position, Limit()).outcome == "win"
    monkeypatch.setattr(solver, "_has_a_free_defender", lambda board: True)
    assert analysis.prove(position, Limit()).outcome != "win"


def test_a_double_four_is_a_win_in_two_for_second_alone():
    marks = {"X": "e8 f8 g8 h5 h6 h7", "O": "d8 h4 a1 c1 e1 g1"}
    assert win_or_fork(Board.of(built(Rules.RENJU, Mark.X, **marks))) is None
    as_second = built(Rules.RENJU, Mark.X, X=marks["X"], O=f"{marks['O']} a15")
    assert win_or_fork(Board.of(as_second)).line[0] == at("h8")


def test_a_four_whose_block_is_forbidden_wins_and_the_coach_says_why():
    moves = "h8 k9 i8 l10 o13 m11 j6 a1 j7 n12"
    game = Game.of(GOMOKU, Mark.X, [at(name) for name in moves.split()], Rules.RENJU)
    assert at("j8") not in game.position.legal_moves
    assert analysis.prove(game.position, Limit(positions=10)).outcome == "loss"  # of legal moves
    judged = ENGINE.review(game, Limit(positions=3_000))[-1]
    comment = comment_on_played(game.positions[-2], at("n12"), judged, None)
    assert (judged.outcome, judged.better, comment.theme) == ("win", (), "forbidden_block")
    assert "j8, is forbidden: it makes a double three" in comment.text
    four, threes = ["k9", "l10", "m11", "n12"], ["h8", "i8", "j6", "j7"]
    assert comment.cells == set(map(at, four + threes))


def test_the_coach_and_the_estimates_see_no_threat_on_a_forbidden_square():
    marks = {"X": "h8 i8 j6 j7", "O": "a1 c1 e1"}
    for rules, is_a_threat in (Rules.EXACT, True), (Rules.RENJU, False):
        position = built(rules, Mark.O, **marks)
        assert ("double three" in describe(position, at("j8")).text) == is_a_threat
        tally = Node.of(Board.of(position)).tally(at("j8"))
        assert (Pattern.OPEN_THREE in patterns_in(tally)[1]) == is_a_threat


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_takes_a_forbidden_square_however_tempting(level):
    tempting = [
        built(Rules.RENJU, Mark.X, X="h8 i8 j6 j7", O="a1 c1 e1 g1"),
        built(Rules.RENJU, Mark.X, X="h8 i8 o13 j6 j7", O="k9 l10 m11 n12 a1"),
        built(Rules.RENJU, Mark.X, X="e8 f8 g8 i8 j8", O="d8 k8 a1 c1 e1"),
    ]
    for position in tempting:
        legal = Referee.of(position).moves(position.cells, "X")
        assert len(legal) < position.cells.count(".")
        for seed in range(3):
            choice = ENGINE.choose(position, level, random.Random(seed), Limit(positions=300))
            assert choice.index in legal


@pytest.mark.slow
@pytest.mark.parametrize("rules", [Rules.EXACT, Rules.RENJU])
def test_every_line_of_a_review_can_be_played_and_put_into_words(rules):
    for seed in range(2 * SCALE):
        rng, game = random.Random(seed), Game.of(Shape(9, 9, 5), rules=rules)
        while not game.position.is_over:
            game = game.play(ENGINE.choose(game.position, 2, rng, Limit()).index)
        judgements = ENGINE.review(game, Limit(positions=6_000))
        for (position, move), judged in zip(game.steps, judgements, strict=True):
            assert set(judged.better) <= set(position.legal_moves)
            replay(position if judged.grade == "missed_win" else position.play(move), judged.line)
            assert comment_on_played(position, move, judged, Mark.X).text
