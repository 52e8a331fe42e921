"""Moves by the names of their squares: as people type them, as ttt copies them, and PlayOK's."""

import re
import reprlib
from collections.abc import Iterator, Sequence

from ttt_shared.errors import IllegalMoveError, InvalidGameError
from ttt_shared.game import Game, square_name, square_named
from ttt_shared.game_files.transcript import SEVERAL_GAMES, USUAL_K, Transcript, errors_at
from ttt_shared.position import Mark, Position
from ttt_shared.rules import Rules
from ttt_shared.shape import Shape

_HEADER = re.compile(
    r"\s*(?:(?P<shape>[0-9]+[x×][0-9]+:[0-9]+)[\s,]*)?"
    rf"(?:(?P<rules>{'|'.join(Rules)})(?:[\s,]+|$))?"
    r"(?:(?P<first>[xo])(?:[\s,]+|$))?",
    re.I,
)
_TOKEN = re.compile(
    r"(?P<name>[a-z][0-9]+)|[\s,_]+|[0-9]{1,3}[.)]+|(?:1-0|0-1|1/2-1/2|½-½|\*)\s*$|(?P<other>\S+)",
    re.I,
)

_TAG = re.compile(r'\[(\w++)\s++"([^"]*+)"\]')
PLAYOK_START = re.compile(rf"\s*+(?:{_TAG.pattern}|1\.[^[]*?\b(?:white|black)\b)")
_PLAYOK_GAME = re.compile(
    rf"(?P<tags>(?>(?:\s*+{_TAG.pattern})*))(?P<moves>.*?)(?P<next>\[\w|\Z)", re.S
)
_PLAYOK_GOMOKU = re.compile(r"6[01],([0-9]{1,2})\b")  # its number for the game, and the side
_SWAP_TURN = re.compile(r"\b(?:white|black)\b|--")


def write_game(game: Game) -> str:
    """As in `9x9:5 renju O e5 e6`: the board, any rules but freestyle, who began, and the moves."""
    rules = [] if game.rules is Rules.FREESTYLE else [game.rules]
    squares = [square_name(game.shape, move) for move in game.moves]
    return " ".join([str(game.shape), *rules, game.first, *squares])


def play_moves(game: Game, moves: str | Sequence[int | str]) -> Game:
    """After a list of indexes or of names, or one string of names. Reading stops at a fault."""
    listed = (name for _, name in _names_in(moves)) if isinstance(moves, str) else moves
    for place, move in enumerate(listed):
        with errors_at(f"move {place + 1} (moves[{place}])"):
            game = _play(game, move)
    return game


def _play(game: Game, move: int | str) -> Game:
    """After an index or a name. If it is refused, the square is called as it was given."""
    if isinstance(move, int):
        return game.play(move)
    square = square_named(game.shape, move)
    try:
        return game.play(square)
    except IllegalMoveError as error:
        name = square_name(game.shape, square)
        raise IllegalMoveError(str(error).replace(f"square {square}", name)) from None


def legal_square(position: Position, move: int | str) -> int:
    """The index of a move that is given as one, or as a name."""
    return _play(Game((position,)), move).moves[0]


def read(text: str) -> Transcript:
    header = _HEADER.match(text)
    assert header  # all of it is optional
    return Transcript(
        moves=list(_names_in(text[header.end() :])),
        shape=Shape.parse(header["shape"]) if header["shape"] else None,
        first=Mark(header["first"] or Mark.X),
        rules=header["rules"] or "",
    )


def read_playok(text: str) -> Transcript:
    """Tags as in chess, and then two seats' turns, some of which only choose a side or wait."""
    game = _PLAYOK_GAME.match(text)
    assert game  # all of it is optional
    tags = dict(_TAG.findall(game["tags"]))
    moves, swap_turns = _SWAP_TURN.subn(" ", game["moves"])
    found = Transcript(list(_names_in(moves)), notes=[SEVERAL_GAMES] if game["next"] else [])
    if side := _PLAYOK_GOMOKU.match(tags.get("GameType", "")):
        found.shape = Shape(int(side[1]), int(side[1]), USUAL_K)
    began = Mark.O if swap_turns % 2 else Mark.X  # the tags name the seats as they were at first
    found.names = {began: tags.get("Black", ""), began.other: tags.get("White", "")}
    return found


def _names_in(text: str) -> Iterator[tuple[str, str]]:
    count = 0
    for token in _TOKEN.finditer(text):
        if other := token["other"]:
            raise InvalidGameError(
                f"move {count + 1}: {reprlib.repr(other)} is not a square: write one as in h8"
            )
        if token["name"]:
            count += 1
            yield f"move {count}", token["name"].lower()
