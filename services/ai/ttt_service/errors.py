"""The service's reasons to refuse a request, and the status of each."""

from http import HTTPStatus

from ttt_shared.wire.general import Problem

PROBLEM_TYPE = "application/problem+json"

STATUS_OF = {
    "bad_request": 400,
    "invalid_board": 400,
    "unauthorized": 401,
    "not_seated": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "too_slow": 408,
    "conflict": 409,
    "room_full": 409,
    "stale": 409,
    "not_your_turn": 409,
    "wrong_phase": 409,
    "terms_not_accepted": 409,
    "no_more_offers": 409,
    "too_large": 413,
    "impossible_position": 422,
    "illegal_move": 422,
    "unfinished_game": 422,
    "no_puzzle": 422,
    "rate_limited": 429,
    "headers_too_large": 431,
    "internal_error": 500,
    "busy": 503,
    "storage_unavailable": 503,
}


def problem(code: str, detail: str) -> Problem:
    return Problem(STATUS_OF[code], HTTPStatus(STATUS_OF[code]).phrase, detail, code)


class RefusalError(Exception):
    """The message is fit to show to the caller."""

    code: str


class BadRequestError(RefusalError):
    code = "bad_request"


class UnauthorizedError(RefusalError):
    code = "unauthorized"


class NotFoundError(RefusalError):
    code = "not_found"


class ConflictError(RefusalError):
    code = "conflict"


class UnfinishedGameError(RefusalError):
    code = "unfinished_game"


class UnplayableError(RefusalError):
    code = "illegal_move"


class NoPuzzleError(RefusalError):
    code = "no_puzzle"


class NotSeatedError(RefusalError):
    code = "not_seated"


class RoomFullError(RefusalError):
    code = "room_full"


class StaleError(RefusalError):
    code = "stale"


class NotYourTurnError(RefusalError):
    code = "not_your_turn"


class WrongPhaseError(RefusalError):
    code = "wrong_phase"


class TermsNotAcceptedError(RefusalError):
    code = "terms_not_accepted"


class NoMoreOffersError(RefusalError):
    code = "no_more_offers"


class TryLaterError(RefusalError):
    def __init__(self, detail: str, retry_after: int = 1) -> None:
        super().__init__(detail)
        self.retry_after = retry_after


class RateLimitedError(TryLaterError):
    code = "rate_limited"


class BusyError(TryLaterError):
    code = "busy"


class OutOfTimeError(BusyError):
    """The search ran, but the clock ended it before it had an answer."""


class StorageUnavailableError(TryLaterError):
    code = "storage_unavailable"
