"""The moves of one position: counting them all, keeping the best, and writing those."""

from functools import cache
from typing import NamedTuple

import numpy as np

from jobs.native.arrays import Bytes, Int64Array
from jobs.native.compiling import helper, inlined
from jobs.native.intrinsics import put
from jobs.native.json_writer import close_list, put_int, put_snippet, snippets_of
from jobs.native.sorting import BUCKETS, sort_keys
from jobs.scrabble.lanes import Lanes
from jobs.scrabble.rack import Rack, take_tile
from jobs.scrabble.tiles import NO_TILE, Tiles
from lexmill.board import Place
from lexmill.limits import RACK_TILES, RESULT_BYTES

# A move is two numbers that sort into result order. Its head: points short of the top, direction, row and
# column. Its spelling: the sort rank of each new tile, the first in the highest bits.
TOP_SCORE, HEAD_SHIFT, PLACE_BITS, RANK_BITS = 1 << 16, 32, 9, 7
FIRST_TILE_SHIFT = RANK_BITS * (RACK_TILES - 1)
SHORTEST_MOVE_BYTES = 45
MOST_MOVES = RESULT_BYTES // SHORTEST_MOVE_BYTES + 1
SLACK = 64
PLACE_NAMES = snippets_of([str(Place((n >> 4 & 15) - 1, (n & 15) - 1, n > 255)) for n in range(1 << PLACE_BITS)])

COUNT, KEPT, LIMIT, WORST_SCORE, EFFORT = range(5)


class MoveList(NamedTuple):
    heads: Int64Array  # each with its own index in the low bits
    spellings: Int64Array
    spare: Int64Array
    tally: Int64Array


@cache
def move_space() -> MoveList:
    heads, spellings, spare = np.empty((3, 2 * MOST_MOVES + SLACK + BUCKETS), np.int64)
    return MoveList(heads, spellings, spare, np.zeros(5, np.int64))


@inlined
def begin_list(moves: MoveList, limit: int) -> None:
    moves.tally[COUNT] = moves.tally[KEPT] = 0
    moves.tally[LIMIT], moves.tally[WORST_SCORE] = min(limit, MOST_MOVES), 0 if limit else TOP_SCORE


@inlined
def pack_place(is_down: int, line: int, first: int) -> int:
    return 1 << 8 | first << 4 | line if is_down else line << 4 | first


@inlined
def keep_move(moves: MoveList, score: int, place: int, spelling: int) -> None:
    kept = moves.tally[KEPT]
    moves.heads[kept] = ((TOP_SCORE - score) << PLACE_BITS | place) << HEAD_SHIFT | kept
    moves.spellings[kept], moves.tally[KEPT] = spelling, kept + 1
    if kept + 1 == 2 * moves.tally[LIMIT] + SLACK:
        sort_and_trim(moves)


@helper
def sort_and_trim(moves: MoveList) -> None:
    """Sort the kept moves and drop those past the limit. After that, no lower score need be kept."""
    heads, spellings, count = moves.heads, moves.spellings, moves.tally[KEPT]
    sort_keys(heads, count, moves.spare, HEAD_SHIFT)
    for move in range(count):
        moves.spare[move] = spellings[heads[move] & (1 << HEAD_SHIFT) - 1]
    for move in range(count):
        heads[move], spellings[move] = heads[move] >> HEAD_SHIFT << HEAD_SHIFT | move, moves.spare[move]
    first = 0
    while first < min(count, moves.tally[LIMIT]):
        stop = first + 1
        while stop < count and heads[stop] >> HEAD_SHIFT == heads[first] >> HEAD_SHIFT:
            stop += 1
        if stop - first > 1:
            sort_keys(spellings[first:stop], stop - first, moves.spare, 0)
        first = stop
    if count > moves.tally[LIMIT]:
        moves.tally[KEPT] = moves.tally[LIMIT]
        moves.tally[WORST_SCORE] = TOP_SCORE - (heads[moves.tally[LIMIT] - 1] >> HEAD_SHIFT + PLACE_BITS)


@helper
def put_moves(out: Bytes, at: int, moves: MoveList, lanes: Lanes, tiles: Tiles, rack: Rack) -> int:
    sort_and_trim(moves)
    at = put(out, put_int(out, put(out, at, '{"count":'), moves.tally[COUNT]), ',"moves":[')
    for move in range(moves.tally[KEPT]):
        head, spelling = moves.heads[move] >> HEAD_SHIFT, moves.spellings[move]
        is_down, row, col = head >> 8 & 1, head >> 4 & 15, head & 15
        at = put(
            out, put_snippet(out, put(out, at, '{"at":"'), PLACE_NAMES, head & (1 << PLACE_BITS) - 1), '","word":"'
        )
        squares, place, used = lanes.squares[is_down, col if is_down else row], row if is_down else col, 0
        while spelling or squares[place] != NO_TILE:
            symbol = squares[place]
            if symbol == NO_TILE:
                symbol = tiles.symbol_of_rank[spelling >> FIRST_TILE_SHIFT]
                spelling = (spelling & (1 << FIRST_TILE_SHIFT) - 1) << RANK_BITS
                used = take_tile(rack.slots_of[symbol], used)
            at, place = put_snippet(out, at, tiles.marks, symbol), place + 1
        at = put(out, put_int(out, put(out, at, '","score":'), TOP_SCORE - (head >> PLACE_BITS)), ',"leave":"')
        at = put(out, put_snippet(out, at, rack.leaves, used), '"},')
    return put(out, close_list(out, at), "}")
