"""The `ttt-arena` command."""

import io
import json
import signal
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from itertools import cycle
from math import comb, nan
from pathlib import Path
from random import Random

import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress, SpinnerColumn

from ttt_arena import reports
from ttt_arena.bot import Allowance, Bot, Forfeit
from ttt_arena.check import check
from ttt_arena.entrants import bot_named
from ttt_arena.gomocup import GomocupBot, is_told
from ttt_arena.openings import level_openings, read_openings
from ttt_arena.saving import Folder
from ttt_arena.tournament import Played, Standings, round_robin
from ttt_shared import CLASSIC, Rules, Shape
from ttt_shared.game import Game

_SECONDS_TO_SOLVE = 60.0  # plain minimax takes about ten for its first move
_SECONDS_TO_SEARCH = 1.0  # for bots that use all that they are given
_MOST_SECONDS = 3_600
_INTERRUPTED = 130

_BOTS = """A BOT is a .py file with choose_move(position), which gives a square's index; or easy,
medium, hard, or level1 to level8; or a command, in quotes, that speaks the Gomocup protocol.
Bots run with all your rights: this is no sandbox."""


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = nan
    if not 0.001 <= seconds <= _MOST_SECONDS:
        raise ValueError(f"{text!r} is not a number of seconds from 0.001 to {_MOST_SECONDS}")
    return seconds


@click.group(context_settings={"help_option_names": ["-h", "--help"]}, epilog=_BOTS)
@click.version_option(package_name="ttt")
def main() -> None:
    """Prove a bot unbeatable, or hold a tournament."""
    for name in "SIGTERM", "SIGHUP":
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")


@main.command("check", epilog=_BOTS)
@click.argument("name", metavar="BOT")
@click.option(
    "--time", "seconds", type=_seconds, default=_SECONDS_TO_SOLVE, metavar="SECONDS",
    help=f"For each move. Default: {_SECONDS_TO_SOLVE:g}.",
)  # fmt: skip
def check_bot(name: str, seconds: float) -> None:
    """Play every line that an opponent could on 3x3, on both sides.

    Exits with 0 if the bot cannot be beaten, 1 if it can or if it fails, and 2 for a wrong call.
    """
    try:
        with _bot(name, Allowance(seconds), Random()) as bot, _progress() as progress:
            task = progress.add_task("Positions asked", total=None)
            found = check(bot, lambda: progress.advance(task))
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    if isinstance(found, Forfeit):
        _console().print(reports.forfeit(found))
        sys.exit(1)
    _console().print(reports.verdict(name, found))
    sys.exit(1 if found.loss else 0)


@main.command("play", epilog=_BOTS)
@click.argument("names", metavar="BOT BOT...", nargs=-1)
@click.option(
    "--board", type=Shape.parse, default=str(CLASSIC), metavar="WxH:K",
    help="The board, and how many in a row win. Default: 3x3.",
)  # fmt: skip
@click.option(
    "--rules", type=click.Choice(Rules, case_sensitive=False), default=Rules.FREESTYLE,
    help="Default: freestyle.",
)  # fmt: skip
@click.option(
    "--games", type=click.IntRange(1, 100_000), default=10, metavar="N",
    help="For each pair. Default: 10.",
)  # fmt: skip
@click.option(
    "--time", "seconds", type=_seconds, metavar="SECONDS",
    help=f"For each move. Default: {_SECONDS_TO_SOLVE:g} on 3x3 or with --nodes, "
    f"and otherwise {_SECONDS_TO_SEARCH:g}.",
)  # fmt: skip
@click.option(
    "--nodes", type=click.IntRange(1, 10**9), metavar="N",
    help="The positions that a level or a command may search for each move.",
)  # fmt: skip
@click.option(
    "--openings", "openings_file", type=Path, metavar="FILE",
    help="A list of moves on each line. Default: beyond 3x3, a few that leave the game level.",
)  # fmt: skip
@click.option("--seed", type=int, metavar="N", help="Repeat the openings, and the bots' chances.")
@click.option("--save", type=Path, metavar="FOLDER", help="Write each game there.")
@click.option("--json", "as_json", is_flag=True, help="Print the standings as JSON.")
def play(
    names: tuple[str, ...],
    board: Shape,
    rules: Rules,
    games: int,
    seconds: float | None,
    nodes: int | None,
    openings_file: Path | None,
    seed: int | None,
    save: Path | None,
    as_json: bool,
) -> None:
    """Hold a round robin, with sides swapped."""
    if len(names) < 2:
        raise click.UsageError("a tournament needs two bots or more")
    with _blaming("--rules", rules):
        empty = Game.of(board, rules=rules)
    usual_seconds = _SECONDS_TO_SOLVE if nodes or board == CLASSIC else _SECONDS_TO_SEARCH
    allowance, rng = Allowance(seconds or usual_seconds, nodes), Random(seed)
    starts = level_openings(empty, Random(rng.random()))
    bots = [_bot(name, allowance, Random(rng.random())) for name in names]
    if openings_file:
        with _blaming("--openings", openings_file):
            starts = cycle(read_openings(openings_file, empty))
    with _blaming("--save", save):
        folder = Folder(save) if save else None
    if not is_told(board) and any(isinstance(bot, GomocupBot) for bot in bots):
        click.echo(f"The protocol cannot tell a command that {board.k} in a row win.", err=True)

    standings = Standings(bots)
    try:
        with closing(round_robin(bots, starts, games)) as played:
            _follow(played, comb(len(bots), 2) * games, standings, folder)
    except KeyboardInterrupt:
        click.echo("Stopped. These are the standings so far.", err=True)
        sys.exit(_INTERRUPTED)
    finally:
        if as_json:
            click.echo(json.dumps({"standings": list(map(asdict, standings.best_first()))}))
        else:
            _console().print(reports.standings(standings.best_first()))


def _follow(
    games: Iterator[Played], total: int, standings: Standings, folder: Folder | None
) -> None:
    """Count and save each game as it ends. A bot's first forfeit of each kind is told in full."""
    told = set()
    with _progress() as progress:
        for played in progress.track(games, total, description="Games"):
            standings.add(played)
            if forfeit := played.forfeit:
                kind = forfeit.bot, forfeit.cause.partition(":")[0]
                report = reports.forfeit_in_brief if kind in told else reports.forfeit
                progress.console.print(report(forfeit), end="\n\n")
                told.add(kind)
            if folder:
                try:
                    folder.save(played)
                except OSError as error:
                    raise click.ClickException(f"A game was not saved: {error.strerror}") from None


def _bot(name: str, allowance: Allowance, rng: Random) -> Bot:
    with _blaming("BOT", name):
        return bot_named(name, allowance, rng)


@contextmanager
def _blaming(parameter: str, value: object) -> Iterator[None]:
    try:
        yield
    except (ValueError, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        message = reports.printable(f"{value}: {cause}")
        raise click.BadParameter(message, param_hint=parameter) from None


def _console(*, stderr: bool = False) -> Console:
    return Console(stderr=stderr, soft_wrap=True)


def _progress() -> Progress:
    console = _console(stderr=True)
    columns = SpinnerColumn(), *Progress.get_default_columns(), MofNCompleteColumn()
    return Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
