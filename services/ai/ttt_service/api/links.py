"""Leads a room's link to the page, when it has lost its `#` on the way."""

import re
from typing import Any
from urllib.parse import quote

from litestar import Request, Response

from ttt_shared.wire.rooms import CODE_LENGTH, read_code

# One word, with any punctuation that a sentence has left around it.
_LINK = re.compile(rf"/[^\w/]*([\w -]{{{CODE_LENGTH - 2},{CODE_LENGTH + 2}}})[^\w/]*/?")


def redirect_to_room(request: Request[Any, Any, Any]) -> Response[Any] | None:
    """For a path that has no route. A browser is led there even with a mistyped code."""
    link = _LINK.fullmatch(request.scope["path"])
    if not link or request.method not in ("GET", "HEAD"):
        return None
    code = read_code(link[1])
    if not code and "text/html" not in request.headers.get("accept", ""):
        return None
    # Relative, since a proxy may serve the page under a path.
    page = "../" * (request.scope["raw_path"].count(b"/") - 1) or "./"
    return Response(b"", status_code=302, headers={"Location": f"{page}#{quote(code or link[1])}"})
