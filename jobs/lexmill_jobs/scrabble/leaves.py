"""Tables of what each leave is worth."""

import math
from typing import NamedTuple

import numpy as np

from lexmill.errors import ErrorCode, JobError
from lexmill.games.scrabble.rules.tiles import TileSet, tile_set
from lexmill.limits import RACK_TILES
from lexmill.text.phrasing import quote
from lexmill_jobs.lexicon.finder import Lexicon
from lexmill_jobs.lexicon.indexes import Index
from lexmill_jobs.native.arrays import NEWLINE, CodePoints, Int32Array, code_points, frozen
from lexmill_jobs.native.compiling import inlined, kernel
from lexmill_jobs.native.json_writer import COMMA, ZERO
from lexmill_jobs.scrabble.position_text import BLANK_POINT
from lexmill_jobs.scrabble.rack import POINT, code_in, size_of, with_tile
from lexmill_jobs.scrabble.tiles import CODE_POINTS, NO_TILE, Tiles, code_of, tile_record

NO_LEAVES = frozen(np.zeros(0, np.int32))
MINUS, FULL_STOP = b"-."


class LeaveTable(NamedTuple):
    values: Int32Array  # by the number of the leave


def count_leaves(tiles: TileSet) -> int:
    """Of up to six tiles, whether or not the set has enough of each."""
    return math.comb(len(tiles.alphabet) + RACK_TILES, RACK_TILES - 1)


@inlined
def number_of(tiles: Tiles, held: int) -> int:
    number = 0
    for slot in range(size_of(held)):
        number += tiles.leave_terms[slot, code_in(held, slot)]
    return number


@Index
def leave_table(leaves: Lexicon, tiles: str) -> LeaveTable:
    text, values = leaves.read().text.decode(), np.zeros(count_leaves(tile_set(tiles)), np.int32)
    if (stray := read_leaves(code_points(text), tile_record(tile_set(tiles)), values)) >= 0:
        fault = f"{quote(text[stray])} is not a tile of the {tiles} set"
        raise JobError(ErrorCode.INVALID_JOB, f"the leaves {leaves.name} are for other tiles: {fault}")
    return LeaveTable(values)


@kernel
def read_leaves(text: CodePoints, tiles: Tiles, values: Int32Array) -> int:
    """From their stored form. Return the place of a character that is no tile, or -1."""
    at = 0
    while at < len(text):
        held = 0
        while text[at] != COMMA:
            if text[at] >= CODE_POINTS or size_of(held) == RACK_TILES - 1:
                return at
            code = tiles.code_of[text[at]] if text[at] == BLANK_POINT else tiles.symbol_of[text[at]]
            if code == NO_TILE:
                return at
            held = with_tile(held, code_of(code))
            at += 1
        sign = -1 if text[at + 1] == MINUS else 1
        at += 1 + (sign < 0)
        value = 0
        scale = POINT
        is_fraction = False
        while text[at] != NEWLINE:
            if text[at] == FULL_STOP:
                is_fraction = True
            else:
                value = 10 * value + text[at] - ZERO
                scale //= 10 if is_fraction else 1
            at += 1
        values[number_of(tiles, held)] = sign * value * scale
        at += 1
    return -1
