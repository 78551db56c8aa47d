"""Killer moves: those that lately refuted other positions with the same rack, and so are tried before any is generated.

One is still legal, with the same score, if its span and what crosses it are as they were.
"""

import numpy as np

from lexmill_jobs.native.arrays import Record, record_type
from lexmill_jobs.native.bits import without_lowest
from lexmill_jobs.native.compiling import helper, inlined
from lexmill_jobs.native.intrinsics import count_bits, lowest_bit
from lexmill_jobs.scrabble.board import Board, Span, crossed_places, places_of
from lexmill_jobs.scrabble.game import Game
from lexmill_jobs.scrabble.move_list import USED_MASK, Move, unpack_place

MIXER = 0x2545F4914F6CDD1D
RACK_BITS = 10
GOING_OUT, STAYING_IN = 4, 1
"""How many of each sort a rack keeps, in this order."""
CHANGED = 0

SAVED_MOVE = record_type(spelling=np.int64, place=np.int32, score=np.int32)
KILLER = record_type(move=SAVED_MOVE, held=np.int64, last=np.int64, surroundings=np.int64)
KILLERS = (KILLER, (1 << RACK_BITS, GOING_OUT + STAYING_IN))


@inlined
def save_move(saved: Record, move: Move) -> None:
    saved.place = move.place
    saved.spelling = move.spelling
    saved.score = move.score


@inlined
def saved_move(saved: Record) -> Move:
    return Move(saved.place + 0, saved.spelling, saved.score + 0, saved.score + 0)


@inlined
def rack_number(game: Game) -> int:
    return int(((game.racks[game.turn] + game.turn) * MIXER >> (64 - RACK_BITS)) & ((1 << RACK_BITS) - 1))


@inlined
def surroundings_of(board: Board, span: Span) -> int:
    """A hash of all that a move there depends on; or CHANGED, if some cross-check is not up to date."""
    (is_down, line), first, last = span
    crossed = crossed_places(board, span.lane) & places_of(span)
    if crossed & board.stale[is_down, line]:
        return CHANGED
    taken = board.occupied[is_down, line] & places_of(Span(span.lane, first - 1, last + 1))
    digest = ((taken << 20) | crossed | (1 << 40)) * MIXER
    while taken:
        digest = (digest ^ (digest >> 29) ^ board.squares[is_down, line, lowest_bit(taken)]) * MIXER
        taken = without_lowest(taken)
    while crossed:
        place = lowest_bit(crossed)
        cross = (board.cross_checks[is_down, line, place] << 16) | board.cross_points[is_down, line, place]
        digest = (digest ^ (digest >> 29) ^ cross) * MIXER
        crossed = without_lowest(crossed)
    return int(digest)


@inlined
def still_fits(killer: Record, game: Game) -> bool:
    if killer.held != game.racks[game.turn]:
        return False
    lane, first = unpack_place(killer.move.place + 0)
    return bool(surroundings_of(game.board, Span(lane, first, killer.last)) == killer.surroundings)


@helper
def remember(killers: Record, game: Game, move: Move, goes_out: bool) -> None:
    """`killers` are those of the rack."""
    lane, first = unpack_place(move.place)
    gaps = ~game.board.occupied[lane.is_down, lane.line] >> first
    for _ in range(count_bits(move.spelling & USED_MASK)):
        gaps = without_lowest(gaps)
    span = Span(lane, first, first + lowest_bit(gaps) - 1)
    surroundings = surroundings_of(game.board, span)
    if surroundings == CHANGED:
        return
    for number in range(GOING_OUT - 1 if goes_out else 0, 0, -1):
        killers[number] = killers[number - 1]
    killer = killers[0 if goes_out else GOING_OUT]
    save_move(killer.move, move)
    killer.held = game.racks[game.turn]
    killer.last = span.last
    killer.surroundings = surroundings
