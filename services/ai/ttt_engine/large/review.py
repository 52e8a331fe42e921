"""A judgement of each move of a game, with most of the work spent where the game turned."""

from itertools import accumulate, pairwise

from ttt_engine.grading import (
    HOPELESS,
    INACCURACY,
    MOST_BETTER,
    grade_of,
    last_chance,
    verdict_between,
)
from ttt_engine.interface import Judgement, Limit
from ttt_engine.large.account import Standing, reckon
from ttt_engine.large.board import Board, members
from ttt_engine.large.chains import FORK_PLIES, meets_the_threat, win_or_fork
from ttt_engine.large.limits import longer_turns
from ttt_engine.large.node import Node
from ttt_engine.large.playouts import play_out
from ttt_engine.large.root_moves import RootMoves
from ttt_engine.large.root_search import FOR_COACHING, RootSearch, Searches
from ttt_engine.themes import ignored
from ttt_shared import Position
from ttt_shared.game import Game
from ttt_shared.terms import ERRORS, Grade, Prospect

_SHARE_FOR_SEARCHING = 0.92
_SHARE_FOR_SHORTENING = 0.6  # of what is left then; the rest is for putting the review into words
_FIRST_PASS = 30
_GROWTH = 1.3
# How much more work a position gets than a quiet one does.
_FOR_A_FALL = 3
_NEAR_THE_TURNING_POINT = 4
_FOR_THE_TURNING_POINT = 3  # times that of a whole pass
_FIRST_PRESS = 210
_ALREADY_SUSPECT = 250  # with a worse lead, a round gives the prover its due
_BEFORE_A_PLAYOUT = 250  # steps
_RARER_PLAYOUTS = 3

_FEW_MOVES = 8
_LIKELY = 8  # plies of a line that proves nothing
_FOR_A_FOUR = -80  # a four that is no better than another move only puts the question off


def review(game: Game, limit: Limit) -> list[Judgement]:
    """Ever deeper passes, each from the end back, where proofs are cheap and help with the next."""
    if not game.moves:
        return []
    searches = Searches(limit, FOR_COACHING)
    budget, study = searches.budget, _Study(game, searches)
    with budget.part(_SHARE_FOR_SEARCHING):
        study.glance()
        steps: float = _FIRST_PASS
        while study.deepen(steps := steps * _GROWTH):
            pass
        while study.prove_each_move(steps := steps * _GROWTH):
            pass
    with budget.part(_SHARE_FOR_SHORTENING):
        study.shorten_wins()
    return study.judgements()


class _Study:
    """A search for each position of a game, from as far back as there was time for."""

    def __init__(self, game: Game, searches: Searches) -> None:
        self._game = game
        self._searches = searches
        self._search_at: dict[int, RootSearch] = {}  # by place, the latest first
        self._presses = [longer_turns(_FIRST_PRESS) for _ in game.moves]

    def glance(self) -> None:
        game = self._game
        start = Node.of(Board.of(game.positions[0]))
        nodes = list(accumulate(game.moves, Node.play, initial=start))
        moves = game.moves if game.position.is_over else (*game.moves, None)
        for place, played in reversed(list(enumerate(moves))):
            noise = dict.fromkeys(_fours(nodes[place].board), _FOR_A_FOUR)
            root = RootMoves(nodes[place], noise=noise, played=played)
            self._search_at[place] = RootSearch(root, self._searches)
            self._searches.budget.check()  # only now: a winning last move takes no time to see
            self._look(place, _FIRST_PASS)

    def deepen(self, steps: float) -> bool:
        """One more round for each position that is not settled. False if there was none."""
        standings, budget = self._standings(), self._searches.budget
        interests, before = _interests(self._game, standings), budget.visited
        unsettled = [
            place
            for place, search in self._search_at.items()
            if not (search.moves.proven.is_settled or standings[place].outcome is Prospect.LOSS)
        ]
        for place in unsettled:
            self._look(place, steps * interests[place])
        enough = budget.visited + _FOR_THE_TURNING_POINT * (budget.visited - before)
        while budget.visited < enough and self._press():
            pass
        return bool(unsettled)

    def prove_each_move(self, steps: float) -> bool:
        had_work = [search.prove_each_move(steps) for search in self._search_at.values()]
        return any(had_work)

    def shorten_wins(self) -> None:
        """Those that will be shown: a win that has just been allowed, or is about to be missed."""
        losses = {at for at, each in enumerate(self._standings()) if each.outcome is Prospect.LOSS}
        for place, search in self._search_at.items():
            if not {place - 1, place + 1} <= losses:
                search.hasten_win()

    def judgements(self) -> list[Judgement]:
        standings, judged = self._standings(), []
        line: tuple[int, ...] = ()  # the best play from the position after this one
        if last := self._search_at.get(len(self._game.moves)):
            line = _best_line(last, standings[-2], Standing(), ())
        for place, (position, move) in reversed(list(enumerate(self._game.steps))):
            best, played = standings[place], standings[place + 1].opposite
            if (search := self._search_at.get(place)) is None:
                judged.append(Judgement(outcome=played.outcome, chance=played.chance))
                continue
            judged.append(_judge(position, move, search, best, played, line))
            line = _best_line(search, best, played, (move, *line))
        return judged[::-1]

    def _look(self, place: int, steps: float) -> None:
        search = self._search_at[place]
        if later := self._search_at.get(place + 1):
            search.moves.proven.learn(self._game.moves[place], later.moves.proven)
        # Against a threat, each of the few defences is worth showing. Otherwise the best will do.
        search.round(steps, MOST_BETTER if len(search.moves.candidates) <= _FEW_MOVES else 1)

    def _press(self) -> bool:
        """More work on the turning point. Once that looks hopeless, the move before it is next."""
        place = last_chance(self._game, [each.chance for each in self._standings()])
        if place not in self._search_at or self._search_at[place].moves.proven.is_settled:
            return False
        search, steps = self._search_at[place], next(self._presses[place])
        self._look(place, steps)
        # The game was lost from here, so even a good score is no reason to spare its defence.
        root = search.moves
        if root.lead > -_ALREADY_SUSPECT:
            search.find_defence(steps, threats_only=False)
        is_due = steps > _BEFORE_A_PLAYOUT * _RARER_PLAYOUTS ** len(root.playouts)
        if is_due and root.candidates and root.lead < 0 and not root.proven.is_settled:
            root.playouts.append(play_out(root, self._searches))
        return True

    def _standings(self) -> list[Standing]:
        roots = [search.moves for search in reversed(self._search_at.values())]
        unseen = min(self._search_at)
        return [Standing()] * unseen + reckon(roots, self._game.position.outcome)


