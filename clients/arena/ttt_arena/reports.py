"""What the arena says. Names and logs are outside text, so they are never read as markup."""

import textwrap
from collections.abc import Iterable, Sequence

from rich.text import Text

from ttt_arena.bot import Forfeit
from ttt_arena.check import MOST_REPEATS, Findings, Mistake
from ttt_arena.tournament import Standing
from ttt_shared import Position, write_board
from ttt_shared.game import Game, square_in_words
from ttt_shared.game_files import write_game

_WIDTH = 80
_BOARD_WIDTH = 8  # so that all nine boards of a game fit in a line
_BAR_WIDTH = 15
_COLOURS = {"X": "cyan", "O": "yellow", ".": "dim"}
_GAP = Text()


def printable(text: str) -> str:
    """With nothing that a terminal would take for a command."""
    return "".join(char if char.isprintable() else " " for char in text)


def verdict(name: str, found: Findings) -> Text:
    lines = _beaten(name, found.loss, found) if found.loss else _unbeaten(name, found)
    if slip := found.slip:
        where = f"in {found.slipped:,} of the {found.asked:,} positions that it was asked"
        lines += [
            _GAP,
            Text.assemble(("It lets a win slip", "bold yellow"), f" {where}. Here is one:"),
        ]
        lines += _mistake(slip, "slip", "gave up the win")
    elif not found.loss:
        lines.append(Text("It never lets a win slip."))
    return Text("\n").join(lines)


def forfeit_in_brief(failed: Forfeit) -> Text:
    who = f"{printable(failed.bot)} forfeits"
    return Text.assemble((who, "bold red"), f": it {printable(failed.cause)}")


def forfeit(failed: Forfeit) -> Text:
    game = failed.game
    when = f"after {write_game(game)}" if game.moves else "on the empty board"
    lines = [forfeit_in_brief(failed), Text(f"It was to move as {game.position.to_move}, {when}:")]
    lines += [_GAP, *(Text("  ") + row for row in _rows(game.position, game.last_move))]
    lines += [_GAP, *_log(failed.log)] if failed.log else []
    return Text("\n").join(lines)


def standings(best_first: Sequence[Standing]) -> Text:
    """A name comes last in its row, so that a long one is neither cut nor folded."""
    counts = "  won lost draw forfeited"
    lines = [Text(f"score  {'95% interval':<{_BAR_WIDTH + 14}}{counts}  bot", "bold")]
    for each in best_first:
        low, high = each.interval
        lines.append(
            Text.assemble(
                (f"{each.score:5.0%}  ", "bold"),
                f"{low:4.0%} to {high:<4.0%}  ",
                _error_bar(low, each.score, high),
                f" {each.won:4} {each.lost:4} {each.draw:4}",
                (f"{each.forfeited:10}", "red" if each.forfeited else ""),
                f"  {printable(each.bot)}",
            )
        )
    return Text("\n").join(lines)


def _unbeaten(name: str, found: Findings) -> list[Text]:
    if found.varied:
        return [
            Text(f"{printable(name)} was not beaten, as X or as O.", "bold green"),
            _prose(
                f"This is evidence, and not proof: it answered {found.varied:,} of {found.asked:,} "
                f"positions in more than one way. Each was asked up to {MOST_REPEATS} times, "
                "and every answer was followed."
            ),
        ]
    return [
        Text(f"{printable(name)} cannot be beaten, as X or as O.", "bold green"),
        _prose(
            f"This is a proof: every line of play was tried, and it kept to one answer in each of "
            f"the {found.asked:,} positions that an opponent can lead it to."
        ),
    ]


def _beaten(name: str, loss: Mistake, found: Findings) -> list[Text]:
    side = loss.game.positions[loss.place].to_move
    which = (
        "Its answers vary, and this is the shortest game that it lost"
        if found.varied
        else "This is the shortest game that it loses"
    )
    return [
        Text(f"{printable(name)} can be beaten.", "bold red"),
        Text(f"{which}. It is {side}."),
        *_mistake(loss, "lost", "lost the game"),
    ]


def _mistake(mistake: Mistake, tag: str, what_it_did: str) -> list[Text]:
    game, place = mistake.game, mistake.place
    position, move = game.positions[place], game.moves[place]
    chose = f"{move}, {square_in_words(game.shape, move)}"
    return [
        _GAP,
        *_boards(game),
        Text(f"  {'':{place * _BOARD_WIDTH}}^{tag}", "bold red"),
        _GAP,
        _prose(f"Move {place + 1} {what_it_did}: it chose {chose}. {mistake.reason}"),
        _GAP,
        Text(f'  position   read_position("{write_board(position)}")'),
        Text(f"  best move  {' or '.join(map(str, mistake.best))}"),
        Text(f"  review     ttt-tui review {write_game(game)}"),
        *([_GAP, *_log(mistake.log)] if mistake.log else []),
    ]


def _boards(game: Game) -> list[Text]:
    """Side by side, one for each move."""
    columns = [
        [Text(f"{before.to_move} at {move}"), *_rows(before.play(move), move)]
        for before, move in game.steps
    ]
    lines = []
    for parts in zip(*columns, strict=True):
        for part in parts[:-1]:
            part.align("left", _BOARD_WIDTH)
        lines.append(Text.assemble("  ", *parts))
    return lines


def _rows(position: Position, last_move: int | None) -> list[Text]:
    cells = [
        Text.assemble((cell, _COLOURS[cell] + " reverse" * (square == last_move)))
        for square, cell in enumerate(position.cells)
    ]
    width = position.shape.width
    return [Text(" ").join(cells[start : start + width]) for start in range(0, len(cells), width)]


def _log(lines: Iterable[str]) -> list[Text]:
    return [Text("The last that it wrote:"), *(Text(f"  {printable(line)}") for line in lines)]


def _prose(text: str) -> Text:
    return Text(textwrap.fill(text, _WIDTH))


def _error_bar(low: float, score: float, high: float) -> Text:
    start, middle, end = (round(share * (_BAR_WIDTH - 1)) for share in (low, score, high))
    bar = f"{'-' * (middle - start)}o{'-' * (end - middle)}"
    return Text.assemble(("." * start, "dim"), (bar, "cyan"), ("." * (_BAR_WIDTH - 1 - end), "dim"))
