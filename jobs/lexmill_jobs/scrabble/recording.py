"""From the words that may fit a span to moves: one for each choice of which new tiles are blanks."""

import math
from typing import NamedTuple

import numpy as np

from lexmill.limits import RACK_TILES
from lexmill_jobs.native.arrays import Record, record_type
from lexmill_jobs.native.bits import without_lowest
from lexmill_jobs.native.compiling import helper, inlined
from lexmill_jobs.native.intrinsics import count_bits, lowest_bit
from lexmill_jobs.scrabble.board import Board, Span, allowed_at, outer_crosses, pattern_of, places_of, weigh_span
from lexmill_jobs.scrabble.candidates import USED_SHIFT, Candidates
from lexmill_jobs.scrabble.move_list import FIRST_TILE_SHIFT, OFF_BOARD, RANK_BITS, MoveList, keep_move, pack_place
from lexmill_jobs.scrabble.rack import Rack, take_tile
from lexmill_jobs.scrabble.tiles import BLANK_FLAG, Tiles
from lexmill_jobs.scrabble.word_map import LETTER_BITS, LETTER_MASK, letter_in, matches

SIZES = range(RACK_TILES + 1)
SUBSETS = np.array([sorted(range(1 << RACK_TILES), key=lambda s: ((s >> n) > 0, s.bit_count())) for n in SIZES])
"""[n]: the subsets of n tiles, the smallest first."""
SUBSET_COUNTS = np.array([[sum(math.comb(n, k) for k in range(most + 1)) for most in SIZES] for n in SIZES])
"""[n, most]: how many of those have at most so many members."""
WORDS_AT_ONCE = 512

Fitting = Record
FITTING = record_type(
    place=np.int64,  # of the span in hand
    count=np.int64,  # of its new tiles
    points=np.int64,  # that it scores whatever they are
    weights=(np.int64, RACK_TILES),  # by new tile, as are the next two
    offsets=(np.int64, RACK_TILES),
    allowed=(np.int64, RACK_TILES),
    likely=(np.int32, WORDS_AT_ONCE),
)


class Recorder(NamedTuple):
    moves: MoveList
    fitting: Fitting
    tiles: Tiles
    rack: Rack


class FittedWord(NamedTuple):
    score: int  # with a real tile for every letter that the rack has at all
    letters: int  # of its new tiles, the first in the lowest bits
    absent: int  # the new tiles whose letters the rack lacks


@inlined
def letter_at(letters: int, tile: int) -> int:
    return (letters >> (LETTER_BITS * tile)) & LETTER_MASK


@inlined
def record_words(recorder: Recorder, board: Board, span: Span, known: Candidates, listed: Record) -> None:
    """Most words fail on the board's letters or on the outer cross-checks, so those are tried without a branch."""
    fitting = recorder.fitting
    pattern = pattern_of(board, span)
    first, last = outer_crosses(board, span)
    first_allowed = allowed_at(board, span.lane, first)
    last_allowed = allowed_at(board, span.lane, last)
    is_weighed = False
    for start in range(listed.start, listed.stop, WORDS_AT_ONCE):
        count = 0
        for word in range(start, min(start + WORDS_AT_ONCE, listed.stop)):
            head = known.heads[np.uint64(word)]
            tail = known.tails[np.uint64(word)]
            fitting.likely[np.uint64(count)] = word
            fits = first_allowed >> letter_in(head, tail, first - span.first)
            fits &= last_allowed >> letter_in(head, tail, last - span.first)
            count += matches(pattern, head, tail) & fits
        if count and not is_weighed:
            is_weighed = True
            begin_span(fitting, board, recorder.tiles, span)
        for number in range(count):
            likely = np.uint64(fitting.likely[number])
            record_word(recorder, known.heads[likely], known.tails[likely])


