"""Solving a chunk so that a job which breaks its solver fails alone."""

import logging
import time

import msgspec

from lexmill.errors import JobError
from lexmill.games.labels import read_labels
from lexmill.wire.chunks import SEGMENT_BYTES, Chunk, unpack_segment
from lexmill.wire.result_line import failed_line
from lexmill.wire.solving import Assignment, Solved, Tally, cut_rest, segment_of
from lexmill_worker.pool import SolverPool
from lexmill_worker.solver import SolverDiedError, WorkerServices

SINGLY_SECONDS = 1.0

log = logging.getLogger("lexmill.worker")


async def solve_safely(pool: SolverPool, assignment: Assignment, services: WorkerServices) -> Solved:
    """Finishes at least one job unless only quick ones are wanted, so no chunk can go round for ever."""
    try:
        return await pool.solve(assignment, services)
    except JobError as error:
        log.warning("A chunk failed: %s", error, extra={"batch": assignment.batch, "first": assignment.first})
        if assignment.only_quick:  # finding the job at fault is no quick work
            return Solved([], [], [])
        chunk = Chunk.unpack(assignment.chunk)
        if len(chunk) == 1 and not isinstance(error, SolverDiedError):
            return failure(assignment, chunk, error)
    return await solve_singly(pool, assignment, chunk, services)


async def solve_singly(pool: SolverPool, assignment: Assignment, chunk: Chunk, services: WorkerServices) -> Solved:
    """Go job by job as far as the first that fails here too, or for one long time slice."""
    lines, tallies = bytearray(), []
    started = time.monotonic()
    deadline = started + SINGLY_SECONDS
    for number, job in enumerate(chunk.split(1), assignment.first):
        single = msgspec.structs.replace(assignment, first=number, chunk=job.pack())
        try:
            solved = await solve_twice(pool, single, services)
        except JobError as error:
            solved, deadline = failure(single, job, error), 0
        lines += unpack_segment(solved.segments[0].packed)
        tallies += solved.tallies
        if time.monotonic() > deadline or len(lines) > SEGMENT_BYTES:
            break
    segment, rest = segment_of(bytes(lines), len(tallies)), cut_rest(chunk, len(tallies))
    return Solved([segment], tallies, rest, time.monotonic() - started)


async def solve_twice(pool: SolverPool, assignment: Assignment, services: WorkerServices) -> Solved:
    """One crash may be no fault of the job's: the system kills processes too."""
    try:
        return await pool.solve(assignment, services)
    except SolverDiedError:
        return await pool.solve(assignment, services)


def failure(assignment: Assignment, job: Chunk, error: JobError) -> Solved:
    labels = read_labels(job.entries[0])
    line = failed_line(assignment.batch, assignment.first, labels, error, job)
    return Solved([segment_of(line, 1)], [Tally(labels.kind, failed=1)], [])
