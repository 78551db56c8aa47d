"""The states of a job or batch, and the ways a job can fail."""

from enum import StrEnum


class Status(StrEnum):
    """Where a job stands. A batch is never `failed`: it is `done` with or without failures."""

    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"

    @property
    def is_final(self) -> bool:
        return self not in (Status.QUEUED, Status.RUNNING)


class ErrorCode(StrEnum):
    INVALID_JOB = "invalid_job"
    TOO_LARGE = "too_large"
    UNKNOWN_LEXICON = "unknown_lexicon"
    UNSATISFIABLE = "unsatisfiable"
    TIMEOUT = "timeout"
    INTERNAL = "internal"
