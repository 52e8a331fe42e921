"""The command: `python -m training FOLDER`."""

import os
import signal
import sys
from collections.abc import Iterator
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from math import inf
from pathlib import Path
from time import monotonic

import click
from filelock import FileLock, Timeout

from training import weights
from training.checkpoint import Checkpoint
from training.match import match
from training.rounds import HELD_OUT, play_round
from training.workers import Workers
from ttt_engine.large.evaluation import WEIGHTS_FILE

_MINUTES = 90
_INTERRUPTED = 130
_CARRY_ON = "The same command carries on from the last round that was finished."


@click.command(context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--minutes", type=click.IntRange(min=0), metavar="N",
    help=f"Start no round after so long. Without --rounds, it is {_MINUTES}.",
)  # fmt: skip
@click.option(
    "--rounds", type=click.IntRange(min=0), metavar="N",
    help="Stop when the run has so many, with those that it had before.",
)  # fmt: skip
@click.option(
    "--seed", type=click.IntRange(min=0), metavar="N", help=f"A new run's is {Checkpoint.seed}."
)
@click.option(
    "--games", type=click.IntRange(min=HELD_OUT), metavar="N",
    help=f"The most in a round. A new run's is {Checkpoint.games}.",
)  # fmt: skip
@click.option(
    "--cores", type=click.IntRange(1, 1024), default=os.cpu_count() or 1, metavar="N",
    help="How many to use.",
)  # fmt: skip
@click.option(
    "--against", type=Path, default=str(WEIGHTS_FILE), metavar="FILE", show_default=False,
    help="The opponent's weights in the match, if not the engine's own.",
)  # fmt: skip
@click.option(
    "--match-games", type=click.IntRange(min=0), default=100, metavar="N",
    help="With 0, there is no match.",
)  # fmt: skip
@click.option(
    "--match-nodes", type=click.IntRange(1, 10**7), default=2_000, metavar="N",
    help="The positions searched for each move of the match.",
)  # fmt: skip
def main(
    folder: Path,
    minutes: int | None,
    rounds: int | None,
    seed: int | None,
    games: int | None,
    cores: int,
    against: Path,
    match_games: int,
    match_nodes: int,
) -> None:
    """Train the large engine by its own games, then match the new weights against the old.

    A new FOLDER starts from no weights. One that holds a run carries on with it.
    """
    if minutes is None and rounds is None:
        minutes = _MINUTES
    asked = {name: value for name, value in [("seed", seed), ("games", games)] if value is not None}
    with _blaming("--against", against):
        weights.read(against)
    with _stopping_quietly(), ExitStack() as stack:
        with _blaming("FOLDER", folder):
            folder.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(folder / "run.lock", blocking=False))
            run = Checkpoint.open(folder, asked)
        workers = stack.enter_context(Workers(cores))
        _train(run, inf if rounds is None else rounds, inf if minutes is None else minutes, workers)
        latest = run.weights_file(run.rounds)
        click.echo(f"The latest weights are {latest}")
        if match_games:
            result = match(latest, against, match_games, match_nodes, run.seed, workers)
            low, high = result.interval
            click.echo(
                f"They score {result.score:.0%} ({low:.0%} to {high:.0%}) in {result.games} games"
                f" at {match_nodes:,} positions a move:"
                f" won {result.won}, lost {result.lost}, drew {result.draw}."
            )


def _train(run: Checkpoint, rounds: float, minutes: float, workers: Workers) -> None:
    started = monotonic()
    while (number := run.rounds + 1) <= rounds and monotonic() - started < 60 * minutes:
        report = play_round(run, number, workers)
        click.echo(f"{timedelta(seconds=round(monotonic() - started))} round {number}: {report}")


@contextmanager
def _stopping_quietly() -> Iterator[None]:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    except KeyboardInterrupt:
        click.echo(f"Stopped. {_CARRY_ON}", err=True)
        sys.exit(_INTERRUPTED)
    except BrokenProcessPool:
        raise click.ClickException(f"A worker was killed. {_CARRY_ON}") from None
    except OSError as error:
        raise click.ClickException(f"{error}. {_CARRY_ON}") from None


@contextmanager
def _blaming(parameter: str, file: Path) -> Iterator[None]:
    try:
        yield
    except Timeout:
        raise click.BadParameter(f"{file}: another run has it", param_hint=parameter) from None
    except (ValueError, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise click.BadParameter(f"{file}: {cause}", param_hint=parameter) from None


if __name__ == "__main__":
    main(prog_name="python -m training")
