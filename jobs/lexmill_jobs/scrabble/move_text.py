"""Moves as JSON."""

import msgspec

from lexmill.games.scrabble.rules.board import Place
from lexmill.limits import RACK_TILES
from lexmill.wire.result_line import Fields
from lexmill_jobs.answers import written_by
from lexmill_jobs.native.arrays import Bytes
from lexmill_jobs.native.bits import mask_of
from lexmill_jobs.native.compiling import inlined, kernel
from lexmill_jobs.native.intrinsics import put
from lexmill_jobs.native.json_writer import put_int, put_snippet, put_thousandths, snippets_of
from lexmill_jobs.scrabble.game import Game
from lexmill_jobs.scrabble.move_list import (
    FIRST_TILE_SHIFT,
    LINE_MASK,
    OFF_BOARD,
    RANK_BITS,
    USED_MASK,
    Move,
    unpack_place,
)
from lexmill_jobs.scrabble.rack import code_in, size_of
from lexmill_jobs.scrabble.tiles import CODES, NO_TILE, Tiles

LATER_TILES_MASK = mask_of(FIRST_TILE_SHIFT)
LINES = range(-1, LINE_MASK)
PLACES = [Place(row, col, down) for down in (False, True) for row in LINES for col in LINES]
PLACE_NAMES = snippets_of(["null" if number == OFF_BOARD else f'"{place}"' for number, place in enumerate(PLACES)])


@inlined
def put_slots(out: Bytes, at: int, tiles: Tiles, held: int, slots: int) -> int:
    for slot in range(RACK_TILES):  # every slot is written and some are kept, which is cheaper than a branch
        end = put_snippet(out, at, tiles.marks, code_in(held, slot) & (CODES - 1))
        at += (end - at) * ((slots >> slot) & 1)
    return at


@inlined
def put_word(out: Bytes, at: int, tiles: Tiles, game: Game, move: Move) -> int:
    lane, place = unpack_place(move.place)
    squares = game.board.squares[lane.is_down, lane.line]
    spelling = move.spelling & ~USED_MASK
    while spelling or squares[place] != NO_TILE:
        symbol = squares[place]
        if symbol == NO_TILE:
            symbol = tiles.symbol_of_rank[spelling >> FIRST_TILE_SHIFT]
            spelling = (spelling & LATER_TILES_MASK) << RANK_BITS
        at = put_snippet(out, at, tiles.marks, symbol)
        place += 1
    return at


@inlined
def put_move(out: Bytes, at: int, tiles: Tiles, game: Game, move: Move, has_equity: bool) -> int:
    """A move that the player to move is yet to make."""
    held = game.racks[game.turn]
    used = move.spelling & USED_MASK
    at = put(out, at, '{"at":')
    at = put_snippet(out, at, PLACE_NAMES, move.place)
    at = put(out, at, ',"word":"')
    at = put_slots(out, at, tiles, held, used) if move.place == OFF_BOARD else put_word(out, at, tiles, game, move)
    at = put(out, at, '","score":')
    at = put_int(out, at, move.score)
    at = put(out, at, ',"leave":"')
    at = put_slots(out, at, tiles, held, ((1 << size_of(held)) - 1) ^ used)
    if not has_equity:
        return put(out, at, '"}')
    at = put(out, at, '","equity":')
    at = put_thousandths(out, at, move.rank)
    return put(out, at, "}")


@kernel
def write_move(out: Bytes, tiles: Tiles, game: Game, move: Move, has_equity: bool) -> int:
    return put_move(out, 0, tiles, game, move, has_equity)


def fields_of(move: Move, tiles: Tiles, game: Game, *, has_equity: bool) -> Fields:
    return msgspec.json.decode(written_by(write_move, tiles, game, move, has_equity), type=Fields)
