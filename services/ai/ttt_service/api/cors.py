"""Lets any web page call the stateless routes, and none reach the records.

The answer is the same for every origin, so fixed headers do it, with no middleware to pay for.
"""

from litestar import HttpMethod, Router, route
from litestar.handlers import HTTPRouteHandler

HEADERS = {"Access-Control-Allow-Origin": "*"}
_PREFLIGHT = {"Access-Control-Allow-Headers": "Content-Type", "Access-Control-Max-Age": "86400"}


def open_to_pages(*handlers: HTTPRouteHandler) -> Router:
    """Route handlers whose paths all take the same methods."""
    preflight = _PREFLIGHT | {"Access-Control-Allow-Methods": _methods(handlers)}
    return Router("/", route_handlers=_with_options(handlers, preflight), response_headers=HEADERS)


def closed_to_pages(*handlers: HTTPRouteHandler) -> Router:
    """Route handlers whose paths all take the same methods."""
    return Router("/", route_handlers=_with_options(handlers, {}))


def _with_options(
    handlers: tuple[HTTPRouteHandler, ...], headers: dict[str, str]
) -> list[HTTPRouteHandler]:
    paths = sorted({path for handler in handlers for path in handler.paths})
    headers = headers | {"Allow": f"{_methods(handlers)}, OPTIONS"}

    @route(paths, http_method=HttpMethod.OPTIONS, status_code=204, response_headers=headers)
    async def answer_options() -> None: ...

    # First, or Litestar adds its own, which knows only the methods of a path's first handler.
    return [answer_options, *handlers]


def _methods(handlers: tuple[HTTPRouteHandler, ...]) -> str:
    return ", ".join(sorted({method for handler in handlers for method in handler.http_methods}))
