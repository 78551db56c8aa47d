"""Files of jobs, and their results."""

from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from typing import Annotated
from urllib.parse import quote

import msgspec
from fastapi import APIRouter, Header, Query, Request, Response

from lexmill.book.options import BookOptions, Paper
from lexmill.client.asynchronous import AsyncClient
from lexmill.client.submission import Chunks
from lexmill.errors import NotFinishedError
from lexmill.readers.job_file import Reading, parse_jobs
from lexmill.readers.notes import Notes
from lexmill.store.job_range import JobRange
from lexmill.text.durations import parse_duration
from lexmill.web import schema
from lexmill.web.bodies import BODY, choose_coding, in_thread
from lexmill.web.context import Wait, context_of, so_far
from lexmill.web.downloads import ClosingResponse, begun
from lexmill.web.faults import may_answer
from lexmill.web.uploads import FileName, sent_file
from lexmill.wire.reports import Batch
from lexmill.wire.status import Status
from lexmill.writers import Format

PRINT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; sandbox allow-modals"

router = APIRouter(tags=["batches"])


def batch_response(batch: Batch, status: int = 200) -> Response:
    return Response(msgspec.json.encode(batch), status, {"Location": f"/batches/{batch.id}"}, "application/json")


@router.post(
    "/batches",
    status_code=202,
    responses={202: schema.BATCH, **may_answer(409, 413, 415)},
    openapi_extra=schema.FILE_BODY,
)
async def submit_batch(
    request: Request,
    kind: Annotated[str, Query(description="The kind of the jobs that name none.")] = "",
    lexicon: Annotated[str, Query(description="The name of the lexicon for jobs that name none.")] = "",
    encoding: str = "",
    name: FileName = "",
    keep: Annotated[str, Query(description="How long to keep the results, such as 12h.")] = "7d",
    idempotency_key: Annotated[str, Header(description="The same key and content give the same batch.")] = "",
) -> Response:
    """Queue a job file, in any form that the command line reads, as the body or in a multipart form."""
    context = context_of(request)
    query = {"kind": kind, "lexicon": lexicon, "encoding": encoding, "keep": keep}
    async with sent_file(request, context.upload_bytes, context.threads, query, name or BODY) as file:
        notes, options = Notes(file.name), file.options
        chunks = parse_jobs(
            file.blocks, notes, Reading(options["kind"] or None, file.encoding, most_bytes=context.upload_bytes)
        )
        batch = await context.client.submit(
            Chunks(in_thread(chunks, context.threads), notes.sentences),
            lexicon=options["lexicon"] or context.lexicon,
            key=idempotency_key or None,
            keep=parse_duration(options["keep"]),
        )
    return batch_response(batch, 202)


@router.get("/batches/{batch_id}", responses={200: schema.BATCH, **may_answer(404)})
async def read_batch(request: Request, batch_id: str, wait: Wait = 0) -> Response:
    """A batch's progress."""
    return batch_response(await so_far(context_of(request).client.batch, batch_id, wait))


@router.get(
    "/batches/{batch_id}/results", response_class=Response, responses={**schema.RESULTS, **may_answer(404, 413)}
)
async def read_results(
    request: Request,
    batch_id: str,
    wait: Wait = 0,
    format: Format = Format.JSONL,
    status: Status = Query(None),  # noqa: B008
    paper: Paper = Paper.LETTER,
    title: Annotated[str, Query(description="For the title page of a pdf or html book.")] = "",
    large_print: bool = False,
    name: Annotated[str, Query(max_length=200, description="For the download, without its ending.")] = "",
) -> Response:
    """Every result, streamed in input order. Jobs that are unfinished after `wait` show their status."""
    context = context_of(request)
    await context.client.require_readable(batch_id)  # an error cannot be told once the answer has begun
    format.require_library()
    coding = None if format.use == "binary" else choose_coding(request.headers.get("accept-encoding", ""))
    headers = {"Vary": "Accept-Encoding", "Content-Security-Policy": PRINT_POLICY}
    headers |= {"Content-Encoding": coding} if coding else {}
    headers |= {} if format.use == "view" else {"Content-Disposition": attachment(f"{name or batch_id}.{format}")}
    book = BookOptions(paper, title, large_print)
    body = context.downloads.body(pages_so_far(context.client, batch_id, wait), format, book, status, coding)
    body = await begun(body) if format.is_book else body
    return ClosingResponse(body, headers=headers, media_type=format.media_type)


def attachment(name: str) -> str:
    """A name that is not plain goes in the encoded form of RFC 6266."""
    encoded = quote(name, safe="", errors="replace")
    return f'attachment; filename="{name}"' if encoded == name else f"attachment; filename*=UTF-8''{encoded}"


async def pages_so_far(client: AsyncClient, batch_id: str, wait: float) -> AsyncGenerator[list[JobRange]]:
    first = 1
    for is_waiting in (True, False) if wait else (False,):
        with suppress(NotFinishedError):
            async with aclosing(
                client.pages(batch_id, first=first, wait=is_waiting, timeout=wait if is_waiting else None)
            ) as pages:
                async for ranges in pages:
                    first = ranges[-1].last + 1
                    yield ranges
            return


@router.post("/batches/{batch_id}/cancel", responses={200: schema.BATCH, **may_answer(404)})
async def cancel_batch(request: Request, batch_id: str) -> Response:
    """Stop the jobs that have not run. Finished results are kept."""
    return batch_response(await context_of(request).client.cancel(batch_id))


@router.delete("/batches/{batch_id}", status_code=204, responses=may_answer(404))
async def delete_batch(request: Request, batch_id: str) -> None:
    """Remove a batch and its results."""
    await context_of(request).client.delete(batch_id)
