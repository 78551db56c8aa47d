"""The kind `scrabble.simulate`."""

import math

import msgspec

from lexmill.games.scrabble.position import standing_of
from lexmill.games.scrabble.simulate import SimulateJob
from lexmill.wire.result_line import Fields
from lexmill_jobs.answers import one_by_one
from lexmill_jobs.lexicon.finder import Lexicon
from lexmill_jobs.native.arrays import Record
from lexmill_jobs.native.compiling import kernel
from lexmill_jobs.native.randomness import seeded
from lexmill_jobs.scrabble.game import Game
from lexmill_jobs.scrabble.generator import Generator, forget_racks
from lexmill_jobs.scrabble.move_list import Move
from lexmill_jobs.scrabble.move_text import fields_of
from lexmill_jobs.scrabble.rack import POINT
from lexmill_jobs.scrabble.setting_up import game_at, generator_for, lexicon_for, move_of
from lexmill_jobs.scrabble.simulation import Simulation, add_candidate, choose_candidates, iterate, simulation_space

MOVES_A_CALL = 5000
NO_MOVE = Move(-1, 0, 0, 0)


@one_by_one
def solve(job: SimulateJob, lexicon: Lexicon) -> bytes:
    position, simulation = job.position, simulation_space()
    generator = generator_for(lexicon_for(position, job.lexicon, lexicon), position.tiles, by_equity=True)
    game, standing = game_at(position), standing_of(position)
    game["scores"], game["scoreless"] = job.scores or standing.scores, standing.scoreless_turns
    simulation["seed"], simulation["plies"] = seeded(job.seed, "simulate")[0], job.plies
    extra = move_of(job.played_move, position, generator) if job.played_move else NO_MOVE
    iterations = job.iterations if game["bag_size"] else 1  # with an empty bag, nothing is left to chance
    played, portion = 0, max(MOVES_A_CALL // (job.candidates * job.plies), 1)
    for done in range(0, iterations, portion):
        played += simulate(
            generator, simulation, game, extra, 0 if done else job.candidates, min(portion, iterations - done)
        )
    moves = [
        fields_of(move_in(candidate), generator.tiles, game, has_equity=True) | figures_of(candidate, iterations)
        for candidate in simulation["candidates"][: simulation["count"]]
    ]
    result: Fields = {"moves": sorted(moves, key=lambda move: -move["mean"])}
    return msgspec.json.encode(result | ({"played_move": moves[played]} if job.played_move else {}))


def move_in(candidate: Record) -> Move:
    return Move(*candidate[["place", "spelling", "score", "equity"]].tolist())


def figures_of(candidate: Record, iterations: int) -> Fields:
    total, squares, wins = candidate[["total", "squares", "wins"]].tolist()
    mean = total / POINT / iterations
    error = math.sqrt(max(squares / iterations - mean**2, 0) / max(iterations - 1, 1))
    return {"mean": round(mean, 3), "standard_error": round(error, 3), "win_rate": round(wins / iterations, 4)}


@kernel
def simulate(generator: Generator, simulation: Simulation, game: Game, extra: Move, count: int, iterations: int) -> int:
    """With a `count`, it first chooses so many candidates, and returns the number of the extra one among them."""
    forget_racks(generator)
    number = 0
    if count:
        choose_candidates(generator, simulation, game, count)
        number = 0 if extra.place < 0 else add_candidate(generator, simulation, game, extra)
    iterate(generator, simulation, iterations)
    return number
