"""Lexmill solves word ladders, word searches and Scrabble in bulk, through a Redis queue.

outcome = lexmill.solve({"kind": "ladder", "start": "cat", "end": "dog"})
"""

from lexmill.errors import (
    ErrorCode,
    InputError,
    KeyConflictError,
    LexmillError,
    NotFinishedError,
    RedisFullError,
    RedisUnavailableError,
    TooLargeError,
    UnknownIdError,
)
from lexmill.version import __version__
from lexmill.wire.status import Status

# A solver never needs redis, and `lexmill poll` never needs pydantic.
lazy from lexmill.client.asynchronous import AsyncClient
lazy from lexmill.client.blocking import Client
lazy from lexmill.games.outcome import Outcome
lazy from lexmill.readers.job_file import read_jobs
lazy from lexmill.readers.leave_file import read_leaves
lazy from lexmill.readers.puzzle_file import read_puzzle, read_puzzles
lazy from lexmill.readers.puzzle_layouts.lines import Puzzle
lazy from lexmill.readers.word_list import read_word_list
lazy from lexmill.wire.reports import Batch
lazy from lexmill_local.run import run
lazy from lexmill_local.run_frame import run_frame
lazy from lexmill_local.solve import solve

__all__ = [
    "AsyncClient",
    "Batch",
    "Client",
    "ErrorCode",
    "InputError",
    "KeyConflictError",
    "LexmillError",
    "NotFinishedError",
    "Outcome",
    "Puzzle",
    "RedisFullError",
    "RedisUnavailableError",
    "Status",
    "TooLargeError",
    "UnknownIdError",
    "__version__",
    "read_jobs",
    "read_leaves",
    "read_puzzle",
    "read_puzzles",
    "read_word_list",
    "run",
    "run_frame",
    "solve",
]
