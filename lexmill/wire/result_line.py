"""The result line. Its fields are declared here alone; its bytes, its decoders and `Outcome` are made from them."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import chain
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec

from lexmill.errors import ErrorCode, JobError
from lexmill.wire.chunks import INPUT_BYTES, Chunk, Refusal
from lexmill.wire.status import Status

ResultT = TypeVar("ResultT", covariant=True)
"""Declared, since a type parameter would be inferred as invariant."""

Fields = dict[str, Any]
"""A job or a result as plain data, which is several times cheaper to read than as a model."""


class FailureFields:
    code: ErrorCode
    message: str
    line: int
    sheet: str | None = None
    input: str | None = None
    """The job's text, cut at 4 KiB. Results of format 1 have none."""


class ResultLine(Generic[ResultT]):  # noqa: UP046
    """Every key is always there, so that tools which infer a schema from the first rows read the rest."""

    job: str
    id: str | int | None
    meta: Fields | None
    kind: str | None
    status: Status
    result: ResultT
    error: FailureFields | None


def struct_of(declared: type, **types: Any) -> Any:
    """A class that msgspec reads and writes, with the declared fields and some other types for them."""
    fields = [
        (name, types.get(name, usual), getattr(declared, name, msgspec.NODEFAULT))
        for name, usual in declared.__annotations__.items()
    ]
    return msgspec.defstruct(declared.__name__, fields, gc=False)


_Failure = struct_of(FailureFields)
_encode_lines = msgspec.json.Encoder().encode_lines


@cache
def line_reader(result: Any) -> Callable[[bytes], list[ResultLine[Any]]]:
    """Reads a block of lines, with each `result` as this type. `msgspec.Raw` leaves it unread."""
    return msgspec.json.Decoder(struct_of(ResultLine, result=result, error=_Failure | None)).decode_lines


def read_lines(block: bytes) -> list[ResultLine[Fields | None]]:
    return line_reader(Fields | None)(block)


def skim_lines(block: bytes) -> list[ResultLine[msgspec.Raw]]:
    return line_reader(msgspec.Raw)(block)


def number_of(line: ResultLine[Any]) -> str:
    return line.job.partition(".")[2]


def write_line(**values: bytes) -> bytes:
    """From each field's JSON. A field that is not given is null."""
    pairs = (b'"%b":%b' % (name.encode(), values.get(name, b"null")) for name in ResultLine.__annotations__)
    return b"{%b}\n" % b",".join(pairs)


class JobLabels(NamedTuple):
    """What a result line repeats of its job."""

    id: str | int | None = None
    meta: Fields | None = None
    kind: str | None = None


UNSOLVED = write_line(job=b'"%b.%d"', id=b"%b", meta=b"%b", kind=b"%b", status=b'"%b"', error=b"%b")


@cache
def _done_template(kind: str) -> bytes:
    return write_line(
        job=b'"%b.%%d"', id=b"%%b", meta=b"%%b", kind=msgspec.json.encode(kind), status=b'"done"', result=b"%%b"
    )


def done_template(batch: str, kind: str) -> bytes:
    """A line that lacks only the job's number, and its `id`, `meta` and `result` as JSON."""
    return _done_template(kind) % batch.encode()


def done_lines(template: bytes, first: int, ids: list[Any], metas: list[Any], results: bytes) -> bytes:
    """The lines of consecutive jobs, from their `done_template` and their results with newlines between."""
    head, before_meta, before_result, tail = template.split(b"%b")
    columns: list[Iterable[object]] = [range(first, first + len(ids))]
    for labels, after in ((ids, before_meta), (metas, before_result)):
        if labels.count(None) == len(labels):
            head += b"null" + after
        else:
            head += b"%b" + after
            columns.append(_encode_lines(labels).splitlines())
    values = chain.from_iterable(zip(*columns, strict=True)) if len(columns) > 1 else columns[0]
    return b"".join([head, results.replace(b"%", b"%%").replace(b"\n", tail + head), tail]) % tuple(values)


def unsolved_line(batch: str, number: int, labels: JobLabels, status: Status, error: object = None) -> bytes:
    encode = msgspec.json.encode
    return UNSOLVED % (batch.encode(), number, *map(encode, labels), status.encode(), encode(error))


def failed_line(batch: str, number: int, labels: JobLabels, error: JobError, job: Chunk) -> bytes:
    """`job` is a chunk of that job alone."""
    (entry,), (line,) = job.entries, job.lines
    text = (entry.text or entry.known_fields) if isinstance(entry, Refusal) else entry
    failure = _Failure(error.code, str(error), line, job.sheet, text[:INPUT_BYTES].decode(errors="ignore"))
    return unsolved_line(batch, number, labels, Status.FAILED, failure)


def with_job_id(line: bytes, job_id: str) -> bytes:
    """`job` is the first field, and holds no comma."""
    return b'%b:"%b"%b' % (line[: line.index(b":")], job_id.encode(), line[line.index(b",") :])


def split_lines(block: bytes) -> list[bytes]:
    """The lines of a block in which every line has its newline."""
    return block.split(b"\n")[:-1]


def status_of(line: bytes) -> Status:
    return skim_lines(line)[0].status


def keep_status(block: bytes, status: Status | None) -> bytes:
    """The lines of a block that have this status, or with None all of them."""
    if status is None:
        return block
    if b'"%b"' % status.encode() not in block:
        return b""
    lines = zip(split_lines(block), skim_lines(block), strict=True)
    return b"".join(text + b"\n" for text, line in lines if line.status is status)
