"""`ttt-tui` itself: a game, and the flags that hold for every command."""

import io
import math
import sys

import click

from ttt_shared import Rules, Shape
from ttt_shared.terms import LEVELS, Difficulty
from ttt_shared.wire.fields import MAX_SEED
from ttt_tui.choices import Choices
from ttt_tui.cli import launch, options
from ttt_tui.match import First, Mode, OpeningRule
from ttt_tui.service.address import Address
from ttt_tui.service.errors import ServiceError
from ttt_tui.session import DEFAULT_PAUSE, Session
from ttt_tui.signals import on_ending

_LONGEST_PAUSE = 60


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds <= _LONGEST_PAUSE:
        raise ValueError(f"{text!r} is not a number of seconds from 0 to {_LONGEST_PAUSE}")
    return seconds


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--url", type=Address.parse, metavar="URL", envvar="TTT_URL", help=options.URL_HELP)
@click.option("--two-players", is_flag=True, help="Take turns at one keyboard.")
@click.option(
    "--difficulty",
    type=click.Choice(Difficulty, case_sensitive=False),
    help="How well the computer plays.",
)
@click.option(
    "--level",
    type=click.IntRange(LEVELS[0], LEVELS[-1]),
    metavar="1-8",
    help="How well the computer plays on boards larger than 3x3.",
)
@click.option("--first", type=click.Choice(First, case_sensitive=False), help="Who moves first.")
@options.board
@options.rules
@click.option(
    "--opening",
    type=click.Choice(OpeningRule, case_sensitive=False),
    help="With swap2, one player lays three marks, and the other chooses a side.",
)
@options.row_1
@click.option(
    "--pause",
    type=_seconds,
    default=DEFAULT_PAUSE,
    show_default=True,
    metavar="SECONDS",
    help="The least time that the computer seems to think.",
)
@click.option(
    "--seed",
    type=click.IntRange(-MAX_SEED, MAX_SEED),
    metavar="N",
    help="Make the computer's moves repeatable, but for level 8.",
)
@click.option("--plain", is_flag=True, help="Play in lines of text, as when there is no terminal.")
@click.version_option(package_name="ttt")
@click.pass_context
def main(
    context: click.Context,
    /,
    two_players: bool,
    difficulty: Difficulty | None,
    level: int | None,
    first: First | None,
    board: Shape | None,
    rules: Rules | None,
    opening: OpeningRule | None,
    **_: object,  # these hold for every command, so they are read by `launch.option`
) -> None:
    """Play tic-tac-toe against the computer or a friend.

    TTT_URL stands in for --url. TTT_DATA_DIR names the folder for everything stored.
    TTT_PLAYER_KEY sets the key to your history, to share it between machines.
    """
    on_ending()
    if context.invoked_subcommand:
        return
    if difficulty and level:
        raise click.UsageError("give --level or --difficulty, not both")
    is_for_computer = difficulty or level or first
    mode = Mode.TWO_PLAYERS if two_players else Mode.COMPUTER if is_for_computer else None
    strength = difficulty.level if difficulty else level
    flags = Choices(mode, difficulty, first, board, strength, rules, opening)
    session = launch.new_session()
    if not launch.asked_setup(session, flags).has_levels and level:
        raise click.UsageError("3x3 has no levels: give --difficulty, or add --board 15x15:5")
    if launch.has_full_screen():
        launch.open_screen(session, flags=flags)
    _play_in_lines(session, flags)


def _play_in_lines(session: Session, flags: Choices) -> None:
    from ttt_tui.plain import play_in_lines

    sys.stdin = sys.stdin or io.StringIO()
    launch.replace_unencodable(sys.stdin, sys.stdout)
    try:
        play_in_lines(session, flags)
    except ServiceError as error:
        raise click.ClickException(str(error)) from None
