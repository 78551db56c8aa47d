"""Word ladders: each step changes one letter and makes a word."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from lexmill.models.base import Job, Result, Word

NoLadder = Literal["different_lengths", "start_not_a_word", "end_not_a_word", "not_connected"]


class LadderResult(Result):
    start: str
    end: str
    ladder: list[str]
    steps: int | None
    reason: NoLadder | None


class LadderQuestion(Job):
    start: Word
    end: Word
    avoid: Sequence[Word] = ()


class LadderJob(LadderQuestion):
    """The alphabetically first of the shortest ladders."""

    result_type: ClassVar[type[LadderResult]] = LadderResult
    example = {"kind": "ladder", "start": "cold", "end": "warm"}
    kind: Literal["ladder"] = "ladder"
