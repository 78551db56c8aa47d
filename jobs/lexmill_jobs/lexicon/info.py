"""The kind `lexicon.info`."""

from collections.abc import Sequence

import numpy as np

from lexmill.games.lexicon.info import InfoJob
from lexmill_jobs.answers import Answers, encoded
from lexmill_jobs.lexicon.finder import Lexicon
from lexmill_jobs.lexicon.lengths import words_by_length


def solve(jobs: Sequence[InfoJob], lexicon: Lexicon) -> Answers:
    words, starts = words_by_length(lexicon)
    by_length = {length: count for length, count in enumerate(np.diff(starts).tolist()) if count}
    result = {"name": lexicon.name, "count": len(words), "by_length": by_length, "sha256": lexicon.sha256}
    return encoded([result] * len(jobs))
