"""Fit the large engine's weights to its own games. It needs the `fit` extra.

    python -m scripts.fit play games.jsonl --games 1000   # adds games, played with today's weights
    python -m scripts.fit fit games.jsonl                 # rewrites ttt_engine/large/weights.csv

The network is fitted to how each position's game went on. One game's result says little, so the
target blends it with the searches along the way, as in TD(λ). The policy is fitted to the
moves that the search chose, by softmax regression.
"""

import argparse
import csv
import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, reduce
from itertools import combinations_with_replacement
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_softmax

from ttt_engine import Limit
from ttt_engine.large import evaluation
from ttt_engine.large.alphabeta import CHAIN_PLIES, AlphaBeta
from ttt_engine.large.board import Board
from ttt_engine.large.chains import winning_chain
from ttt_engine.large.evaluation import ODDS_UNIT, UNITS_A_SIDE, WON
from ttt_engine.large.limits import Budget, LimitReachedError
from ttt_engine.large.patterns import Pattern, PatternBoard, Tallies
from ttt_engine.large.root_moves import RootMoves
from ttt_shared import Position, Shape

LAMBDA = 0.8  # how much of a position's target comes from the next position's
RANDOM_MOVES = 0.1  # the share of moves picked at random, since a search must judge poor moves too
MOST_MOVES = 60  # after so many, the search's score stands for the result
MOVES_FITTED = 100_000
FEWEST_GAMES = 500
OPENINGS_TRIED = 1000
PASSES, BATCH, RATE = 40, 1024, 0.002

PATTERNS = [
    f"{whose} {pattern.name.lower().replace('_', ' ')}"
    for whose in ("my", "their")
    for pattern in Pattern
    if pattern
]
TERMS = PATTERNS + [" + ".join(pair) for pair in combinations_with_replacement(PATTERNS, 2)]


class Record(NamedTuple):
    """A game. `best` and `scores` are what the search found at each move after the opening."""

    board: str
    moves: list[int]
    best: list[int]
    scores: list[int]


def start(shape: Shape) -> PatternBoard:
    return PatternBoard.of(Board.of(Position.empty(shape)))


def search(node: PatternBoard, positions: int) -> tuple[list[int], int]:
    """The moves by alpha-beta alone, with the best first, and its score."""
    budget, root = Budget(Limit(positions=positions)), RootMoves(node)
    alphabeta = AlphaBeta(budget)
    with suppress(LimitReachedError), budget.turn(positions):
        while root.candidates and abs(root.lead) < WON and root.depth < 20:
            alphabeta.deepen(root)
    return root.best_first(), root.lead if root.candidates else -WON


