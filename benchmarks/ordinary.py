"""Ordinary games on 15×15, labelled by another engine, for the benchmarks of the prover and coach.

    python -m benchmarks.ordinary RAPFI FILE [--games 100] [--seed 0]

Each game starts in the centre, between two drawn from the casual player and levels 3 to 7. Drawn
games are left out. RAPFI is the command that runs Rapfi, which gets 300,000 nodes a position. It
prunes defences, so its forced wins are strong evidence, and not proofs.
"""

import argparse
import re
import shlex
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from random import Random

import msgspec

from benchmarks.casual import casual_move
from ttt_arena.bot import Allowance
from ttt_arena.gomocup import GomocupBot
from ttt_engine import Limit, engine_for
from ttt_shared import Shape
from ttt_shared.game import Game, square_name
from ttt_shared.game_files import load_game

GOMOKU = Shape(15, 15, 5)
DATA = Path(__file__).parent / "data"
CASUAL = 0
PLAYERS = (CASUAL, 3, 4, 5, 6, 7)
NODES = 300_000


class Labelled(msgspec.Struct):
    """A game, and what Rapfi makes of it. A place counts the moves before it."""

    moves: str
    levels: tuple[int, int]  # X's and O's; 0 is the casual player
    turning_point: int  # the place of the loser's last move from a position that was not lost
    wins: dict[int, int]  # from there on, the plies in which the side to move wins, by place
    loses: dict[str, bool] = {}  # whether a square loses, by place and name, as in "12 h9"

    @property
    def game(self) -> Game:
        return load_game(self.moves, GOMOKU).game


class Rapfi(GomocupBot):
    def __init__(self, command: str, nodes: int = NODES, time_ms: int = 600_000) -> None:
        super().__init__("Rapfi", shlex.split(command), Allowance(time_ms / 1000, nodes))

    def settings(self, game: Game) -> list[str]:
        return [*super().settings(game), "YXHASHCLEAR"]

    def search(self, game: Game) -> tuple[int, int]:
        """Its move, and the plies to a forced win: negative for a loss, and 0 if it sees none."""
        self._game = None  # so that every search is a new game, with an empty table
        move = self.move(game)
        mate = re.fullmatch(r"([+-])M(\d+)", self.score)
        return move, int(mate[1] + mate[2]) if mate else 0

    @property
    def score(self) -> str:
        """Of its last search, such as `-42` or `+M13`. A forced move has none."""
        return "".join(re.findall(r"Eval (\S+)", "\n".join(self.log))[-1:])

    def is_lost(self, game: Game) -> bool:
        """Whether it finds a forced loss, or the forced win after its own best defence."""
        defence, plies = self.search(game)
        return plies < 0 or (plies == 0 and self.loses(game, defence))

    def loses(self, game: Game, move: int) -> bool:
        after = game.play(move)
        if after.position.is_over:
            return False
        reply, plies = self.search(after)
        if self.score:
            return plies > 0
        answered = after.play(reply)  # a forced move, which it makes with no score
        return answered.position.is_over or self.is_lost(answered)


def ordinary_games(seed: int) -> Iterator[tuple[Game, tuple[int, int]]]:
    for number in count():
        rng = Random(f"{seed} {number}")
        levels = rng.choice(PLAYERS), rng.choice(PLAYERS)
        game = Game.of(GOMOKU, moves=[GOMOKU.size // 2])
        while not game.position.is_over:
            if level := levels[len(game.moves) % 2]:
                game = game.play(
                    engine_for(GOMOKU).choose(game.position, level, rng, Limit()).index
                )
            else:
                game = game.play(casual_move(game.position, rng))
        if game.position.outcome.winner:
            yield game, levels


def label(game: Game, levels: tuple[int, int], rapfi: Rapfi) -> Labelled:
    losers_places = range(len(game.moves) - 2, 0, -2)
    turning_point = next((at for at in losers_places if not rapfi.is_lost(game.until(at))), 0)
    places = [turning_point, *range(turning_point + 1, len(game.moves), 2)]
    wins = {at: plies for at in places if at and (plies := rapfi.search(game.until(at))[1]) > 0}
    moves = " ".join(square_name(GOMOKU, move) for move in game.moves)
    return Labelled(moves, levels, turning_point, wins)


def read_labelled(file: Path) -> list[Labelled]:
    return msgspec.json.Decoder(Labelled).decode_lines(file.read_bytes())


def write_labelled(file: Path, games: list[Labelled]) -> None:
    file.write_bytes(msgspec.json.Encoder().encode_lines(games))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rapfi")
    parser.add_argument("file", type=Path)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    rapfi, labelled = Rapfi(asked.rapfi), []
    for game, levels in islice(ordinary_games(asked.seed), asked.games):
        labelled.append(label(game, levels, rapfi))
        write_labelled(asked.file, labelled)
    rapfi.close()


if __name__ == "__main__":
    main()
