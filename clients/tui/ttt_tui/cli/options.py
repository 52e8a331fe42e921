"""The flags that several commands take."""

import click

from ttt_shared import Rules
from ttt_shared.game import RowOne
from ttt_shared.shape import parse_playable
from ttt_tui.service.address import Address

URL_HELP = "The service to use. Default: the one on 127.0.0.1:8033, or else the built-in one."

url = click.option("--url", type=Address.parse, metavar="URL", help=URL_HELP)
board = click.option(
    "--board", type=parse_playable, metavar="WxH:K", help="The board, and how many in a row win."
)
rules = click.option(
    "--rules",
    type=click.Choice(Rules, case_sensitive=False),
    help="Whether a longer run wins, and whether the first player has forbidden moves.",
)
row_1 = click.option(
    "--row-1",
    type=click.Choice(RowOne, case_sensitive=False),
    help="Where row 1 is drawn. Renju books have it at the bottom.",
)
