"""A player's rating against the levels, by Glicko, with each game as a rating period."""

import math
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

from ttt_engine import LEVEL_RATINGS

TREND_GAMES = 30

_FIRST_LEVEL = 2
_LOWEST = 100
_MOST_DEVIATION = 500  # more than Glicko's usual 350, since the levels span so much
_LEAST_DEVIATION = 60  # or a long history would hide an improvement
_LEVEL_DEVIATION = 50
_VARIANCE_A_DAY = (_MOST_DEVIATION**2 - _LEAST_DEVIATION**2) / (5 * 365)  # all is lost in 5 years
_DAY_MS = 24 * 3600 * 1000
_Q = math.log(10) / 400
_G = 1 / math.sqrt(1 + 3 * (_Q * _LEVEL_DEVIATION / math.pi) ** 2)


@dataclass(frozen=True)
class Rating:
    games: int
    value: float
    deviation: float
    trend: list[int]  # the value after each of the last games
    wins_in_a_row: int

    @property
    def next_level(self) -> int:
        """The nearest. A run of wins aims higher: even games lift a strong newcomer too slowly."""
        aim = self.value + self.deviation * max(self.wins_in_a_row - 1, 0)
        return min(LEVEL_RATINGS, key=lambda level: abs(LEVEL_RATINGS[level] - aim))


def rate(games: Iterable[tuple[int, int, float]]) -> Rating:
    """From each game's time in milliseconds, its level, and the player's score, oldest first."""
    value, variance = float(LEVEL_RATINGS[_FIRST_LEVEL]), float(_MOST_DEVIATION**2)
    count, wins, last_ms, trend = 0, 0, -math.inf, deque[float](maxlen=TREND_GAMES)
    for at_ms, level, score in games:
        variance = min(variance + _VARIANCE_A_DAY * (at_ms - last_ms) / _DAY_MS, _MOST_DEVIATION**2)
        expected = 1 / (1 + math.exp(_Q * _G * (LEVEL_RATINGS[level] - value)))
        variance = 1 / (1 / variance + (_Q * _G) ** 2 * expected * (1 - expected))
        variance = max(variance, _LEAST_DEVIATION**2)
        value = max(value + _Q * _G * variance * (score - expected), _LOWEST)
        count, wins, last_ms = count + 1, wins + 1 if score == 1 else 0, at_ms
        trend.append(value)
    return Rating(count, value, math.sqrt(variance), [round(each) for each in trend], wins)