def _interests(game: Game, standings: list[Standing]) -> list[int]:
    """How much work each position deserves, where a quiet one gets 1."""
    chances = [each.chance for each in standings]
    interests = [
        _FOR_A_FALL if best and after is not None and best + after - 1 >= INACCURACY else 1
        for best, after in pairwise([*chances, None])
    ]
    if (turning_point := last_chance(game, chances)) is not None:
        # If its other moves lose too, the one before is next. And the one after may yet be saved.
        for place in range(max(turning_point - 2, 0), min(turning_point + 3, len(interests))):
            interests[place] = max(interests[place], _NEAR_THE_TURNING_POINT)
    return interests


def _best_line(
    search: RootSearch, best: Standing, played: Standing, as_played: tuple[int, ...]
) -> tuple[int, ...]:
    """From a position: a proof's line, or the game's own for as long as no other is better."""
    if search.moves.proven.wins:
        return search.moves.proven.fastest_win().line
    if best.outcome is Prospect.WIN:  # an earlier position's proof says so, but not how
        return ()
    if best.chance != played.chance:
        return search.line_from(search.moves.best_first()[0])
    return as_played[:_LIKELY]


def _judge(
    position: Position,
    move: int,
    search: RootSearch,
    best: Standing,
    played: Standing,
    line: tuple[int, ...],
) -> Judgement:
    keep = set(search.moves.proven.moves_that_keep(best.outcome))
    if best.outcome is Prospect.LOSS:
        keep = set(position.legal_moves)
    elif best.outcome is played.outcome is not Prospect.UNKNOWN:
        keep.add(move)
    better = _quicker_wins(search.moves, move) if best.outcome is Prospect.WIN else []
    keep.update(better)
    grade = grade_of(position, move, best.chance, played.chance, is_slow=bool(better))
    if grade in ERRORS:
        is_unseen = best.outcome is Prospect.WIN and not search.moves.proven.wins
        better = [] if is_unseen else _better(search.moves, played.chance or 0)
    elif grade in (Grade.LOST, Grade.HOPELESS) and ignored(position, move, line):
        better = _longer_defences(search.moves)
    if grade is Grade.MISSED_WIN:
        line = search.line_from(better[0]) if better else ()
    return Judgement(
        verdict_between(best.outcome, played.outcome),
        played.outcome,
        tuple(sorted(keep)),
        best.outcome,
        grade,
        played.chance,
        best.chance,
        tuple(better[:MOST_BETTER]),
        line,
    )


def _better(root: RootMoves, than: float) -> list[int]:
    """The best move, and those that are nearly as sure to be better than the one played."""
    proven, fours = root.proven, _fours(root.node.board)
    moves = [move for move in root.best_first() if move != root.played]
    if proven.wins:
        return [move for move in moves if move in proven.wins]

    def is_better(move: int) -> bool:
        if proven.is_proven(move):
            return proven.bounds(1 << move).low > than
        # One that has not been attacked may lose just as the move played did.
        if move not in root.attacked or move not in root.scores or move in fours:
            return False
        return root.chance(root.scores[move]) > max(than + INACCURACY / 2, HOPELESS)

    moves = [move for move in moves if proven.bounds(1 << move).high > than]
    others = list(filter(is_better, moves[1:MOST_BETTER]))
    # Beside a four that helps in some deep way, a plain block is the better lesson.
    return others if others and moves[0] in fours else moves[:1] + others


def _quicker_wins(root: RootMoves, played: int) -> list[int]:
    """Only a win in one or two: of longer ones, it is not known which is the quickest."""
    board = root.node.board
    quickest = win_or_fork(board)
    if quickest is None or board.gaps(board.mine[1]) >> played & 1:
        return []
    after = board.play(played)
    wins = after.gaps(after.theirs[1])
    is_unstoppable = wins and not after.mine[1] and (wins.bit_count() > 1 or not after.legal(wins))
    return [] if is_unstoppable and quickest.plies == FORK_PLIES else [quickest.line[0]]


def _longer_defences(root: RootMoves) -> list[int]:
    board = root.node.board
    threat = win_or_fork(board.passed())
    tries = [move for move in root.best_first() if threat and threat.zone >> move & 1]
    return [move for move in tries if move != root.played and meets_the_threat(board, move)]


def _fours(board: Board) -> list[int]:
    return members(board.legal(board.gaps(board.mine[2])))
