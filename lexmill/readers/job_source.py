"""Jobs as a caller has them: in a file, a data frame or any iterable."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from operator import length_hint
from typing import Any

from lexmill.errors import InputError
from lexmill.frames import is_frame
from lexmill.readers.notes import Notes
from lexmill.readers.par_lexicons import ParLexicons
from lexmill.system.extras import require_arrow
from lexmill.wire.chunks import Chunk, gather
lazy from lexmill.readers.defaults import Defaults  # it needs the models, which are slow to load
lazy from lexmill.readers.frame_jobs import labelled_jobs


class JobSource(ABC):
    """Jobs that cut themselves into chunks."""

    notes: list[str]
    """What the reader left out or assumed, once it has read to the end."""
    runs_callers_code = False
    """Then it is read on the caller's thread, as database cursors and shared random numbers demand."""

    @abstractmethod
    def chunks(self) -> Iterator[Chunk]: ...

    @abstractmethod
    def expected_total(self) -> int | None:
        """The number of jobs, or a guess at it."""


class IterableJobs(JobSource):
    runs_callers_code = True

    def __init__(self, jobs: Iterable[object], kind: str | None, defaults: Mapping[str, object] | None) -> None:
        self.notes = []
        self._total = length_hint(jobs) or None
        self._notes = Notes("the jobs")
        lexicons = ParLexicons()
        chunks = gather(enumerate(map(lexicons.encode, jobs), 1))
        if kind or defaults:
            chunks = Defaults(kind, lexicons.named_in(defaults)).fill(chunks, self._notes)
        self._chunks = map(lexicons.attach, chunks)

    def chunks(self) -> Iterator[Chunk]:
        yield from self._chunks
        self.notes = self._notes.publish()

    def expected_total(self) -> int | None:
        return self._total


def job_source(jobs: Any, kind: str | None = None, defaults: Mapping[str, object] | None = None) -> JobSource:
    if isinstance(jobs, JobSource):
        return jobs
    if is_frame(jobs):
        require_arrow("a data frame")
        return labelled_jobs(jobs, kind, defaults)
    is_one = isinstance(jobs, str | bytes | Mapping | os.PathLike) or hasattr(jobs, "result_type")
    if is_one or not (isinstance(jobs, Iterable) or hasattr(jobs, "__getitem__")):
        raise InputError("expected an iterable of jobs or a data frame; use solve for one job, or read_jobs for a file")
    return IterableJobs(jobs, kind, defaults)
