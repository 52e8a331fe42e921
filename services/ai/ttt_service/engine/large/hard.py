"""Hard: play a proven win, else the best-looking move that cannot be shown to lose."""

from contextlib import suppress

from ttt_service.engine.large.budget import Budget, OutOfTimeError, longer_turns
from ttt_service.engine.large.lookahead import Lookahead
from ttt_service.engine.large.study import Study


def deliberate(study: Study, budget: Budget) -> None:
    """Work until the choice is clear or the time is up. Then `study.best_first()` has it."""
    lookahead = Lookahead(study.board, budget)
    with suppress(OutOfTimeError):
        for steps in longer_turns():
            if _is_clear(study):
                break
            study.seek_win(steps)
            if study.ledger.wins:
                break
            if study.board.their_marks:  # on an empty board, nothing looks better than the centre
                with budget.turn(2 * steps):
                    lookahead.reorder(study.candidates)
            study.seek_defence(steps)
            if study.favourite is not None and not _is_clear(study):
                study.press(study.favourite, steps // 3)
        study.hasten_win()


def _is_clear(study: Study) -> bool:
    return study.ledger.is_settled or len(study.candidates) <= 1
