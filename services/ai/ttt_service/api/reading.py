"""Reads bodies and query strings, more strictly than Litestar's own decoding does."""

import codecs
import reprlib
from collections.abc import AsyncIterator
from enum import EnumType
from typing import Any, TypeVar, get_args, get_type_hints
from urllib.parse import parse_qsl

import msgspec
from litestar import Request
from litestar.exceptions import InternalServerException

from ttt_service.errors import BadRequestError

T = TypeVar("T")
HttpRequest = Request[Any, Any, Any]

MAX_BODY_BYTES = 64 * 1024


class NoQuery(msgspec.Struct, forbid_unknown_fields=True):
    pass


async def stream_body(request: HttpRequest) -> AsyncIterator[bytes]:
    """The body, up to the route's limit. No route takes both a body and a query."""
    if request.scope["query_string"]:
        read_query(request, NoQuery)
    try:
        async for chunk in request.stream():
            yield chunk
    except InternalServerException:  # Litestar's name for a client that hung up
        raise BadRequestError("the connection closed before the body ended") from None


async def read_body(request: HttpRequest, kind: type[T]) -> T:
    body = b"".join([chunk async for chunk in stream_body(request)])
    if not body.strip():
        raise BadRequestError("the body is empty: send a JSON object")
    return decode(body.removeprefix(codecs.BOM_UTF8), kind)


def decode(text: bytes | str, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(text, type=kind)
    except msgspec.DecodeError as error:
        raise BadRequestError(_explain(error, kind)) from None
    except RecursionError:
        raise BadRequestError("the JSON is nested too deeply") from None


def read_query(request: HttpRequest, kind: type[T]) -> T:
    """A blank value counts as left out."""
    known = {field.name for field in msgspec.structs.fields(kind)}  # type: ignore[arg-type]
    given: dict[str, str] = {}
    query = request.scope["query_string"].decode(errors="replace")
    for name, value in parse_qsl(query, keep_blank_values=True):
        if name not in known:
            raise BadRequestError(f"unknown query parameter {reprlib.repr(name)}")
        if name in given:
            raise BadRequestError(f"query parameter {name!r} is given twice")
        given[name] = value
    try:
        return msgspec.convert({name: v for name, v in given.items() if v}, kind, strict=False)
    except msgspec.ValidationError as error:
        raise BadRequestError(f"bad query: {_explain(error, kind)}") from None


def _explain(error: msgspec.DecodeError, kind: type) -> str:
    """msgspec's own message, and the choices if the field that it names has only a few."""
    for name, hint in get_type_hints(kind).items():
        for option in get_args(hint) or [hint]:
            if isinstance(option, EnumType) and str(error).endswith(f"`$.{name}`"):
                return f"{error}: use one of {', '.join(option)}"
    return str(error)
