"""What a worker asks of a solver, and what it gets back. The worker never looks inside a job."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Protocol

import msgspec

from lexmill.wire.chunks import Chunk, pack_segment

SLICE_SECONDS = 0.05
SLICE_BYTES = 8 << 20
"""A solver stops after this much time or output, so that one costly chunk holds up nobody else."""

MOST_PIECES = 16


class BatchLexicons(msgspec.Struct):
    """The words and leaves that a batch was submitted with. A hash stands for what is stored in Redis."""

    default_name: str | None = None
    default_sha256: str | None = None
    named: dict[str, str] = {}
    leaves_name: str | None = None
    leaves_sha256: str | None = None


class Assignment(msgspec.Struct, tag=True):
    """A packed chunk to solve, whose first job is `<batch>.<first>`."""

    batch: str
    first: int
    chunk: bytes
    lexicons: BatchLexicons
    only_quick: bool = False
    """Stop before any job that may take seconds, even if it is the first."""
    seconds: float = SLICE_SECONDS


class Piece(msgspec.Struct):
    """Consecutive jobs, packed: a chunk, or the segment of their results."""

    count: int
    packed: bytes


class Tally(msgspec.Struct):
    kind: str | None
    done: int = 0
    failed: int = 0


class Solved(msgspec.Struct, tag=True):
    """The results of a chunk's first jobs, and the jobs that are left. Only `only_quick` can make that none."""

    segments: list[Piece]
    tallies: list[Tally]
    rest: list[Piece]
    seconds: float = 0
    """What they took, without one-time work."""

    @property
    def count(self) -> int:
        return sum(tally.done + tally.failed for tally in self.tallies)

    @property
    def failed(self) -> int:
        return sum(tally.failed for tally in self.tallies)


def segment_of(lines: bytes, count: int) -> Piece:
    return Piece(count, pack_segment(lines))


def cut_rest(chunk: Chunk, solved: int) -> list[Piece]:
    """Cut what a time slice left over into pieces of about a slice each, which other solvers can share."""
    rest = chunk[solved:]
    size = max(solved * 4 // 5, -(-len(rest) // MOST_PIECES), 1)
    return [Piece(len(piece), piece.pack()) for piece in rest.split(size)]


class SolverServices(Protocol):
    """What a solver may ask of the process that runs it."""

    def fetch_lexicon(self, sha256: str) -> bytes:
        """The packed words that are stored under this hash."""

    def taking_long(self) -> None:
        """Say that the chunk in hand has jobs that may take seconds."""

    def preparing(self, note: str) -> AbstractContextManager[None]:
        """Mark one-time work, such as building an index, which no job's limits apply to."""


class Solver(Protocol):
    release: str
    """Equal for two solvers exactly when they have the same code and built-in words."""

    def warm_up(self, *, everything: bool) -> None:
        """Load what most jobs need, or all that any job on a built-in lexicon does."""

    def solve(self, assignment: Assignment) -> Solved: ...


SolverFactory = Callable[[SolverServices], Solver]
