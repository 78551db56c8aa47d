"""A rack: up to seven slots, sorted with blanks last. A set of its tiles is a mask of slots.

As a player holds it, it is one number: a byte for each slot, which is its tile's code plus one.
"""

import math

import numpy as np

from lexmill.limits import RACK_TILES
from lexmill_jobs.native.arrays import CodePoints, Int32Array, Record, record_type
from lexmill_jobs.native.bits import without_lowest
from lexmill_jobs.native.compiling import helper, inlined
from lexmill_jobs.native.intrinsics import count_bits, highest_bit
from lexmill_jobs.scrabble.tiles import BLANK_CODE, CODES, KEYS, LETTERS, Tiles

SUBSETS = 1 << RACK_TILES
MOST_ALIKE = math.comb(RACK_TILES, RACK_TILES // 2) + 1

POINT = 1000
"""Equities are whole numbers of thousandths, so that they are the same on every machine."""

BY_SCORE, BY_LEAVES = -2, -1
"""How moves are ranked. With an empty bag, equity's ranking is the face value of the opponent's tiles."""

Rack = Record
RACK = record_type(
    held=np.int64,
    ranking=np.int64,
    unit=np.int64,  # of a point, in a move's rank
    size=np.int64,
    blanks=np.int64,  # their slots
    playable=np.int64,  # letters
    codes=(np.int64, RACK_TILES),
    slot_values=(np.int64, RACK_TILES),  # 0 for an empty one
    slots_of=(np.int8, CODES),
    values=(np.int8, CODES),  # by letter; 0 if it can only be a blank
    keys=(np.int64, SUBSETS),  # by used slots, as are the next five
    letters=(np.int64, SUBSETS),  # of the tiles that are no blanks
    faces=(np.int32, SUBSETS),  # their values, in units
    numbers=(np.int32, SUBSETS),  # as leaves
    leaves=(np.int32, SUBSETS),  # what keeping the others is worth
    ceilings=(np.int32, SUBSETS),  # the same at best, if spare blanks may stand for used tiles
    choices=(np.int8, (RACK_TILES + 1, MOST_ALIKE)),  # by size: the sets of slots that differ as tiles
    choice_faces=(np.int32, (RACK_TILES + 1, MOST_ALIKE)),  # in the same order, as are the next two
    choice_letters=(np.int64, (RACK_TILES + 1, MOST_ALIKE)),  # that they can play
    choice_ceilings=(np.int32, (RACK_TILES + 1, MOST_ALIKE)),
    choice_counts=(np.int64, RACK_TILES + 1),
)


@inlined
def size_of(held: int) -> int:
    return (highest_bit(held) + 8) >> 3


@inlined
def code_in(held: int, slot: int) -> int:
    return ((held >> (8 * slot)) & 255) - 1


@inlined
def with_tile(held: int, code: int) -> int:
    shift = 0
    while 0 < ((held >> shift) & 255) <= code:
        shift += 8
    below = held & ((1 << shift) - 1)
    return below | ((code + 1) << shift) | ((held ^ below) << 8)


@inlined
def without_slots(held: int, used: int) -> int:
    kept = 0
    for slot in range(RACK_TILES - 1, -1, -1):
        kept = kept if (used >> slot) & 1 else (kept << 8) | ((held >> (8 * slot)) & 255)
    return kept


@inlined
def held_of(tiles: Tiles, typed: CodePoints) -> int:
    held = 0
    for point in typed:
        held = with_tile(held, tiles.code_of[point])
    return held


@inlined
def face_value(tiles: Tiles, held: int) -> int:
    total = 0
    for slot in range(size_of(held)):
        total += tiles.values[code_in(held, slot)]
    return total


@inlined
def take_tile(slots: int, used: int) -> int:
    """Use the first free one of some slots. Taking them in order makes equal tiles interchangeable."""
    free = slots & ~used
    return used | (free & -free)


@helper
def set_rack(rack: Rack, tiles: Tiles, leaves: Int32Array, held: int, ranking: int) -> None:
    rack.held = held
    rack.ranking = ranking
    rack.size = size = size_of(held)
    rack.unit = 1 if ranking == BY_SCORE else POINT
    for code in range(CODES):
        rack.slots_of[code] = rack.values[code] = 0
    for slot in range(RACK_TILES):
        rack.slot_values[slot] = tiles.values[code_in(held, slot)] if slot < size else 0
    repeats = 0
    for slot in range(size):
        code = rack.codes[slot] = code_in(held, slot)
        repeats |= (rack.slots_of[code] != 0) << slot
        rack.slots_of[code] |= 1 << slot
        rack.values[code] = tiles.values[code]
        letter = 0 if code == BLANK_CODE else 1 << code
        face = tiles.values[code] * rack.unit
        for others in range(1 << slot):
            used = others | (1 << slot)
            rack.keys[used] = rack.keys[others] + KEYS[code]
            rack.letters[used] = rack.letters[others] | letter
            rack.faces[used] = rack.faces[others] + face
            rack.numbers[used] = rack.numbers[others] + tiles.leave_terms[count_bits(others), code]
    everything = (1 << size) - 1
    rack.blanks = rack.slots_of[BLANK_CODE]
    rack.playable = LETTERS if rack.blanks else rack.letters[everything]
    value_leaves(rack, leaves)
    for count in range(RACK_TILES + 1):
        rack.choice_counts[count] = 0
    for used in range(1, everything + 1):
        count = count_bits(used)
        choice = np.uint64(rack.choice_counts[count])
        rack.choices[count, choice] = used
        rack.choice_letters[count, choice] = LETTERS if used & rack.blanks else rack.letters[used]
        rack.choice_faces[count, choice] = rack.faces[used]
        rack.choice_ceilings[count, choice] = rack.ceilings[used]
        rack.choice_counts[count] += (((used & repeats) >> 1) & ~used) == 0


@inlined
def value_leaves(rack: Rack, leaves: Int32Array) -> None:
    """With an empty bag, the tiles that are kept are those that the opponent would gain twice by going out."""
    everything = (1 << rack.size) - 1
    for used in range(everything + 1):
        kept = everything ^ used
        if rack.ranking == BY_LEAVES:
            rack.leaves[used] = leaves[rack.numbers[kept]] if used or rack.size < RACK_TILES else 0
        else:
            rack.leaves[used] = 0 if rack.ranking == BY_SCORE else -2 * rack.faces[kept]
    rack.leaves[everything] = 2 * max(rack.ranking, 0) * POINT
    for used in range(everything, 0, -1):
        ceiling = rack.leaves[used]
        with_blank = take_tile(rack.blanks, used)
        others = used & ~rack.blanks if with_blank != used else 0
        while others:
            ceiling = max(ceiling, rack.ceilings[with_blank ^ (others & -others)])
            others = without_lowest(others)
        rack.ceilings[used] = ceiling
