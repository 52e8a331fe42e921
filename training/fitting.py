"""Fits the network and the policy to examples. Each fit carries on from the weights before it."""

from collections.abc import Callable

import numpy as np

from training.weights import term_counts
from ttt_engine.large.evaluation import ACTIVATION_SCALE, ODDS_UNIT, POLICY_UNIT, UNITS_A_SIDE

_SIGNS = np.repeat(np.array([1, -1], np.float32), UNITS_A_SIDE)
_NETWORK_UNIT = ODDS_UNIT * ACTIVATION_SCALE  # the activation that multiplies the odds by e
_BATCH = 256  # of each kind of position
_PASSES = 12
_MOST_STEPS = 12_000
_NETWORK_RATE = 0.003
_NETWORK_PRIOR = 150  # the pull of each weight towards zero, which more examples outweigh
_WORTH_OF_A_SEARCHED = 0.5  # beside a position that was played
_POLICY_STEPS = 300
_POLICY_RATE = 0.03
_POLICY_PRIOR = 2
_MOST_CHOICES = 30_000


def fit_network(
    weights: np.ndarray, played: np.ndarray, searched: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """By log loss. A position with only a bound costs nothing while its estimate is within it."""
    mean = played["counts"].mean(axis=0, dtype=np.float64).astype(np.float32)
    spread = played["counts"].std(axis=0, dtype=np.float32) + 0.5  # a rare term is not blown up
    worth = np.repeat(np.array([1, _WORTH_OF_A_SEARCHED], np.float32), _BATCH) / _BATCH

    def slope(scaled: np.ndarray) -> np.ndarray:
        batch = np.concatenate([rng.choice(played, _BATCH), rng.choice(searched, _BATCH)])
        inputs = (batch["counts"] - mean) / spread
        units = np.maximum(inputs @ scaled[:-1] + scaled[-1], 0)
        expected = (1 + np.tanh(units @ _SIGNS / 2)) / 2
        errors = worth * (expected - expected.clip(batch["at_least"], batch["at_most"]))
        by_unit = np.outer(errors, _SIGNS) * (units > 0)
        pull = _NETWORK_PRIOR / len(played) * scaled[:-1]
        return np.vstack([inputs.T @ by_unit + pull, by_unit.sum(axis=0)])

    # The fit sees counts about their mean, in units of their spread.
    scaled = np.vstack([weights[:-1] * spread[:, None], weights[-1] + mean @ weights[:-1]])
    scaled = (scaled / _NETWORK_UNIT).astype(np.float32)
    # A unit that never rises above zero cannot learn, so it starts afresh. At first, all do.
    is_dead = (_units(weights, rng.choice(played, 4 * _BATCH)) == 0).all(axis=0)
    scaled[:, is_dead] = rng.normal(0, 0.01, scaled.shape)[:, is_dead]

    steps = min(100 + _PASSES * len(played) // _BATCH, _MOST_STEPS)
    scaled = _adam(scaled, slope, steps, _NETWORK_RATE)
    per_count = scaled[:-1] / spread[:, None]
    fitted: np.ndarray = np.vstack([per_count, scaled[-1] - mean @ per_count]) * _NETWORK_UNIT
    return fitted


def network_loss(weights: np.ndarray, played: np.ndarray) -> float:
    """Log loss, which is 0.693 with no weights."""
    logits = _units(weights, played) @ _SIGNS / _NETWORK_UNIT
    return float(np.mean(np.logaddexp(0, logits) - played["at_least"] * logits))


def fit_policy(weights: np.ndarray, choices: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Softmax regression, on the latest choices."""
    choices = choices[-_MOST_CHOICES:]
    counts, kind_of = _kinds_of_square(choices)

    def slope(scaled: np.ndarray) -> np.ndarray:
        batch = rng.integers(len(choices), size=_BATCH)
        kinds = kind_of[batch]
        errors = np.exp(_log_softmax((counts @ scaled)[kinds]))
        errors[range(_BATCH), choices["best"][batch]] -= 1
        by_kind = np.bincount(kinds.ravel(), errors.ravel(), len(counts))
        total: np.ndarray = by_kind @ counts / _BATCH + _POLICY_PRIOR / len(choices) * scaled
        return total

    scaled = _adam(weights[:-1] / POLICY_UNIT, slope, _POLICY_STEPS, _POLICY_RATE)
    return np.append(scaled * POLICY_UNIT, 0)


def policy_loss(weights: np.ndarray, choices: np.ndarray) -> float:
    """Log loss, which is 5.416 with no weights."""
    counts, kind_of = _kinds_of_square(choices)
    logs = _log_softmax((counts @ weights[:-1] / POLICY_UNIT)[kind_of])
    return float(-logs[range(len(choices)), choices["best"]].mean())


def _adam(
    weights: np.ndarray, slope_at: Callable[[np.ndarray], np.ndarray], steps: int, rate: float
) -> np.ndarray:
    """The rate falls to nothing, so that the last batches leave no noise behind."""
    momentum, square = np.zeros_like(weights), np.zeros_like(weights)
    for step in range(1, steps + 1):
        slope = slope_at(weights)
        momentum += 0.1 * (slope - momentum)
        square += max(0.002, 1 / step) * (slope**2 - square)
        weights = weights - rate * (1 - step / steps) * momentum / (np.sqrt(square) + 1e-6)
    return weights


def _units(weights: np.ndarray, values: np.ndarray) -> np.ndarray:
    units: np.ndarray = np.maximum(values["counts"] @ weights[:-1] + weights[-1], 0)
    return units


def _kinds_of_square(choices: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Few tallies differ. These are the terms of each that does, and which one each square has."""
    kinds = np.unique(choices["tallies"])
    counts = np.array([term_counts((tally,)) for tally in kinds.tolist()], float)
    return counts, kinds.searchsorted(choices["tallies"])


def _log_softmax(logits: np.ndarray) -> np.ndarray:
    logits = logits - logits.max(axis=1, keepdims=True)
    logs: np.ndarray = logits - np.log(np.exp(logits).sum(axis=1, keepdims=True))
    return logs
