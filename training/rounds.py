"""A round: play with the latest weights, and fit the next ones to the recent rounds' games.

What a round does depends only on the checkpoint and on its number, and never on the clock or the
cores. So a run that is stopped and carried on makes the same weights as one that is not.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np

from training import fitting, games, weights
from training.checkpoint import Checkpoint
from training.workers import Workers

# Early weights are soon outgrown, so early rounds are short, and their searches too.
_MORE_GAMES_A_ROUND = 40
_FIRST_POSITIONS, _MORE_POSITIONS_A_ROUND, _MOST_POSITIONS = 30, 7, 1_000
_MOST_ROUNDS_FITTED = 24
_ROUNDS_FOR_THE_POLICY = 4
HELD_OUT = 10  # one game in so many judges its round's fit, and is fitted only by later rounds


@dataclass(frozen=True)
class Fit:
    """Columns of weights, and the held-out loss before and after they were fitted."""

    weights: np.ndarray
    before: float
    after: float

    def __str__(self) -> str:
        return f"{self.before:.3f} to {self.after:.3f}"


def play_round(run: Checkpoint, number: int, workers: Workers) -> str:
    """Saves the round's examples and weights, and says how it went."""
    count = min(_MORE_GAMES_A_ROUND * number, run.games)
    positions = min(_FIRST_POSITIONS + _MORE_POSITIONS_A_ROUND * number, _MOST_POSITIONS)
    if not run.examples_file(number).exists():
        play = partial(games.play, run.weights_file(number - 1), positions=positions)
        tasks = (partial(play, f"{run.seed} {number} {game}") for game in range(count))
        played = workers.do(f"Round {number}: playing", tasks)
        held_out, fitted = played[: count // HELD_OUT], played[count // HELD_OUT :]
        run.save_examples(number, _joined(fitted) | _joined(held_out, "held out "))
    fits = (partial(fit, run, number) for fit in (_fit_network, _fit_policy))
    network, policy = workers.do(f"Round {number}: fitting", fits)
    run.save_weights(number, np.column_stack([policy.weights, network.weights]))
    return f"{count} games at {positions} positions; held-out loss {network}, policy {policy}"


def _joined(played: list[dict[str, np.ndarray]], prefix: str = "") -> dict[str, np.ndarray]:
    return {prefix + kind: np.concatenate([game[kind] for game in played]) for kind in played[0]}


def _fit_network(run: Checkpoint, number: int) -> Fit:
    old = weights.read(run.weights_file(number - 1))[:, 1:]
    played, searched = (
        _recent(run, number, kind, _MOST_ROUNDS_FITTED) for kind in ("played", "searched")
    )
    new = fitting.fit_network(old, played, searched, np.random.default_rng([run.seed, number]))
    held_out = run.examples(number, "held out played")
    return Fit(new, fitting.network_loss(old, held_out), fitting.network_loss(new, held_out))


def _fit_policy(run: Checkpoint, number: int) -> Fit:
    old = weights.read(run.weights_file(number - 1))[:, 0]
    choices = _recent(run, number, "choices", _ROUNDS_FOR_THE_POLICY)
    new = fitting.fit_policy(old, choices, np.random.default_rng([run.seed, number]))
    held_out = run.examples(number, "held out choices")
    return Fit(new, fitting.policy_loss(old, held_out), fitting.policy_loss(new, held_out))


def _recent(run: Checkpoint, number: int, kind: str, most_rounds: int) -> np.ndarray:
    """The replay window: the later half of the rounds so far, oldest first."""
    earlier = range(max(number // 2, number - most_rounds) + 1, number)
    parts = [run.examples(each, name) for each in earlier for name in (kind, f"held out {kind}")]
    return np.concatenate([*parts, run.examples(number, kind)])
