"""The proof-number search passes over defences. Here every one of them is played.

The engine only suggests the winner's moves. The rules, and the verdict, are the test's own.
"""

import random
from math import inf

import pytest

from tests.engine.oracle import SCALE, random_position, wins_against_everything
from tests.support.referee import Referee
from ttt_engine import Limit
from ttt_engine.large import analysis
from ttt_engine.large.board import Board
from ttt_engine.large.chains import winning_chain
from ttt_engine.large.evaluation import ranked
from ttt_engine.large.limits import Budget
from ttt_engine.large.node import Node
from ttt_engine.large.proof_numbers import ProofNumberSearch
from ttt_engine.large.proofs import Chain
from ttt_engine.large.solver import Solver
from ttt_shared import Position, Shape
from ttt_shared.game import replay
from ttt_shared.game_files import load_game

BOARDS = ["6x4:4", "5x5:4", pytest.param("6x5:4", marks=pytest.mark.slow)]
LONGEST = 11  # plies: a longer win has too many defences to play them all


def proof_of(position, positions=500, **terms):
    budget = Budget(Limit(positions=positions))
    with budget.part():
        return ProofNumberSearch(budget).win(Node.of(Board.of(position)), **terms)
    return None


def is_really_won(position, move, plies, extra=None):
    """By `move`, within `plies`, with one more mark of the defender's on `extra`."""
    solver, me = Solver(Budget(Limit())), position.to_move
    start = Board.of(position)

    def suggest(cells, plies_left):
        board = start
        for square, cell in enumerate(cells):
            if cell != position.cells[square]:
                board = board.play(square).passed() if cell == me else board.passed().play(square)
        proof = solver.win(board, plies_left)
        return proof and proof.line[0]

    cells = position.cells
    if extra is not None:
        cells = cells[:extra] + me.other + cells[extra + 1 :]
    return wins_against_everything(Referee.of(position), cells, me, move, plies, suggest)


def open_positions(board, most_marks):
    rng, shape = random.Random(board), Shape.parse(board)
    while True:
        yield random_position(rng, shape, shape.size - rng.randint(2, most_marks), quiet=True), rng


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("count", [4, pytest.param(40, marks=pytest.mark.slow)])
def test_a_win_by_threats_beats_every_defence_and_any_mark_outside_its_zone(board, count):
    proofs = zones = 0
    for position, rng in open_positions(board, 11):
        proof = proof_of(position, plies=LONGEST, threats_only=True)
        if proof and not isinstance(proof, Chain):
            assert proof.plies <= LONGEST
            assert replay(position, proof.line)[-1].outcome.winner is position.to_move
            outside = [at for at in position.legal_moves if not proof.zone >> at & 1]
            for extra in None, *rng.sample(outside, min(len(outside), 6)):
                assert is_really_won(position, proof.line[0], proof.plies, extra), (position, extra)
            proofs, zones = proofs + 1, zones + bool(outside)
        if proofs == count * SCALE:
            break
    assert zones


@pytest.mark.parametrize("board", BOARDS[1:])
def test_a_win_by_a_quiet_move_beats_every_defence(board):
    """Here most defences are passed over for what a pass, or another defence, has shown."""
    proofs = 0
    for position, rng in open_positions(board, 6):
        if not proof_of(position, positions=100, threats_only=True):
            continue
        move = rng.choice(ranked(Board.of(position), Board.of(position).empty)[:6])
        after, budget = Node.of(Board.of(position)).play(move), Budget(Limit(positions=500))
        with budget.part():
            if not winning_chain(after.board.passed(), inf, budget):
                proof = ProofNumberSearch(budget).loss(after)
                if proof and proof.plies <= LONGEST + 1:
                    assert is_really_won(position, move, proof.plies + 1), (position, move)
                    proofs += 1
        if proofs == 2 * SCALE:
            break


def test_the_check_itself_notices_a_move_that_does_not_win():
    position = replay(Position.empty(Shape(6, 4, 4)), [7, 0, 8, 23])[-1]
    assert is_really_won(position, 9, 3)
    assert not is_really_won(position, 9, 3, extra=10)
    assert not is_really_won(position, 20, 3)


@pytest.mark.slow
@pytest.mark.parametrize(
    "moves",
    [
        "h8 j6 g7 j10 g8 j7",
        "h8 h10 g7 i9 h6 j8 g11 k7 l6 h7",
    ],
)
def test_a_deep_win_on_15x15_is_proven_again_after_each_defence(moves):
    position = load_game(moves, Shape(15, 15, 5)).game.position
    proof = proof_of(position, positions=100_000)
    assert proof.plies >= 11
    after = position.play(proof.line[0])
    for defence in after.legal_moves:
        assert analysis.prove(after.play(defence), Limit(positions=300_000)).outcome == "win"
