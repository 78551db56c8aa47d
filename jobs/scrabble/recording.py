"""From a word that fits to the moves that play it: one for each choice of which new tiles are blanks."""

import math

import numpy as np

from jobs.native.compiling import inlined
from jobs.native.intrinsics import count_bits, lowest_bit
from jobs.scrabble.lanes import Lanes
from jobs.scrabble.move_list import COUNT, FIRST_TILE_SHIFT, RANK_BITS, WORST_SCORE, MoveList, keep_move
from jobs.scrabble.rack import Rack, blank_slots, take_tile
from jobs.scrabble.tiles import BLANK_FLAG, Tiles
from lexmill.limits import RACK_TILES

LETTER_BITS = 6
"""New tiles' letters are packed this far apart, the first in the lowest bits."""

SIZES = range(RACK_TILES + 1)
SUBSETS = np.array([sorted(range(1 << RACK_TILES), key=lambda s: (s >> n > 0, s.bit_count())) for n in SIZES])
"""[n]: the subsets of n tiles, the smallest first."""
SUBSET_COUNTS = np.array([[sum(math.comb(n, k) for k in range(most + 1)) for most in SIZES] for n in SIZES])
"""[n, most]: how many of those have at most so many members."""


@inlined
def letter_at(letters: int, tile: int) -> int:
    return letters >> LETTER_BITS * tile & (1 << LETTER_BITS) - 1


@inlined
def record_word(
    moves: MoveList, lanes: Lanes, tiles: Tiles, rack: Rack, place: int, score: int, letters: int, used: int
) -> None:
    """`score` and `lanes.weights` are as `weigh_span` left them."""
    count, absent = count_bits(used), 0
    for tile in range(count):
        letter = letter_at(letters, tile)
        is_absent = rack.slots_of[letter] == 0
        score += 0 if is_absent else tiles.values[letter] * lanes.weights[tile]
        absent |= is_absent << tile
    # Letters that the rack lacks must be blanks. Any other blanks are free to stand for the rest.
    spare_blanks = count_bits(blank_slots(rack)) - count_bits(absent)
    is_short = count_bits(used & blank_slots(rack)) > count_bits(absent)
    if spare_blanks == 0 or (score < moves.tally[WORST_SCORE] and not is_short):
        moves.tally[COUNT] += SUBSET_COUNTS[count - count_bits(absent), spare_blanks]
        if score >= moves.tally[WORST_SCORE]:
            keep_move(moves, score, place, spell(tiles, letters, count, absent))
    else:
        record_choices(moves, lanes, tiles, rack, place, score, letters, count, absent, spare_blanks)


@inlined
def record_choices(
    moves: MoveList,
    lanes: Lanes,
    tiles: Tiles,
    rack: Rack,
    place: int,
    best_score: int,
    letters: int,
    count: int,
    absent: int,
    spare_blanks: int,
) -> None:
    present = (1 << count) - 1 & ~absent
    for choice in range(SUBSET_COUNTS[count_bits(present), spare_blanks]):
        chosen, blanks, score, used, is_possible = (SUBSETS[count_bits(present), choice], absent, best_score, 0, True)
        rest = present
        while rest:
            tile, is_blank = lowest_bit(rest), chosen & 1
            letter = letter_at(letters, tile)
            after = take_tile(rack.slots_of[letter], used)
            is_possible &= is_blank | (after != used) != 0
            used = used if is_blank else after
            score -= is_blank * tiles.values[letter] * lanes.weights[tile]
            blanks, chosen, rest = blanks | is_blank << tile, chosen >> 1, rest & rest - 1
        moves.tally[COUNT] += is_possible
        if is_possible and score >= moves.tally[WORST_SCORE]:
            keep_move(moves, score, place, spell(tiles, letters, count, blanks))


@inlined
def spell(tiles: Tiles, letters: int, count: int, blanks: int) -> int:
    spelling = 0
    for tile in range(count):
        symbol = letter_at(letters, tile) + BLANK_FLAG * (blanks >> tile & 1)
        spelling |= tiles.rank_of[symbol] << FIRST_TILE_SHIFT - RANK_BITS * tile
    return spelling
