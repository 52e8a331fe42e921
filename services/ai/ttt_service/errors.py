"""The service's own reasons to refuse a request. `api.problems` gives each its status."""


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


class TryLaterError(RefusalError):
    def __init__(self, detail: str, retry_after: int = 1) -> None:
        super().__init__(detail)
        self.retry_after = retry_after


class RateLimitedError(TryLaterError):
    code = "rate_limited"


class BusyError(TryLaterError):
    code = "busy"


class StorageUnavailableError(TryLaterError):
    code = "storage_unavailable"
