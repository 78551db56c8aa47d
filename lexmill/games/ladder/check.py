"""The kind `ladder.check`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from pydantic import BeforeValidator

from lexmill.games.job import CellForm, Job, Result, Word
from lexmill.games.kind import Kind, one_row
from lexmill.games.ladder.pairs import FROM_AND_TO
from lexmill.text.ladders import split_ladder
from lexmill.text.phrasing import counted
from lexmill.wire.result_line import Fields

FAULTS = {
    "empty": "it has no words",
    "wrong_start": "it begins with the wrong word",
    "not_a_word": "word {} is not in the lexicon",
    "not_one_step": "word {} is not one letter from the one before",
    "wrong_end": "it ends with the wrong word",
}


def read_ladder(value: object) -> object:
    return split_ladder(value) if isinstance(value, str) else value


if TYPE_CHECKING:
    Ladder = Sequence[str]  # so that a string passes too
else:
    Ladder = Annotated[list[Word], BeforeValidator(read_ladder, list[str] | str), CellForm.LADDER]


class CheckLadderResult(Result):
    valid: bool
    index: int | None
    reason: Literal["empty", "wrong_start", "not_a_word", "not_one_step", "wrong_end"] | None
    steps: int | None = None
    """Results of format 1 have none."""
    par: int | None = None


class CheckLadderJob(Job):
    """Whether some words are a ladder, and if not, where it first goes wrong."""

    result_type: ClassVar[type[CheckLadderResult]] = CheckLadderResult
    kind: Literal["ladder.check"] = "ladder.check"
    ladder: Ladder
    """The words to check, in order: a list, or one string such as `COLD, CORD -> CARD`."""
    start: Word | None = None
    """The word with which it must begin, if any."""
    end: Word | None = None
    """The word with which it must end, if any."""


def verdict(result: Fields) -> str | None:
    return None if result["valid"] else "no ladder: " + FAULTS[result["reason"]].format(result["index"] + 1)


def text(result: Fields) -> list[str]:
    if fault := verdict(result):
        return [fault]
    if result.get("par") is None:
        return ["a ladder"]
    grade = "which is the fewest" if result["steps"] == result["par"] else f"where {result['par']:,} would do"
    return [f"a ladder of {counted(result['steps'], 'step')}, {grade}"]


KIND = Kind(
    job=CheckLadderJob,
    example={"kind": "ladder.check", "ladder": ["cat", "cot", "zot", "dot"]},
    example_result={"valid": False, "index": 2, "reason": "not_a_word", "steps": 3, "par": 2},
    columns="valid index reason steps par",
    rows=one_row,
    text=text,
    verdict=verdict,
    other_names=FROM_AND_TO,
)
