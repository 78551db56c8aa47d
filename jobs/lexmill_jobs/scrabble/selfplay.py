"""The kind `scrabble.selfplay`. Between unlike players, games go in pairs that begin with the same bag."""

from typing import NamedTuple, get_args

import msgspec
import numpy as np

from lexmill.games.scrabble.rules.tiles import tile_set
from lexmill.games.scrabble.selfplay import PlayerRank, SelfPlayJob
from lexmill_jobs.answers import one_by_one
from lexmill_jobs.lexicon.finder import Lexicon
from lexmill_jobs.native.arrays import Int64Array, Records
from lexmill_jobs.native.compiling import kernel
from lexmill_jobs.native.randomness import scramble, seeded
from lexmill_jobs.scrabble.game import Game, begin_game, make_move
from lexmill_jobs.scrabble.generator import Generator, best_move, forget_racks
from lexmill_jobs.scrabble.setting_up import generator_for, scratch_game
from lexmill_jobs.scrabble.simulation import Simulation, best_by_simulation, simulation_space

SCORE, EQUITY, SIMULATION = range(3)
GAMES_A_CALL = 200


class Players(NamedTuple):
    ranks: Int64Array
    candidates: int
    iterations: int


@one_by_one
def solve(job: SelfPlayJob, lexicon: Lexicon) -> bytes:
    ranks, simulation = np.array([get_args(PlayerRank).index(rank) for rank in job.ranks]), simulation_space()
    generator = generator_for(lexicon, tile_set(job.tiles), by_equity=bool(ranks.any()))
    players = Players(ranks, job.candidates, job.iterations)
    seeds = np.arange(job.games, dtype=np.uint64) // len(set(job.ranks)) + seeded(job.seed, "selfplay")
    scores = np.empty((job.games, 2), np.int64)
    simulation["plies"] = job.plies
    portion = 2 if SIMULATION in ranks else GAMES_A_CALL
    for first in range(0, job.games, portion):
        play_games(generator, simulation, scratch_game(), players, seeds[first : first + portion], scores[first:])
    spreads = scores[:, 0] - scores[:, 1]
    wins, means = [int((spreads > 0).sum()), int((spreads < 0).sum())], scores.mean(axis=0).round(3).tolist()
    return msgspec.json.encode({"wins": wins, "mean_scores": means, "ties": job.games - sum(wins)})


@kernel
def play_games(
    generator: Generator, simulation: Simulation, game: Game, players: Players, seeds: Records, scores: Int64Array
) -> None:
    forget_racks(generator)
    for number in range(len(seeds)):
        begin_game(game, generator.tiles, seeds[number], number % 2)
        while not game.is_over:
            rank = players.ranks[game.turn]
            if rank == SIMULATION:
                simulation.seed = scramble(scramble(game.rng[0]) + np.uint64(game.bag_size))
                move = best_by_simulation(generator, simulation, game, players.candidates, players.iterations)
            else:
                move = best_move(generator, game, rank == EQUITY)
            make_move(game, generator.tiles, move)
        scores[number, 0] = game.scores[0]
        scores[number, 1] = game.scores[1]
