"""The kind `lexicon.contains`."""

from collections.abc import Sequence

from lexmill.games.lexicon.contains import ContainsJob
from lexmill_jobs.answers import Answers, encoded
from lexmill_jobs.job_columns import column_of
from lexmill_jobs.lexicon.finder import Lexicon
from lexmill_jobs.lexicon.table import NO_WORD, look_up, word_table
from lexmill_jobs.native.texts import texts_of


def solve(jobs: Sequence[ContainsJob], lexicon: Lexicon) -> Answers:
    asked = column_of(jobs, "word")
    numbers = look_up(word_table(lexicon), texts_of(asked)).tolist()
    return encoded([{"word": word, "is_word": number != NO_WORD} for word, number in zip(asked, numbers, strict=True)])
