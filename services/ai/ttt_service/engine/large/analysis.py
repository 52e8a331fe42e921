"""The value of a position, and of each of its moves."""

from contextlib import suppress

from ttt_service.engine.findings import Analysis, Value
from ttt_service.engine.large.board import Board
from ttt_service.engine.large.budget import Budget, OutOfTimeError, longer_turns
from ttt_service.engine.large.hard import deliberate
from ttt_service.engine.large.prover import Prover
from ttt_service.engine.large.study import Study
from ttt_shared import Position

_SHARE_FOR_THE_POSITION = 0.9
_FIRST_GLANCE = 20  # steps: few, so that each of hundreds of moves gets a turn


def prove(position: Position, deadline: float) -> Value:
    """The position's value: `unknown` unless it is proven by the deadline."""
    study = Study(Board.of(position), Prover(Budget(deadline)))
    _settle(study)
    return study.ledger.value


def analyse(position: Position, deadline: float) -> Analysis:
    """The value of the position and of every move. The first move is the one Hard plays."""
    budget = Budget(deadline)
    study = Study(Board.of(position), Prover(budget))
    budget.allow(_SHARE_FOR_THE_POSITION)
    deliberate(study, budget)
    if not study.ledger.is_settled:  # a forced move ends Hard's work, but proves nothing
        _settle(study)
    budget.allow(1)
    _settle_moves(study)
    ledger, moves = study.ledger, study.best_first()
    values = {move: ledger.value_of(move) for move in moves}
    return Analysis(ledger.value, ledger.line_from(moves[0]), values)


def _settle(study: Study) -> None:
    with suppress(OutOfTimeError):
        for steps in longer_turns():
            if study.ledger.is_settled:
                break
            study.advance(steps)
        study.hasten_win()


def _settle_moves(study: Study) -> None:
    with suppress(OutOfTimeError):
        for steps in longer_turns(first=_FIRST_GLANCE):
            if not study.advance_moves(steps):
                break
