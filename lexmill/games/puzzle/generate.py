"""The kind `puzzle.generate`."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from lexmill import limits
from lexmill.games.job import Job, Positive, Result, Seed, lower_case, too_large
from lexmill.games.kind import Kind, PrintedPuzzle, TableRow
from lexmill.games.puzzle.grid import DIRECTIONS, Direction, Directions, rows_in_text
from lexmill.games.puzzle.hits import HIT_COLUMNS, Hit, SoughtWords, hit_cells, hit_lines, words_found
from lexmill.games.puzzle.shapes import Shape
from lexmill.text.letters import as_seen, read_word
from lexmill.text.phrasing import counted, quote
from lexmill.wire.result_line import Fields

LEVELS: dict[str, tuple[Direction, ...]] = {"easy": ("E", "S"), "medium": ("E", "SE", "S", "NE"), "hard": DIRECTIONS}
ROWS_BY_COLS = re.compile(r"[\[(]?\s*(\d+)\s*(?:[xX×*,]|by)\s*(\d+)\s*[\])]?")


def require_letters(words: list[str]) -> list[str]:
    for number, word in enumerate(words):
        if not word.isalpha() and not read_word(word):
            raise ValueError(f"word {number} is {quote(word)}, which has no letters to hide")
    return words


def read_size(value: object) -> object:
    if isinstance(value, str) and (match := ROWS_BY_COLS.fullmatch(value.strip())):
        return match.groups()
    return tuple(value) if isinstance(value, list) else value


def read_message(typed: str) -> str | None:
    message = " ".join(as_seen(typed).split())
    if message and not read_word(message):
        raise ValueError(f"{quote(typed)} has no letters to hide")
    return message or None


if TYPE_CHECKING:
    Size = int | Sequence[int]
else:
    Size = Annotated[Positive | tuple[Positive, Positive], BeforeValidator(read_size)]


class GeneratePuzzleResult(Result):
    grid: list[str]
    found: list[Hit]
    message: str | None = None


class GeneratePuzzleJob(Job):
    """A new word search that hides each of the words once."""

    result_type: ClassVar[type[GeneratePuzzleResult]] = GeneratePuzzleResult
    kind: Literal["puzzle.generate"] = "puzzle.generate"
    words: Annotated[SoughtWords, Field(min_length=1), AfterValidator(require_letters)]
    """The words or phrases to hide."""
    size: Size | None = None
    """The side of a square grid, or its rows and columns. Without it, a size that fits is chosen."""
    rows: Positive | None = None
    """The height of the grid, whatever `size` says."""
    cols: Positive | None = None
    """The width of the grid, whatever `size` says."""
    shape: Shape = None
    """The outline of the grid: a name, or rows of `#` inside it and `.` outside."""
    level: Annotated[Literal["easy", "medium", "hard"], BeforeValidator(lower_case)] | None = None
    """Words run E and S if it is `easy`, also SE and NE if `medium`, and in all directions if `hard`."""
    directions: Directions = DIRECTIONS
    """The directions in which a word may run, whatever `level` says."""
    message: Annotated[str, AfterValidator(read_message)] | None = None
    """Text that the first cells which no word covers spell, in reading order."""
    seed: Seed = 0
    """Another seed gives another layout."""
    accents: Annotated[Literal["auto", "keep", "drop"], BeforeValidator(lower_case)] = "auto"
    """Whether the grid shows the words' accents."""

    @property
    def sides(self) -> tuple[int | None, int | None]:
        """The rows and columns that were asked for."""
        height, width = self.size if isinstance(self.size, Sequence) else (self.size, self.size)
        return self.rows or height, self.cols or width

    @property
    def allowed_directions(self) -> Sequence[Direction]:
        return LEVELS[self.level] if self.level and "directions" not in self.model_fields_set else self.directions

    @model_validator(mode="after")
    def _check_size(self) -> Self:
        height, width = self.sides
        if (height or 1) * (width or 1) > limits.GRID_CELLS:
            too_large(f"the grid would be over the limit of {limits.GRID_CELLS:,} cells")
        if isinstance(self.shape, list):
            drawn = len(self.shape), len(self.shape[0])
            if (height or drawn[0], width or drawn[1]) != drawn:
                raise ValueError(f"shape: is {drawn[0]}×{drawn[1]}, but the size is {height or 'n'}×{width or 'n'}")
        return self


def rows(result: Fields) -> list[TableRow]:
    first, *others = map(hit_cells, result["found"])
    between = "\n" if " " in "".join(result["grid"]) else " "
    return [(*first, between.join(result["grid"])), *others]


def text(result: Fields) -> Iterator[str]:
    grid = rows_in_text(result["grid"])
    yield f"{len(grid)}×{len(grid[0])} grid that hides {counted(len(words_found(result)), 'word')}"
    yield from map(" ".join, grid)
    yield from hit_lines(result["found"])
    if message := result.get("message"):
        yield f"The first letters that are left over spell: {message}"


def page(result: Fields) -> PrintedPuzzle:
    return PrintedPuzzle(
        rows_in_text(result["grid"]), words_found(result), result["found"], message=result.get("message")
    )


KIND = Kind(
    job=GeneratePuzzleJob,
    example={"kind": "puzzle.generate", "words": ["owl", "fox"], "rows": 4, "cols": 4, "seed": 1},
    example_result={
        "grid": ["YXFR", "EMOL", "OMWF", "AOTF"],
        "found": [
            {"word": "owl", "start": [3, 1], "end": [1, 3], "direction": "NE"},
            {"word": "fox", "start": [2, 3], "end": [0, 1], "direction": "NW"},
        ],
    },
    columns=f"{HIT_COLUMNS} grid",
    rows=rows,
    text=text,
    page=page,
    other_names={"difficulty": "level"},
)
