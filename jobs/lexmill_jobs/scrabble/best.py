"""The kind `scrabble.best`."""

from collections.abc import Iterator, Sequence

import msgspec
import numpy as np

from lexmill.games.scrabble.best import BestMoveJob
from lexmill_jobs.answers import Answer
from lexmill_jobs.lexicon.finder import Lexicon
from lexmill_jobs.scrabble.move_text import fields_of
from lexmill_jobs.scrabble.moves import ONLY_BEST, find_for
from lexmill_jobs.scrabble.setting_up import game_at, generator_for, lexicon_for, move_of


def solve(jobs: Sequence[BestMoveJob], lexicon: Lexicon) -> Iterator[Answer]:
    answers = find_for(jobs, lexicon, np.full(len(jobs), ONLY_BEST), np.zeros(len(jobs), np.bool_))
    for job, answer in zip(jobs, answers, strict=True):
        if job.played is not None and job.played_move and isinstance(answer, bytes):
            position = job.position
            generator = generator_for(lexicon_for(position, job.lexicon, lexicon), position.tiles, by_equity=True)
            move = move_of(job.played_move, position, generator)
            played = fields_of(move, generator.tiles, game_at(position), has_equity=True)
            answer = b'%b,"played_move":%b}' % (answer[:-1], msgspec.json.encode(played))
        yield answer
