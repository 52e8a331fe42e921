"""Fit the large engine's weights to its own games. It needs the `fit` extra.

    python -m scripts.fit play games.jsonl --games 1000   # adds games, played with today's weights
    python -m scripts.fit fit games.jsonl                 # rewrites ttt_engine/large/weights.py

A position's worth is fitted to how its game went on, by logistic regression. One game's result
says little, so the target blends it with the searches along the way, as in TD(λ). A square's
urgency is fitted to the moves that the search chose, by softmax regression.
"""

import argparse
import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_softmax

from ttt_engine import Limit
from ttt_engine.large import evaluation, weights
from ttt_engine.large.alphabeta import AlphaBeta, Ranking
from ttt_engine.large.board import Board, members
from ttt_engine.large.evaluation import TERMS, WON, chance, most_urgent, urgencies
from ttt_engine.large.limits import Budget, LimitReachedError
from ttt_engine.large.patterns import PatternBoard
from ttt_shared import Position, Shape

SHAPE = Shape(15, 15, 5)
LAMBDA = 0.8  # how much of a position's target comes from the next position's
MOST_MOVES = 50  # after so many, the search's score stands for the result
MOVES_FITTED = 12_000
NAMES = (
    ("two", "open two", "wide two", "three"),
    ("support", "open three", "four", "open four"),
)


def start() -> PatternBoard:
    return PatternBoard.of(Board.of(Position.empty(SHAPE)))


def search(node: PatternBoard, positions: int) -> tuple[int, int]:
    """The best move by alpha-beta alone, and its score."""
    budget, board = Budget(Limit(positions=positions)), node.board
    moves = members(board.gaps(board.mine[1] or board.theirs[1]))
    moves = moves or most_urgent(urgencies(node.tallies())) or members(board.empty)
    ranking = Ranking(AlphaBeta(budget), node)
    with suppress(LimitReachedError), budget.turn(positions):
        while abs(ranking.scores.get(moves[0], 0)) < WON and ranking.depth < 20:
            ranking.deepen(moves)
    return moves[0], ranking.scores.get(moves[0], 0)


def play_game(rng: Random, positions: int) -> dict[str, list[int]]:
    """From a few random marks, anywhere on the board, until one side sees its win."""
    row, col = rng.randrange(3, 12), rng.randrange(3, 12)
    near = [(row + r) * SHAPE.width + col + c for r in range(-3, 4) for c in range(-3, 4)]
    while True:
        moves, node = rng.sample(near, rng.randint(2, 7)), start()
        for move in moves:
            node = node.play(move)
        if 0.2 < chance(search(node, 100)[1]) < 0.8:
            break
    scores: list[int] = []
    while len(moves) < MOST_MOVES and not (scores and scores[-1] >= WON):
        move, score = search(node, positions)
        moves.append(move)
        scores.append(score)
        node = node.play(move)
    return {"moves": moves, "scores": scores}


def samples(game: dict[str, list[int]]) -> Iterator[tuple[bytes, int, float]]:
    """The tallies, the move chosen and the target, wherever no move was forced."""
    moves, scores = game["moves"], game["scores"]
    targets = [1.0 if scores[-1] >= WON else chance(scores[-1])]
    for score in reversed(scores[:-1]):
        targets.append((1 - LAMBDA) * chance(score) + LAMBDA * (1 - targets[-1]))
    node = start()
    for left, move in zip(range(len(moves), 0, -1), moves, strict=True):
        if left <= len(scores) and not node.board.theirs[1]:
            yield b"".join(node.tallies()), move, targets[left - 1]
        node = node.play(move)


def term_counts() -> np.ndarray:
    """How often each term occurs in each tally."""
    counts = np.zeros((256, len(TERMS)))
    for tally, terms in evaluation.terms_in().items():
        counts[tally] = [terms.count(term) for term in TERMS]
    return counts


