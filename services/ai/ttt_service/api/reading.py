"""Requests: read more strictly than Litestar does by itself, and served only while they last."""

import asyncio
import codecs
import reprlib
from collections.abc import Coroutine
from enum import EnumType
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints
from urllib.parse import parse_qsl, urlencode

import msgspec
from litestar import Request
from litestar.exceptions import ValidationException
from litestar.params import QueryParameter

from ttt_service.errors import BadRequestError
from ttt_service.protocol import BoundedProtocol

T = TypeVar("T")

MAX_BODY_BYTES = 64 * 1024
MAY_BE_EMPTY = {"may_be_empty": True}  # a route's `opt`, if none of its fields is needed


class StrictRequest(Request[Any, Any, Any]):
    async def json(self) -> Any:
        """Straight to the handler's type. By way of a dict, Litestar would take "3" for 3."""
        kind = self.route_handler.parsed_fn_signature.parameters["data"].annotation
        return decode(await self.body(), kind)

    async def body(self) -> bytes:
        body = (await super().body()).removeprefix(codecs.BOM_UTF8)
        if body.strip():
            return body
        if MAY_BE_EMPTY.keys() <= self.route_handler.opt.keys():
            return b"{}"
        raise BadRequestError("the body is empty: send a JSON object")

    @property
    def connection(self) -> BoundedProtocol:
        protocol: BoundedProtocol = self.scope["state"]["connection"]
        return protocol

    async def while_connected(self, work: Coroutine[Any, Any, T]) -> T:
        """Do the work, but cancel it if the client goes. The body must have been read."""

        async def until_gone() -> None:
            while (await self.receive())["type"] != "http.disconnect":
                pass

        working, watching = asyncio.create_task(work), asyncio.create_task(until_gone())
        try:
            await asyncio.wait([working, watching], return_when=asyncio.FIRST_COMPLETED)
            if not working.done():
                raise BadRequestError("the connection closed before the answer was ready")
            return working.result()
        finally:
            working.cancel()
            watching.cancel()


async def check_query(request: Request[Any, Any, Any]) -> None:
    """Refuse a parameter that the handler does not take, or a repeat. Drop blank values."""
    if not (query := request.scope["query_string"]):
        return
    taken = request.route_handler.parsed_fn_signature.parameters
    given: dict[str, str] = {}
    for name, value in parse_qsl(query.decode(errors="replace"), keep_blank_values=True):
        if name not in taken or not isinstance(taken[name].kwarg_definition, QueryParameter):
            raise BadRequestError(f"unknown query parameter {reprlib.repr(name)}")
        if name in given:
            raise BadRequestError(f"query parameter {name!r} is given twice")
        given[name] = value
    request.scope["query_string"] = urlencode({n: v for n, v in given.items() if v}).encode()


def explain_query(request: Request[Any, Any, Any], error: ValidationException) -> str:
    """Litestar's first complaint about a query parameter."""
    assert isinstance(error.extra, list)
    name, message = error.extra[0]["key"], error.extra[0]["message"]
    hint = request.route_handler.parsed_fn_signature.parameters[name].annotation
    return f"bad query parameter {name!r}: {message}{_choices(hint)}"


def decode(text: bytes | str, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(text, type=kind)
    except msgspec.DecodeError as error:
        field = str(error).rpartition("`$.")[2].removesuffix("`")
        raise BadRequestError(f"{error}{_choices(get_type_hints(kind).get(field))}") from None
    except RecursionError:
        raise BadRequestError("the JSON is nested too deeply") from None


def _choices(hint: object) -> str:
    """Advice for a field that has only a few values."""
    for option in get_args(hint) or [hint]:
        if isinstance(option, EnumType):
            return f": use one of {', '.join(option)}"
        if get_origin(option) is Literal:
            return f": use one of {', '.join(get_args(option))}"
    return ""
