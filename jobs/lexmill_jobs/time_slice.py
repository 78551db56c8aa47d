"""From a chunk of jobs to their result lines, for as long as one time slice lasts."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import Any

import msgspec

from lexmill import limits
from lexmill.errors import JobError
from lexmill.games.kinds import KINDS
from lexmill.games.labels import read_labels
from lexmill.wire.chunks import Chunk
from lexmill.wire.result_line import done_lines, done_template, failed_line
from lexmill.wire.solving import SLICE_BYTES, SLICE_SECONDS, Tally
from lexmill_jobs.answers import Answer, Answers, Results, oversized
from lexmill_jobs.bulk_reading import read_in_bulk
from lexmill_jobs.lexicon.finder import LexiconFinder
from lexmill_jobs.preparation import preparation
from lexmill_jobs.solvers import answer_jobs

FEWEST_JOBS, FIRST_JOBS, MOST_JOBS = 16, 512, 2048
"""Jobs are read about as many at a time as will fit, so little is wasted when a time slice ends."""

SLOW_JOBS = frozenset(kind.job for kind in KINDS.values() if kind.job.may_take_seconds)

encode = msgspec.json.encode


def solve_slice(
    batch: str, first: int, chunk: Chunk, finder: LexiconFinder, may_take_long: Callable[[], bool] = lambda: True
) -> "TimeSlice":
    time_slice = TimeSlice(batch, first, chunk)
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

    def __init__(self, batch: str, first: int, chunk: Chunk) -> None:
        self.count = 0
        self._batch, self._first, self._chunk = batch, first, chunk
        self._templates = templates_of(batch)
        self._parts: list[bytes] = []
        self._done: dict[str | None, int] = {}
        self._failed: list[str | None] = []
        self._bytes_left, self._deadline = SLICE_BYTES, preparation.job_clock() + SLICE_SECONDS

    def record(self, jobs: list[Any], answers: Answers) -> bool:
        """Whether there is room for more."""
        before = self.count
        for answer in answers:
            place = self.count - before
            if isinstance(answer, Results):
                part = self._lines_for(jobs[place : place + answer.jobs], answer.lines)
                self.count += answer.jobs
            else:
                part = self._line_for(jobs[place], answer)
                self.count += 1
            self._parts.append(part)
            self._bytes_left -= len(part)
            if self._bytes_left < 0 or preparation.job_clock() > self._deadline:
                return False
        return True

    def jobs_that_fit(self) -> int:
        if not self.count:
            return FIRST_JOBS
        time_left = (self._deadline - preparation.job_clock()) / SLICE_SECONDS
        left = max(min(time_left, self._bytes_left / SLICE_BYTES), 0)
        return min(int(self.count * left / max(1 - left, 1e-6)) + FEWEST_JOBS, MOST_JOBS)

    def lines(self) -> bytes:
        return b"".join(self._parts)

    def tallies(self) -> list[Tally]:
        done, failed = Counter(self._done), Counter(self._failed)
        return [Tally(kind, done[kind], failed[kind]) for kind in done | failed]

    def _lines_for(self, jobs: Sequence[Any], results: bytes) -> bytes:
        kind, ids, metas = jobs[0].kind, [job.id for job in jobs], [job.meta for job in jobs]
        self._done[kind] = self._done.get(kind, 0) + len(jobs)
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
