"""From a job to the generator and the game that kernels take."""

from functools import cache

import numpy as np

from lexmill.games.scrabble.position import Position
from lexmill.games.scrabble.rules.played import Played
from lexmill.games.scrabble.rules.tiles import BLANK, TileSet
from lexmill.limits import RACK_TILES
from lexmill_jobs.lexicon.finder import Lexicon
from lexmill_jobs.native.arrays import CodePoints, Records, code_points, new_record
from lexmill_jobs.native.compiling import kernel
from lexmill_jobs.scrabble.board import score_move, scratch_board, span_of
from lexmill_jobs.scrabble.game import GAME, Game, draw_tiles, set_game
from lexmill_jobs.scrabble.generator import SIDE, Generator, forget_racks, rack_of, take_rack
from lexmill_jobs.scrabble.leaves import NO_LEAVES, leave_table
from lexmill_jobs.scrabble.move_list import (
    FIRST_TILE_SHIFT,
    MOVE_LIST,
    OFF_BOARD,
    RANK_BITS,
    Move,
    MoveList,
    pack_place,
)
from lexmill_jobs.scrabble.rack import POINT
from lexmill_jobs.scrabble.tiles import Tiles, spelt_with, tile_record
from lexmill_jobs.scrabble.word_map import word_map


@cache
def generator_space() -> tuple[MoveList, Records]:
    return new_record(MOVE_LIST), np.zeros(2, SIDE)


@cache
def scratch_game() -> Game:
    return new_record(GAME)


def generator_for(lexicon: Lexicon, tiles: TileSet, *, by_equity: bool) -> Generator:
    """They all share one working memory, so a kernel that takes one begins with `forget_racks`."""
    leaves = leave_table(lexicon.finder.leaves(tiles.name), tiles.name).values if by_equity else NO_LEAVES
    return Generator(
        tile_record(tiles), word_map(spelt_with(lexicon, tiles.name), tiles.name), leaves, *generator_space()
    )


def lexicon_for(position: Position, asked: str | None, lexicon: Lexicon) -> Lexicon:
    """A lexicon that a CGP names is used if it is stored, and no other was chosen."""
    recorded = position.lexicon and position.lexicon.lower()
    return lexicon.finder.choose(asked, recorded) if recorded and lexicon.finder.has(recorded) else lexicon


def game_at(position: Position) -> Game:
    """The opponent has some of the unseen tiles."""
    game = new_record(GAME)
    set_up(game, tile_record(position.tiles), code_points(position.board), code_points(position.rack or ""))
    return game


@kernel
def set_up(game: Game, tiles: Tiles, board: CodePoints, rack: CodePoints) -> None:
    set_game(game, tiles, board, rack)
    draw_tiles(game, 1)


def move_of(played: Played, position: Position, generator: Generator) -> Move:
    """Whether or not it makes words. It has its equity if the generator has leaves."""
    tiles, slots, used = generator.tiles, sorted(position.rack or "", key=lambda tile: (tile == BLANK, tile)), 0
    for tile in played.used:
        used |= 1 << next(slot for slot, held in enumerate(slots) if held == tile and not (used >> slot) & 1)
    place, spelling, score = OFF_BOARD, used, 0
    if played.place:
        span, laid = span_of(played.place, len(played.word)), code_points(played.laid)
        score = score_move(scratch_board(), tiles, code_points(position.board), laid, span)
        place = pack_place.py_func(span.lane, span.first)  # type: ignore[attr-defined]
        for tile_number, rank in enumerate(tiles["rank_of"][tiles["symbol_of"][laid]].tolist()):
            spelling |= rank << (FIRST_TILE_SHIFT - RANK_BITS * tile_number)
    leave = leave_value(generator, game_at(position), used) if len(generator.leaves) else 0
    return Move(place, spelling, score, score * POINT + leave)


@kernel
def leave_value(generator: Generator, game: Game, used: int) -> int:
    """A full rack is no leave, so after a pass it is worth the mean of those that lack one of its tiles."""
    forget_racks(generator)
    take_rack(generator, game, True)
    rack = rack_of(generator, game)
    if used or rack.size < RACK_TILES or not game.bag_size:
        return int(rack.leaves[used])
    total = 0
    for slot in range(RACK_TILES):
        total += rack.leaves[1 << slot]
    return total // RACK_TILES
