"""The kind `scrabble.best`."""

from collections.abc import Sequence

import msgspec
import numpy as np

from lexmill.games.scrabble.best import BestMoveJob
from lexmill_jobs.answers import Answer, Answers, singly
from lexmill_jobs.lexicon.finder import Lexicon
from lexmill_jobs.scrabble.move_text import fields_of
from lexmill_jobs.scrabble.moves import ONLY_BEST, find_for
from lexmill_jobs.scrabble.setting_up import game_at, generator_for, lexicon_for, move_of


def solve(jobs: Sequence[BestMoveJob], lexicon: Lexicon) -> Answers:
    answers = find_for(jobs, lexicon, np.full(len(jobs), ONLY_BEST), np.zeros(len(jobs), np.bool_))
    if all(job.played is None for job in jobs):
        return answers
    return (with_played(answer, job, lexicon) for job, answer in zip(jobs, singly(answers), strict=True))


def with_played(answer: Answer, job: BestMoveJob, lexicon: Lexicon) -> Answer:
    if not (isinstance(answer, bytes) and job.played_move):
        return answer
    position = job.position
    generator = generator_for(lexicon_for(position, job.lexicon, lexicon), position.tiles, by_equity=True)
    played = fields_of(
        move_of(job.played_move, position, generator), generator.tiles, game_at(position), has_equity=True
    )
    return b'%b,"played_move":%b}' % (answer[:-1], msgspec.json.encode(played))
