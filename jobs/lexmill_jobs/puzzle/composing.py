"""Laying words in a grid and filling the rest, so that nothing stands there by accident."""

import math
from typing import NamedTuple

import numpy as np

from lexmill_jobs.lexicon.table import Letters, length_of
from lexmill_jobs.native.arrays import NEWLINE, CodePoints, Flags, Int32Array, Int64Array
from lexmill_jobs.native.compiling import helper, inlined
from lexmill_jobs.native.randomness import RandomState, random_below
from lexmill_jobs.puzzle.hits import locate
from lexmill_jobs.puzzle.sweep import STEP_TABLE, Lines, unpack_hit

EMPTY = NEWLINE  # which no word holds
NOBODY = -1
OUTSIDE = 1 << 30
"""The owner of the cells beyond a shape's outline."""
SPREAD, PACKED, ANYWHERE = range(3)
FITS_SAMPLED = 6
NEARBY = 1
"""A letter crowds the cells up to this far from it."""
CROSSING_WORTH = 7
"""A crossing makes up for this much crowding, which is about what it causes."""


class DraftGrid(NamedTuple):
    """A grid in the making. Words may cross, but two never share a cell along one axis."""

    grid: CodePoints
    owners: Int32Array  # [cell, axis]: the word that lies through it, where the axis is direction % 4
    cells: Int32Array  # by word: where it starts, or NOBODY
    directions: Int32Array
    crowding: Int32Array  # by cell: how many letters of words are nearby
    uses: Int32Array  # by direction: how many words take it
    effort: Int64Array  # one counter, in place of a clock, so that every machine gives up alike


def blank_draft(is_outside: Flags, outside_code: int, word_count: int) -> DraftGrid:
    cells, directions = np.full((2, word_count), NOBODY, np.int32)
    grid, owners = np.full(len(is_outside), EMPTY, np.uint32), np.full((len(is_outside), 4), NOBODY, np.int32)
    grid[is_outside], owners[is_outside] = outside_code, OUTSIDE
    crowding, uses = np.zeros(len(is_outside), np.int32), np.zeros(8, np.int32)
    return DraftGrid(grid, owners, cells, directions, crowding, uses, np.zeros(1, np.int64))


@inlined
def stride_of(lines: Lines, direction: int) -> int:
    return int(STEP_TABLE[direction, 0] * lines.cols + STEP_TABLE[direction, 1])


@inlined
def owner_of(draft: DraftGrid, cell: int) -> int:
    """Some word that lies through a cell, or NOBODY."""
    return int(max(draft.owners[cell, 0], draft.owners[cell, 1], draft.owners[cell, 2], draft.owners[cell, 3]))


@helper
def count_crossings(draft: DraftGrid, words: Letters, lines: Lines, word: int, cell: int, direction: int) -> int:
    """How many cells the word would share with others, or -1 if it cannot lie there."""
    length = length_of(words, word)
    row, col = locate(cell, lines.cols)
    row += (length - 1) * STEP_TABLE[direction, 0]
    col += (length - 1) * STEP_TABLE[direction, 1]
    if not (0 <= row < lines.rows and 0 <= col < lines.cols):
        return -1
    crossings = 0
    for place in range(words.starts[word], words.starts[word] + length):
        draft.effort[0] += 1
        if owner_of(draft, cell) != NOBODY:
            if draft.grid[cell] != words.points[place] or draft.owners[cell, direction % 4] != NOBODY or length == 1:
                return -1
            crossings += 1
        cell += stride_of(lines, direction)
    return crossings


@helper
def least_used(draft: DraftGrid, allowed: int, rng: RandomState) -> int:
    """Of some directions, as bits. Chance settles a tie."""
    best = ties = 0
    for direction in range(8):
        if (allowed >> direction) & 1:
            if ties == 0 or draft.uses[direction] < draft.uses[best]:
                best = direction
                ties = 1
            elif draft.uses[direction] == draft.uses[best]:
                ties += 1
                best = direction if random_below(rng, ties) == 0 else best
    return best


@helper
def crowding_along(draft: DraftGrid, words: Letters, lines: Lines, word: int, cell: int, direction: int) -> int:
    total = 0
    for place in range(length_of(words, word)):
        total += draft.crowding[cell + place * stride_of(lines, direction)]
    return total


