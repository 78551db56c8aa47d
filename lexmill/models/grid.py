"""Letter grids, and the directions across them."""

import unicodedata
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Literal, get_args

from pydantic import AfterValidator, BeforeValidator, Field, PlainSerializer

from lexmill import limits
from lexmill.models.base import too_large
from lexmill.phrasing import counted, quote

Direction = Literal["E", "SE", "S", "SW", "W", "NW", "N", "NE"]
DIRECTIONS: tuple[Direction, ...] = get_args(Direction)
STEPS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))
"""The change of row and column for each of `DIRECTIONS`."""

Cell = tuple[int, int]
TypedRow = str | list[str]


def is_spaced(rows: Sequence[TypedRow]) -> bool:
    """Whether every second character of every row is a space."""
    return all(isinstance(row, str) and not row[1::2].strip(" ") for row in rows)


def join_cells(cells: list[str], row: int) -> str:
    for col, cell in enumerate(cells):
        if len(cell) != 1:
            raise ValueError(f"the cell at [{row}, {col}] is {quote(cell)}; a cell holds one character")
    return "".join(cells)


def compose(row: TypedRow) -> TypedRow:
    if isinstance(row, str):
        return unicodedata.normalize("NFC", row)
    return [unicodedata.normalize("NFC", cell) for cell in row]


def read_grid(typed: Sequence[TypedRow]) -> list[str]:
    """Rows of equal length, with one character for each cell."""
    if set(map(type, typed)) != {str} or not all(map(str.isascii, typed)):  # type: ignore[arg-type]
        typed = [compose(row) for row in typed]
    step = 2 if is_spaced(typed) else 1
    rows = [row[::step] if isinstance(row, str) else join_cells(row, n) for n, row in enumerate(typed)]
    if not any(rows):
        raise ValueError("has no cells")
    if len(set(map(len, rows))) > 1:
        odd = next(n for n, row in enumerate(rows) if len(row) != len(rows[0]))
        raise ValueError(f"row {odd} has {counted(len(rows[odd]), 'cell')}, but row 0 has {len(rows[0])}")
    if len(rows) * len(rows[0]) > limits.GRID_CELLS:
        too_large(f"is {len(rows)}×{len(rows[0])}, over the limit of {limits.GRID_CELLS:,} cells")
    return rows


def write_grid(rows: list[str]) -> Sequence[TypedRow]:
    """Cells that are spaces must not be read back as spacing."""
    return [list(row) for row in rows] if len(rows[0]) > 1 and is_spaced(rows) else rows


def upper_case(value: object) -> object:
    return value.strip().upper() if isinstance(value, str) else value


if TYPE_CHECKING:
    Grid = list[str]  # what a validated job holds
else:
    Grid = Annotated[list[TypedRow], AfterValidator(read_grid), PlainSerializer(write_grid)]

Directions = Annotated[Sequence[Annotated[Direction, BeforeValidator(upper_case)]], Field(min_length=1)]


def cells_between(start: Cell, end: Cell, direction: Direction, rows: int, cols: int) -> list[Cell]:
    """The cells of a hit, which may wrap."""
    down, right = STEPS[DIRECTIONS.index(direction)]
    cells = [(start[0], start[1])]
    while cells[-1] != (end[0], end[1]):
        cells.append(((cells[-1][0] + down) % rows, (cells[-1][1] + right) % cols))
    return cells
