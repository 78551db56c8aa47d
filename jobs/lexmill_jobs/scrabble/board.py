"""The board. A lane is a row or column, seen as the line along which a word is laid."""

from functools import cache
from typing import NamedTuple

import numpy as np

from lexmill.games.scrabble.rules.board import SIZE, Place
from lexmill.limits import RACK_TILES
from lexmill_jobs.native.arrays import CodePoints, Int64Array, Record, new_record, record_type
from lexmill_jobs.native.bits import mask_of, without_lowest
from lexmill_jobs.native.compiling import helper, inlined, kernel
from lexmill_jobs.native.intrinsics import highest_bit, lowest_bit, prefetch
from lexmill_jobs.scrabble.tiles import BLANK_CODE, KEYS, LETTERS, NO_TILE, SPAN, SYMBOLS, Tiles, letter_of
from lexmill_jobs.scrabble.word_map import (
    WORDS_A_BUCKET,
    Pattern,
    WordMap,
    bucket_of,
    letter_in,
    matches,
    may_hold,
    of_length,
    with_letter,
    words_near,
)

CENTRE = SIZE // 2 + 1
ON_BOARD = mask_of(SIZE) << 1

Board = Record
BOARD = record_type(
    occupied=(np.int32, (2, SPAN)),  # [is_down, line]: a bit for each place that holds a tile
    stale=(np.int32, (2, SPAN)),  # the same, for each place whose cross-word has changed since it was checked
    squares=(np.int8, (2, SPAN, SPAN)),  # [is_down, line, place]: a tile's symbol, or NO_TILE
    cross_points=(np.int16, (2, SPAN, SPAN)),  # at a crossed place: what the old tiles of its cross-word are worth
    cross_checks=(np.int64, (2, SPAN, SPAN)),  # and the letters that make that a word
)


class Lane(NamedTuple):
    is_down: int
    line: int


class Span(NamedTuple):
    """The places of a lane that a word covers."""

    lane: Lane
    first: int
    last: int


@inlined
def places_of(span: Span) -> int:
    return (2 << span.last) - (1 << span.first)


@helper
def set_board(board: Board, tiles: Tiles, marks: CodePoints) -> None:
    for line in range(SPAN):
        board.occupied[0, line] = board.occupied[1, line] = 0
        board.stale[0, line] = board.stale[1, line] = ON_BOARD
        for place in range(SPAN):
            board.squares[0, line, place] = board.squares[1, line, place] = NO_TILE
    for row in range(1, SIZE + 1):
        taken = 0
        for col in range(1, SIZE + 1):
            symbol = tiles.symbol_of[marks[(row - 1) * SIZE + col - 1]]
            board.squares[0, row, col] = board.squares[1, col, row] = symbol
            taken |= (symbol != NO_TILE) << col
        board.occupied[0, row] = taken
        for col in range(SPAN - 1):
            board.occupied[1, col] |= ((taken >> col) & 1) << row


@inlined
def lay_tile(board: Board, lane: Lane, place: int, symbol: int) -> None:
    lay_in_lane(board, lane, place, symbol)
    lay_in_lane(board, Lane(1 - lane.is_down, place), lane.line, symbol)


@inlined
def lay_in_lane(board: Board, lane: Lane, place: int, symbol: int) -> None:
    is_down, line = lane
    board.squares[is_down, line, place] = symbol
    board.occupied[is_down, line] |= 1 << place
    _, first, last = run_through(board, lane, place)
    board.stale[1 - is_down, first - 1] |= 1 << line
    board.stale[1 - is_down, last + 1] |= 1 << line


@inlined
def run_through(board: Board, lane: Lane, place: int) -> Span:
    """A place, and the tiles that touch it on both sides."""
    empty = ~np.int64(board.occupied[lane.is_down, lane.line])
    first = highest_bit(int(empty) & ((1 << place) - 1)) + 1
    last = place + lowest_bit(int(empty) >> (place + 1))
    return Span(lane, first, last)


@inlined
def crossed_places(board: Board, lane: Lane) -> int:
    """The empty places of a lane at which a new tile also makes a word the other way."""
    is_down, line = lane
    beside = board.occupied[is_down, line - 1] | board.occupied[is_down, line + 1]
    return int(beside & ~board.occupied[is_down, line])


@inlined
def allowed_at(board: Board, lane: Lane, place: int) -> int:
    is_crossed = (crossed_places(board, lane) >> place) & 1
    return int(board.cross_checks[lane.is_down, lane.line, place] | (is_crossed - 1)) & LETTERS


@inlined
def outer_crosses(board: Board, span: Span) -> tuple[int, int]:
    """The first and the last crossed place of a span. With none, its own first place stands for both."""
    crossed = crossed_places(board, span.lane) & places_of(span)
    return (lowest_bit(crossed), highest_bit(crossed)) if crossed else (span.first, span.first)


@inlined
def add_up_cross(board: Board, tiles: Tiles, lane: Lane, place: int) -> int:
    """Set a crossed place's points, and return the key of its cross-word with a blank there."""
    cross, first, last = run_through(board, Lane(1 - lane.is_down, place), lane.line)
    key = KEYS[BLANK_CODE]
    points = 0
    for other in range(first, last + 1):
        symbol = board.squares[cross.is_down, cross.line, other & 15]
        key += KEYS[letter_of(symbol)]
        points += tiles.values[symbol & (SYMBOLS - 1)]
    board.cross_points[lane.is_down, lane.line, place] = points
    return int(key)


