"""Text as lines that fit a width."""

import unicodedata

from lexmill.book.fonts import CAPITAL_HEIGHT, width_of
from lexmill.book.marks import Block, DoesNotFitError, Mark, Text
from lexmill.text.letters import as_seen, split_cells

LEADING = 1.22
MOST_HEADING_LINES = 3


def one_line(text: str) -> str:
    """Without line breaks or control characters."""
    if not text.isprintable():
        text = "".join(" " if unicodedata.category(point) in ("Cc", "Cs") else point for point in text)
    return " ".join(as_seen(text).split())


def wrap(text: str, width: float, size: float, is_bold: bool = False) -> list[str]:
    """It breaks at spaces, and within a word only if that is too wide by itself."""
    lines, used, space = [""], 0.0, width_of(" ", size, is_bold)
    for word in text.split(" "):
        parts = [word] if width_of(word, size, is_bold) <= width else split_cells(word)
        for place, part in enumerate(parts):
            gap, needed = " " * bool(lines[-1] and not place), width_of(part, size, is_bold)
            if lines[-1] and used + space * len(gap) + needed > width:
                lines.append(part)
                used = needed
            else:
                lines[-1] += gap + part
                used += space * len(gap) + needed
    return lines


def paragraph(text: str, width: float, size: float, *, is_bold: bool = False, is_centred: bool = True) -> Block:
    lines = wrap(text, width, size, is_bold)
    marks: list[Mark] = [
        Text(width / 2 if is_centred else 0, baseline(number, size), line, size, is_bold, is_centred)
        for number, line in enumerate(lines)
    ]
    return Block(width, len(lines) * LEADING * size, marks)


def baseline(line: int, size: float) -> float:
    return size * (line * LEADING + (LEADING + CAPITAL_HEIGHT) / 2)


def heading(text: str, width: float, size: float, least_size: float, most_lines: int = MOST_HEADING_LINES) -> Block:
    """It shrinks a little to stay on one line, and further to stay within a few."""
    one_line_size = min(size, 0.99 * width / max(width_of(text, 1, is_bold=True), 1))
    sizes = [one_line_size] if one_line_size >= max(0.8 * size, least_size) else []
    for tried in [*sizes, max(0.8 * size, least_size), max(0.6 * size, least_size), least_size]:
        if len((block := paragraph(text, width, tried, is_bold=True)).marks) <= most_lines:
            return block
    raise DoesNotFitError("its title is too long")
