"""A file that declares no size, in which the grid is found by its shape."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from lexmill.phrasing import counted, quote
from lexmill.readers.puzzle_layouts.lines import LABEL, Line, MalformedError, Puzzle, is_like, words_in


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
