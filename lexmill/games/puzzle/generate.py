"""The kind `puzzle.generate`."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from lexmill import limits
from lexmill.games.job import Job, Positive, Result, Seed, lower_case, too_large
from lexmill.games.kind import Kind, PrintedPuzzle, TableRow
from lexmill.games.puzzle.grid import DIRECTIONS, Directions, cells_of
from lexmill.games.puzzle.hits import HIT_COLUMNS, Hit, SoughtWords, hit_cells, hit_lines, words_found
from lexmill.text.letters import read_word
from lexmill.text.phrasing import counted, quote
from lexmill.wire.result_line import Fields


def require_letters(words: list[str]) -> list[str]:
    for number, word in enumerate(words):
        if not word.isalpha() and not read_word(word):
            raise ValueError(f"word {number} is {quote(word)}, which has no letters to hide")
    return words


class GeneratePuzzleResult(Result):
    grid: list[str]
    found: list[Hit]


class GeneratePuzzleJob(Job):
    """A new word search that hides each of the words once."""

    result_type: ClassVar[type[GeneratePuzzleResult]] = GeneratePuzzleResult
    kind: Literal["puzzle.generate"] = "puzzle.generate"
    words: Annotated[SoughtWords, Field(min_length=1), AfterValidator(require_letters)]
    """The words or phrases to hide."""
    rows: Positive | None = None
    """The height of the grid. Without it, a height that fits is chosen."""
    cols: Positive | None = None
    """The width of the grid. Without it, a width that fits is chosen."""
    directions: Directions = DIRECTIONS
    """The directions in which a word may run."""
    seed: Seed = 0
    """Another seed gives another layout."""
    accents: Annotated[Literal["auto", "keep", "drop"], BeforeValidator(lower_case)] = "auto"
    """Whether the grid shows the words' accents."""

    @model_validator(mode="after")
    def _check_size(self) -> Self:
        if (self.rows or 1) * (self.cols or 1) > limits.GRID_CELLS:
            too_large(f"the grid would be over the limit of {limits.GRID_CELLS:,} cells")
        return self


def rows(result: Fields) -> list[TableRow]:
    first, *others = map(hit_cells, result["found"])
    return [(*first, " ".join(result["grid"])), *others]


def text(result: Fields) -> Iterator[str]:
    grid = cells_of(result["grid"])
    yield f"{len(grid)}×{len(grid[0])} grid that hides {counted(len(words_found(result)), 'word')}"
    yield from map(" ".join, grid)
    yield from hit_lines(result["found"])


def page(result: Fields) -> PrintedPuzzle:
    return PrintedPuzzle(cells_of(result["grid"]), words_found(result), result["found"])


KIND = Kind(
    job=GeneratePuzzleJob,
    example={"kind": "puzzle.generate", "words": ["owl", "fox"], "rows": 4, "cols": 4, "seed": 1},
    example_result={
        "grid": ["QNDG", "XAWL", "IOWA", "VOFU"],
        "found": [
            {"word": "owl", "start": [3, 1], "end": [1, 3], "direction": "NE"},
            {"word": "fox", "start": [3, 2], "end": [1, 0], "direction": "NW"},
        ],
    },
    columns=f"{HIT_COLUMNS} grid",
    rows=rows,
    text=text,
    page=page,
)
