"""From a chunk of jobs to their result lines."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import repeat
from typing import Any

import msgspec

from jobs.answers import Answer, oversized
from jobs.cache import fingerprint, workshop
from jobs.kinds import SOLVERS
from jobs.ladder.distances import build_all_tables
from jobs.lexicon.shelf import Shelf
from lexmill import __version__, limits
from lexmill.chunks import Chunk, pack_segment
from lexmill.errors import JobError
from lexmill.models.base import Job
from lexmill.models.kinds import JOB_MODELS
from lexmill.models.validation import job_adapter, parse_jobs
from lexmill.result_lines import done_template, failed_line, read_echo
from lexmill.solving import TURN_BYTES, TURN_SECONDS, Assignment, BatchLexicons, Host, Solved, Tally, cut_rest
from lexmill.words import DEFAULT_LEXICON

SLICE_JOBS = 512
"""Jobs are validated this many at a time, so little is wasted when a turn ends early."""

MAIN_KINDS = ("ladder", "puzzle", "scrabble")


class Engine:
    """The solver that workers run."""

    def __init__(self, host: Host) -> None:
        self.release = f"{__version__}+{fingerprint()}"
        self._host = host
        job_adapter()  # built now, on no job's clock
        workshop.announce = host.preparing

    def warm_up(self, *, everything: bool) -> None:
        """Solve some kinds' examples, which loads the default lexicon, its indexes and their kernels."""
        examples = [JOB_MODELS[kind].example for kind in (SOLVERS if everything else MAIN_KINDS)]
        jobs = parse_jobs([msgspec.json.encode(example) for example in examples])
        shelf = Shelf(BatchLexicons(), self._host.fetch_lexicon)
        list(answer_jobs(jobs, shelf))
        if everything:
            build_all_tables(shelf.named(DEFAULT_LEXICON))

    def solve(self, assignment: Assignment) -> Solved:
        """Solve a chunk's jobs in order, for one turn."""
        chunk = Chunk.unpack(assignment.chunk)
        templates = {kind: done_template(assignment.batch, kind) for kind in SOLVERS}
        encode, job_clock = msgspec.json.encode, workshop.job_clock
        lines: list[bytes] = []
        kinds: list[str | None] = []
        failures: Counter[str | None] = Counter()
        size, deadline = 0, job_clock() + TURN_SECONDS
        for number, (job, answer) in enumerate(self._answers(chunk, assignment), assignment.first):
            if isinstance(answer, bytes) and isinstance(job, Job) and len(answer) <= limits.RESULT_BYTES:
                kinds.append(job.kind)
                line = templates[job.kind] % (number, encode(job.id), encode(job.meta), answer)
            else:
                error = answer if isinstance(answer, JobError) else oversized()
                echo = read_echo(chunk.entries[len(lines)])
                kinds.append(echo.kind)
                failures[echo.kind] += 1
                line = failed_line(assignment.batch, number, echo, error, chunk.lines[len(lines)])
            lines.append(line)
            size += len(line)
            if size > TURN_BYTES or job_clock() > deadline:
                break
        tallies = [Tally(kind, count - failures[kind], failures[kind]) for kind, count in Counter(kinds).items()]
        return Solved(pack_segment(b"".join(lines)), tallies, cut_rest(chunk, len(lines)))

    def _answers(self, chunk: Chunk, assignment: Assignment) -> Iterator[tuple[Job | JobError, Answer]]:
        shelf = Shelf(assignment.lexicons, self._host.fetch_lexicon)
        for start in range(0, len(chunk), SLICE_JOBS):
            jobs = parse_jobs(chunk.entries[start : start + SLICE_JOBS])
            yield from zip(jobs, answer_jobs(jobs, shelf), strict=True)


def answer_jobs(jobs: list[Job | JobError], shelf: Shelf) -> Iterator[Answer]:
    """Answers in order, though each solver gets all the jobs of its kind and lexicon at once."""
    keys = [(job.kind, job.lexicon) if isinstance(job, Job) else None for job in jobs]
    groups = defaultdict(list)
    for key, job in zip(keys, jobs, strict=True):
        groups[key].append(job)
    streams = {key: answer_group(group, shelf) for key, group in groups.items()}
    return map(next, map(streams.__getitem__, keys))


def answer_group(jobs: list[Any], shelf: Shelf) -> Iterator[Answer]:
    first = jobs[0]
    if isinstance(first, JobError):
        yield from jobs
        return
    try:
        lexicon = shelf.choose(first.lexicon, first.default_lexicon)
    except JobError as error:
        yield from repeat(error, len(jobs))
    else:
        yield from SOLVERS[first.kind](jobs, lexicon)
