"""One question at a time."""

from typing import Annotated, Any

import msgspec
from fastapi import APIRouter, Path, Query, Request, Response
from pydantic import ValidationError

from lexmill import limits
from lexmill.games.scrabble.rules.tiles import DEFAULT_TILES, TILE_SET_NAMES
from lexmill.games.validation import explain, job_adapter
from lexmill.readers.text import decode
from lexmill.text.durations import ANSWERED_KEEP, DEFAULT_KEEP, parse_duration
from lexmill.web import schema
from lexmill.web.bodies import BODY, charset_of, whole_body
from lexmill.web.context import Wait, context_of, so_far
from lexmill.web.downloads import json_response
from lexmill.web.faults import may_answer
from lexmill.web.word_cache import FRESH_SECONDS
from lexmill.wire.result_line import status_of
from lexmill.wire.status import Status

JSON = "application/json"

router = APIRouter(tags=["jobs"])


def validated(text: bytes) -> Any:
    """Strictly, so that the schema is the whole truth: a file's `"limit": "5"` is a number here only as 5."""
    try:
        return job_adapter().validate_json(text, strict=True)
    except ValidationError as error:
        raise explain(error) from None


@router.get("/words/{letters}", responses={**schema.WORDS, **may_answer(404, 413)})
async def find_words(
    request: Request,
    letters: Annotated[str, Path(description="Case and spaces are ignored; `_` or `*` is a blank.", examples=["hat"])],
    lexicon: Annotated[str, Query(max_length=100)] = "",
    tiles: Annotated[str, Query(json_schema_extra={"enum": list(TILE_SET_NAMES)})] = DEFAULT_TILES,
) -> Response:
    """The words that some letters make, best first. Nothing is left behind in Redis."""
    job = validated(
        msgspec.json.encode({"kind": "scrabble", "letters": letters, "tiles": tiles, "lexicon": lexicon or None})
    )
    body, etag = await context_of(request).words.words(job)
    headers = {"ETag": etag, "Cache-Control": f"private, max-age={FRESH_SECONDS}"}
    if etag in request.headers.get("if-none-match", ""):
        return Response(None, 304, headers)
    return json_response(body, headers)


@router.post(
    "/jobs", status_code=202, responses={**schema.NEW_JOB, **may_answer(409, 413, 415)}, openapi_extra=schema.JOB_BODY
)
async def submit_job(
    request: Request,
    wait: Wait = 0,
    keep: Annotated[
        str, Query(description="How long to keep the result. Else 7d, or 10m if it is in the answer.")
    ] = "",
) -> Response:
    """Queue one job. With `wait`, the answer is its result line if that comes in time."""
    context, text = context_of(request), await whole_body(request, limits.JOB_BYTES)
    if (charset := charset_of(request.headers)) and charset.lower() != "utf-8":
        text = decode(text, BODY, charset).encode()
    is_slow = validated(text).may_take_seconds
    key = request.headers.get("idempotency-key") or None
    kept_for = parse_duration(keep) if keep else ANSWERED_KEEP if wait else DEFAULT_KEEP
    job_id, status = await context.job_groups.submit(text, kept_for, key, is_slow=is_slow), Status.QUEUED
    headers = {"Location": f"/jobs/{job_id}"}
    if wait:
        line = await so_far(context_of(request).client.result_line, job_id, wait)
        if (status := status_of(line)).is_final:
            return json_response(line, headers)
    if not keep and (wait or key):
        await context.client.keep(job_id.partition(".")[0], DEFAULT_KEEP)
    return Response(msgspec.json.encode({"job": job_id, "status": status}), 202, headers, JSON)


@router.get("/jobs/{job_id}", responses={**schema.JOB, **may_answer(404)})
async def read_job(request: Request, job_id: str, wait: Wait = 0) -> Response:
    """A job's result line, or one that shows its status so far."""
    return json_response(await so_far(context_of(request).client.result_line, job_id, wait))