@inlined
def begin_span(fitting: Fitting, board: Board, tiles: Tiles, span: Span) -> None:
    fitting.place = pack_place(span.lane, span.first)
    fitting.points = weigh_span(board, tiles, span, fitting.weights)
    empty = places_of(span) & ~board.occupied[span.lane.is_down, span.lane.line]
    fitting.count = count_bits(empty)
    for tile in range(fitting.count):
        fitting.offsets[tile] = lowest_bit(empty) - span.first
        fitting.allowed[tile] = allowed_at(board, span.lane, lowest_bit(empty))
        empty = without_lowest(empty)


@inlined
def record_word(recorder: Recorder, head: int, tail: int) -> None:
    moves, fitting, tiles, rack = recorder
    score = fitting.points
    blanks = rack.blanks
    letters = used = absent = 0
    fits = 1
    for tile in range(fitting.count):
        letter = letter_in(head, tail, fitting.offsets[tile])
        slots = rack.slots_of[letter]
        fits &= fitting.allowed[tile] >> letter
        used = take_tile(slots | blanks, used)
        score += rack.values[letter] * fitting.weights[tile]
        absent |= (slots == 0) << tile
        letters |= letter << (LETTER_BITS * tile)
    if not fits or used != tail >> USED_SHIFT:
        return
    # Letters that the rack lacks must be blanks. Any other blanks are free to stand for the rest.
    spare_blanks = count_bits(blanks) - count_bits(absent)
    is_short = count_bits(used & blanks) > count_bits(absent)
    rank = score * rack.unit + rack.ceilings[used]
    if spare_blanks == 0 or (rank < moves.floor and not is_short):
        moves.count += SUBSET_COUNTS[fitting.count - count_bits(absent), spare_blanks]
        if rank >= moves.floor:
            keep_move(moves, rank, fitting.place, spell(tiles, letters, fitting.count, absent) | used)
    else:
        record_choices(recorder, FittedWord(score, letters, absent), spare_blanks)


@helper
def record_choices(recorder: Recorder, word: FittedWord, spare_blanks: int) -> None:
    moves, fitting, tiles, rack = recorder
    present = ((1 << fitting.count) - 1) & ~word.absent
    for choice in range(SUBSET_COUNTS[count_bits(present), spare_blanks]):
        chosen = SUBSETS[count_bits(present), choice]
        blanks = word.absent
        score = word.score
        used = 0
        is_possible = True
        rest = present
        while rest:
            tile = lowest_bit(rest)
            is_blank = chosen & 1
            letter = letter_at(word.letters, tile)
            after = take_tile(rack.slots_of[letter], used)
            is_possible &= (is_blank != 0) | (after != used)
            used = used if is_blank else after
            score -= is_blank * tiles.values[letter] * fitting.weights[tile]
            blanks = blanks | (is_blank << tile)
            chosen = chosen >> 1
            rest = without_lowest(rest)
        used |= ((1 << count_bits(blanks)) - 1) << lowest_bit(rack.blanks)
        rank = score * rack.unit + rack.leaves[used]
        moves.count += is_possible
        if is_possible and rank >= moves.floor:
            keep_move(moves, rank, fitting.place, spell(tiles, word.letters, fitting.count, blanks) | used)


@inlined
def spell(tiles: Tiles, letters: int, count: int, blanks: int) -> int:
    spelling = 0
    for tile in range(count):
        symbol = letter_at(letters, tile) + BLANK_FLAG * ((blanks >> tile) & 1)
        spelling |= tiles.rank_of[symbol] << (FIRST_TILE_SHIFT - RANK_BITS * tile)
    return spelling


@inlined
def record_exchanges(moves: MoveList, rack: Rack) -> None:
    for count in range(1, rack.size + 1):
        moves.count += rack.choice_counts[count]
        for choice in range(rack.choice_counts[count]):
            used = rack.choices[count, choice]
            if rack.leaves[used] >= moves.floor:
                spelling = tile = 0
                for slot in range(rack.size):
                    is_used = (used >> slot) & 1
                    spelling |= (is_used * (rack.codes[slot] + 1)) << (FIRST_TILE_SHIFT - RANK_BITS * tile)
                    tile += is_used
                keep_move(moves, rack.leaves[used], OFF_BOARD, spelling | used)
