"""The kind `ladder`."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator

from lexmill.games.job import Result, lower_case
from lexmill.games.kind import Kind, PrintedPuzzle, TableRow
from lexmill.games.ladder.pairs import FROM_AND_TO, LadderQuestion, NoLadder
from lexmill.games.ladder.wording import chain, no_ladder
from lexmill.text.phrasing import counted
from lexmill.wire.result_line import Fields


class LadderResult(Result):
    start: str
    end: str
    ladder: list[str]
    steps: int | None
    reason: NoLadder | None


class LadderJob(LadderQuestion):
    """A shortest ladder."""

    result_type: ClassVar[type[LadderResult]] = LadderResult
    kind: Literal["ladder"] = "ladder"
    prefer: Annotated[Literal["alphabetical", "familiar"], BeforeValidator(lower_case)] = "alphabetical"
    """Which of the shortest ladders to give."""


def rows(result: Fields) -> list[TableRow]:
    return [(result["start"], result["end"], result["steps"], " ".join(result["ladder"]), result["reason"])]


def text(result: Fields) -> Iterator[str]:
    yield no_ladder(result) or f"{chain(result['ladder'])}  ({counted(result['steps'], 'step')})"


def page(result: Fields) -> PrintedPuzzle | None:
    return PrintedPuzzle(ladders=[result["ladder"]]) if result["steps"] else None


KIND = Kind(
    job=LadderJob,
    example={"kind": "ladder", "start": "cold", "end": "warm"},
    example_result={
        "start": "cold",
        "end": "warm",
        "ladder": ["cold", "cord", "card", "ward", "warm"],
        "steps": 4,
        "reason": None,
    },
    columns="start end steps ladder reason",
    rows=rows,
    text=text,
    verdict=no_ladder,
    page=page,
    variants=({"prefer": "familiar"},),
    other_names=FROM_AND_TO,
)
