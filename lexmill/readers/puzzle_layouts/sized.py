"""A file that declares each grid's size, and is held to it."""

import logging
from collections import deque
from collections.abc import Iterator

from lexmill.phrasing import counted, quote
from lexmill.readers.puzzle_layouts.lines import WORD_SEPARATOR, Line, MalformedError, Puzzle, is_like, words_in

log = logging.getLogger("lexmill")


def skip_gaps(lines: deque[Line]) -> Line | None:
    """The next line that holds anything, left in place."""
    while lines and lines[0].is_gap:
        lines.popleft()
    return lines[0] if lines else None


def read_sized(lines: deque[Line], above: Line | None, name: str) -> Iterator[Puzzle]:
    """Each is a size, that many rows, perhaps a flag, perhaps the number of words, and the words."""
    end, found = max(line.number for line in lines if not line.is_gap) + 1, 0
    while (first := skip_gaps(lines)) and first.size and (not found or first.number + first.size[0] < end):
        grid = take_grid(lines, *first.size, end)
        wrap = None
        if (line := skip_gaps(lines)) and (wrap := line.wrap) is not None:
            lines.popleft()
        yield Puzzle(grid, take_words(lines, max(first.size), end), bool(wrap))
        found += 1
    if above and above.count not in (None, found):
        raise MalformedError(above.number, f"it announces {counted(above.count or 0, 'puzzle')}, but there are {found}")
    if first:
        log.warning("%s: ignored line %d and any after it, which follow the last word.", name, first.number)


def take_grid(lines: deque[Line], rows: int, cols: int, end: int) -> list[str]:
    size = lines.popleft()
    taken: list[Line] = []
    if not rows or not cols:
        raise MalformedError(size.number, "a grid has at least one row and one column")
    declared = f"line {size.number} declares {counted(rows, 'row')} of {counted(cols, 'cell')}"
    while len(taken) < rows:
        while lines and lines[0].is_gap and len(lines[0].text) != cols:
            lines.popleft()
        if not lines:
            raise MalformedError(end, f"the file ends after {counted(len(taken), 'row')}, but {declared}")
        taken.append(line := lines.popleft())
        if cols not in (len(line.row), len(line.text)) or line.is_separated != taken[0].is_separated:
            raise MalformedError(line.number, f"{quote(line.text)} is no such row as {declared}")
    if lines and lines[0].count is None and lines[0].wrap is None and not lines[0].size and is_like(lines[0], taken[0]):
        raise MalformedError(
            lines[0].number,
            f"{quote(lines[0].text)} looks like one more row, but {declared}; "
            "if it is the first word, put a blank line above it",
        )
    return [line.row if len(line.row) == cols else line.text for line in taken]


def take_words(lines: deque[Line], longest: int, end: int) -> list[str]:
    first = skip_gaps(lines)
    if not first or first.count is None:
        listed = []
        while (line := skip_gaps(lines)) and not line.size:
            listed.append(lines.popleft())
        if stray := next((line for line in listed if line.count is not None), None):
            raise MalformedError(
                listed[0].number,
                f"expected the number of words, which is on line {stray.number}, not {quote(listed[0].text)}",
            )
        return words_in(listed, longest)
    lines.popleft()
    words: list[str] = []
    while len(words) < first.count:
        if not (line := skip_gaps(lines)) or line.size:
            raise MalformedError(
                line.number if line else end,
                f"the words end after {len(words)}, but line {first.number} declares {first.count}",
            )
        is_all = not words and len(line.text.split()) == first.count and not (len(lines) > 1 and lines[1].text)
        items = WORD_SEPARATOR.split(lines.popleft().text)
        words += line.text.split() if is_all and len(items) == 1 else filter(None, items)
    return words
