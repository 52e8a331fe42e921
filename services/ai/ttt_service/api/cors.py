"""Lets any web page call the stateless routes, and none reach the records.

The answer is the same for every origin, so fixed headers do it, with no middleware to pay for.
"""

from litestar import HttpMethod, Router, route
from litestar.handlers import HTTPRouteHandler

HEADERS = {"Access-Control-Allow-Origin": "*", "Access-Control-Expose-Headers": "Retry-After"}


def open_to_pages(handlers: list[HTTPRouteHandler], methods: str) -> Router:
    paths = sorted({path for handler in handlers for path in handler.paths})
    headers = {
        "Access-Control-Allow-Methods": methods,
        "Access-Control-Allow-Headers": "Content-Type",
        "Access-Control-Max-Age": "86400",
        "Allow": f"{methods}, OPTIONS",
    }

    @route(paths, http_method=HttpMethod.OPTIONS, status_code=204, response_headers=headers)
    async def answer_preflight() -> None: ...

    # The preflight comes first, or Litestar adds an OPTIONS handler of its own.
    return Router("/", route_handlers=[answer_preflight, *handlers], response_headers=HEADERS)
