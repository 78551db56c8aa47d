"""What a kind's solver gives back, and the ways of writing one."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, wraps
from typing import Any, NamedTuple

import numpy as np

from lexmill import limits
from lexmill.errors import ErrorCode, JobError
from lexmill.games.job import Job
from lexmill_jobs.job_columns import column_of, is_uniform
from lexmill_jobs.lexicon.finder import Lexicon
from lexmill_jobs.native.arrays import Bytes, Int64Array
from lexmill_jobs.native.texts import encode_lines

Answer = bytes | JobError
"""A job's `result` as JSON, or why it has none."""


class Results(NamedTuple):
    """The results of consecutive jobs as one text, which spares a step of Python for each."""

    lines: bytes  # with newlines between them, and none at the end
    jobs: int


Answers = Iterator[Answer | Results]

type KindSolver[JobT: Job] = Callable[[Sequence[JobT], Lexicon], Answers]
"""Answers jobs of one kind, in order. It works only a little ahead of its reader, who may stop early."""

CALL_BUDGET = 1 << 18
"""A kernel that answers many jobs returns once its bytes written plus its steps taken pass this."""

OVERFLOW = 1 << 40
"""Where a kernel says that it ended, if it has seen that a result is too large without writing it."""

NO_LIMIT = 2**63 - 1


def oversized() -> JobError:
    return JobError(ErrorCode.TOO_LARGE, f"the result is over the limit of {limits.RESULT_BYTES // limits.MIB} MiB")


def unsatisfiable(why: str) -> JobError:
    return JobError(ErrorCode.UNSATISFIABLE, why)


def limits_of(jobs: Sequence[Any]) -> Int64Array:
    return np.array([NO_LIMIT if limit is None else limit for limit in column_of(jobs, "limit")], np.int64)


@cache
def output_buffer() -> Bytes:
    """Room for a call's budget and the largest result, and more. Only the pages that are written take memory."""
    return np.empty(2 * CALL_BUDGET + limits.RESULT_BYTES, np.uint8)


def written_by(write: Callable[..., int], *arguments: Any) -> bytes:
    """One result from a kernel `write(out, ...)` that returns where it ended."""
    out = output_buffer()
    end = write(out, *arguments)
    if end > limits.RESULT_BYTES:
        raise oversized()
    return out[:end].tobytes()


def written_in_calls(
    write: Callable[..., tuple[int, int]], count: int, *arguments: Any, refused: Callable[[int], Answer] | None = None
) -> Answers:
    """The results of `count` jobs from a kernel `write(out, first, ...)`.

    It writes a line for each job from `first` on, within `CALL_BUDGET`, and returns the next job and its end.
    It may stop before a job that it cannot take, which `refused` then answers.
    """
    out, first = output_buffer(), 0
    while first < count:
        stop, end = write(out, first, *arguments)
        if refused and stop == first:
            stop += 1
            yield refused(first)
        elif end <= limits.RESULT_BYTES:
            yield Results(out[: end - 1].tobytes(), stop - first)
        else:
            *earlier, _ = out[:CALL_BUDGET].tobytes().split(b"\n", stop - first - 1)
            last = out[sum(map(len, earlier)) + len(earlier) : end - 1].tobytes() if end <= len(out) else oversized()
            yield from (*earlier, last)
        first = stop


def encoded(results: Sequence[object]) -> Answers:
    """For results that are small, or about as large as their jobs."""
    yield Results(encode_lines(results)[:-1], len(results))


def singly(answers: Answers) -> Iterator[Answer]:
    for answer in answers:
        if isinstance(answer, Results):
            yield from answer.lines.split(b"\n") if answer.jobs > 1 else [answer.lines]
        else:
            yield answer


def in_groups[T, Key](jobs: Sequence[T], keys: list[Key], solve: Callable[[Key, Sequence[T]], Answers]) -> Answers:
    """Answers in the jobs' order, though all the jobs with one key are solved together."""
    if is_uniform(keys):
        return solve(keys[0], jobs)
    groups = defaultdict(list)
    for key, job in zip(keys, jobs, strict=True):
        groups[key].append(job)
    streams = {key: singly(solve(key, group)) for key, group in groups.items()}
    return map(next, map(streams.__getitem__, keys))


def one_by_one[JobT: Job](solve: Callable[[JobT, Lexicon], bytes]) -> KindSolver[JobT]:
    """Make a solver of a function that answers one job, or raises JobError."""

    @wraps(solve)
    def solve_each(jobs: Sequence[JobT], lexicon: Lexicon) -> Iterator[Answer]:
        for job in jobs:
            try:
                yield solve(job, lexicon)
            except JobError as error:
                yield error

    return solve_each
