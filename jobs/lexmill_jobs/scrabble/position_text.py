"""Positions as text that a kernel reads: a CGP up to the slash after its first rack, or typed rows and a rack.

The kernel takes only what is plainly right. Other text goes to the job's model, which mends it or names its fault.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from lexmill.games.scrabble.position import BoardJob, Position
from lexmill.games.scrabble.rules.board import EMPTY, EMPTY_BOARD, SIZE, rows_of
from lexmill.games.scrabble.rules.tiles import BLANK
from lexmill.limits import RACK_TILES
from lexmill_jobs.lexicon.table import Letters, letters_of, points_of
from lexmill_jobs.native.arrays import CodePoints, Flags
from lexmill_jobs.native.compiling import helper, inlined
from lexmill_jobs.native.json_writer import ZERO
from lexmill_jobs.scrabble.tiles import BLANK_CODE, BLANK_FLAG, CODE_POINTS, NO_TILE, Tiles, letter_of

SQUARES = SIZE * SIZE
SLASH, SPACE, EMPTY_POINT, BLANK_POINT = map(ord, ("/", " ", EMPTY, BLANK))
NOT_PLAIN = -1
EMPTY_ROWS = rows_of(EMPTY_BOARD)


class Positions(NamedTuple):
    texts: Letters
    are_typed: Flags  # or else each is a CGP
    marks: CodePoints  # the squares of the one in hand, and after them its rack in lower case


def positions_of(jobs: Sequence[BoardJob], cgps: Sequence[str | None]) -> Positions:
    texts = [typed_text(job) if cgp is None else cgp for job, cgp in zip(jobs, cgps, strict=True)]
    return Positions(letters_of(texts), np.array([cgp is None for cgp in cgps]), marks_space())


def typed_text(job: BoardJob) -> str:
    rows = job.board or EMPTY_ROWS
    return "/".join([*rows, job.rack or ""]) if len(rows) == SIZE else ""


def as_cgp(position: Position) -> str:
    """One that the kernel always takes."""
    return f"{'/'.join(rows_of(position.board))} {position.rack or ''}/"


@cache
def marks_space() -> CodePoints:
    return np.empty(SQUARES + RACK_TILES, np.uint32)


@helper
def read_position(positions: Positions, job: int, tiles: Tiles) -> int:
    """Fill in `marks`, and return where the rack ends there, or NOT_PLAIN."""
    text = points_of(positions.texts, job)
    marks = positions.marks
    is_typed = positions.are_typed[job]
    first = read_typed_rows(text, tiles, marks) if is_typed else read_cgp_rows(text, tiles, marks)
    if first == NOT_PLAIN:
        return NOT_PLAIN
    end = SQUARES
    for mark in text[first:]:
        if mark == SLASH and not is_typed:
            return end
        if end == len(marks) or not (mark == BLANK_POINT or is_tile(tiles, mark)):
            return NOT_PLAIN
        marks[end] = mark if mark == BLANK_POINT else tiles.lower[letter_of(tiles.symbol_of[mark])]
        end += 1
    return end if is_typed else NOT_PLAIN


@inlined
def is_tile(tiles: Tiles, point: int) -> bool:
    return bool(point < CODE_POINTS and tiles.symbol_of[point] != NO_TILE)


@inlined
def read_typed_rows(text: CodePoints, tiles: Tiles, marks: CodePoints) -> int:
    """Return where the rack begins. Lower case is plain only where it can mean nothing but blanks."""
    if len(text) < SQUARES + SIZE:
        return NOT_PLAIN
    is_plain = True
    laid = blanks = 0
    for row in range(SIZE):
        is_plain &= text[row * (SIZE + 1) + SIZE] == SLASH
        for col in range(SIZE):
            point = marks[row * SIZE + col] = text[row * (SIZE + 1) + col]
            symbol = tiles.symbol_of[min(point, CODE_POINTS - 1)]
            is_plain &= (symbol != NO_TILE) | (point == EMPTY_POINT)
            laid += symbol != NO_TILE
            blanks += symbol >= BLANK_FLAG
    is_plain &= blanks == 0 or (blanks < laid and blanks <= tiles.counts[BLANK_CODE])
    return SQUARES + SIZE if is_plain else NOT_PLAIN


@inlined
def read_cgp_rows(text: CodePoints, tiles: Tiles, marks: CodePoints) -> int:
    """Return where the rack begins."""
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
        elif square < row_end and (point == EMPTY_POINT or is_tile(tiles, point)):
            marks[square] = point
            square += 1
        else:
            return NOT_PLAIN
        at += 1
    return at + 1 if square + run == SQUARES and row_end == SQUARES else NOT_PLAIN
