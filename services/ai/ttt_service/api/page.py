"""Serves the web page, and draws its QR codes."""

from importlib.resources import files
from pathlib import PurePath
from typing import Annotated

from litestar import HttpMethod, Response, Router, post, route
from litestar.exceptions import NotFoundException
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_READS = (HttpMethod.GET, HttpMethod.HEAD)
# Not `mimetypes`, whose answers depend on the machine: a browser refuses a mistyped script.
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


@route("/", http_method=_READS, response_headers=_HEADERS, sync_to_thread=True)
def read_page() -> Response[bytes]:
    return Response((files("ttt_web") / "index.html").read_bytes(), media_type="text/html")


@route("/assets/{name:str}", http_method=_READS, response_headers=_HEADERS, sync_to_thread=True)
def read_asset(name: FromPath[str]) -> Response[bytes]:
    # The name is looked for in the folder's listing, and never becomes part of a path.
    for asset in (files("ttt_web") / "assets").iterdir():
        if asset.name == name and (media_type := _MEDIA_TYPES.get(PurePath(name).suffix)):
            return Response(asset.read_bytes(), media_type=media_type)
    raise NotFoundException


class QrRequest(Struct, forbid_unknown_fields=True):
    """A link. It may hold a key, so it comes in a body, which no log sees."""

    text: Annotated[str, Meta(max_length=600, pattern="^[ -~]+$")]


@post("/qr", status_code=200, sync_to_thread=True)
def draw_qr_code(data: JSONBody[QrRequest]) -> dict[str, list[str]]:
    import segno  # slow, and seldom needed

    return {"rows": ["".join(map(str, row)) for row in segno.make_qr(data.text).matrix]}


router = Router("/", route_handlers=[read_page, read_asset, draw_qr_code], include_in_schema=False)
