"""Simulation: playing each candidate on for a few turns, again and again, with the unseen tiles dealt anew."""

import math
from functools import cache

import numpy as np

from lexmill.limits import CANDIDATES
from lexmill_jobs.native.arrays import Record, new_record, record_type
from lexmill_jobs.native.compiling import helper, inlined
from lexmill_jobs.native.randomness import scramble
from lexmill_jobs.scrabble.board import check_crosses
from lexmill_jobs.scrabble.game import GAME, Game, draw_tiles, end_turn, hide_rack, lay_move, spread_of
from lexmill_jobs.scrabble.generator import Generator, Request, best_move, find_moves, rack_of
from lexmill_jobs.scrabble.move_list import OFF_BOARD, Move, kept_move, sort_and_trim
from lexmill_jobs.scrabble.rack import POINT, size_of

# In self-play, the spread of a game's remaining turns has about this variance for each tile still to be laid, and
# having the turn is worth about this many points.
VARIANCE_A_TILE, TURN_POINTS = 96.0, 12.0

CANDIDATE = record_type(
    game=GAME,  # with its tiles laid, and the opponent's among those unseen
    place=np.int64,
    spelling=np.int64,
    score=np.int64,
    equity=np.int64,
    total=np.int64,  # of the spreads gained
    squares=np.float64,
    wins=np.float64,
)

Simulation = Record
SIMULATION = record_type(
    seed=np.uint64,
    plies=np.int64,
    iterations=np.int64,  # so far
    count=np.int64,
    leaves=(np.int64, 2),  # by player: the value of the last that each has kept
    game=GAME,
    candidates=(CANDIDATE, CANDIDATES + 1),
)


@cache
def simulation_space() -> Simulation:
    return new_record(SIMULATION)


@inlined
def move_in(candidate: Record) -> Move:
    return Move(candidate.place, candidate.spelling, candidate.score, candidate.equity)


@helper
def choose_candidates(generator: Generator, simulation: Simulation, game: Game, count: int) -> None:
    """The best by equity, or else a pass."""
    simulation.count = simulation.iterations = 0
    find_moves(generator, game, Request(True, count, False, False))
    sort_and_trim(generator.moves)
    for number in range(generator.moves.kept):
        add_candidate(generator, simulation, game, kept_move(generator.moves, rack_of(generator, game), number))
    if not simulation.count:
        add_candidate(generator, simulation, game, Move(OFF_BOARD, 0, 0, rack_of(generator, game).leaves[0] + 0))


@helper
def add_candidate(generator: Generator, simulation: Simulation, game: Game, move: Move) -> int:
    """Return its number, which may be that of one that was there."""
    for number in range(simulation.count):
        if (
            simulation.candidates[number].place == move.place
            and simulation.candidates[number].spelling == move.spelling
        ):
            return number
    candidate = simulation.candidates[simulation.count]
    candidate.place, candidate.spelling, candidate.score, candidate.equity = move
    candidate.total = candidate.squares = candidate.wins = 0
    candidate.game = game
    lay_move(candidate.game, generator.tiles, move)
    check_crosses(candidate.game.board, generator.tiles, generator.words, generator.moves.spare)
    hide_rack(candidate.game, 1 - game.turn)
    simulation.count += 1
    return int(simulation.count - 1)


@helper
def iterate(generator: Generator, simulation: Simulation, iterations: int) -> None:
    """In one iteration every candidate meets the same rack, so that luck tells less on the differences between them."""
    game = simulation.game
    for _ in range(iterations):
        simulation.iterations += 1
        for number in range(simulation.count):
            candidate = simulation.candidates[number]
            simulation.game = candidate.game
            game.rng[0] = scramble(simulation.seed + np.uint64(simulation.iterations))
            player = game.turn
            lead = play_on(generator, simulation, move_in(candidate))
            gained = lead - spread_of(candidate.game, player) * POINT
            candidate.total += gained
            candidate.squares += (gained / POINT) ** 2
            candidate.wins += chance_to_win(game, player, lead / POINT)


@inlined
def play_on(generator: Generator, simulation: Simulation, move: Move) -> int:
    """The lead that the first to move then has, with both players' leaves."""
    game = simulation.game
    player = game.turn
    simulation.leaves[1 - player] = 0
    draw_tiles(game, 1 - player)
    for ply in range(simulation.plies + 1):
        if ply:
            move = best_move(generator, game, True)
        if 0 < ply < simulation.plies:
            lay_move(game, generator.tiles, move)
        simulation.leaves[game.turn] = move.rank - move.score * POINT
        end_turn(game, generator.tiles, move)
        if game.is_over:
            return spread_of(game, player) * POINT
    return int(spread_of(game, player) * POINT + simulation.leaves[player] - simulation.leaves[1 - player])


@inlined
def chance_to_win(game: Game, player: int, lead: float) -> float:
    if game.is_over:
        return 0.5 if lead == 0 else 1.0 * (lead > 0)
    tiles_left = game.bag_size + size_of(game.racks[0]) + size_of(game.racks[1])
    lead += TURN_POINTS if game.turn == player else -TURN_POINTS
    return 0.5 + 0.5 * math.erf(lead / math.sqrt(2 * VARIANCE_A_TILE * tiles_left))


@helper
def best_by_simulation(generator: Generator, simulation: Simulation, game: Game, count: int, iterations: int) -> Move:
    choose_candidates(generator, simulation, game, count)
    iterate(generator, simulation, iterations if game.bag_size else 1)
    best = 0
    for number in range(simulation.count):
        best = number if simulation.candidates[number].total > simulation.candidates[best].total else best
    return move_in(simulation.candidates[best])
