"""Letter grids, and the directions across them."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Literal, get_args

from pydantic import AfterValidator, BeforeValidator, Field, PlainSerializer

from lexmill import limits
from lexmill.games.job import CellForm, too_large
from lexmill.text.letters import as_seen, open_ligatures, split_cells
from lexmill.text.phrasing import counted, quote

Direction = Literal["E", "SE", "S", "SW", "W", "NW", "N", "NE"]
DIRECTIONS: tuple[Direction, ...] = get_args(Direction)
STEPS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))
"""The change of row and column for each of `DIRECTIONS`."""

Cell = tuple[int, int]
Row = str | list[str]
"""As typed, a string is yet to be split into cells. Once read, each of its code points is a cell."""

BETWEEN_CELLS = re.compile(r"[\s,;|]+")


def split_spaced(rows: list[str]) -> list[list[str]] | None:
    """What stands between the spaces or commas of each row, if they all have as many such parts."""
    if not BETWEEN_CELLS.search(rows[0]):
        return None
    parts = [list(filter(None, BETWEEN_CELLS.split(row))) for row in rows]
    return parts if set(map(len, parts)) == {len(parts[0])} and len(parts[0]) > 1 else None


def split_rows(rows: list[str]) -> list[Sequence[str]]:
    """The cells of rows that are all strings."""
    if (parts := split_spaced(rows)) and all(len(split_cells(part)) == 1 for row in parts for part in row):
        return list(parts)
    opened = [split_cells(open_ligatures(row)) for row in rows]
    if all(set(row[1::2]) <= {" "} for row in opened):  # spaced, with some cells left blank
        return [row[::2] for row in opened]
    # A ligature is its letters, unless the rows come out even only with it as one cell, like the Dutch Ĳ.
    readings = (opened, [split_cells(row) for row in rows], [split_cells(row.strip()) for row in rows])
    return next((cells for cells in readings if len(set(map(len, cells))) == 1), opened)


def cells_of(typed: Sequence[Row]) -> list[Row]:
    """Each row as its cells, unchecked."""
    seen = [as_seen(row) if isinstance(row, str) else [as_seen(cell) for cell in row] for row in typed]
    strings = [row for row in seen if isinstance(row, str)]
    split = iter(split_rows(strings) if strings else ())
    rows = (next(split) if isinstance(row, str) else [cell.strip() or cell for cell in row] for row in seen)
    return [row if isinstance(row, str) else "".join(row) if set(map(len, row)) <= {1} else list(row) for row in rows]


def read_grid(typed: list[Row]) -> list[Row]:
    """Rows of equal length, with one character in each cell."""
    if is_plain(typed):
        return require_rectangle(typed)
    rows = cells_of(typed)
    for number, row in enumerate(rows):
        for col, cell in enumerate(row if isinstance(row, list) else ()):
            if len(cell) != 1 and len(split_cells(cell)) != 1:
                raise ValueError(f"the cell at [{number}, {col}] is {quote(cell)}; a cell holds one character")
    return require_rectangle(rows)


def is_plain(rows: Sequence[Row]) -> bool:
    """Whether it is strings of ASCII letters, as nearly all grids are, which can be read in only one way."""
    try:
        return "".join(rows).encode(errors="replace").isalpha()  # type: ignore[arg-type]
    except TypeError:
        return False


def require_rectangle(rows: list[Row]) -> list[Row]:
    if not any(rows):
        raise ValueError("has no cells")
    if len(set(map(len, rows))) > 1:
        odd = next(n for n, row in enumerate(rows) if len(row) != len(rows[0]))
        raise ValueError(f"row {odd} has {counted(len(rows[odd]), 'cell')}, but row 0 has {len(rows[0])}")
    if len(rows) * len(rows[0]) > limits.GRID_CELLS:
        too_large(f"is {len(rows)}×{len(rows[0])}, over the limit of {limits.GRID_CELLS:,} cells")
    return rows


def write_grid(rows: Sequence[Row]) -> Sequence[Row]:
    """The rows in a form that is read back as the same cells."""
    return rows if is_plain(rows) or cells_of(rows) == rows else [list(row) for row in rows]


def rows_as_text(rows: Sequence[Sequence[str]]) -> list[str]:
    """Each row as one string. The cells are spaced only if some would otherwise fuse into one character."""
    joined = ["".join(row) for row in rows]
    is_clear = all(len(split_cells(text)) == len(row) for text, row in zip(joined, rows, strict=True))
    return joined if is_clear else [" ".join(row) for row in rows]


def rows_in_text(texts: Sequence[str]) -> list[Sequence[str]]:
    """The cells that `rows_as_text` was given. A space may be one of them."""
    rows = [split_cells(text) for text in texts]
    unspaced = [row[::2] for row in rows]
    return unspaced if rows_as_text(unspaced) == list(texts) else rows


def upper_case(value: object) -> object:
    return value.strip().upper() if isinstance(value, str) else value


if TYPE_CHECKING:
    Grid = Sequence[Row]  # so that a plain list of strings passes
else:
    Grid = Annotated[list[Row], AfterValidator(read_grid), PlainSerializer(write_grid), CellForm.ROWS]

Directions = Annotated[Sequence[Annotated[Direction, BeforeValidator(upper_case)]], Field(min_length=1)]


def cells_between(start: Cell, end: Cell, direction: Direction, rows: int, cols: int) -> list[Cell]:
    """The cells of a hit, which may wrap."""
    down, right = STEPS[DIRECTIONS.index(direction)]
    cells = [(start[0], start[1])]
    while cells[-1] != (end[0], end[1]):
        cells.append(((cells[-1][0] + down) % rows, (cells[-1][1] + right) % cols))
    return cells
