"""The outlines that a new word search may have, as rows of `#` inside and `.` outside."""

import math
import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import BeforeValidator

from lexmill.games.job import CellForm
from lexmill.games.puzzle.grid import require_rectangle
from lexmill.text.phrasing import quote, unknown

INSIDE, OUTSIDE = "#", "."
BETWEEN_ROWS = re.compile(r"""[\r\n,;|/\[\]"']+""")
SPACED_CELLS = re.compile(r"(?:[#.] )+[#.]")


def in_heart(x: float, y: float) -> bool:
    """Two round lobes, on a point."""
    if y < -0.1:
        return math.hypot((abs(x) - 0.5) / 0.56, (y + 0.45) / 0.58) <= 1 or (y > -0.45 and abs(x) < 0.5)
    return abs(x) <= 0.98 * (1.02 - y) / 1.12


def in_star(x: float, y: float) -> bool:
    """Five points, which are stout enough to hold words. The side of one point stands for all ten."""
    reach, waist, fifth = 1.17, 0.54, 2 * math.pi / 5
    x, y = x * 0.97, 0.95 * y - 0.1
    angle, radius = abs((math.atan2(x, -y) + fifth / 2) % fifth - fifth / 2), math.hypot(x, y)
    across, along = radius * math.sin(angle), radius * math.cos(angle)
    return across / (waist * math.sin(fifth / 2)) <= (reach - along) / (reach - waist * math.cos(fifth / 2))


SHAPES: dict[str, Callable[[float, float], bool]] = {
    "circle": lambda x, y: math.hypot(x, y) <= 1,
    "heart": in_heart,
    "star": in_star,
    "diamond": lambda x, y: abs(x) + abs(y) <= 1.001,
}
"""Whether a point is inside, where the grid runs from -1 to 1, rightward and downward."""


@lru_cache(maxsize=32)
def outline_of(name: str, rows: int, cols: int) -> tuple[str, ...]:
    is_inside = SHAPES[name]
    xs, ys = ([(2 * place + 1 - count) / count for place in range(count)] for count in (cols, rows))
    return tuple("".join(INSIDE if is_inside(x, y) else OUTSIDE for x in xs) for y in ys)


def read_shape(value: object) -> object:
    """A name, or rows: in a list, or in one string with line breaks, spaces or slashes between them."""
    if isinstance(value, str):
        if INSIDE not in value:
            if (name := value.strip().lower()) not in (*SHAPES, "square", "rectangle"):
                raise ValueError(unknown("shape", value, SHAPES))
            return name if name in SHAPES else None
        lines = [line for line in BETWEEN_ROWS.split(value) if line.strip()]
        value = lines if len(lines) > 1 else lines[0].split()
    if value is None:
        return None
    if not (isinstance(value, list | tuple) and all(isinstance(row, str) for row in value)):
        raise ValueError(f"should be one of {', '.join(SHAPES)}, or rows of # and . (got {quote(value)})")
    rows = [row[::2] if SPACED_CELLS.fullmatch(row) else row for row in map(str.strip, value)]
    for number, row in enumerate(rows):
        if odd := row.strip(INSIDE + OUTSIDE):
            raise ValueError(f"row {number} holds {quote(odd[0])}; a cell is # inside the shape and . outside it")
    if INSIDE not in "".join(rows):
        raise ValueError("has no cells inside it")
    return require_rectangle(list(rows))


if TYPE_CHECKING:
    Shape = Sequence[str] | None
else:
    Shape = Annotated[Literal[*SHAPES] | list[str] | None, BeforeValidator(read_shape), CellForm.TEXT]
