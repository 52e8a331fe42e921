"""The service's own reasons to refuse a request. `api.problems` gives each its status."""


class ServiceError(Exception):
    """The message is fit to show to the caller."""


class BadRequestError(ServiceError):
    pass


class UnauthorizedError(ServiceError):
    pass


class NotFoundError(ServiceError):
    pass


class ConflictError(ServiceError):
    pass


class UnfinishedGameError(ServiceError):
    pass


class TryLaterError(ServiceError):
    def __init__(self, detail: str, retry_after: int = 1) -> None:
        super().__init__(detail)
        self.retry_after = retry_after


class RateLimitedError(TryLaterError):
    pass


class BusyError(TryLaterError):
    pass


class StorageUnavailableError(TryLaterError):
    pass
