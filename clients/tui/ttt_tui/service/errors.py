"""The errors that talking to a service can end in."""


class ServiceError(Exception):
    """The message names the service and the cause, and is safe to show.

    `status` is set only when a ttt service itself refused, and not a proxy or another program.
    """

    def __init__(self, message: str, status: int | None = None, code: str | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.code = code


class TooOldError(ServiceError):
    """The service is of a release that lacks what was asked for."""
