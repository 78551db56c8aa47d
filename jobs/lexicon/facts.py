"""The kinds `lexicon.contains` and `lexicon.info`."""

from collections.abc import Iterator, Sequence

import msgspec
import numpy as np

from jobs.answers import Answer, one_by_one
from jobs.lexicon.lengths import words_by_length
from jobs.lexicon.shelf import Lexicon
from jobs.lexicon.table import NO_WORD, look_up, word_table
from jobs.native.texts import texts_of
from lexmill.models.lexicon import ContainsJob, InfoJob


def solve_contains(jobs: Sequence[ContainsJob], lexicon: Lexicon) -> Iterator[Answer]:
    asked = [job.word for job in jobs]
    for word, number in zip(asked, look_up(word_table(lexicon), texts_of(asked)).tolist(), strict=True):
        yield msgspec.json.encode({"word": word, "is_word": number != NO_WORD})


@one_by_one
def solve_info(_: InfoJob, lexicon: Lexicon) -> bytes:
    words, starts = words_by_length(lexicon)
    by_length = {length: count for length, count in enumerate(np.diff(starts).tolist()) if count}
    return msgspec.json.encode(
        {"name": lexicon.name, "count": len(words), "by_length": by_length, "sha256": lexicon.sha256}
    )
