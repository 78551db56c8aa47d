"""The kind `scrabble.sample`."""

import numpy as np

from lexmill.games.scrabble.rules.tiles import tile_set
from lexmill.games.scrabble.sample import SampleJob
from lexmill.limits import RACK_TILES
from lexmill_jobs.answers import one_by_one, written_by
from lexmill_jobs.lexicon.finder import Lexicon
from lexmill_jobs.native.arrays import Bytes, Int32Array, Records
from lexmill_jobs.native.compiling import kernel
from lexmill_jobs.native.intrinsics import put
from lexmill_jobs.native.json_writer import close_list, put_thousandths
from lexmill_jobs.native.randomness import seeded
from lexmill_jobs.scrabble.game import ENDING_SCORELESS, GAME, MOST_TILES, begin_game, draw_tiles, hide_rack, make_move
from lexmill_jobs.scrabble.generator import Generator, best_move, forget_racks
from lexmill_jobs.scrabble.move_list import USED_MASK
from lexmill_jobs.scrabble.move_text import put_slots
from lexmill_jobs.scrabble.rack import POINT
from lexmill_jobs.scrabble.setting_up import generator_for

RACKS_A_TURN = 4
MOST_RACKS_A_GAME = RACKS_A_TURN * MOST_TILES * ENDING_SCORELESS


@one_by_one
def solve(job: SampleJob, lexicon: Lexicon) -> bytes:
    generator = generator_for(lexicon, tile_set(job.tiles), by_equity=job.rank == "equity")
    seeds = np.arange(job.games, dtype=np.uint64) + seeded(job.seed, "sample")
    limit = job.games * MOST_RACKS_A_GAME if job.limit is None else min(job.limit, job.games * MOST_RACKS_A_GAME)
    return written_by(write_samples, generator, np.zeros(2, GAME), seeds, np.empty(limit, np.int32))


@kernel
def write_samples(out: Bytes, generator: Generator, games: Records, seeds: Records, equities: Int32Array) -> int:
    """The racks are drawn afresh, since those that players really hold depend on the board and on their own choices."""
    by_equity = len(generator.leaves) > 0
    count = 0
    forget_racks(generator)
    at = put(out, 0, '{"racks":[')
    game = games[0]
    trial = games[1]
    for seed in seeds:
        begin_game(game, generator.tiles, seed, 0)
        while game.bag_size >= RACK_TILES and not game.is_over:
            move = best_move(generator, game, by_equity)
            games[1] = game
            trial.rng[0] = ~game.rng[0]
            for _ in range(min(RACKS_A_TURN, len(equities) - count)):
                for player in range(2):
                    hide_rack(trial, player)
                for player in range(2):
                    draw_tiles(trial, player)
                equities[count] = best_move(generator, trial, by_equity).rank * (1 if by_equity else POINT)
                count += 1
                at = put(out, at, '"')
                at = put_slots(out, at, generator.tiles, trial.racks[trial.turn], USED_MASK)
                at = put(out, at, '",')
            make_move(game, generator.tiles, move)
    at = close_list(out, at)
    at = put(out, at, ',"equities":[')
    for equity in equities[:count]:
        at = put_thousandths(out, at, equity)
        at = put(out, at, ",")
    at = close_list(out, at)
    return put(out, at, "}")
