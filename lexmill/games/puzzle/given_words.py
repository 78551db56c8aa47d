"""The kind `puzzle`."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from lexmill.games.job import Result
from lexmill.games.kind import Kind, PrintedPuzzle, TableRow
from lexmill.games.puzzle.grid import Cell, Row, cells_between, cells_of
from lexmill.games.puzzle.hits import HIT_COLUMNS, GridSearch, Hit, SoughtWords, hit_cells, hit_lines, words_found
from lexmill.games.wording import width_of
from lexmill.text.letters import APOSTROPHES, GAPS
from lexmill.text.phrasing import counted
from lexmill.wire.result_line import Fields


class PuzzleResult(Result):
    rows: int
    cols: int
    found: list[Hit]
    missing: list[str]
    leftover: str
    grid: list[str] | None = None
    """Given only where the hits and `leftover` do not spell it, as when a word was read plainly."""


class PuzzleJob(GridSearch):
    """Every place where the given words stand in a grid."""

    result_type: ClassVar[type[PuzzleResult]] = PuzzleResult
    kind: Literal["puzzle"] = "puzzle"
    words: SoughtWords
    """The words or phrases to seek."""
    case_sensitive: bool = False
    """Whether capitals and small letters are told apart."""


def rows(result: Fields) -> list[TableRow]:
    listed = [(True, *hit_cells(hit)) for hit in result["found"]]
    listed += [(False, word, *[None] * 5) for word in result["missing"]]
    first, *others = listed or [(None,) * 7]
    return [(*first, result["leftover"]), *others]  # once: it can be as long as the grid


def text(result: Fields) -> Iterator[str]:
    found = len(words_found(result))
    given = counted(found + len(result["missing"]), "word")
    yield f"{result['rows']}×{result['cols']} grid, {found:,} of {given} found"
    yield from hit_lines(result["found"])
    width = width_of(result["found"])
    yield from (f"{word:{width}}  missing" for word in result["missing"])


def verdict(result: Fields) -> str | None:
    return f"missing {', '.join(result['missing'])}" if result["missing"] else None


def page(result: Fields) -> PrintedPuzzle:
    grid = cells_of(result["grid"]) if result.get("grid") else rebuild_grid(result)
    return PrintedPuzzle(grid, words_found(result) + result["missing"], result["found"])


def rebuild_grid(result: Fields) -> list[Row]:
    """A `puzzle` result without a `grid` still holds it: each cell is in a hit or in `leftover`."""
    height, width = result["rows"], result["cols"]
    covered: dict[Cell, str] = {}
    for hit in result["found"]:
        cells = cells_between(hit["start"], hit["end"], hit["direction"], height, width)
        covered.update(zip(cells, (letter for letter in hit["word"] if letter not in GAPS + APOSTROPHES), strict=True))
    leftover = iter(result["leftover"])
    return ["".join(covered.get((row, col)) or next(leftover) for col in range(width)) for row in range(height)]


KIND = Kind(
    job=PuzzleJob,
    example={"kind": "puzzle", "grid": ["cat", "ack", "rtx"], "words": ["cat", "act"]},
    example_result={
        "rows": 3,
        "cols": 3,
        "found": [
            {"word": "cat", "start": [0, 0], "end": [0, 2], "direction": "E"},
            {"word": "act", "start": [0, 1], "end": [2, 1], "direction": "S"},
        ],
        "missing": [],
        "leftover": "akrx",
    },
    columns=f"found {HIT_COLUMNS} leftover",
    rows=rows,
    text=text,
    verdict=verdict,
    page=page,
    line_fields=lambda _: (),
)