@inlined
def pattern_of(board: Board, span: Span) -> Pattern:
    """The length of a word over these places, and the letters that the board gives it."""
    (is_down, line), first, last = span
    pattern = of_length(last - first + 1)
    taken = board.occupied[is_down, line] & places_of(span)
    while taken:
        place = lowest_bit(taken)
        pattern = with_letter(pattern, place - first, letter_of(board.squares[is_down, line, place]))
        taken = without_lowest(taken)
    return pattern


@helper
def check_crosses(board: Board, tiles: Tiles, words: WordMap, spare: Int64Array) -> None:
    """Bring the cross-checks up to date. `spare` needs room for four numbers for each place of every lane.

    A check waits twice on memory. The keys of all are found first, so that those waits overlap.
    """
    end = 0
    for is_down in range(2):
        for line in range(1, SIZE + 1):
            stale = board.stale[is_down, line] & crossed_places(board, Lane(is_down, line))
            board.stale[is_down, line] = 0
            while stale:
                spare[end] = is_down
                spare[end + 1] = line
                spare[end + 2] = lowest_bit(stale)
                end += 4
                stale = without_lowest(stale)
    for at in range(0, end, 4):
        spare[at + 3] = add_up_cross(board, tiles, Lane(spare[at] & 1, spare[at + 1] & 15), spare[at + 2] & 15)
        prefetch(words.buckets, int(bucket_of(words.buckets, spare[at + 3])))
    for at in range(0, end, 4):
        prefetch(words.words, 2 * words_near(words.buckets, spare[at + 3])[0])
    for at in range(0, end, 4):
        lane = Lane(spare[at] & 1, spare[at + 1] & 15)
        place = spare[at + 2] & 15
        board.cross_checks[lane.is_down, lane.line, place] = cross_check(board, words, lane, place, spare[at + 3])


@inlined
def cross_check(board: Board, words: WordMap, lane: Lane, place: int, key: int) -> int:
    if not may_hold(words.buckets, key):
        return 0
    cross = run_through(board, Lane(1 - lane.is_down, place), lane.line)
    pattern = pattern_of(board, cross)
    start, stop = words_near(words.buckets, key)
    allowed = 0
    for first in range(start, stop, WORDS_A_BUCKET):
        for offset in range(WORDS_A_BUCKET):  # any word that matches is right, also one of the next bucket
            head = words.words[np.uint64(first + offset), 0]
            tail = words.words[np.uint64(first + offset), 1]
            allowed |= matches(pattern, head, tail) << letter_in(head, tail, lane.line - cross.first)
    return allowed & LETTERS


@inlined
def weigh_span(board: Board, tiles: Tiles, span: Span, weights: Int64Array) -> int:
    """What a move over these places scores whatever its new tiles are. `weights` gets what each point of each counts.

    Premiums count only under new tiles. A lone tile is no word of this lane, and scores only its cross.
    """
    (is_down, line), first, last = span
    crossed = crossed_places(board, span.lane)
    word_factor = 1 * (first < last)
    old_points = points = count = 0
    for place in range(first, last + 1):
        symbol = board.squares[is_down, line & 15, place & 15]
        word_factor *= 1 + (tiles.word_factors[is_down, line & 15, place & 15] - 1) * (symbol == NO_TILE)
        old_points += tiles.values[symbol & (SYMBOLS - 1)]
    empty = places_of(span) & ~board.occupied[is_down, line]
    while empty:
        place = lowest_bit(empty)
        cross_factor = tiles.word_factors[is_down, line, place] * ((crossed >> place) & 1)
        weights[count] = tiles.letter_factors[is_down, line, place] * (word_factor + cross_factor)
        points += cross_factor * board.cross_points[is_down, line, place]
        count += 1
        empty = without_lowest(empty)
    return int(points + old_points * word_factor + tiles.bingo_bonus * (count == RACK_TILES))


@helper
def weigh_move(board: Board, tiles: Tiles, span: Span, weights: Int64Array) -> int:
    """As `weigh_span`, on a board whose cross-words have not been checked."""
    for place in range(span.first, span.last + 1):
        add_up_cross(board, tiles, span.lane, place)
    return weigh_span(board, tiles, span, weights)


@kernel
def score_move(board: Board, tiles: Tiles, marks: CodePoints, laid: CodePoints, span: Span) -> int:
    """Whether or not it makes words."""
    set_board(board, tiles, marks)
    weights = np.empty(RACK_TILES, np.int64)
    score = weigh_move(board, tiles, span, weights)
    for tile in range(len(laid)):
        score += tiles.values[tiles.symbol_of[laid[tile]]] * weights[tile]
    return score


def span_of(place: Place, length: int) -> Span:
    line, first = (place.col + 1, place.row + 1) if place.is_down else (place.row + 1, place.col + 1)
    return Span(Lane(int(place.is_down), line), first, first + length - 1)


@cache
def scratch_board() -> Board:
    return new_record(BOARD)
