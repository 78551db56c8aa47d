"""Word-search files. One that declares a size is held to it; in any other, the grid is found by its shape."""

import logging
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from lexmill import limits
from lexmill.errors import InputError
from lexmill.phrasing import counted, quote
from lexmill.readers.puzzle_lines import LABEL, WORD_SEPARATOR, Line, lines_of, words_in
from lexmill.readers.source import Source, is_url, read_bytes, source_name
from lexmill.readers.text import decode

LONGEST_TITLE = 6

log = logging.getLogger("lexmill")


@dataclass(frozen=True)
class Puzzle:
    """Case is kept. Each row of the grid has one character for each cell."""

    grid: list[str]
    words: list[str]
    wrap: bool = False


class MalformedError(Exception):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")


def read_text(source: Source, encoding: str | None) -> str:
    if is_url(source):
        from lexmill.readers.download import download  # httpx is slow to import

        return decode(download(str(source), limits.JOB_BYTES), source_name(source), encoding)
    return decode(read_bytes(source, limits.JOB_BYTES), source_name(source), encoding)


def read_puzzles(source: Source, *, encoding: str | None = None) -> list[Puzzle]:
    """Every puzzle in a file or at an http(s) URL."""
    return parse_puzzles(read_text(source, encoding), source_name(source))


def read_puzzle(source: Source, *, encoding: str | None = None) -> Puzzle:
    """The one puzzle in a file or at an http(s) URL."""
    puzzle, *others = read_puzzles(source, encoding=encoding)
    if others:
        raise InputError(f"{source_name(source)} holds {len(others) + 1} puzzles; use read_puzzles")
    return puzzle


def read_sought_words(source: Source, *, encoding: str | None = None) -> list[str]:
    """A file of only the words, perhaps under their count, or a title and a blank line."""
    lines = lines_of(read_text(source, encoding).strip())
    if len(lines) > 3 and lines[1].is_gap and not lines[3].is_gap and not WORD_SEPARATOR.search(lines[0].text):
        log.warning("%s: took %s for a title, not a word.", source_name(source), quote(lines[0].text))
        del lines[0]
    if words := words_in([line for line in lines if line.count is None], limits.GRID_CELLS):
        return words
    raise InputError(f"{source_name(source)} holds no words")


def parse_puzzles(text: str, name: str) -> list[Puzzle]:
    lines = lines_of(text)
    filled = [line for line in lines if not line.is_gap]
    try:
        if not filled:
            raise MalformedError(1, "the file is empty")
        for before, line in enumerate(filled[:LONGEST_TITLE]):
            if line.size:
                return list(read_sized(deque(lines[lines.index(line) :]), filled[before - 1] if before else None, name))
        return list(read_unsized(lines))
    except MalformedError as error:
        raise InputError(f"{name}, {error}") from None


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


def is_like(line: Line, row: Line) -> bool:
    return not line.is_gap and line.is_separated == row.is_separated and len(line.row) == len(row.row)


@dataclass
class Run:
    """Consecutive lines of one form and width."""

    lines: list[Line]
    is_set_apart: bool  # it has a gap, a label or an end of the file on both sides

    @property
    def width(self) -> int:
        return len(self.lines[0].row)

    @property
    def is_separated(self) -> bool:
        return self.lines[0].is_separated

    @property
    def can_be_grid(self) -> bool:
        return self.is_separated or (len(self.lines) > 1 and not any(" " in line.text for line in self.lines))


def runs_of(lines: list[Line]) -> list[Run]:
    groups = [
        list(group)
        for _, group in groupby(lines, lambda line: None if line.is_gap else (line.is_separated, len(line.row)))
    ]

    def is_edge(number: int) -> bool:
        return (
            not 0 <= number < len(groups) or groups[number][0].is_gap or bool(LABEL.fullmatch(groups[number][-1].text))
        )

    runs: list[Run] = []
    for number, group in enumerate(groups):
        if not group[0].is_gap:
            run = Run(group, is_edge(number - 1) and is_edge(number + 1))
            # A stray blank line inside a grid: the rows go on, and the words are still to come.
            if (
                runs
                and is_like(group[0], runs[-1].lines[0])
                and run.is_set_apart
                and (run.is_separated or number + 2 < len(groups))
            ):
                runs[-1].lines += group
            else:
                runs.append(run)
    return runs


def read_unsized(lines: list[Line]) -> Iterator[Puzzle]:
    runs = runs_of(lines)
    grids = find_grids(runs) or [0] * (len(runs) == 1 or runs[0].is_set_apart)
    if not grids:
        raise MalformedError(runs[0].lines[0].number, "found no grid, which is some rows of equal length")
    words_come_first = grids[0] > 0 and grids[-1] == len(runs) - 1
    for number, grid in enumerate(grids):
        require_whole(runs, grid)
        before = runs[grids[number - 1] + 1 if number else 0 : grid]
        after = runs[grid + 1 : grids[number + 1] if number + 1 < len(grids) else None]
        listed = [line for run in (before if words_come_first else after) for line in run.lines]
        rows, flags = (
            [line.row for line in runs[grid].lines],
            [line.wrap for line in listed[:1] if line.wrap is not None],
        )
        words = words_in([line for line in listed[len(flags) :] if line.count is None], max(len(rows), len(rows[0])))
        yield Puzzle(rows, words, any(flags))


def find_grids(runs: list[Run]) -> list[int]:
    """Rows of separated cells are grids. Without any, it is the first run that no wider and larger one follows."""
    if separated := [
        number for number, run in enumerate(runs) if run.is_separated and (len(run.lines) > 1 or len(runs) == 2)
    ]:
        return separated
    possible = [number for number, run in enumerate(runs) if run.can_be_grid]
    if not possible:
        return []
    first = possible[0]
    for number in possible:
        run, best = runs[number], runs[first]
        is_larger = run.width > best.width and run.width * len(run.lines) > best.width * len(best.lines)
        if (
            is_larger
            and len(run.lines) >= len(best.lines) / 2
            and run.is_set_apart >= best.is_set_apart
            and len(run.lines) > 2
        ):
            first = number
    grids = [first]
    for number in possible:
        is_between_words = (
            grids[-1] + 1 < number < len(runs) - 1 and runs[number].is_set_apart and len(runs[number].lines) > 2
        )
        if is_between_words and runs[number + 1].width <= max(runs[number].width, len(runs[number].lines)):
            grids.append(number)
    return grids


def require_whole(runs: list[Run], number: int) -> None:
    """A ragged row would otherwise pass for a title or a word, and leave part of the grid behind."""
    grid = runs[number]
    for step in (-1, 1):
        if not 0 <= number + step < len(runs):
            continue
        near, edge = runs[number + step].lines[0 if step > 0 else -1], grid.lines[-1 if step > 0 else 0]
        if abs(near.number - edge.number) > 1 or LABEL.fullmatch(near.text):
            continue
        beyond = runs[number + 2 * step] if 0 <= number + 2 * step < len(runs) else None
        is_alone = not beyond or beyond.lines[0 if step > 0 else -1].number != near.number + step
        is_close = " " not in near.row and abs(len(near.row) - grid.width) <= 2 and len(runs[number + step].lines) == 1
        goes_on = beyond and not is_alone and is_like(beyond.lines[0], edge)
        has_words_elsewhere = beyond if step > 0 else number < len(runs) - 1
        if near.is_separated or (
            is_close and (goes_on or (is_alone and has_words_elsewhere and not grid.is_separated))
        ):
            raise MalformedError(
                near.number,
                f"{quote(near.text)} has {counted(len(near.row), 'cell')}, but the rows beside it have {grid.width}",
            )
