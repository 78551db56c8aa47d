"""What a user may choose about a book, and the measures that follow. Lengths are in points."""

from enum import StrEnum
from typing import NamedTuple

INCH = 72
OUTER_MARGIN, TOP_MARGIN, BOTTOM_MARGIN = 0.5 * INCH, 0.55 * INCH, 0.8 * INCH
INNER_MARGIN = 0.875 * INCH
"""Print-on-demand shops ask for this much in their thickest books."""


class Paper(StrEnum):
    LETTER = "letter"
    A4 = "a4"
    TRADE = "6x9"


SIDES = {Paper.LETTER: (8.5 * INCH, 11 * INCH), Paper.A4: (595.28, 841.89), Paper.TRADE: (6 * INCH, 9 * INCH)}


class BookOptions(NamedTuple):
    paper: Paper = Paper.LETTER
    title: str | None = None
    large_print: bool = False

    @property
    def width(self) -> float:
        """Inside the margins, as is the height."""
        return SIDES[self.paper][0] - INNER_MARGIN - OUTER_MARGIN

    @property
    def height(self) -> float:
        return SIDES[self.paper][1] - TOP_MARGIN - BOTTOM_MARGIN

    @property
    def least_size(self) -> float:
        return 16 if self.large_print else 7

    def size(self, usual: float) -> float:
        """Of type that is this large in an ordinary book."""
        return max(usual, self.least_size)