def opening(shape: Shape, rng: Random) -> tuple[list[int], PatternBoard]:
    """A few random marks, anywhere on the board, that leave neither side far ahead."""
    for _ in range(OPENINGS_TRIED):
        row, col = divmod(rng.randrange(shape.size), shape.width)
        near = [
            at
            for at in range(shape.size)
            if abs(at // shape.width - row) <= 3 and abs(at % shape.width - col) <= 3
        ]
        moves = rng.sample(near, rng.randint(1, 7))
        node = reduce(PatternBoard.play, moves, start(shape))
        is_over = node.board.mine[0] or node.board.theirs[0]
        if not is_over and abs(search(node, 100)[1]) < 2 * ODDS_UNIT:
            return moves, node
    sys.exit(f"No level opening was found on {shape}.")


def play_game(shape: Shape, rng: Random, positions: int) -> Record:
    """Until one side sees its win."""
    first_moves, node = opening(shape, rng)
    game = Record(str(shape), first_moves, [], [])
    while len(game.moves) < min(MOST_MOVES, shape.size):
        moves, score = search(node, positions)
        game.best.append(moves[0])
        game.scores.append(score)
        game.moves.append(rng.choice(moves[:12]) if rng.random() < RANDOM_MOVES else moves[0])
        if score >= WON:
            break
        node = node.play(game.moves[-1])
    return game


def samples(game: Record) -> Iterator[tuple[Tallies, int, float]]:
    """The tallies, the best move and the target, wherever the search would ask for an estimate."""
    searched = len(game.scores)
    targets = expit(np.array(game.scores) / ODDS_UNIT)
    for at in reversed(range(searched - 1)):
        if game.moves[at - searched] == game.best[at]:  # what follows a random move says nothing
            targets[at] += LAMBDA * (1 - targets[at + 1] - targets[at])
    node, budget = start(Shape.parse(game.board)), Budget(Limit())
    for at, move in enumerate(game.moves, searched - len(game.moves)):
        if at >= 0 and not (node.board.theirs[1] or winning_chain(node.board, CHAIN_PLIES, budget)):
            yield node.tallies(), game.best[at], targets[at]
        node = node.play(move)


@cache
def term_counts(tally: int) -> bytes:
    return bytes(map(evaluation.terms_in(tally).count, TERMS))


def counts_by_square(tallies: Tallies) -> np.ndarray:
    return np.frombuffer(b"".join(map(term_counts, tallies)), np.uint8).reshape(-1, len(TERMS))


def fit_network(counts: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """By Adam. Returns a row for each term, and a last one for the term that is always there."""
    rng = np.random.default_rng(0)
    mean, spread = counts.mean(axis=0), counts.std(axis=0, dtype=np.float32) + 0.5
    signs = np.repeat([1.0, -1.0], UNITS_A_SIDE)
    weights = rng.normal(0, 0.01, (len(TERMS) + 1, len(signs)))
    momentum, scale = np.zeros_like(weights), np.ones_like(weights)
    losses = []
    for rate in np.linspace(RATE, 0, PASSES * len(targets) // BATCH):
        batch = rng.integers(len(targets), size=BATCH)
        inputs = np.column_stack([(counts[batch] - mean) / spread, np.ones(BATCH)])
        units = np.maximum(inputs @ weights, 0)
        logits = units @ signs
        losses.append(np.mean(np.logaddexp(0, logits) - targets[batch] * logits))
        slope = inputs.T @ (np.outer(expit(logits) - targets[batch], signs) * (units > 0))
        momentum += 0.1 * (slope - momentum)
        scale += 0.001 * (slope**2 - scale)
        weights -= rate * (momentum / np.sqrt(scale + 1e-8) + 0.1 * weights)
    print(f"network: {len(targets):,} positions, log loss {np.mean(losses[-2000:]):.4f}")
    per_count = weights[:-1] / spread[:, None]
    rows = np.vstack([per_count, weights[-1] - mean @ per_count])
    return rows * ODDS_UNIT * evaluation.ACTIVATION_SCALE


def fit_policy(boards: list[Tallies], moves: list[int]) -> np.ndarray:
    """Returns a weight for each term, and 0 for the one that is always there."""
    tallies = np.zeros((len(boards), max(map(len, boards))), np.uint32)
    for row, board in zip(tallies, boards, strict=True):
        row[: len(board)] = board
    kinds, kind_of = np.unique(tallies, return_inverse=True)
    counts, chosen = counts_by_square(kinds.tolist()).astype(float), (range(len(moves)), moves)
    spread = np.sqrt(np.bincount(kind_of.ravel()) @ counts + 100)

    def loss(scaled: np.ndarray) -> tuple[float, np.ndarray]:
        weights = scaled / spread
        logs = log_softmax((counts @ weights).astype(np.float32)[kind_of], axis=1)
        errors = np.exp(logs)
        errors[chosen] -= 1
        slope = np.bincount(kind_of.ravel(), errors.ravel()) @ counts + 2 * weights
        return weights @ weights - logs[chosen].sum(dtype=float), slope / spread

    found = minimize(
        loss, np.zeros(len(TERMS)), jac=True, method="L-BFGS-B", options={"maxiter": 150}
    )
    print(f"policy: {len(moves):,} moves, log loss {found.fun / len(moves):.4f}")
    return np.append(found.x / spread * evaluation.POLICY_UNIT, 0)


def fit(games: list[Record]) -> None:
    if len(games) < FEWEST_GAMES:
        sys.exit(f"{len(games)} games are too few to fit. Play at least {FEWEST_GAMES}.")
    Random(0).shuffle(games)
    counts, targets, boards, moves = [], [], [], []
    for game in games:
        for tallies, move, target in samples(game):
            counts.append(counts_by_square(tallies).sum(axis=0, dtype=np.uint16))
            targets.append(target)
            if len(moves) < MOVES_FITTED:
                boards.append(tallies)
                moves.append(move)
    columns = fit_policy(boards, moves), fit_network(np.array(counts), np.array(targets))
    rows = np.column_stack(columns).round().astype(int).tolist()
    units = [f"{side} {n + 1}" for side in ("pro", "con") for n in range(UNITS_A_SIDE)]
    with Path(str(evaluation.WEIGHTS_FILE)).open("w", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(["term", "policy", *units])
        for term, row in zip([*TERMS, evaluation.ALWAYS], rows, strict=True):
            table.writerow([term, *row])


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("step", choices=["play", "fit"])
    parser.add_argument("file", type=Path)
    parser.add_argument("--board", type=Shape.parse, default=Shape(15, 15, 5))
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--positions", type=int, default=1000, help="searched for each move")
    parser.add_argument("--seed", type=int, help="to play the same games again")
    asked = parser.parse_args()
    if asked.step == "fit":
        fit([Record(**json.loads(line)) for line in asked.file.read_text().splitlines()])
        return
    rng = Random(asked.seed)
    with asked.file.open("a") as file:
        for _ in range(asked.games):
            game = play_game(asked.board, rng, asked.positions)
            print(json.dumps(game._asdict()), file=file, flush=True)


if __name__ == "__main__":
    main()
