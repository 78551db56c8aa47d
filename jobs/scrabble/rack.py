"""A rack on the board: up to seven slots, sorted with blanks last. A set of used tiles is a mask of slots."""

from functools import cache
from typing import NamedTuple

import numpy as np

from jobs.native.arrays import CodePoints, Int64Array
from jobs.native.compiling import helper, inlined
from jobs.native.intrinsics import lowest_bit
from jobs.scrabble.gaddag import LETTERS
from jobs.scrabble.tiles import BLANK_CODE, BLANK_FLAG, SYMBOLS, Tiles
from lexmill.limits import RACK_TILES
from lexmill.tiles import BLANK

BLANK_POINT = ord(BLANK)


class Rack(NamedTuple):
    slots_of: Int64Array  # by symbol: the slots whose tile can be played as it
    playable: Int64Array  # by used slots: the letters that can still be played
    points: Int64Array  # by slot: its tile as `leave` shows it
    all_slots: Int64Array


@cache
def rack_space() -> Rack:
    return Rack(*(np.zeros(size, np.int64) for size in (SYMBOLS, 1 << RACK_TILES, RACK_TILES, 1)))


@inlined
def take_tile(slots: int, used: int) -> int:
    """Use the first free one of some slots. Taking them in order makes equal tiles interchangeable."""
    free = slots & ~used
    return used | free & -free


@inlined
def blank_slots(rack: Rack) -> int:
    return int(rack.slots_of[BLANK_FLAG])


@helper
def set_rack(rack: Rack, tiles: Tiles, typed: CodePoints) -> None:
    for symbol in range(SYMBOLS):
        rack.slots_of[symbol] = 0
    everything = rack.all_slots[0] = (1 << len(typed)) - 1
    rack.playable[everything], blanks = 0, 0
    for number in range(len(typed)):
        code, slot = tiles.code_of[typed[number]], 0
        for other in range(len(typed)):
            other_code = tiles.code_of[typed[other]]
            slot += other_code < code or (other_code == code and other < number)
        if code == BLANK_CODE:
            blanks |= 1 << slot
            rack.points[slot], rack.playable[everything ^ 1 << slot] = BLANK_POINT, LETTERS
        else:
            rack.slots_of[code] |= 1 << slot
            rack.points[slot], rack.playable[everything ^ 1 << slot] = tiles.points[code], 1 << code
    for symbol in range(BLANK_FLAG, SYMBOLS):
        rack.slots_of[symbol] = blanks
    for used in range(everything - 1, -1, -1):
        slot = 1 << lowest_bit(~used)
        rack.playable[used] = rack.playable[used | slot] | rack.playable[everything ^ slot]
