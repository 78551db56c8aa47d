"""A game as it stands, and how a move changes it."""

import numpy as np

from lexmill.games.scrabble.rules.board import EMPTY_BOARD, SIZE
from lexmill.limits import RACK_TILES
from lexmill_jobs.native.arrays import CodePoints, Record, code_points, record_type
from lexmill_jobs.native.bits import without_lowest
from lexmill_jobs.native.compiling import helper, inlined
from lexmill_jobs.native.intrinsics import lowest_bit
from lexmill_jobs.native.randomness import random_below, scramble
from lexmill_jobs.scrabble.board import BOARD, lay_tile, set_board
from lexmill_jobs.scrabble.move_list import OFF_BOARD, USED_MASK, Move, rank_in, unpack_place
from lexmill_jobs.scrabble.rack import code_in, face_value, held_of, size_of, with_tile, without_slots
from lexmill_jobs.scrabble.tiles import CODES, NO_TILE, Tiles, code_of

MOST_TILES = 128
NO_MARKS = code_points(EMPTY_BOARD)
ENDING_PASSES, ENDING_SCORELESS = 2, 6

Game = Record
GAME = record_type(
    board=BOARD,
    turn=np.int64,
    racks=(np.int64, 2),
    scores=(np.int64, 2),
    passes=np.int64,  # running, as is the next
    scoreless=np.int64,
    is_over=np.int64,
    rng=(np.uint64, 1),
    bag_size=np.int64,
    bag=(np.int8, MOST_TILES),
    unseen=(np.int16, CODES),  # by code, as the game was set up
)


@helper
def set_game(game: Game, tiles: Tiles, marks: CodePoints, rack: CodePoints) -> bool:
    """The first player is to move, and every tile that they cannot see is in the bag. False if the set has too few."""
    set_board(game.board, tiles, marks)
    game.turn = game.passes = game.scoreless = game.is_over = game.bag_size = 0
    game.scores[0] = game.scores[1] = game.racks[1] = 0
    game.racks[0] = held_of(tiles, rack)
    for code in range(CODES):
        game.unseen[code] = tiles.counts[code]
    for row in range(1, SIZE + 1):
        taken = game.board.occupied[0, row]
        while taken:
            game.unseen[code_of(game.board.squares[0, row, lowest_bit(taken)])] -= 1
            taken = without_lowest(taken)
    for point in rack:
        game.unseen[tiles.code_of[point]] -= 1
    is_possible = True
    for code in range(CODES):
        is_possible &= game.unseen[code] >= 0
        for _ in range(game.unseen[code]):
            put_back(game, code)
    return is_possible


@helper
def begin_game(game: Game, tiles: Tiles, seed: np.uint64, starter: int) -> None:
    set_game(game, tiles, NO_MARKS, NO_MARKS[:0])
    game.rng[0] = scramble(seed)
    game.turn = starter
    draw_tiles(game, starter)
    draw_tiles(game, 1 - starter)


@helper
def hide_rack(game: Game, player: int) -> None:
    """Put a player's tiles back among those unseen."""
    for slot in range(size_of(game.racks[player])):
        put_back(game, code_in(game.racks[player], slot))
    game.racks[player] = 0


@inlined
def put_back(game: Game, code: int) -> None:
    game.bag[game.bag_size] = code
    game.bag_size += 1


@helper
def draw_tiles(game: Game, player: int) -> None:
    for _ in range(min(RACK_TILES - size_of(game.racks[player]), game.bag_size)):
        place = random_below(game.rng, game.bag_size)
        game.racks[player] = with_tile(game.racks[player], game.bag[place])
        game.bag_size -= 1
        game.bag[place] = game.bag[game.bag_size]


@helper
def lay_move(game: Game, tiles: Tiles, move: Move) -> None:
    if move.place == OFF_BOARD:
        return
    lane, place = unpack_place(move.place)
    tile = 0
    while rank_in(move.spelling, tile):
        if game.board.squares[lane.is_down, lane.line, place] == NO_TILE:
            lay_tile(game.board, lane, place, tiles.symbol_of_rank[rank_in(move.spelling, tile)])
            tile += 1
        place += 1


@inlined
def bonus_for_going_out(game: Game, tiles: Tiles, player: int) -> int:
    return 2 * face_value(tiles, game.racks[1 - player])


@helper
def end_turn(game: Game, tiles: Tiles, move: Move) -> None:
    """All that a move does but lay its tiles."""
    player = game.turn
    held = game.racks[player]
    used = move.spelling & USED_MASK
    game.racks[player] = without_slots(held, used)
    draw_tiles(game, player)
    for slot in range(RACK_TILES if move.place == OFF_BOARD else 0):
        if (used >> slot) & 1:
            put_back(game, code_in(held, slot))
    game.scores[player] += move.score
    game.passes = 0 if used else game.passes + 1
    game.scoreless = game.scoreless + 1 if move.place == OFF_BOARD else 0
    game.turn = 1 - player
    if not game.racks[player]:
        game.is_over = True
        game.scores[player] += bonus_for_going_out(game, tiles, player)
    elif game.passes >= ENDING_PASSES or game.scoreless >= ENDING_SCORELESS:
        game.is_over = True
        for loser in range(2):
            game.scores[loser] -= face_value(tiles, game.racks[loser])


@inlined
def make_move(game: Game, tiles: Tiles, move: Move) -> None:
    lay_move(game, tiles, move)
    end_turn(game, tiles, move)


@inlined
def spread_of(game: Game, player: int) -> int:
    return int(game.scores[player] - game.scores[1 - player])
