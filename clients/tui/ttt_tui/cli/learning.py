"""`study`, `puzzles` and `review`: the commands that teach."""

import asyncio
import sys
from contextlib import suppress
from pathlib import Path

import click

from ttt_shared import Shape
from ttt_tui.cli import launch, options
from ttt_tui.service.errors import ServiceError
from ttt_tui.text import printable


def _game_file(name: str) -> Path:
    from ttt_tui.local.files import game_file

    return game_file(name)


@click.command("study")
@options.url
def study(**_: object) -> None:
    """See your rating, and do today's practice or a lesson."""
    launch.require_terminal()
    from ttt_tui.ui.screens.study import StudyScreen

    launch.open_screen(launch.new_session(), StudyScreen)


@click.command("puzzles")
@options.board
@options.rules
@options.url
def solve_puzzles(**_: object) -> None:
    """Solve puzzles: find the win, or the defence."""
    launch.require_terminal()
    from ttt_tui.ui.screens.task import TaskScreen

    session = launch.new_session()
    setup = launch.asked_setup(session, launch.board_flags())
    launch.open_screen(session, lambda _: TaskScreen.of_puzzles(session, setup.shape, setup.rules))


@click.command("review")
@click.argument("source", metavar="FILE|MOVES", nargs=-1, required=True)
@click.option("--board", type=Shape.parse, metavar="WxH:K", help="If the game does not say.")
@options.rules
@options.row_1
@click.option(
    "--save",
    type=_game_file,
    metavar="FILE.sgf|FILE.psq",
    help="Save the game. An SGF file has the coach's comments.",
)
@options.url
def review_game(source: tuple[str, ...], save: Path | None, **_: object) -> None:
    """Review a move list, a PSQ file or an SGF file; - is standard input."""
    from ttt_tui.local.files import SaveError, write_game_file
    from ttt_tui.phrases.review import as_lines
    from ttt_tui.reviewing import open_game, review_and_close

    with suppress(OSError):  # unless both are files
        if save and save.samefile(" ".join(source)):
            raise click.UsageError(
                "--save would write over the game, whose variations and comments are not kept"
            )
    session = launch.new_session()
    try:
        shape, rules = launch.option("board"), launch.option("rules")
        saved = open_game(" ".join(source), shape, rules, session.row_1)
    except ValueError as error:
        raise click.ClickException(printable(str(error), longest=600)) from None
    game, names, notes = saved.game, saved.names, saved.notes
    if launch.has_full_screen():
        from ttt_tui.ui.screens.review import ReviewScreen

        launch.open_screen(
            session, lambda _: ReviewScreen(session, game, names=names, notes=notes, save_to=save)
        )
    launch.replace_unencodable(sys.stdout, sys.stderr)
    for note in [*notes, *(f"{mark} is {name}." for mark, name in names.items())]:
        click.echo(printable(note), err=True)
    try:
        judged = asyncio.run(review_and_close(session, game))
        try:
            if save:  # first, because a reader such as `head` may close the pipe
                write_game_file(save, game, names, judged, session.row_1)
        finally:
            click.echo("".join(f"{line}\n" for line in as_lines(game, judged)), nl=False)
    except (ServiceError, SaveError) as error:
        raise click.ClickException(str(error)) from None
