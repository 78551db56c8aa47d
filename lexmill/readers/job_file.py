"""Job files: JSON Lines, read as a stream."""

import codecs
import io
import os
from collections.abc import Iterator
from dataclasses import dataclass

from lexmill import limits
from lexmill.chunks import CHUNK_BYTES, CHUNK_JOBS, Chunk, refuse_oversized
from lexmill.readers.source import Source, open_source


@dataclass
class JobFile:
    """Jobs to pass to `submit`. The file is read then, in flat memory."""

    source: Source
    _share_read: float | None = None

    def expected_total(self, jobs_so_far: int) -> int | None:
        """A guess at the number of jobs, from how much of the file has been read."""
        return round(jobs_so_far / self._share_read) if self._share_read else None

    def chunks(self) -> Iterator[Chunk]:
        with open_source(self.source) as stream:
            line, size = 1, os.fstat(stream.fileno()).st_size if stream.seekable() else 0
            for texts in read_lines(stream):
                numbers = [number for number, text in enumerate(texts, line) if text.strip()]
                entries = [texts[number - line] for number in numbers]
                checked = [
                    refuse_oversized(text) if len(text) > limits.JOB_BYTES else text for text in entries
                ]
                self._share_read = stream.tell() / size if size else None
                yield from Chunk(checked, numbers).split(CHUNK_JOBS)
                line += len(texts)


def read_jobs(source: Source) -> JobFile:
    return JobFile(source)


def read_lines(stream: io.BufferedReader) -> Iterator[list[bytes]]:
    """Lines as they arrive. One that is over the limit is cut short just past it."""
    if stream.peek(3).startswith(codecs.BOM_UTF8):
        stream.read(3)
    unfinished = b""
    while block := stream.read1(CHUNK_BYTES):
        *lines, unfinished = (unfinished[: limits.JOB_BYTES + 1] + block).split(b"\n")
        yield lines
    yield [unfinished]
