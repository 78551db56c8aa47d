"""Exit statuses. Where several apply, the highest is given."""

import signal
from enum import IntEnum
from typing import NoReturn

import click

from lexmill import LexmillError, NotFinishedError, RedisUnavailableError, Status
lazy from lexmill import Batch


class Exit(IntEnum):
    DONE = 0
    JOB_FAILED = 1
    BAD_INPUT = 2
    NOT_FINISHED = 3
    NO_REDIS = 4
    INTERRUPTED = 130


def ending_signals() -> list[signal.Signals]:
    """Those that end a command as Ctrl-C does. SIGHUP is the terminal closing, unless `nohup` has set it aside."""
    return [signal.SIGTERM] if signal.getsignal(signal.SIGHUP) is signal.SIG_IGN else [signal.SIGTERM, signal.SIGHUP]


def exit_status_of(error: LexmillError) -> Exit:
    if isinstance(error, RedisUnavailableError):
        return Exit.NO_REDIS
    return Exit.NOT_FINISHED if isinstance(error, NotFinishedError) else Exit.BAD_INPUT


def job_exit(status: Status) -> Exit:
    if not status.is_final:
        return Exit.NOT_FINISHED
    return Exit.DONE if status is Status.DONE else Exit.JOB_FAILED


def batch_exit(batch: Batch) -> Exit:
    return max(job_exit(batch.status), Exit.JOB_FAILED if batch.failed else Exit.DONE)


def leave(*statuses: Exit) -> NoReturn:
    raise click.exceptions.Exit(max(statuses, default=Exit.DONE))
