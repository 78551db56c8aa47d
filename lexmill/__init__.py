"""Lexmill solves word ladders, word searches and Scrabble in bulk, through a Redis queue.

outcome = lexmill.solve({"kind": "ladder", "start": "cat", "end": "dog"})
"""

from importlib import import_module
from typing import TYPE_CHECKING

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

if TYPE_CHECKING:
    from lexmill.client.asynchronous import AsyncClient
    from lexmill.client.blocking import Client
    from lexmill.games.outcome import Outcome
    from lexmill.readers.job_file import read_jobs
    from lexmill.readers.leave_file import read_leaves
    from lexmill.readers.puzzle_file import read_puzzle, read_puzzles
    from lexmill.readers.puzzle_layouts.lines import Puzzle
    from lexmill.readers.word_list import read_word_list
    from lexmill.wire.reports import Batch
    from lexmill_local.run import run
    from lexmill_local.run_frame import run_frame
    from lexmill_local.solve import solve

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

# Loaded on first use: a solver never needs redis, and `lexmill poll` never needs pydantic.
_HOMES = {
    "AsyncClient": "lexmill.client.asynchronous",
    "Batch": "lexmill.wire.reports",
    "Client": "lexmill.client.blocking",
    "Outcome": "lexmill.games.outcome",
    "Puzzle": "lexmill.readers.puzzle_layouts.lines",
    "read_jobs": "lexmill.readers.job_file",
    "read_leaves": "lexmill.readers.leave_file",
    "read_puzzle": "lexmill.readers.puzzle_file",
    "read_puzzles": "lexmill.readers.puzzle_file",
    "read_word_list": "lexmill.readers.word_list",
    "run": "lexmill_local.run",
    "run_frame": "lexmill_local.run_frame",
    "solve": "lexmill_local.solve",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'lexmill' has no attribute {name!r}")
        return globals().setdefault(name, getattr(import_module(_HOMES[name]), name))

    def __dir__() -> list[str]:
        return __all__
