"""The one place where an exception becomes a reply."""

import logging
from typing import Any

from litestar import Request, Response
from litestar.exceptions import HTTPException, NotFoundException, ValidationException

from ttt_service import errors
from ttt_service.api import cors, links
from ttt_service.api.reading import explain_query
from ttt_shared import (
    IllegalMoveError,
    ImpossiblePositionError,
    InvalidBoardError,
    InvalidShapeError,
    RulesError,
)
from ttt_shared.errors import InvalidGameError

_CODE_OF: dict[type[Exception], str] = {
    RulesError: "bad_request",
    InvalidShapeError: "bad_request",
    InvalidBoardError: "invalid_board",
    ImpossiblePositionError: "impossible_position",
    InvalidGameError: "bad_request",
    IllegalMoveError: "illegal_move",
}

log = logging.getLogger(__name__)


def respond(request: Request[Any, Any, Any], error: Exception) -> Response[Any]:
    if isinstance(error, NotFoundException) and (redirect := links.redirect_to_room(request)):
        return redirect
    code, detail = _explain(request, error)
    headers = dict(cors.HEADERS)  # an error holds nothing private, and a page needs to read it
    if isinstance(error, HTTPException):
        headers |= error.headers or {}
    if isinstance(error, errors.TryLaterError):
        headers["Retry-After"] = str(error.retry_after)
        headers["Access-Control-Expose-Headers"] = "Retry-After"
    if isinstance(error, errors.UnauthorizedError):
        headers["WWW-Authenticate"] = "Bearer"
    body = errors.problem(code, detail)
    return Response(body, status_code=body.status, headers=headers, media_type=errors.PROBLEM_TYPE)


def _explain(request: Request[Any, Any, Any], error: Exception) -> tuple[str, str]:
    if code := _CODE_OF.get(type(error)):
        return code, str(error)
    method, path = request.method, ascii(request.scope["path"][:100])
    match error:
        case errors.RefusalError():
            return error.code, str(error)
        case ValidationException():
            return "bad_request", explain_query(request, error)
        case HTTPException(status_code=500, detail="client disconnected prematurely"):
            return "bad_request", "the connection closed before the body ended"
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