def fit_worth(tallies: np.ndarray, targets: np.ndarray) -> tuple[float, np.ndarray]:
    counts = term_counts()
    histograms = np.apply_along_axis(np.bincount, 2, tallies, minlength=256)
    features = (histograms @ counts * np.array([1, 1, -1, -1])[:, None]).reshape(len(targets), -1)
    features = np.column_stack([np.ones(len(targets)), features])
    spread = features.std(axis=0) + 1

    def loss(w: np.ndarray) -> tuple[float, np.ndarray]:
        logits = features @ (w / spread)
        total = np.logaddexp(0, logits).sum() - targets @ logits + w @ w
        return total, features.T @ (expit(logits) - targets) / spread + 2 * w

    # A pair may be worth less than its parts, but no pattern is worth less than nothing.
    bounds = [(None, None)] + [(0 if len(term) == 1 else None, None) for term in TERMS] * 4
    found = minimize(loss, np.zeros(len(spread)), jac=True, bounds=bounds)
    print(f"worth: {len(targets):,} positions, log loss {found.fun / len(targets):.4f}")
    w = found.x / spread * evaluation.ODDS_UNIT
    return w[0], w[1:].reshape(4, -1)


def fit_urgency(tallies: np.ndarray, moves: np.ndarray) -> np.ndarray:
    counts, rows = term_counts(), np.arange(len(moves))

    def loss(w: np.ndarray) -> tuple[float, np.ndarray]:
        tables = w.reshape(4, -1) @ counts.T
        logs = log_softmax(sum(tables[part][tallies[:, part]] for part in range(4)), axis=1)
        errors = np.exp(logs)
        errors[rows, moves] -= 1
        slopes = [
            np.bincount(tallies[:, p].ravel(), errors.ravel(), 256) @ counts for p in range(4)
        ]
        return -logs[rows, moves].sum() + w @ w, np.concatenate(slopes) + 2 * w

    known = np.ravel(evaluation.by_tally(weights.URGENCY)) / evaluation.URGENCY_UNIT
    bounds = [(0 if len(term) == 1 else None, None) for term in TERMS] * 4
    found = minimize(loss, known, jac=True, bounds=bounds, options={"maxiter": 80})
    print(f"urgency: {len(moves):,} moves, log loss {found.fun / len(moves):.4f}")
    return found.x.reshape(4, -1) * evaluation.URGENCY_UNIT


def write_weights(tempo: float, worth: np.ndarray, urgency: np.ndarray) -> None:
    lines = [
        '"""Written by `scripts/fit.py`, which fits these to the engine\'s own games.',
        "",
        "Each row is a pattern that a mark on a square would make, or two that cross there. It has",
        "the weight when the mover would make it, and when the opponent would.",
        '"""',
        "",
        f"TEMPO = {round(tempo)}  # the worth of having the move",
    ]
    for name, rows in ("WORTH", worth), ("URGENCY", urgency):
        lines += ["", f"{name} = ("]
        for kind, names in enumerate(NAMES):
            for place, term in enumerate(TERMS):
                pair = ", ".join(f"{rows[kind + side, place] + 0.0:.1f}" for side in (0, 2))
                lines.append(f"    ({pair}),  # {' and '.join(names[each] for each in term)}")
        lines.append(")")
    Path(weights.__file__).write_text("\n".join(lines) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("step", choices=["play", "fit"])
    parser.add_argument("file", type=Path)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--positions", type=int, default=1000, help="searched for each move")
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    if asked.step == "play":
        rng = Random(asked.seed)
        with asked.file.open("a") as file:
            for _ in range(asked.games):
                print(json.dumps(play_game(rng, asked.positions)), file=file, flush=True)
        return
    games = map(json.loads, asked.file.read_text().splitlines())
    boards, moves, targets = zip(*(each for game in games for each in samples(game)), strict=True)
    tallies = np.frombuffer(b"".join(boards), np.uint8).reshape(len(boards), 4, -1)
    urgency = fit_urgency(tallies[-MOVES_FITTED:], np.array(moves[-MOVES_FITTED:]))
    unsure = np.array(targets) < 1  # where there is a chain to win with, no estimate is asked for
    write_weights(*fit_worth(tallies[unsure], np.array(targets)[unsure]), urgency)


if __name__ == "__main__":
    main()
