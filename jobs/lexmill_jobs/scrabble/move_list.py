"""The moves of one position: counting them, and keeping the best."""

from typing import NamedTuple

import numpy as np

from lexmill.games.scrabble.rules.board import SIZE
from lexmill.limits import BINGO_BONUS, LEAVE_VALUE, RACK_TILES, RESULT_BYTES, TILE_LETTERS, TILE_VALUE
from lexmill_jobs.native.arrays import Record, record_type
from lexmill_jobs.native.bits import mask_of
from lexmill_jobs.native.compiling import helper, inlined
from lexmill_jobs.native.sorting import BUCKETS, sort_keys
from lexmill_jobs.scrabble.board import Lane
from lexmill_jobs.scrabble.rack import POINT, Rack

# A kept move is two numbers that sort into result order. Its head: how far its rank is short of the top, then its
# direction, row and column. Its spelling: the sort rank of each new tile, the first in the highest bits, then the
# slots that it uses.
TOP_RANK = 1 << 27
HEAD_SHIFT = 24
LINE_BITS = 4
DOWN_SHIFT = 2 * LINE_BITS
PLACE_BITS = DOWN_SHIFT + 1
RANK_BITS = 7
FIRST_TILE_SHIFT = RANK_BITS * RACK_TILES
INDEX_MASK = mask_of(HEAD_SHIFT)
LINE_MASK = mask_of(LINE_BITS)
PLACE_MASK = mask_of(PLACE_BITS)
RANK_MASK = mask_of(RANK_BITS)
USED_MASK = mask_of(RACK_TILES)
OFF_BOARD = PLACE_MASK
"""The place of an exchange or a pass. No word can begin there."""
# At most, every letter is trebled in a word that is trebled three times, and in each cross-word once.
assert (SIZE * TILE_VALUE * 3 * (3**3 + 3 * RACK_TILES) + BINGO_BONUS + LEAVE_VALUE) * POINT < TOP_RANK
assert SIZE <= LINE_MASK
assert 2 * TILE_LETTERS <= RANK_MASK
assert RACK_TILES <= RANK_BITS

SHORTEST_MOVE_BYTES = 45
MOST_MOVES = RESULT_BYTES // SHORTEST_MOVE_BYTES + 1
SLACK = 64
ROOM = 2 * MOST_MOVES + SLACK + BUCKETS
assert ROOM < INDEX_MASK

MoveList = Record
MOVE_LIST = record_type(
    count=np.int64,
    kept=np.int64,
    limit=np.int64,
    floor=np.int64,  # no move of a lower rank need be kept
    effort=np.int64,
    heads=(np.int64, ROOM),  # each with its own index in the low bits
    spellings=(np.int64, ROOM),
    spare=(np.int64, ROOM),
)


class Move(NamedTuple):
    place: int
    spelling: int
    score: int
    rank: int  # its equity, or its score again


@inlined
def begin_list(moves: MoveList, limit: int) -> None:
    moves.count = moves.kept = 0
    moves.limit = min(limit, MOST_MOVES)
    moves.floor = -TOP_RANK if limit else TOP_RANK


@inlined
def pack_place(lane: Lane, first: int) -> int:
    if lane.is_down:
        return (1 << DOWN_SHIFT) | (first << LINE_BITS) | lane.line
    return (lane.line << LINE_BITS) | first


@inlined
def unpack_place(place: int) -> tuple[Lane, int]:
    row = (place >> LINE_BITS) & LINE_MASK
    col = place & LINE_MASK
    return (Lane(1, col), row) if place >> DOWN_SHIFT else (Lane(0, row), col)


@inlined
def rank_in(spelling: int, tile: int) -> int:
    """0 after the last."""
    return (spelling >> (FIRST_TILE_SHIFT - RANK_BITS * tile)) & RANK_MASK if tile < RACK_TILES else 0


@inlined
def keep_move(moves: MoveList, rank: int, place: int, spelling: int) -> None:
    kept = moves.kept
    moves.heads[np.uint64(kept)] = ((((TOP_RANK - rank) << PLACE_BITS) | place) << HEAD_SHIFT) | kept
    moves.spellings[np.uint64(kept)] = spelling
    moves.kept = kept + 1
    if moves.limit == 1:
        moves.floor = rank
    if kept + 1 == 2 * moves.limit + SLACK:
        sort_and_trim(moves)


@inlined
def kept_move(moves: MoveList, rack: Rack, number: int) -> Move:
    head = moves.heads[number] >> HEAD_SHIFT
    spelling = moves.spellings[number]
    rank = TOP_RANK - (head >> PLACE_BITS)
    score = rank if rack.unit == 1 else (rank - rack.leaves[spelling & USED_MASK]) // POINT
    return Move(head & PLACE_MASK, spelling, score, rank)


@helper
def sort_and_trim(moves: MoveList) -> None:
    """Sort the kept moves and drop those past the limit."""
    heads = moves.heads[:]
    spellings = moves.spellings[:]
    spare = moves.spare[:]
    count = moves.kept
    sort_keys(heads, count, spare, HEAD_SHIFT)
    for move in range(count):
        spare[move] = spellings[heads[move] & INDEX_MASK]
    for move in range(count):
        heads[move] = (heads[move] & ~INDEX_MASK) | move
        spellings[move] = spare[move]
    first = 0
    while first < min(count, moves.limit):
        stop = first + 1
        while stop < count and (heads[stop] >> HEAD_SHIFT) == (heads[first] >> HEAD_SHIFT):
            stop += 1
        if stop - first > 1:
            sort_keys(spellings[first:stop], stop - first, spare, 0)
        first = stop
    if count > moves.limit:
        moves.kept = moves.limit
        moves.floor = TOP_RANK - (heads[moves.limit - 1] >> (HEAD_SHIFT + PLACE_BITS))
