"""The kind `ladder.neighbors`."""

from collections.abc import Sequence

from lexmill.games.ladder.neighbors import NeighborsJob
from lexmill.limits import WORD_LETTERS
from lexmill_jobs.answers import CALL_BUDGET, Answers, written_in_calls
from lexmill_jobs.job_columns import column_of
from lexmill_jobs.lexicon.finder import Lexicon
from lexmill_jobs.lexicon.gaps import Gaps, fill_gap, gaps_for
from lexmill_jobs.lexicon.table import Letters, letters_of, points_of
from lexmill_jobs.native.arrays import Bytes
from lexmill_jobs.native.compiling import kernel
from lexmill_jobs.native.intrinsics import put
from lexmill_jobs.native.json_writer import close_list, put_text
from lexmill_jobs.native.texts import Texts, texts_of


def solve(jobs: Sequence[NeighborsJob], lexicon: Lexicon) -> Answers:
    asked = column_of(jobs, "word")
    return written_in_calls(write_neighbors, len(jobs), gaps_for(lexicon), texts_of(asked), letters_of(asked))


@kernel
def write_neighbors(out: Bytes, job: int, gaps: Gaps, texts: Texts, strings: Letters) -> tuple[int, int]:
    at = effort = 0
    while job < len(texts.starts) - 1 and at + effort < CALL_BUDGET:
        at = put(out, at, '{"word":')
        at = put_text(out, at, texts, job)
        at = put(out, at, ',"neighbors":[')
        points = points_of(strings, job)
        for place in range(len(points) if len(points) <= WORD_LETTERS else 0):
            for number in range(fill_gap(gaps, points[:place], points[place + 1 :], points[place])):
                at = put_text(out, at, gaps.table.texts, gaps.found[number])
                at = put(out, at, ",")
            effort += len(gaps.table.alphabet)
        at = close_list(out, at)
        at = put(out, at, "}\n")
        job += 1
    return job, at
