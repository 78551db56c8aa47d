"""The book, as a PDF with its fonts embedded."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas

from lexmill import limits
from lexmill.book import fonts
from lexmill.book.marks import LINE_WIDTH, SHADE, Box, Letters, Lines, Mark, Ring, Text
from lexmill.book.options import SIDES, BookOptions
from lexmill.book.pages import Book
from lexmill.errors import TooLargeError
from lexmill.version import __version__
from lexmill.writers.spool import spooled_lines

REMEMBERED = 4096

rl_config.useA85 = False  # it only makes streams longer, and takes a fifth of the time


def render(blocks: Iterable[bytes], options: BookOptions) -> Iterator[bytes]:
    fonts.load_own()  # while the results are on their way
    with spooled_lines(blocks) as lines, fonts.in_use:
        document = write_book(Book(lines, options, needs_fonts=True))
    yield document


def write_book(book: Book) -> bytes:
    width, height = SIDES[book.options.paper]
    # Without a first font of our own, every page would name one that is not embedded.
    canvas = Canvas(None, (width, height), invariant=True, initialFontName=fonts.own_font(False).fontName)
    canvas.setTitle(book.title)
    canvas.setCreator(f"Lexmill {__version__}")
    canvas.setAuthor("")
    canvas.setSubject("")
    painter = Painter(canvas)
    for number, page in enumerate(book.pages(), 1):
        if max(number, book.word_searches) > limits.PDF_PAGES:
            raise TooLargeError(f"the book is over the limit of {limits.PDF_PAGES:,} pages for a PDF; split the input")
        canvas.setLineWidth(LINE_WIDTH)
        canvas.setLineCap(1)
        canvas.setStrokeGray(0)
        canvas.setFillGray(0)
        for x, y, block in page:
            canvas.saveState()
            canvas.translate(x, height - y)
            for mark in block.marks:
                painter.draw(mark)
            canvas.restoreState()
        canvas.showPage()
    return bytes(canvas.getpdfdata())


class Painter:
    """Draws marks. A PDF's y runs up the page.

    A book has the same few letters and rings many thousands of times, so the operators for each are made only once.
    """

    def __init__(self, canvas: Any) -> None:
        self._canvas = canvas
        self._text = lru_cache(REMEMBERED)(self._make_text)
        self._ring = lru_cache(REMEMBERED)(self._make_ring)

    def draw(self, mark: Mark) -> None:
        canvas = self._canvas
        match mark:
            case Text(x, y, text, size, is_bold, is_centred):
                canvas.addLiteral(f"q 1 0 0 1 {x:.2f} {-y:.2f} cm {self._text(text, size, is_bold, is_centred)} Q")
            case Letters(left, top, rows, side, size, is_bold):
                next_cell = f" 1 0 0 1 {side:.4f} 0 cm "
                for row, cells in enumerate(rows):
                    y = top + (row + 0.5) * side + fonts.CAPITAL_HEIGHT * size / 2
                    letters = ["" if cell == " " else self._text(cell, size, is_bold, True) for cell in cells]
                    canvas.addLiteral(f"q 1 0 0 1 {left + side / 2:.2f} {-y:.2f} cm {next_cell.join(letters)} Q")
            case Box(x, y, width, height, 0, is_shaded):
                canvas.setFillGray(SHADE)
                canvas.rect(x, -y - height, width, height, fill=is_shaded)
                canvas.setFillGray(0)
            case Box(x, y, width, height, radius):
                canvas.roundRect(x, -y - height, width, height, radius)
            case Ring(x, y, length, angle, width):
                cos, sin = math.cos(math.radians(angle)), -math.sin(math.radians(angle))
                turned = f"{cos:.4f} {sin:.4f} {-sin:.4f} {cos:.4f} {x:.2f} {-y:.2f}"
                canvas.addLiteral(f"q {turned} cm {self._ring(length, width)} S Q")
            case Lines(ends):
                canvas.lines([(x, -y, end_x, -end_y) for x, y, end_x, end_y in ends])

    def _make_text(self, text: str, size: float, is_bold: bool, is_centred: bool) -> str:
        x, parts = -fonts.width_of(text, size, is_bold) / 2 if is_centred else 0, []
        for font, glyphs, width in fonts.runs_of(text, is_bold):
            run = self._canvas.beginText(x, 0)
            run.setFont(font, size)
            run.textOut(glyphs)
            parts.append(run.getCode())
            x += width * size
        return " ".join(parts)

    def _make_ring(self, length: float, width: float) -> str:
        path = self._canvas.beginPath()
        path.roundRect(-width / 2, -width / 2, length + width, width, width / 2)
        return str(path.getCode())
