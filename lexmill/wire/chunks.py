"""Chunks and segments: jobs and their results in the form that travels through Redis.

A solve takes microseconds and a queue task hundreds of them, so the unit on the queue is a run of jobs.
"""

from collections.abc import Iterable, Iterator

import msgspec
import zstandard

from lexmill import limits
from lexmill.errors import ErrorCode
from lexmill.lexicons.word_list import WordList

FORMAT = 2
"""The version of everything stored: keys, chunks, segments and word lists. Format 1 lacks only fields that have
defaults, so it is read as it stands."""
SMALL_BATCH = 100
"""A new batch of up to this many jobs goes to the head of the queue."""
CHUNK_JOBS = 16384
CHUNK_BYTES = 640 * 1024
"""About a time slice of the quickest jobs. Between two chunks, a solver waits on Redis for some milliseconds."""
SEGMENT_BYTES = 768 * 1024
"""A segment ends once its lines pass this, since whoever polls one job unpacks all of its segment."""
COMPRESSION_LEVEL = 1
INPUT_BYTES = 4096


class Refusal(msgspec.Struct, array_like=True):
    """Input that the producer already knows to be no job. It still takes a number and gets a result line."""

    code: ErrorCode
    message: str
    known_fields: bytes = b""  # the start of a JSON object, with what is known of `id`, `meta` and `kind`
    text: bytes = b""  # the input as it stood, where `known_fields` is not that

    @classmethod
    def of_text(cls, message: str, text: str, known_fields: bytes = b"") -> Refusal:
        return cls(ErrorCode.INVALID_JOB, message, known_fields, text[:INPUT_BYTES].encode(errors="replace"))


Entry = bytes | Refusal
"""A job's JSON text, unparsed: validation is the solvers' work, so that it scales with them."""


def refuse_oversized(text: bytes) -> Refusal:
    message = f"the job's text is over the limit of {limits.JOB_BYTES // limits.MIB} MiB"
    return Refusal(ErrorCode.TOO_LARGE, message, known_fields=text[:INPUT_BYTES])


class Chunk(msgspec.Struct, array_like=True):
    """Consecutive jobs of one batch."""

    entries: list[Entry]
    lines: list[int]  # where each stands in the input
    sheet: str | None = None

    def __len__(self) -> int:
        return len(self.entries)

    def __getitem__(self, part: slice) -> Chunk:
        return Chunk(self.entries[part], self.lines[part], self.sheet)

    def on(self, sheet: str) -> Chunk:
        return Chunk(self.entries, self.lines, sheet)

    def split(self, size: int) -> Iterator[Chunk]:
        return (self[start : start + size] for start in range(0, len(self), size))

    def pack(self) -> bytes:
        return zstandard.compress(msgspec.msgpack.encode(self), COMPRESSION_LEVEL)

    @staticmethod
    def unpack(packed: bytes) -> Chunk:
        return msgspec.msgpack.decode(zstandard.decompress(packed), type=Chunk)


class ChunkWithLexicons(Chunk):
    """A chunk on its way in, with word lists that its jobs are the first to name. They are stored before it."""

    lexicons: tuple[WordList, ...] = ()


Numbered = tuple[int, Entry] | None
"""A job and its line; or None where the input pauses, so that what has come need not wait."""


def gather(entries: Iterable[Numbered], sheet: str | None = None) -> Iterator[Chunk]:
    """Cut jobs into chunks of bounded count and size."""
    chunk, size = Chunk([], [], sheet), 0
    for numbered in entries:
        if numbered:
            line, entry = numbered
            text = entry if isinstance(entry, bytes) else entry.known_fields
            chunk.entries.append(refuse_oversized(text) if len(text) > limits.JOB_BYTES else entry)
            chunk.lines.append(line)
            size += len(text) if isinstance(entry, bytes) else len(text) + len(entry.text)
        if size >= CHUNK_BYTES or len(chunk.lines) == CHUNK_JOBS or (numbered is None and chunk):
            yield chunk
            chunk, size = Chunk([], [], sheet), 0
    if chunk:
        yield chunk


def cut_into_chunks(entries: list[Entry], lines: list[int]) -> Iterable[Chunk]:
    """As `gather` does, but with no step of Python for each job where they all fit in one."""
    if set(map(type, entries)) == {bytes} and len(entries) <= CHUNK_JOBS:
        size = sum(map(len, entries))  # type: ignore[arg-type]
        if size <= 2 * CHUNK_BYTES:
            return [Chunk(entries, lines)]
    return gather(zip(lines, entries, strict=True))


def pack_segment(result_lines: bytes) -> bytes:
    return zstandard.compress(result_lines, COMPRESSION_LEVEL)


def unpack_segment(segment: bytes) -> bytes:
    return zstandard.decompress(segment)
