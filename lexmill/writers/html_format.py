"""The book, as pages to look at or print from a browser."""

from collections.abc import Iterable, Iterator
from html import escape

from lexmill.book.fonts import CAPITAL_HEIGHT, FAMILY
from lexmill.book.marks import LINE_WIDTH, SHADE, Box, Letters, Lines, Mark, Ring, Text
from lexmill.book.options import SIDES, BookOptions
from lexmill.book.pages import Book
from lexmill.writers.spool import spooled_lines

# Verdana's letters are as wide as those of the font that the pages were laid out in.
HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
  @page {{ size: {width}pt {height}pt; margin: 0; }}
  body {{ margin: 0; font-family: "{family}", Verdana, sans-serif; font-kerning: none; print-color-adjust: exact; }}
  svg {{ display: block; background: #fff; }}
  text {{ white-space: pre; }}
  rect, path {{ fill: none; stroke: #000; stroke-width: {line_width}; stroke-linecap: round; }}
  .shaded {{ fill: hsl(0 0% {shade:.0%}); }}
  .bold {{ font-weight: bold; }}
  .centred {{ text-anchor: middle; }}
  @media screen {{
    body {{ background: #777; }}
    .page {{ max-width: {width}pt; margin: 12pt auto; }}
  }}
  @media print {{
    .page {{ height: 100vh; overflow: hidden; break-inside: avoid; }}
    svg {{ width: 100%; height: 100%; }}
  }}
</style>
"""


def render(blocks: Iterable[bytes], options: BookOptions) -> Iterator[bytes]:
    width, height = SIDES[options.paper]
    with spooled_lines(blocks) as lines:
        book = Book(lines, options, needs_fonts=False)
        yield HEAD.format(
            title=escape(book.title), width=width, height=height, family=FAMILY, line_width=LINE_WIDTH, shade=SHADE
        ).encode()
        for page in book.pages():
            groups = (
                f'<g transform="translate({x:.2f} {y:.2f})">{"".join(map(element, block.marks))}</g>\n'
                for x, y, block in page
            )
            picture = f'<svg viewBox="0 0 {width} {height}">\n{"".join(groups)}</svg>'
            yield f'<section class="page">{picture}</section>\n'.encode()
    yield b"</html>\n"


def element(mark: Mark) -> str:
    match mark:
        case Text(x, y, text, size, is_bold, is_centred):
            style = " ".join(["bold"] * is_bold + ["centred"] * is_centred)
            return f'<text x="{x:.2f}" y="{y:.2f}" font-size="{size:.2f}" class="{style}">{escape(text)}</text>\n'
        case Letters(left, top, rows, side, size, is_bold):
            cells = (
                f'<text x="{left + (col + 0.5) * side:.2f}" y="{y:.2f}">{escape(cell)}</text>'
                for row, cells in enumerate(rows)
                for y in [top + (row + 0.5) * side + CAPITAL_HEIGHT * size / 2]
                for col, cell in enumerate(cells)
                if cell != " "
            )
            return f'<g font-size="{size:.2f}" class="centred{" bold" * is_bold}">{"".join(cells)}</g>\n'
        case Box(x, y, width, height, radius, is_shaded):
            style = ' class="shaded"' * is_shaded
            return f'<rect x="{x:.2f}" y="{y:.2f}" width="{width:.2f}" height="{height:.2f}" rx="{radius:.2f}"{style}/>'
        case Ring(x, y, length, angle, width):
            return (
                f'<rect class="ring" x="{-width / 2:.2f}" y="{-width / 2:.2f}" width="{length + width:.2f}" '
                f'height="{width:.2f}" rx="{width / 2:.2f}" '
                f'transform="translate({x:.2f} {y:.2f}) rotate({angle:.0f})"/>'
            )
        case Lines(ends):
            return '<path d="{}"/>'.format("".join("M{:.2f} {:.2f}L{:.2f} {:.2f}".format(*line) for line in ends))
