"""Lets any web page call the stateless routes, and none reach the records.

The answer is the same for every origin, so fixed headers do it, with no middleware to pay for.
"""

from litestar import HttpMethod, route
from litestar.handlers import HTTPRouteHandler

HEADERS = {"Access-Control-Allow-Origin": "*"}
_PREFLIGHT = {"Access-Control-Allow-Headers": "Content-Type", "Access-Control-Max-Age": "86400"}


def options(paths: list[str], methods: str, *, is_open: bool) -> HTTPRouteHandler:
    """A controller's answer to OPTIONS. Litestar's own would know one method of each path."""
    headers = {"Allow": f"{methods}, OPTIONS"}
    if is_open:
        headers |= _PREFLIGHT | {"Access-Control-Allow-Methods": methods}

    @route(
        paths,
        http_method=HttpMethod.OPTIONS,
        status_code=204,
        response_headers=headers,
        include_in_schema=False,
    )
    async def answer_options(self: object) -> None: ...

    return answer_options
