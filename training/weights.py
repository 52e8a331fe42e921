"""Weights as an array: a row for each term, and a column for the policy and for each unit."""

from collections.abc import Iterable
from functools import cache
from importlib.resources.abc import Traversable
from itertools import combinations_with_replacement

import numpy as np

from ttt_engine.large.evaluation import ALWAYS, UNITS_A_SIDE, read_weights, terms_in
from ttt_engine.large.patterns import Pattern


def _terms_of(*owners: str) -> list[str]:
    names = [f"{owner} {pattern.words}" for owner in owners for pattern in Pattern if pattern]
    return names + [" + ".join(pair) for pair in combinations_with_replacement(names, 2)]


TERMS = _terms_of("my", "their") + _terms_of("my standing") + _terms_of("their standing")
_ROWS = [*TERMS, ALWAYS]
_COLUMNS = ["policy", *(f"{side} {n + 1}" for side in ("pro", "con") for n in range(UNITS_A_SIDE))]

NO_WEIGHTS = np.zeros((len(_ROWS), len(_COLUMNS)))


def read(file: Traversable) -> np.ndarray:
    """A term that is left out has no weight. Raises `ValueError` if the file is not of weights."""
    try:
        rows = read_weights(file)
    except ValueError:
        raise ValueError("it is not a table of terms and whole numbers") from None
    weights = NO_WEIGHTS.copy()
    for term in [ALWAYS, *rows]:
        if term not in _ROWS:
            raise ValueError(f"{term!r} is not a term")
        if len(rows.get(term, ())) != len(_COLUMNS):
            raise ValueError(f"it has no row of {len(_COLUMNS)} weights for {term!r}")
        weights[_ROWS.index(term)] = rows[term]
    return weights


def as_csv(weights: np.ndarray, made_by: str) -> str:
    rows = zip(_ROWS, weights.round().astype(int).astype(str), strict=True)
    lines = [
        ["term", *_COLUMNS],
        *([term, *row] for term, row in rows if set(row) != {"0"} or term == ALWAYS),
    ]
    return f"# Made by: {made_by}\n" + "".join(",".join(line) + "\n" for line in lines)


def term_counts(tallies: Iterable[int]) -> np.ndarray:
    """How often each term is on these squares."""
    total = sum(map(_packed_counts, filter(None, tallies)))
    return np.frombuffer(total.to_bytes(2 * len(TERMS), "little"), "<u2")


@cache
def _packed_counts(tally: int) -> int:
    """Side by side in one integer, as the engine adds its weights."""
    return sum(1 << 16 * TERMS.index(term) for term in terms_in(tally))
