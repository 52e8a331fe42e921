"""A round robin, and its standings."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import sqrt

from ttt_arena.bot import Bot, Forfeit
from ttt_arena.process import ForfeitError
from ttt_shared import Mark
from ttt_shared.game import Game

_Z = 1.96  # standard deviations that hold 95%


@dataclass(frozen=True)
class Played:
    """A game that is over, or that the side to move has forfeited."""

    game: Game
    bots: dict[Mark, Bot]
    forfeit: Forfeit | None = None

    @property
    def winner(self) -> Mark | None:
        position = self.game.position
        return position.to_move.other if self.forfeit else position.outcome.winner


@dataclass
class Standing:
    """Forfeits count in `lost` too."""

    bot: str
    won: int = 0
    lost: int = 0
    draw: int = 0
    forfeited: int = 0

    @property
    def games(self) -> int:
        return self.won + self.lost + self.draw

    @property
    def score(self) -> float:
        return (self.won + self.draw / 2) / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%. It takes no credit for draws, which vary less than wins and losses."""
        score, weight = self.score, _Z * _Z / self.games
        middle = score + weight / 2
        reach = sqrt(weight * (score * (1 - score) + weight / 4))
        return max(0, (middle - reach) / (1 + weight)), min(1, (middle + reach) / (1 + weight))


def round_robin(
    bots: Sequence[Bot], starts: Iterator[Game], games: int
) -> Generator[Played, None, None]:
    """Every pair plays from the same starts, each twice with sides swapped."""
    openings: list[Game] = []
    for one, other in combinations(bots, 2):
        with one, other:
            for number in range(games):
                if len(openings) <= number // 2:
                    openings.append(next(starts))
                x, o = (other, one) if number % 2 else (one, other)
                yield _play(openings[number // 2], {Mark.X: x, Mark.O: o})


def _play(game: Game, bots: dict[Mark, Bot]) -> Played:
    while not game.position.is_over:
        bot = bots[game.position.to_move]
        try:
            game = game.play(bot.move(game))
        except ForfeitError as error:
            return Played(game, bots, bot.forfeit(game, error))
    return Played(game, bots)


class Standings:
    def __init__(self, bots: Sequence[Bot]) -> None:
        self._of = {bot: Standing(bot.name) for bot in bots}

    def add(self, played: Played) -> None:
        for mark, bot in played.bots.items():
            standing, is_lost = self._of[bot], played.winner is mark.other
            standing.won += played.winner is mark
            standing.draw += played.winner is None
            standing.lost += is_lost
            standing.forfeited += is_lost and played.forfeit is not None

    def best_first(self) -> list[Standing]:
        """Of those that have played."""
        played = (standing for standing in self._of.values() if standing.games)
        return sorted(played, key=lambda standing: (-standing.score, standing.forfeited))
