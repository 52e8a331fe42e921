"""The one place where an exception becomes a reply."""

import logging
from http import HTTPStatus
from typing import Any

from litestar import Request, Response
from litestar.exceptions import HTTPException, ValidationException

from ttt_service import errors
from ttt_service.api import cors
from ttt_service.api.reading import explain_query
from ttt_shared import (
    IllegalMoveError,
    ImpossiblePositionError,
    InvalidBoardError,
    InvalidShapeError,
)
from ttt_shared.wire.general import Problem

MEDIA_TYPE = "application/problem+json"

STATUS_OF = {
    "bad_request": 400,
    "invalid_board": 400,
    "unauthorized": 401,
    "not_found": 404,
    "method_not_allowed": 405,
    "conflict": 409,
    "too_large": 413,
    "impossible_position": 422,
    "illegal_move": 422,
    "unfinished_game": 422,
    "rate_limited": 429,
    "internal_error": 500,
    "busy": 503,
    "storage_unavailable": 503,
}

_CODE_OF: dict[type[Exception], str] = {
    InvalidShapeError: "bad_request",
    InvalidBoardError: "invalid_board",
    ImpossiblePositionError: "impossible_position",
    IllegalMoveError: "illegal_move",
}

log = logging.getLogger(__name__)


def respond(request: Request[Any, Any, Any], error: Exception) -> Response[Problem]:
    code, detail = _explain(request, error)
    headers = dict(cors.HEADERS)  # an error holds nothing private, and a page needs to read it
    if isinstance(error, HTTPException):
        headers |= error.headers or {}
    if isinstance(error, errors.TryLaterError):
        headers["Retry-After"] = str(error.retry_after)
        headers["Access-Control-Expose-Headers"] = "Retry-After"
    if isinstance(error, errors.UnauthorizedError):
        headers["WWW-Authenticate"] = "Bearer"
    status = STATUS_OF[code]
    problem = Problem(status, HTTPStatus(status).phrase, detail, code)
    return Response(problem, status_code=status, headers=headers, media_type=MEDIA_TYPE)


def _explain(request: Request[Any, Any, Any], error: Exception) -> tuple[str, str]:
    if code := _CODE_OF.get(type(error)):
        return code, str(error)
    method, path = request.method, ascii(request.scope["path"][:100])
    match error:
        case errors.RefusalError():
            return error.code, str(error)
        case ValidationException():
            return "bad_request", explain_query(request, error)
        case HTTPException(status_code=400):
            return "bad_request", error.detail
        case HTTPException(status_code=404):
            return "not_found", f"there is nothing at {path}: see /schema/openapi.json"
        case HTTPException(status_code=405):
            return "method_not_allowed", f"{path} does not take {method}"
        case HTTPException(status_code=413):
            limit = request.route_handler.resolve_request_max_body_size()
            return "too_large", f"the body is over this route's limit of {limit:,} bytes"
    log.error("%s %s failed", method, path, exc_info=error)
    return "internal_error", "the service hit an unexpected error, and has logged it"
