"""The OpenAPI document, made from each route's `Contract` and msgspec's schemas.

Litestar cannot derive it, because the handlers decode their own input (see `reading`).
"""

from collections.abc import Iterator
from http import HTTPStatus
from typing import Any

import msgspec
from litestar import Litestar, Response, get
from litestar.handlers import HTTPRouteHandler
from litestar.openapi.plugins import SwaggerRenderPlugin
from litestar.routes import HTTPRoute

from ttt_service.api import cors, problems
from ttt_service.api.contract import JSON, JSON_LINES, Contract
from ttt_service.api.health import HEALTH
from ttt_service.api.reading import HttpRequest
from ttt_shared.wire.general import Problem
from ttt_shared.wire.records import KEY_RULE

Json = dict[str, Any]

_INFO = {
    "title": "ttt",
    "version": HEALTH.version,
    "description": "Tic-tac-toe moves, analysis and game records. Marks, levels and results are "
    "read in any letter case. Replies may gain fields, and `reason` and `code` may gain values.",
}
_KEY_SCHEME = {
    "type": "http",
    "scheme": "bearer",
    "description": f"A secret of {KEY_RULE}, which the client makes up.",
}
_RETRY_AFTER = {"description": "Seconds to wait.", "schema": {"type": "integer"}}


@get("/schema/openapi.json", response_headers=cors.HEADERS)
async def serve_document(request: HttpRequest) -> Json:
    return document(request.app)


@get("/schema")
async def serve_reference(request: HttpRequest) -> Response[bytes]:
    page = SwaggerRenderPlugin().render(request, document(request.app))
    return Response(page, media_type="text/html")


ROUTES = [serve_document, serve_reference]


def document(app: Litestar) -> Json:
    schemas = _Schemas()
    paths: dict[str, Json] = {}
    for route, method, handler in _documented(app):
        operation = _operation(route, method, handler, schemas)
        paths.setdefault(route.path_format, {})[method.lower()] = operation
    return {
        "openapi": "3.1.0",
        "info": _INFO,
        "paths": paths,
        "components": {"schemas": schemas.named, "securitySchemes": {"key": _KEY_SCHEME}},
    }


class _Schemas:
    """Hands out schemas, and collects the named ones that they refer to."""

    def __init__(self) -> None:
        self.named: Json = {}

    def of(self, kind: object) -> Json:
        (schema,), named = msgspec.json.schema_components(
            [kind], ref_template="#/components/schemas/{name}"
        )
        self.named |= named
        return schema

    def content(self, kind: type, file_type: str = JSON_LINES) -> Json:
        if kind is bytes:
            return {file_type: {"schema": {"type": "string", "format": "binary"}}}
        return {JSON: {"schema": self.of(kind)}}


def _documented(app: Litestar) -> Iterator[tuple[HTTPRoute, str, HTTPRouteHandler]]:
    for route in app.routes:
        if isinstance(route, HTTPRoute):
            for method, (handler, _) in sorted(route.route_handler_map.items()):
                if "contract" in handler.opt:
                    yield route, method, handler


def _operation(route: HTTPRoute, method: str, handler: HTTPRouteHandler, schemas: _Schemas) -> Json:
    contract: Contract = handler.opt["contract"]
    operation: Json = {
        "operationId": handler.handler_name,
        "summary": handler.fn.__doc__,
        "tags": ["records" if contract.needs_key else "play"],
        "parameters": list(_parameters(route, contract, schemas)),
        "responses": {
            str(status): {"description": HTTPStatus(status).phrase}
            | ({"content": schemas.content(kind)} if kind else {})
            for status, kind in contract.replies.items()
        }
        | _error_responses(method, contract, schemas),
    }
    if contract.body:
        # Any content type is accepted, and this is the one that generators can upload.
        content = schemas.content(contract.body, "application/octet-stream")
        if contract.example:
            content[JSON]["example"] = contract.example
        operation["requestBody"] = {"required": True, "content": content}
    if contract.needs_key:
        operation["security"] = [{"key": []}]
    return operation


def _parameters(route: HTTPRoute, contract: Contract, schemas: _Schemas) -> Iterator[Json]:
    for name, parameter in route.path_parameters.items():
        yield {"name": name, "in": "path", "required": True, "schema": schemas.of(parameter.type)}
    for field in msgspec.structs.fields(contract.query) if contract.query else ():
        schema = schemas.of(field.type)
        if field.default not in (msgspec.UNSET, msgspec.NODEFAULT):
            schema["default"] = field.default
        yield {"name": field.name, "in": "query", "required": field.required, "schema": schema}


def _error_responses(method: str, contract: Contract, schemas: _Schemas) -> Json:
    codes = {"bad_request", *contract.errors}
    if contract.body:
        codes.add("too_large")
    if contract.needs_key:
        codes |= {"unauthorized", "storage_unavailable"}
    if contract.needs_key and method != "GET":
        codes.add("rate_limited")

    by_status: dict[int, list[str]] = {}
    for code, status in problems.STATUS_OF.items():
        if code in codes:
            by_status.setdefault(status, []).append(f"`{code}`")
    return {
        str(status): {
            "description": ", ".join(names),
            "content": {problems.MEDIA_TYPE: {"schema": schemas.of(Problem)}},
        }
        | ({"headers": {"Retry-After": _RETRY_AFTER}} if status in (429, 503) else {})
        for status, names in by_status.items()
    }
