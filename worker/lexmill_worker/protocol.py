"""The messages between a worker and a solver process: msgpack, each after its length."""

import struct

import msgspec

from lexmill.errors import ErrorCode
from lexmill.wire.solving import Assignment, Solved

LENGTH = struct.Struct("<I")


class Solve(msgspec.Struct, tag=True):
    assignment: Assignment
    memory_limit: int
    index_memory_limit: int


class LexiconWords(msgspec.Struct, tag=True):
    """The answer to `NeedLexicon`."""

    packed: bytes


class Ready(msgspec.Struct, tag=True):
    release: str


class NeedLexicon(msgspec.Struct, tag=True):
    sha256: str


class Preparing(msgspec.Struct, tag=True):
    """One-time work begins; with an empty note it goes on, and with none it has ended."""

    note: str | None


class TakingLong(msgspec.Struct, tag=True):
    """The chunk in hand has jobs that may take seconds."""


class Failed(msgspec.Struct, tag=True):
    """A solve raised. The solver lives on."""

    code: ErrorCode
    message: str


ToSolver = Solve | LexiconWords
FromSolver = Ready | NeedLexicon | Preparing | TakingLong | Solved | Failed


def frame(message: ToSolver | FromSolver) -> bytes:
    body = msgspec.msgpack.encode(message)
    return LENGTH.pack(len(body)) + body
