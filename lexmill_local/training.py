"""Learning leaves by self-play through the queue. Each round plays by the leaves of the one before."""

import msgspec

from lexmill.client.blocking import Client
from lexmill.errors import LexmillError
from lexmill.games.scrabble.rules.tiles import tile_set
from lexmill.lexicons.leaves import Leaves
from lexmill.readers.lexicon_choice import LexiconChoice
from lexmill.wire.result_line import line_reader
from lexmill_jobs.scrabble.leave_fitting import LeaveFitter
from lexmill_local.progress import Advance

ROUND_SHARES = (1, 1, 1, 1, 2, 2, 8)
"""A leave's value takes in that of the next turn's leave, so it settles over several rounds. The last measures it."""
GAMES_A_JOB = 100


class Samples(msgspec.Struct):
    racks: list[str]
    equities: list[float]


def train_leaves(client: Client, lexicon: LexiconChoice, tiles: str, games: int, seed: int, advance: Advance) -> Leaves:
    rounds = [max(games * share // sum(ROUND_SHARES), 1) for share in ROUND_SHARES]
    fitter, finished, total = LeaveFitter(tile_set(tiles)), 0, sum(-(-count // GAMES_A_JOB) for count in rounds)
    leaves: Leaves | None = None
    for count in rounds:
        shared = {"kind": "scrabble.sample", "tiles": tiles, "rank": "score" if leaves is None else "equity"}
        jobs = [
            {**shared, "games": min(GAMES_A_JOB, count - first), "seed": (seed << 32) + number}
            for number, first in enumerate(range(0, count, GAMES_A_JOB), finished)
        ]
        with client.stream(jobs, lexicon=lexicon, leaves=leaves) as stream:
            for block in stream:
                for line in line_reader(Samples | None)(block):
                    if line.result is None:
                        raise LexmillError(
                            f"a job of self-play failed: {line.error.message if line.error else line.status}"
                        )
                    fitter.add(line.result.racks, line.result.equities)
                    advance(finished := finished + 1, total)
        leaves = Leaves("trained", fitter.take_leaves())
    assert leaves is not None
    return leaves
