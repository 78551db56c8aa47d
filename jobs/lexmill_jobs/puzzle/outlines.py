"""The size and the outline of a new word search."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from lexmill.errors import ErrorCode, JobError
from lexmill.games.puzzle.generate import GeneratePuzzleJob
from lexmill.games.puzzle.grid import DIRECTIONS, STEPS
from lexmill.games.puzzle.shapes import INSIDE, OUTSIDE, outline_of
from lexmill.limits import GRID_CELLS
from lexmill.text.phrasing import counted, quote
from lexmill_jobs.answers import unsatisfiable
from lexmill_jobs.native.arrays import Flags

CELLS_A_LETTER = 1.8
SMALLEST_SIDE, SMALLEST_SHAPE = 6, 13
"""A shape any smaller is hard to tell."""
GROWTH = (1, 1.1, 1.25, 1.5, 2, 3)
SAMPLE_SIDE = 30


def outlines_to_try(job: GeneratePuzzleJob, longest_word: str, lengths: list[int], message: int) -> Iterator[Flags]:
    """For each, which cells are outside the shape. `lengths` are those of the words, the longest first."""
    has_fitted = False
    for rows, cols in sizes_to_try(job, lengths[0], CELLS_A_LETTER * sum(lengths) + message):
        drawn = outline_of(job.shape, rows, cols) if isinstance(job.shape, str) else job.shape
        is_outside = cells_outside(drawn) if drawn else np.zeros((rows, cols), np.bool_)
        if has_fitted := has_fitted or has_line(is_outside, job.allowed_directions, lengths[0]):
            yield is_outside
    if not has_fitted:
        height, width = (rows, cols) if job.shape else job.sides
        room = describe(job, height, width) if job.shape else f"a {height or 'n'}×{width or 'n'} grid"
        length = counted(lengths[0], "letter")
        raise unsatisfiable(f"{quote(longest_word)} has {length}, more than any allowed line of {room}")


def describe(job: GeneratePuzzleJob, rows: int | None, cols: int | None) -> str:
    if job.shape:
        return f"a {job.shape if isinstance(job.shape, str) else 'shape'} of {rows}×{cols}"
    return f"{rows}×{cols} cells"


def sizes_to_try(job: GeneratePuzzleJob, longest: int, cells_wanted: float) -> list[tuple[int, int]]:
    """The size asked for. Sides that were left open get ever more room."""
    if isinstance(job.shape, list):
        return [(len(job.shape), len(job.shape[0]))]
    if isinstance(job.shape, str):
        cells_wanted *= SAMPLE_SIDE**2 / "".join(outline_of(job.shape, SAMPLE_SIDE, SAMPLE_SIDE)).count(INSIDE)
    (rows, cols), sizes = job.sides, []
    given = rows or cols
    most = GRID_CELLS // given if given else math.isqrt(GRID_CELLS)
    for growth in GROWTH:
        side = math.ceil(cells_wanted * growth**2 / given if given else math.sqrt(cells_wanted) * growth)
        if job.shape:  # it keeps its proportions, and has a middle cell for its points
            side = given or min(max(side, math.ceil(max(longest, SMALLEST_SHAPE) * growth)), most - 1) | 1
        side = max(min(side, most), longest, SMALLEST_SIDE) if not (job.shape and given) else side
        sizes.append((rows or side, cols or side))
    if math.prod(sizes[0]) > GRID_CELLS:
        raise JobError(ErrorCode.TOO_LARGE, f"these words need a grid over the limit of {GRID_CELLS:,} cells")
    return list(dict.fromkeys(sizes))


def cells_outside(drawn: Sequence[str]) -> Flags:
    is_outside: Flags = np.frombuffer("".join(drawn).encode(), np.uint8) == ord(OUTSIDE)
    return is_outside.reshape(len(drawn), -1)


def has_line(is_outside: Flags, directions: Sequence[str], length: int) -> bool:
    """Whether so many cells in a row are inside, in some direction."""
    for down, right in (STEPS[DIRECTIONS.index(direction)] for direction in directions):
        runs = ~(is_outside[:, ::-1] if down * right < 0 else is_outside)  # whether a run of `reach` cells begins there
        reach = 1
        while reach < length and runs.size:
            more = min(reach, length - reach)
            row, col = abs(down) * more, abs(right) * more
            runs = runs[row:, col:] & runs[: max(len(runs) - row, 0), : max(runs.shape[1] - col, 0)]
            reach += more
        if runs.any():
            return True
    return False
