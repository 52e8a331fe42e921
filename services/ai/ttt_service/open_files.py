"""The system's limit on open files, which each connection counts against."""

import sys
from contextlib import suppress

_KEPT_BACK = 100  # for the database, the search processes, uploads and the page's files

if sys.platform == "win32":

    def raise_limit() -> None:
        """Windows has no such limit."""

    def most_connections() -> int:
        return sys.maxsize

else:
    import resource

    def raise_limit() -> None:
        """To the hard limit. The soft one is often 1,024, for the sake of old programs."""
        _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):  # macOS may refuse its own hard limit
            resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))

    def most_connections() -> int:
        files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
        return max(files - _KEPT_BACK, files // 2)
