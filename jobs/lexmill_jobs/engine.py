"""From a chunk of jobs to their result lines."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import count, repeat, takewhile
from time import monotonic
from typing import Any

import msgspec

from lexmill import __version__, limits
from lexmill.errors import JobError
from lexmill.games.job import Job
from lexmill.games.kinds import KINDS
from lexmill.games.labels import read_labels
from lexmill.games.validation import job_adapter, parse_jobs
from lexmill.lexicons.word_list import DEFAULT_LEXICON
from lexmill.wire.chunks import Chunk, pack_segment
from lexmill.wire.result_line import done_template, failed_line
from lexmill.wire.solving import (
    SLICE_BYTES,
    SLICE_SECONDS,
    Assignment,
    BatchLexicons,
    Solved,
    SolverServices,
    Tally,
    cut_rest,
)
from lexmill_jobs.answers import Answer, oversized
from lexmill_jobs.cache import fingerprint
from lexmill_jobs.ladder.distances import build_all_tables
from lexmill_jobs.lexicon.finder import LexiconFinder
from lexmill_jobs.preparation import preparation
from lexmill_jobs.solvers import solver_for

VALIDATED_AT_ONCE, FEW_JOBS = 512, 16
"""Jobs are validated at most this many at a time, so little is wasted when a time slice ends early."""

MAIN_KINDS = ("ladder", "puzzle", "scrabble")
SLOW_JOBS = frozenset(kind.job for kind in KINDS.values() if kind.job.may_take_seconds)


class Engine:
    """The solver that workers run."""

    def __init__(self, services: SolverServices) -> None:
        self.release = f"{__version__}+{fingerprint()}"
        self._services = services
        job_adapter()  # built now, on no job's clock
        preparation.announce = services.preparing

    def warm_up(self, *, everything: bool) -> None:
        """Solve some kinds' examples, which loads the default lexicon, its indexes and their kernels."""
        examples = [KINDS[kind].example for kind in (KINDS if everything else MAIN_KINDS)]
        examples += [kind.example | changes for kind in KINDS.values() for changes in kind.variants if everything]
        jobs = parse_jobs([msgspec.json.encode(example) for example in examples])
        finder = LexiconFinder(BatchLexicons(), self._services.fetch_lexicon)
        list(answer_jobs(jobs, finder))
        if everything:
            build_all_tables(finder.named(DEFAULT_LEXICON))

    def solve(self, assignment: Assignment) -> Solved:
        """Solve a chunk's jobs in order, for one time slice."""
        started, chunk = preparation.job_clock(), Chunk.unpack(assignment.chunk)
        finder = LexiconFinder(assignment.lexicons, self._services.fetch_lexicon)
        may_take_long = (lambda: False) if assignment.only_quick else self._agree_to_take_long
        time_slice = solve_slice(assignment.batch, assignment.first, chunk, finder, may_take_long)
        segment, rest = pack_segment(b"".join(time_slice.lines)), cut_rest(chunk, len(time_slice.lines))
        return Solved(segment, time_slice.tallies(), rest, preparation.job_clock() - started)

    def _agree_to_take_long(self) -> bool:
        self._services.taking_long()
        return True


def solve_slice(
    batch: str, first: int, chunk: Chunk, finder: LexiconFinder, may_take_long: Callable[[], bool] = lambda: True
) -> "TimeSlice":
    time_slice = TimeSlice(batch, first, chunk)
    while (start := len(time_slice.lines)) < len(chunk):
        jobs = parse_jobs(chunk.entries[start : start + time_slice.jobs_that_fit()])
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
        self.lines: list[bytes] = []
        self._batch, self._first, self._chunk = batch, first, chunk
        self._templates = templates_of(batch)
        self._done: list[str] = []
        self._failed: list[str | None] = []
        self._bytes_left, self._deadline = SLICE_BYTES, preparation.job_clock() + SLICE_SECONDS

    def record(self, jobs: list[Any], answers: Iterator[Answer]) -> bool:
        """Whether there is room for more. This runs for every job, so it calls as little as it can."""
        templates, lines, done, encode = self._templates, self.lines, self._done, msgspec.json.encode
        for number, job, answer in zip(count(self._first + len(lines)), jobs, answers, strict=False):
            if type(answer) is bytes and len(answer) <= limits.RESULT_BYTES:
                id, meta = (
                    b"null" if job.id is None else encode(job.id),
                    b"null" if job.meta is None else encode(job.meta),
                )
                line = templates[job.kind] % (number, id, meta, answer)
                done.append(job.kind)
            else:
                line = self._failure(number, answer if isinstance(answer, JobError) else oversized())
            lines.append(line)
            self._bytes_left -= len(line)
            if self._bytes_left < 0 or monotonic() - preparation.seconds_spent > self._deadline:
                return False
        return True

    def jobs_that_fit(self) -> int:
        """At the pace so far, or a few."""
        if not self.lines:
            return VALIDATED_AT_ONCE
        left = self._deadline - preparation.job_clock()
        return min(int(len(self.lines) * max(left, 0) / max(SLICE_SECONDS - left, 1e-6)) + FEW_JOBS, VALIDATED_AT_ONCE)

    def tallies(self) -> list[Tally]:
        done: Counter[str | None] = Counter(self._done)
        failed = Counter(self._failed)
        return [Tally(kind, done[kind], failed[kind]) for kind in done | failed]

    def _failure(self, number: int, error: JobError) -> bytes:
        job = self._chunk[len(self.lines) : len(self.lines) + 1]
        labels = read_labels(job.entries[0])
        self._failed.append(labels.kind)
        return failed_line(self._batch, number, labels, error, job)


def answer_jobs(jobs: list[Job | JobError], finder: LexiconFinder) -> Iterator[Answer]:
    """Answers in order, though each solver gets all the jobs of its kind and lexicon at once."""
    keys = [None if isinstance(job, JobError) else (job.kind, job.lexicon) for job in jobs]
    if keys.count(keys[0]) == len(keys):
        return answer_group(jobs, finder)
    groups = defaultdict(list)
    for key, job in zip(keys, jobs, strict=True):
        groups[key].append(job)
    streams = {key: answer_group(group, finder) for key, group in groups.items()}
    return map(next, map(streams.__getitem__, keys))


def answer_group(jobs: list[Any], finder: LexiconFinder) -> Iterator[Answer]:
    """A fault of the lexicon or its indexes is the answer to every job that is left."""
    first = jobs[0]
    try:
        if isinstance(first, JobError):
            yield from jobs
        else:
            yield from solver_for(first.kind)(jobs, finder.choose(first.lexicon, first.default_lexicon))
    except JobError as error:
        yield from repeat(error, len(jobs))
