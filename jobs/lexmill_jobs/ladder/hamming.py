"""The kind `ladder.hamming`."""

from collections.abc import Sequence

from lexmill.games.ladder.hamming import HammingJob
from lexmill_jobs.answers import Answers, encoded
from lexmill_jobs.ladder.step import changes_from_previous
from lexmill_jobs.lexicon.finder import Lexicon
from lexmill_jobs.lexicon.table import letters_of


def solve(jobs: Sequence[HammingJob], _: Lexicon) -> Answers:
    changes = changes_from_previous(letters_of([word for job in jobs for word in (job.a, job.b)]))
    pairs = zip(jobs, changes[1::2].tolist(), strict=True)
    return encoded([{"a": job.a, "b": job.b, "distance": distance} for job, distance in pairs])
