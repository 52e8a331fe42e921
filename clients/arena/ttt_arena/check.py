"""Plays every line that an opponent could against a bot on 3×3, with the bot on either side."""

from collections.abc import Callable
from dataclasses import dataclass

from ttt_arena.bot import Bot, Forfeit
from ttt_arena.process import ForfeitError
from ttt_engine import Limit, comment_on_played, engine_for
from ttt_shared import CLASSIC, Mark, Position
from ttt_shared.game import Game
from ttt_shared.terms import Verdict

MOST_REPEATS = 20

_review = engine_for(CLASSIC).review


@dataclass(frozen=True)
class Mistake:
    """The bot's move after `place` moves of `game`, and what it logged while choosing it."""

    game: Game
    place: int
    reason: str
    best: tuple[int, ...]
    log: tuple[str, ...]


@dataclass(frozen=True)
class Findings:
    """The counts are of positions. `loss` is in a shortest lost game, and `slip` is an example."""

    asked: int
    varied: int  # those that it answered in more than one way
    slipped: int
    loss: Mistake | None
    slip: Mistake | None


@dataclass(frozen=True)
class _Answers:
    game: Game
    moves: list[int]
    log: tuple[str, ...]  # goes with the first of the moves


def check(bot: Bot, on_asking: Callable[[], None]) -> Findings | Forfeit:
    """Breadth first, so that the first lost game to be found is a shortest one."""
    asked: dict[Position, _Answers] = {}
    lost: Game | None = None
    varied = 0
    games = {(side, Position.empty()): Game.of(CLASSIC) for side in Mark}
    # Once it has lost, a bot that plays at random is not followed to every position that there is.
    while games and not (lost and varied):
        shorter, games = games, {}
        for (side, position), game in shorter.items():
            moves = list(position.legal_moves)
            if position.to_move is side:
                on_asking()
                try:
                    moves = bot.answers(game, MOST_REPEATS)
                except ForfeitError as error:
                    return bot.forfeit(game, error)
                asked[position] = _Answers(game, moves, tuple(bot.log))
                varied += len(moves) > 1
            for after in map(game.play, moves):
                if not after.position.is_over:
                    games.setdefault((side, after.position), after)
                elif after.position.outcome.winner is side.other:
                    lost = lost or after

    slips = [slip for answers in asked.values() if (slip := _slip(answers))]
    plainest = min(slips, key=_plies_to_the_missed_win, default=None)
    return Findings(
        asked=len(asked),
        varied=varied,
        slipped=len(slips),
        loss=_mistake(lost, _losing_place(lost), asked) if lost else None,
        slip=_mistake(plainest, len(plainest.moves) - 1, asked) if plainest else None,
    )


def _slip(answers: _Answers) -> Game | None:
    """The game after one of these moves, if that turns a win into a draw."""
    position = answers.game.position
    for move in answers.moves:
        (judged,) = _review(Game((position,)).play(move), Limit())
        if judged.verdict is Verdict.MISSED_WIN:
            return answers.game.play(move)
    return None


def _plies_to_the_missed_win(game: Game) -> int:
    return len(_review(game, Limit())[-1].line)


def _losing_place(lost: Game) -> int:
    """The loser's last move from a position that was not yet lost."""
    judgements = _review(lost, Limit())
    places = range(len(lost.moves) - 2, -1, -2)
    return next(place for place in places if judgements[place].verdict is Verdict.BLUNDER)


def _mistake(game: Game, place: int, asked: dict[Position, _Answers]) -> Mistake:
    position, move = game.positions[place], game.moves[place]
    judged, answers = _review(game, Limit())[place], asked[position]
    reason = comment_on_played(position, move, judged, None).text
    return Mistake(
        game, place, reason, judged.best, answers.log if move == answers.moves[0] else ()
    )
