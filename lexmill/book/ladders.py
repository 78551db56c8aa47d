"""A ladder to fill in, and its key."""

from collections.abc import Sequence

from lexmill.book.marks import Block, Box, DoesNotFitError, Letters, Mark
from lexmill.book.options import BookOptions
from lexmill.book.paragraphs import paragraph
from lexmill.book.stacking import GAP, column_width, stacked
from lexmill.text.letters import as_capital
from lexmill.text.phrasing import counted

HEADING = "Word ladders"
INSTRUCTION = "Climb down by changing one letter at each step. Every step must be a word."
USUAL_BOX, LARGE_BOX, SMALLEST_BOX = 25, 32, 13
LETTER_SHARE, TIGHTEST_SHARE = 0.6, 0.85
NARROWEST = 100


def ladder_block(label: str, ladder: Sequence[str], book: BookOptions, height: float) -> Block:
    """Its boxes shrink until it fits on a page of this height."""
    length, side = len(ladder[0]), LARGE_BOX if book.large_print else USUAL_BOX
    for across in range(max(int((book.width + GAP) // (max(length * side, NARROWEST) + GAP)), 1), 0, -1):
        width = column_width(book.width, across)
        top = paragraph(label, width, book.size(10), is_bold=True)
        fitting = min(side, width / length, (height - top.height - 3) / len(ladder))
        if fitting >= max(SMALLEST_BOX, book.least_size / TIGHTEST_SHARE) and (len(top.marks) <= 3 or across == 1):
            return stacked(top, 3, boxes(ladder, width, fitting, book.size(fitting * LETTER_SHARE)))
    raise DoesNotFitError(f"its {counted(len(ladder) - 1, 'step')} of {counted(length, 'letter')} do not fit on a page")


def boxes(ladder: Sequence[str], width: float, side: float, size: float) -> Block:
    left, ends = (width - len(ladder[0]) * side) / 2, (0, len(ladder) - 1)
    marks: list[Mark] = [
        Box(left + place * side, step * side, side, side, is_shaded=step in ends)
        for step, word in enumerate(ladder)
        for place in range(len(word))
    ]
    marks += [Letters(left, step * side, [list(map(as_capital, ladder[step]))], side, size, True) for step in ends]
    return Block(width, len(ladder) * side, marks)


def key_block(label: str, ladder: Sequence[str], book: BookOptions, height: float) -> Block:
    chain = "\u00a0→ ".join("".join(map(as_capital, word)) for word in ladder)
    for across in (1,) if book.large_print else (2, 1):
        width = column_width(book.width, across)
        top = paragraph(label, width, book.size(9), is_bold=True, is_centred=False)
        if (block := stacked(top, paragraph(chain, width, book.size(9), is_centred=False))).height <= height:
            return block
    raise DoesNotFitError("its key does not fit on a page")
