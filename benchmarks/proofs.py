"""How long it takes to prove the value of an empty board, beside easyAI and OpenSpiel.

    python -m benchmarks.proofs [--runs 21]

Each figure is the median CPU time of its runs. Each run has a new process, so no cache is warm,
and the clock starts after the imports. The exit status is 1 if a value is wrong or unproven.
"""

import argparse
import math
import multiprocessing
import statistics
import sys
import time
from collections.abc import Callable

from ttt_engine import Limit
from ttt_engine.large.analysis import prove
from ttt_service import answers
from ttt_shared import Position, Shape
from ttt_shared.geometry import tracks
from ttt_shared.goal import Goal

Solve = Callable[[], str]  # returns "win", "draw" or "loss" for the first player

# Values from Wikipedia's "m,n,k-game", and Uiterwijk's "Solving Strong and Weak 4-in-a-Row".
RACES = {"3x3:3": "draw", "4x3:3": "win", "4x4:3": "win", "4x4:4": "draw"}
ANALYSES = {  # with the budget, in seconds
    "5x4:4": ("draw", 1),
    "5x5:4": ("draw", 1),
    "6x5:4": ("win", 1),
    "6x6:5": ("draw", 1),
    "7x6:4": ("win", 10),
    "7x7:4": ("win", 10),
}
PATIENCE_SECONDS = 30


def ttt(shape: Shape) -> Solve:
    position = Position.empty(shape)
    return lambda: prove(position, Limit()).outcome.value


def easyai(shape: Shape) -> Solve:
    from easyAI import Negamax, TranspositionTable, TwoPlayerGame

    lines = [line for track in tracks(shape) for line in Goal(shape.k).lines(track)]
    masks = [sum(1 << square for square in line) for line in lines]

    class Game(TwoPlayerGame):
        def __init__(self) -> None:
            self.players = [None, None]
            self.current_player = 1
            self.marks = [0, 0, 0]  # by player, from 1

        def possible_moves(self) -> list[int]:
            taken = self.marks[1] | self.marks[2]
            return [square for square in range(shape.size) if not taken >> square & 1]

        def make_move(self, square: int) -> None:
            self.marks[self.current_player] ^= 1 << square

        unmake_move = make_move

        def is_lost(self) -> bool:
            marks = self.marks[self.opponent_index]
            return any(marks & mask == mask for mask in masks)

        def is_over(self) -> bool:
            return (self.marks[1] | self.marks[2]).bit_count() == shape.size or self.is_lost()

        def scoring(self) -> int:
            return -100 if self.is_lost() else 0

        def ttentry(self) -> tuple[int, ...]:
            return tuple(self.marks)

    def solve() -> str:
        search = Negamax(shape.size, win_score=100, tt=TranspositionTable())
        search(Game())
        return _outcome(search.alpha)

    return solve


def openspiel(shape: Shape) -> Solve:
    import pyspiel
    from open_spiel.python.algorithms import minimax

    game = pyspiel.load_game("mnk", {"m": shape.width, "n": shape.height, "k": shape.k})
    return lambda: _outcome(minimax.alpha_beta_search(game, maximum_depth=shape.size)[0])


def _outcome(score: float) -> str:
    return "win" if score > 0 else "loss" if score < 0 else "draw"


def _timed(solver: Callable[[Shape], Solve], board: str) -> tuple[str, float]:
    solve = solver(Shape.parse(board))
    start = time.process_time()
    outcome = solve()
    return outcome, (time.process_time() - start) * 1000


def _analysed(board: str, seconds: float) -> str:
    """The outcome in the reply that `/v1/analysis` gives."""
    position = Position.empty(Shape.parse(board))
    return str(answers.analysis(position, False, Limit.of_seconds(seconds)).outcome)


def _in_a_new_process(function, *arguments):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply_async(function, arguments).get(PATIENCE_SECONDS)


def race(board: str, published: str, runs: int) -> bool:
    """The solvers take turns, so that a change in the machine's load falls on them all."""
    times = {solver: [] for solver in (ttt, easyai, openspiel)}
    agreed = True
    for _ in range(runs):
        for solver, taken in times.items():
            if math.inf in taken:
                continue
            try:
                outcome, milliseconds = _in_a_new_process(_timed, solver, board)
            except multiprocessing.TimeoutError:
                taken.append(math.inf)
            else:
                taken.append(milliseconds)
                agreed &= outcome == published
    ours, *peers = (statistics.median(taken) for taken in times.values())
    cells = "".join(f"{'gave up' if t == math.inf else f'{t:.2f}':>12}" for t in (ours, *peers))
    note = "" if agreed else "  a value is not the published one"
    print(f"{board:8}{published:6}{cells}{min(peers) / ours:>11,.0f}×{note}", flush=True)
    return agreed and ours < math.inf


def analyse(board: str, published: str, seconds: float, runs: int) -> bool:
    proofs = [_in_a_new_process(_timed, ttt, board) for _ in range(runs)]
    outcome = _in_a_new_process(_analysed, board, seconds)
    median = statistics.median(milliseconds for _, milliseconds in proofs)
    print(f"{board:8}{published:6}{median:12.2f}   {outcome}, given {seconds} s", flush=True)
    return {outcome, *(proven for proven, _ in proofs)} == {published}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=21)
    runs = parser.parse_args().runs
    print(f"board   value {'ttt ms':>12}{'easyAI ms':>12}{'OpenSpiel':>12}{'faster by':>12}")
    agreed = [race(board, value, runs) for board, value in RACES.items()]
    print(f"\nboard   value {'ttt ms':>12}   the analysis says")
    agreed += [analyse(board, *expected, runs) for board, expected in ANALYSES.items()]
    sys.exit(not all(agreed))


if __name__ == "__main__":
    main()
