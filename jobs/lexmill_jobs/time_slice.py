"""From a chunk of jobs to their result lines, for as long as one time slice lasts."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from itertools import takewhile
from typing import Any

import msgspec

from lexmill import limits
from lexmill.errors import JobError
from lexmill.games.kinds import KINDS
from lexmill.games.labels import read_labels
from lexmill.wire.chunks import SEGMENT_BYTES, Chunk
from lexmill.wire.result_line import done_lines, done_template, failed_line
from lexmill.wire.solving import SLICE_BYTES, SLICE_SECONDS, Piece, Tally, segment_of
from lexmill_jobs.answers import Answer, Answers, Results, oversized
from lexmill_jobs.bulk_reading import read_in_bulk
from lexmill_jobs.job_columns import column_of
from lexmill_jobs.lexicon.finder import LexiconFinder
from lexmill_jobs.preparation import preparation
from lexmill_jobs.solvers import answer_jobs

FEWEST_JOBS, FIRST_JOBS, MOST_JOBS = 16, 512, 2048
"""Jobs are read about as many at a time as will fit, so little is wasted when a time slice ends."""

SLOW_JOBS = frozenset(kind.job for kind in KINDS.values() if kind.job.may_take_seconds)

encode = msgspec.json.encode


def solve_slice(
    batch: str,
    first: int,
    chunk: Chunk,
    finder: LexiconFinder,
    may_take_long: Callable[[], bool] = lambda: True,
    seconds: float = SLICE_SECONDS,
) -> TimeSlice:
    time_slice = TimeSlice(batch, first, chunk, seconds)
    while (start := time_slice.count) < len(chunk):
        jobs = read_in_bulk(chunk.entries[start : start + time_slice.jobs_that_fit()])
        is_cut = not SLOW_JOBS.isdisjoint(map(type, jobs)) and not may_take_long()
        if is_cut:
            jobs = list(takewhile(lambda job: type(job) not in SLOW_JOBS, jobs))
        if not (jobs and time_slice.record(jobs, answer_jobs(jobs, finder))) or is_cut:
            break
    return time_slice


@lru_cache(maxsize=16)
def templates_of(batch: str) -> dict[str, bytes]:
    return {kind: done_template(batch, kind) for kind in KINDS}


class TimeSlice:
    """The result lines of one time slice, and what is left of its time and bytes."""

    def __init__(self, batch: str, first: int, chunk: Chunk, seconds: float) -> None:
        self.count = 0
        self._batch, self._first, self._chunk, self._seconds = batch, first, chunk, seconds
        self._templates = templates_of(batch)
        self._parts: list[bytes] = []
        self._counts: list[int] = []  # the jobs of each part
        self._done: dict[str | None, int] = {}
        self._failed: list[str | None] = []
        self._bytes_left, self._deadline = SLICE_BYTES, preparation.job_clock() + seconds

    def record(self, jobs: list[Any], answers: Answers) -> bool:
        """Whether there is room for more."""
        before, ids, metas = self.count, column_of(jobs, "id"), column_of(jobs, "meta")
        for answer in answers:
            place = self.count - before
            if isinstance(answer, Results):
                span, count = slice(place, place + answer.jobs), answer.jobs
                part = self._lines_for(jobs[place].kind, ids[span], metas[span], answer.lines)
            else:
                part, count = self._line_for(jobs[place], answer), 1
            self.count += count
            self._parts.append(part)
            self._counts.append(count)
            self._bytes_left -= len(part)
            if self._bytes_left < 0 or preparation.job_clock() > self._deadline:
                return False
        return True

    def jobs_that_fit(self) -> int:
        if not self.count:
            return FIRST_JOBS
        time_left = (self._deadline - preparation.job_clock()) / self._seconds
        left = max(min(time_left, self._bytes_left / SLICE_BYTES), 0)
        return min(int(self.count * left / max(1 - left, 1e-6)) + FEWEST_JOBS, MOST_JOBS)

    def lines(self) -> bytes:
        return b"".join(self._parts)

    def segments(self) -> list[Piece]:
        segments, start, size = [], 0, 0
        for stop, part in enumerate(self._parts, 1):
            if (size := size + len(part)) >= SEGMENT_BYTES or stop == len(self._parts):
                segments.append(segment_of(b"".join(self._parts[start:stop]), sum(self._counts[start:stop])))
                start, size = stop, 0
        return segments

    def tallies(self) -> list[Tally]:
        done, failed = Counter(self._done), Counter(self._failed)
        return [Tally(kind, done[kind], failed[kind]) for kind in done | failed]

    def _lines_for(self, kind: str, ids: list[Any], metas: list[Any], results: bytes) -> bytes:
        self._done[kind] = self._done.get(kind, 0) + len(ids)
        return done_lines(self._templates[kind], self._first + self.count, ids, metas, results)

    def _line_for(self, job: Any, answer: Answer) -> bytes:
        number = self._first + self.count
        if isinstance(answer, bytes) and len(answer) <= limits.RESULT_BYTES:
            self._done[job.kind] = self._done.get(job.kind, 0) + 1
            return self._templates[job.kind] % (number, encode(job.id), encode(job.meta), answer)
        alone = self._chunk[self.count : self.count + 1]
        labels = read_labels(alone.entries[0])
        self._failed.append(labels.kind)
        return failed_line(self._batch, number, labels, answer if isinstance(answer, JobError) else oversized(), alone)
