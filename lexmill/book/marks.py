"""What a page is drawn with. Lengths are in points, and y runs down the page."""

from collections.abc import Sequence
from typing import NamedTuple

LINE_WIDTH = 0.8
"""Print-on-demand shops ask for at least 0.75."""
SHADE = 0.88
RING_WIDTH = 0.8
"""As a share of a cell."""


class Text(NamedTuple):
    x: float
    y: float  # of the baseline
    text: str
    size: float
    is_bold: bool = False
    is_centred: bool = False


class Letters(NamedTuple):
    """Rows of square cells, each with its letter in the middle."""

    x: float
    y: float
    rows: Sequence[Sequence[str]]
    side: float
    size: float
    is_bold: bool = False


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    radius: float = 0
    is_shaded: bool = False


class Ring(NamedTuple):
    """Round the cells from the one whose middle is at x and y, for a length, at an angle in degrees clockwise."""

    x: float
    y: float
    length: float
    angle: float
    width: float


class Lines(NamedTuple):
    ends: Sequence[tuple[float, float, float, float]]


Mark = Text | Letters | Box | Ring | Lines


class Block(NamedTuple):
    """Marks that stay together, measured from their own top left corner."""

    width: float
    height: float
    marks: list[Mark]


class Placed(NamedTuple):
    x: float
    y: float
    block: Block


Page = list[Placed]


class DoesNotFitError(Exception):
    """Its message says what of a puzzle is too large for the page."""