@helper
def place_word(draft: DraftGrid, words: Letters, lines: Lines, word: int, rng: RandomState, manner: int) -> bool:
    """Lay a word at the best of some places that fit.

    Places drawn evenly would knot the words in the middle, which most lines run through. So SPREAD takes the direction
    that is used least and the least crowded of a few places. PACKED takes the most crossings anywhere, and ANYWHERE
    the first place that it meets.
    """
    size = len(draft.grid)
    fits_wanted = FITS_SAMPLED if manner == SPREAD else size if manner == PACKED else 1
    untried = lines.directions
    best = 0
    while untried and (draft.cells[word] == NOBODY or manner == PACKED):
        direction = least_used(draft, untried, rng) if manner == SPREAD else random_below(rng, 8)
        if not (untried >> direction) & 1:
            continue
        untried ^= 1 << direction
        fits = 0
        cell = random_below(rng, size)
        leap = 1 + random_below(rng, size)
        while math.gcd(leap, size) > 1:  # so that leaping visits every cell
            leap += 1
        for _ in range(size):
            crossings = count_crossings(draft, words, lines, word, cell, direction)
            if crossings >= 0:
                worth = CROSSING_WORTH * crossings
                worth -= crowding_along(draft, words, lines, word, cell, direction) if manner == SPREAD else 0
                if draft.cells[word] == NOBODY or worth > best:
                    best = worth
                    draft.cells[word] = cell
                    draft.directions[word] = direction
                fits += 1
            cell = (cell + leap) % size
            draft.effort[0] += 1
            if fits == fits_wanted:
                break
    if draft.cells[word] != NOBODY:
        set_owner(draft, words, lines, word, word)
    return bool(draft.cells[word] != NOBODY)


@inlined
def add_crowding(draft: DraftGrid, lines: Lines, cell: int, amount: int) -> None:
    row, col = locate(cell, lines.cols)
    for near_row in range(max(row - NEARBY, 0), min(row + NEARBY + 1, lines.rows)):
        for near_col in range(max(col - NEARBY, 0), min(col + NEARBY + 1, lines.cols)):
            draft.crowding[near_row * lines.cols + near_col] += amount


@helper
def set_owner(draft: DraftGrid, words: Letters, lines: Lines, word: int, owner: int) -> None:
    cell = draft.cells[word]
    direction = draft.directions[word]
    length = length_of(words, word)
    change = -1 if owner == NOBODY else 1
    draft.uses[direction] += change
    for place in range(words.starts[word], words.starts[word] + length):
        add_crowding(draft, lines, cell, change)
        for axis in range(4):
            if axis == direction % 4 or length == 1:  # a word of one letter would vanish in any other
                draft.owners[cell, axis] = owner
        draft.grid[cell] = EMPTY if owner_of(draft, cell) == NOBODY else words.points[place]
        cell += stride_of(lines, direction)


@helper
def lift_word(draft: DraftGrid, words: Letters, lines: Lines, word: int) -> None:
    if draft.cells[word] != NOBODY:
        set_owner(draft, words, lines, word, NOBODY)
        draft.cells[word] = NOBODY


@helper
def lift_all(draft: DraftGrid, words: Letters, lines: Lines) -> None:
    for word in range(len(draft.cells)):
        lift_word(draft, words, lines, word)
    draft.effort[0] += len(draft.cells)


@helper
def write_message(draft: DraftGrid, message: CodePoints) -> int:
    """In the first cells that no word covers. Return the cell after its last, or NOBODY if there are too few."""
    cell = 0
    for letter in message:
        while cell < len(draft.grid) and owner_of(draft, cell) != NOBODY:
            cell += 1
        if cell == len(draft.grid):
            return NOBODY
        draft.grid[cell] = letter
        cell += 1
    return cell


@helper
def is_within_a_word(draft: DraftGrid, sought: Letters, lines: Lines, hit: int) -> bool:
    word, first, direction = unpack_hit(hit)
    length = length_of(sought, word)
    owner = draft.owners[first, direction % 4] if length > 1 else owner_of(draft, first)
    last = first + (length - 1) * stride_of(lines, direction)
    return bool(owner != NOBODY and (length == 1 or owner == draft.owners[last, direction % 4]))


@helper
def is_within_message(draft: DraftGrid, sought: Letters, lines: Lines, hit: int, message_end: int) -> bool:
    word, cell, direction = unpack_hit(hit)
    for _ in range(length_of(sought, word)):
        if STEP_TABLE[direction, 0] or cell >= message_end or owner_of(draft, cell) != NOBODY:
            return False
        cell += stride_of(lines, direction)
    return True


@helper
def break_up_stray(
    draft: DraftGrid, words: Letters, sought: Letters, lines: Lines, hit: int, message_end: int, rng: RandomState
) -> None:
    """Empty a cell of filler in a hit of `sought`; or else lift a word that crosses it; or else any word."""
    word, first, direction = unpack_hit(hit)
    length = length_of(sought, word)
    offset = random_below(rng, length)
    crossing = NOBODY
    for step in range(length):
        cell = first + (offset + step) % length * stride_of(lines, direction)
        if owner_of(draft, cell) == NOBODY and (cell >= message_end or draft.grid[cell] == EMPTY):
            draft.grid[cell] = EMPTY
            return
        crossing = owner_of(draft, cell) if crossing == NOBODY else crossing
    lift_word(draft, words, lines, random_below(rng, len(draft.cells)) if crossing == NOBODY else crossing)
