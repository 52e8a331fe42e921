"""What Litestar needs, beside the handlers' signatures, to make the OpenAPI document."""

from dataclasses import dataclass
from importlib.metadata import version
from typing import Any

from litestar import MediaType, Request, Router
from litestar.exceptions import NotFoundException
from litestar.openapi import OpenAPIConfig, ResponseSpec
from litestar.openapi.plugins import JsonRenderPlugin, SwaggerRenderPlugin
from litestar.openapi.spec import (
    Components,
    Example,
    OpenAPIFormat,
    OpenAPIHeader,
    OpenAPIMediaType,
    OpenAPIResponse,
    OpenAPIType,
    Operation,
    RequestBody,
    Schema,
    SecurityScheme,
)
from litestar.params import Body

from ttt_service.api import cors
from ttt_service.errors import PROBLEM_TYPE, STATUS_OF
from ttt_shared.wire.general import Problem
from ttt_shared.wire.records import KEY_RULE

_KEY = f"A secret of {KEY_RULE}, which the client makes up."
_RETRY_AFTER = OpenAPIHeader(
    description="Seconds to wait.", schema=Schema(type=OpenAPIType.INTEGER)
)


@dataclass
class _WithRetryAfter(Operation):
    """Adds the header that a `ResponseSpec` has no place for."""

    def __post_init__(self) -> None:
        for status, response in (self.responses or {}).items():
            if status in ("429", "503") and isinstance(response, OpenAPIResponse):
                response.headers = {"Retry-After": _RETRY_AFTER}


@dataclass
class _WithFile(_WithRetryAfter):
    """Adds a body that is streamed, and so is not a handler's `data`."""

    def __post_init__(self) -> None:
        super().__post_init__()
        file = OpenAPIMediaType(Schema(type=OpenAPIType.STRING, format=OpenAPIFormat.BINARY))
        self.request_body = RequestBody({"application/octet-stream": file}, required=True)


def documented(*codes: str, ok: type | None = None, takes_file: bool = False) -> dict[str, Any]:
    """A route's options for its errors, and for a 200 that its signature does not show."""
    responses = {200: ResponseSpec(ok, False, "OK")} if ok else {}
    for status in sorted({STATUS_OF[code] for code in ("bad_request", *codes)}):
        names = [f"`{c}`" for c in ("bad_request", *codes) if STATUS_OF[c] == status]
        responses[status] = ResponseSpec(Problem, False, ", ".join(names), PROBLEM_TYPE)
    return {"responses": responses, "operation_class": _WithFile if takes_file else _WithRetryAfter}


def example(**fields: object) -> Any:
    """For a handler's `data`."""
    return Body(examples=[Example(value=fields)])


def config() -> OpenAPIConfig:
    return OpenAPIConfig(
        "ttt",
        version("ttt"),
        description="Tic-tac-toe moves, coaching, rooms and records. Marks, levels and results are "
        "read in any letter case. Requests refuse unknown fields. Replies may gain fields, and "
        "`reason` and `code` may gain values.",
        components=Components(
            security_schemes={"key": SecurityScheme("http", _KEY, scheme="bearer")}
        ),
        use_handler_docstrings=True,
        operation_id_creator=lambda handler, *_: handler.handler_name,
        render_plugins=[SwaggerRenderPlugin(), JsonRenderPlugin(media_type=MediaType.JSON)],
        openapi_router=Router(
            "/schema",
            route_handlers=[],
            include_in_schema=False,
            response_headers=cors.HEADERS,
            before_request=_refuse_other_paths,
        ),
    )


async def _refuse_other_paths(request: Request[Any, Any, Any]) -> None:
    if request.path_params:  # Litestar would answer with a page of its own, and not a problem
        raise NotFoundException
