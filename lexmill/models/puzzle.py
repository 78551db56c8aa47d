"""Grid puzzles."""

import unicodedata
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, Self

from pydantic import AfterValidator, Field, PlainSerializer, model_validator

from lexmill import limits
from lexmill.models.base import Count, Job, Positive, Result, Seed, too_large
from lexmill.models.grid import (
    DIRECTIONS,
    Cell,
    Direction,
    Directions,
    Grid,
    TypedRow,
    is_spaced,
    read_grid,
    write_grid,
)
from lexmill.phrasing import quote

WORD_GAPS = " \t\u00a0-\u2010\u2011'’"
"""Spaces, hyphens and apostrophes, which a sought word has and a grid does not."""


def read_sought_words(typed: list[str]) -> list[str]:
    if len(typed) > limits.PUZZLE_WORDS:
        too_large(f"lists {len(typed):,} words, over the limit of {limits.PUZZLE_WORDS:,}")
    if "".join(typed).isalpha() and all(map(str.isascii, typed)) and all(typed):
        return typed
    words = [unicodedata.normalize("NFC", word.strip()) for word in typed]
    for number, word in enumerate(words):
        if not word.strip(WORD_GAPS) or "\n" in word:
            raise ValueError(f"word {number} is {quote(word)}, which cannot be sought")
    return words


SoughtWords = Annotated[list[str], AfterValidator(read_sought_words)]


class Hit(Result):
    word: str
    start: Cell
    end: Cell
    direction: Direction


class PuzzleResult(Result):
    rows: int
    cols: int
    found: list[Hit]
    missing: list[str]
    leftover: str


class GridSearch(Job):
    grid: Grid
    directions: Directions = DIRECTIONS
    wrap: bool = False


class PuzzleJob(GridSearch):
    """Every place where the given words stand in a grid."""

    result_type: ClassVar[type[PuzzleResult]] = PuzzleResult
    example = {"kind": "puzzle", "grid": ["cat", "ack", "rtx"], "words": ["cat", "act"]}
    kind: Literal["puzzle"] = "puzzle"
    words: SoughtWords
    case_sensitive: bool = False


class ScanResult(Result):
    found: list[Hit]


class ScanJob(GridSearch):
    """Every place where any word of the lexicon stands in a grid."""

    result_type: ClassVar[type[ScanResult]] = ScanResult
    example = {"kind": "puzzle.scan", "grid": ["cat", "ack", "rtx"], "directions": ["E", "S"]}
    kind: Literal["puzzle.scan"] = "puzzle.scan"
    min_length: Count = 3


def read_dice(typed: list[TypedRow]) -> list[str]:
    """A Boggle grid, in which the die `qu` is the cell `q`."""
    if not is_spaced(typed) and any(" " in row and "qu" in row.lower() for row in typed if isinstance(row, str)):
        typed = [row.split() if isinstance(row, str) else row for row in typed]
    rows = read_grid(
        [row if isinstance(row, str) else [die[0] if die.lower() == "qu" else die for die in row] for row in typed]
    )
    if len(rows) * len(rows[0]) > limits.BOGGLE_CELLS:
        too_large(f"is {len(rows)}×{len(rows[0])}, over Boggle's limit of {limits.BOGGLE_CELLS} cells")
    return rows


if TYPE_CHECKING:
    Dice = list[str]
else:
    Dice = Annotated[list[TypedRow], AfterValidator(read_dice), PlainSerializer(write_grid)]


class BoggleWord(Result):
    word: str
    score: int
    path: list[Cell]


class BoggleResult(Result):
    count: int
    score: int
    words: list[BoggleWord]


class BoggleJob(Job):
    """The words that chains of touching cells spell, using no cell twice."""

    result_type: ClassVar[type[BoggleResult]] = BoggleResult
    example = {"kind": "puzzle.boggle", "grid": ["qi", "ze"]}
    kind: Literal["puzzle.boggle"] = "puzzle.boggle"
    grid: Dice
    min_length: Count = 3


class GeneratePuzzleResult(Result):
    grid: list[str]
    found: list[Hit]


class GeneratePuzzleJob(Job):
    """A new word search that hides each of the words once."""

    result_type: ClassVar[type[GeneratePuzzleResult]] = GeneratePuzzleResult
    example = {"kind": "puzzle.generate", "words": ["owl", "fox"], "rows": 4, "cols": 4, "seed": 1}
    kind: Literal["puzzle.generate"] = "puzzle.generate"
    words: Annotated[SoughtWords, Field(min_length=1)]
    rows: Positive | None = None
    cols: Positive | None = None
    directions: Directions = DIRECTIONS
    seed: Seed = 0

    @model_validator(mode="after")
    def _check_size(self) -> Self:
        if (self.rows or 1) * (self.cols or 1) > limits.GRID_CELLS:
            too_large(f"the grid would be over the limit of {limits.GRID_CELLS:,} cells")
        return self
