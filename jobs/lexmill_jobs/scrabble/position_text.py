"""Positions as text that a kernel reads: the rows as in a CGP, a space, and the rack up to a slash.

The kernel takes only what is plainly right. Other text goes to the job's model, which mends it or names its fault.
"""

from functools import cache

import numpy as np

from lexmill.games.scrabble.position import Position
from lexmill.games.scrabble.rules.board import EMPTY, SIZE, rows_of
from lexmill.games.scrabble.rules.tiles import BLANK
from lexmill.limits import RACK_TILES
from lexmill_jobs.native.arrays import CodePoints
from lexmill_jobs.native.compiling import helper
from lexmill_jobs.native.json_writer import ZERO
from lexmill_jobs.scrabble.tiles import CODE_POINTS, NO_TILE, Tiles, letter_of

SQUARES = SIZE * SIZE
SLASH, SPACE, EMPTY_POINT, BLANK_POINT = map(ord, ("/", " ", EMPTY, BLANK))
NOT_PLAIN = -1


@cache
def marks_space() -> CodePoints:
    return np.empty(SQUARES + RACK_TILES, np.uint32)


def text_of(position: Position) -> str:
    return f"{'/'.join(rows_of(position.board))} {position.rack or ''}/"


@helper
def read_position(text: CodePoints, tiles: Tiles, marks: CodePoints) -> int:
    """Put the squares in `marks`, and after them the rack in lower case. Return where that ends, or NOT_PLAIN."""
    for square in range(SQUARES):
        marks[square] = EMPTY_POINT
    at = square = run = 0
    row_end = SIZE
    while at < len(text) and text[at] != SPACE:
        point = text[at] + 0
        is_digit = ZERO <= point <= ZERO + 9
        square += 0 if is_digit else run
        run = 10 * run + point - ZERO if is_digit else 0
        if point == SLASH:
            if square != row_end or row_end == SQUARES:
                return NOT_PLAIN
            row_end += SIZE
        elif is_digit:
            if not 0 < run <= SIZE:
                return NOT_PLAIN
        elif square < row_end and (point == EMPTY_POINT or (point < CODE_POINTS and tiles.symbol_of[point] != NO_TILE)):
            marks[square] = point
            square += 1
        else:
            return NOT_PLAIN
        at += 1
    if square + run != SQUARES or row_end != SQUARES:
        return NOT_PLAIN
    end = SQUARES
    for mark in text[at + 1 :]:
        if mark == SLASH:
            return end
        if end == len(marks) or not (mark == BLANK_POINT or (mark < CODE_POINTS and tiles.symbol_of[mark] != NO_TILE)):
            break
        marks[end] = mark if mark == BLANK_POINT else tiles.lower[letter_of(tiles.symbol_of[mark])]
        end += 1
    return NOT_PLAIN
