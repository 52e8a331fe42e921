"""Serves the web page."""

from importlib.resources import files

from litestar import Response, get
from litestar.handlers import HTTPRouteHandler

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def _serve(path: str, name: str, media_type: str) -> HTTPRouteHandler:
    @get(path, response_headers=_HEADERS, sync_to_thread=True)
    def read_file() -> Response[bytes]:
        return Response((files("ttt_web") / name).read_bytes(), media_type=media_type)

    return read_file


ROUTES = [
    _serve("/", "index.html", "text/html"),
    _serve("/web/style.css", "style.css", "text/css"),
    _serve("/web/game.js", "game.js", "text/javascript"),
    _serve("/web/score.js", "score.js", "text/javascript"),
    _serve("/web/icon.svg", "icon.svg", "image/svg+xml"),
]
