"""The kind `ladder.generate`."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, Self

from pydantic import BeforeValidator, model_validator

from lexmill import limits
from lexmill.games.job import Job, LexiconOrFile, Positive, Result, Seed, Word, too_large
from lexmill.games.kind import Kind, PrintedPuzzle, TableRow
from lexmill.games.ladder.wording import chain, steps_between
from lexmill.text.phrasing import counted, quote
from lexmill.wire.result_line import Fields

NUMBER_PAIR = re.compile(r"[\[(]?\s*(\d+)\s*(?:[-–,;/\s]|\.\.|to|of)\s*(\d+)\s*[\])]?")


def read_pair(value: object) -> object:
    """In a cell, `3-5` or `1 of 5` will do."""
    if isinstance(value, str) and (match := NUMBER_PAIR.fullmatch(value.strip())):
        return match.groups()
    return tuple(value) if isinstance(value, list) else value


if TYPE_CHECKING:
    Steps = int | Sequence[int]
    Share = Sequence[int]
else:
    Steps = Annotated[Positive | tuple[Positive, Positive], BeforeValidator(read_pair)]
    Share = Annotated[tuple[Positive, Positive], BeforeValidator(read_pair)]


class LadderPuzzle(Result):
    start: str
    end: str
    ladder: list[str]
    solutions: int | None = None
    """Results of format 1 have none."""


class GenerateLaddersResult(Result):
    puzzles: list[LadderPuzzle]


class GenerateLaddersJob(Job):
    """New puzzles whose shortest ladder has exactly `steps`."""

    result_type: ClassVar[type[GenerateLaddersResult]] = GenerateLaddersResult
    default_lexicon = "common"
    kind: Literal["ladder.generate"] = "ladder.generate"
    length: Positive | None = None
    """The length of the words. Give this, `start` or `end`."""
    start: Word | None = None
    """The word with which every puzzle begins."""
    end: Word | None = None
    """The word with which every puzzle ends."""
    steps: Steps
    """The number of steps in each puzzle's shortest ladder, or the least and the most."""
    number: Positive = 1
    """How many puzzles to make."""
    seed: Seed = 0
    """Another seed gives other puzzles."""
    unique: bool = False
    """Whether each puzzle must have only one shortest ladder, in `par_lexicon` too."""
    par_lexicon: LexiconOrFile | None = None
    """The words that players may use. It has each puzzle's ladder, and none that is shorter."""
    fresh_ends: bool = False
    """Whether no word may begin or end two puzzles, other than a given `start` or `end`."""
    share: Share | None = None
    """`[k, n]` takes puzzles only from part k of n, counted from 1. The parts have no puzzle in common."""

    @property
    def word_length(self) -> int:
        return self.length or len(self.start or self.end or "")

    @property
    def least_and_most(self) -> Sequence[int]:
        return (self.steps, self.steps) if isinstance(self.steps, int) else self.steps

    @model_validator(mode="after")
    def _check_request(self) -> Self:
        if self.length is None and self.start is None and self.end is None:
            raise ValueError("a ladder.generate job needs the field 'length', 'start' or 'end'")
        for field, word in (("start", self.start), ("end", self.end)):
            if word is not None and len(word) != self.word_length:
                raise ValueError(f"{field}: {quote(word)} does not have the length {self.word_length}")
        if self.least_and_most[0] > self.least_and_most[1]:
            raise ValueError(f"steps: should be the least and then the most (got {list(self.least_and_most)})")
        if self.share and self.share[0] > self.share[1]:
            raise ValueError(f"share: there is no part {self.share[0]} of {self.share[1]}")
        if self.number > limits.GENERATED_LADDERS:
            too_large(f"number: is over the limit of {limits.GENERATED_LADDERS:,} puzzles in one job")
        return self


def ladders_in(result: Fields) -> list[list[str]]:
    return [puzzle["ladder"] for puzzle in result["puzzles"]]


def rows(result: Fields) -> list[TableRow]:
    return [
        (made["start"], made["end"], len(made["ladder"]) - 1, " ".join(made["ladder"]), made.get("solutions"))
        for made in result["puzzles"]
    ]


def text(result: Fields) -> Iterator[str]:
    ladders = ladders_in(result)
    steps = [len(ladder) - 1 for ladder in ladders]
    yield f"{counted(len(ladders), 'puzzle')} of {steps_between(min(steps), max(steps))}"
    yield from map(chain, ladders)


KIND = Kind(
    job=GenerateLaddersJob,
    example={"kind": "ladder.generate", "end": "cake", "steps": 4, "unique": True, "par_lexicon": "english"},
    example_result={
        "puzzles": [
            {"start": "lift", "end": "cake", "ladder": ["lift", "life", "like", "lake", "cake"], "solutions": 1}
        ]
    },
    columns="start end steps ladder solutions",
    rows=rows,
    text=text,
    page=lambda result: PrintedPuzzle(ladders=ladders_in(result)),
    never_with=("start", "end"),
    line_fields=lambda _: (),
)
