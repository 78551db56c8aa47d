"""Errors over HTTP, which all have one shape."""

from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.routing import Match

from lexmill import errors
from lexmill.errors import ErrorCode

RETRY_AFTER = {"Retry-After": "2"}

ANSWERS: dict[type[Exception], tuple[int, str]] = {
    errors.TooLargeError: (413, "too_large"),
    errors.UnsupportedMediaError: (415, "unsupported_media_type"),
    errors.InputError: (422, "invalid_input"),
    errors.UnknownIdError: (404, "not_found"),
    errors.KeyConflictError: (409, "key_conflict"),
    errors.NotFinishedError: (503, "no_answer"),
    errors.RedisFullError: (503, "redis_full"),
    errors.RedisUnavailableError: (503, "redis_unavailable"),
}
MEANINGS = {
    401: "The token is missing or wrong",
    403: "The request came from another site's page, or for another host",
    404: "No such id",
    409: "The key belongs to a batch with other content",
    413: "Over a limit",
    415: "The content encoding is not gzip or zstd",
    422: "The input is invalid",
    503: "Redis is away or full, or no worker answered; see Retry-After",
}


class Fault(BaseModel):
    code: str
    message: str


class ErrorBody(BaseModel):
    error: Fault


def may_answer(*statuses: int) -> dict[int | str, dict[str, Any]]:
    return {status: {"model": ErrorBody, "description": MEANINGS[status]} for status in statuses}


def error_response(status: int, code: str, message: str, headers: dict[str, str] | None = None) -> Response:
    body = {"error": {"code": code, "message": message.encode(errors="replace").decode()}}
    return JSONResponse(body, status, headers or (RETRY_AFTER if status == 503 else None))


def allowed_methods(request: Request) -> str:
    """Starlette would name only those of the path's first route."""

    def is_served(method: str) -> bool:
        return any(route.matches({**request.scope, "method": method})[0] is Match.FULL for route in request.app.routes)

    return ", ".join(filter(is_served, ("GET", "POST", "PUT", "DELETE")))


async def answer_error(request: Request, error: Exception) -> Response:
    match error:
        case errors.JobError():
            return error_response(413 if error.code is ErrorCode.TOO_LARGE else 422, error.code, str(error))
        case RequestValidationError():
            fault = error.errors()[0]
            return error_response(422, "invalid_input", f"{fault['loc'][-1]}: {fault['msg'].removeprefix('Input ')}")
        case HTTPException():
            code = error.detail.lower().replace(" ", "_")
            headers = {"Allow": allowed_methods(request)} if error.status_code == 405 else None
            return error_response(error.status_code, code, error.detail.lower(), headers)
        case ClientDisconnect():
            return error_response(400, "invalid_input", "the request was cut off")
    known = next((ANSWERS[kind] for kind in type(error).__mro__ if kind in ANSWERS), None)
    return error_response(*known, str(error)) if known else error_response(500, "internal", "see the server's log")


def handle_errors(app: FastAPI) -> None:
    for kind in (errors.LexmillError, RequestValidationError, HTTPException, ClientDisconnect, Exception):
        app.add_exception_handler(kind, answer_error)
