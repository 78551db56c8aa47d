"""Kinds about single steps, which need no graph: `ladder.hamming`, `ladder.check` and `ladder.neighbors`."""

from collections.abc import Iterator, Sequence

import msgspec
import numpy as np

from jobs.answers import STINT, Answer, in_stints
from jobs.lexicon.shelf import Lexicon
from jobs.lexicon.table import (
    NO_WORD,
    Letters,
    WordTable,
    find_spelling,
    length_of,
    letters_of,
    look_up,
    points_of,
    spelling_space,
    word_table,
)
from jobs.native.arrays import Bytes, Int32Array
from jobs.native.compiling import kernel
from jobs.native.intrinsics import put
from jobs.native.json_writer import close_list, put_text
from jobs.native.texts import Texts, texts_of
from lexmill.limits import WORD_LETTERS
from lexmill.models.ladder import CheckLadderJob, HammingJob, NeighborsJob


@kernel
def distances_to_previous(strings: Letters) -> Int32Array:
    """The Hamming distance of each string from the one before it, or -1 if their lengths differ."""
    distances = np.empty(len(strings.starts) - 1, np.int32)
    for string in range(len(distances)):
        length, distance = length_of(strings, string), -1
        if string and length == length_of(strings, string - 1):
            distance = 0
            for place in range(strings.starts[string], strings.starts[string] + length):
                distance += strings.points[place] != strings.points[place - length - 1]
        distances[string] = distance
    return distances


def solve_hamming(jobs: Sequence[HammingJob], _: Lexicon) -> Iterator[Answer]:
    distances = distances_to_previous(letters_of([word for job in jobs for word in (job.a, job.b)]))
    for job, distance in zip(jobs, distances[1::2].tolist(), strict=True):
        yield msgspec.json.encode({"a": job.a, "b": job.b, "distance": distance})


def solve_checks(jobs: Sequence[CheckLadderJob], lexicon: Lexicon) -> Iterator[Answer]:
    words = [word for job in jobs for word in job.ladder]
    is_word = (look_up(word_table(lexicon), texts_of(words)) != NO_WORD).tolist()
    distances, first = distances_to_previous(letters_of(words)).tolist(), 0
    for job in jobs:
        stop = first + len(job.ladder)
        index, reason = first_fault(job, is_word[first:stop], distances[first:stop])
        yield msgspec.json.encode({"valid": reason is None, "index": index, "reason": reason})
        first = stop


def first_fault(job: CheckLadderJob, is_word: list[bool], distances: list[int]) -> tuple[int | None, str | None]:
    if not job.ladder:
        return 0, "empty"
    if job.start not in (None, job.ladder[0]):
        return 0, "wrong_start"
    for index in range(len(job.ladder)):
        if not is_word[index]:
            return index, "not_a_word"
        if index and distances[index] != 1:
            return index, "not_one_step"
    return (None, None) if job.end in (None, job.ladder[-1]) else (len(job.ladder) - 1, "wrong_end")


def solve_neighbors(jobs: Sequence[NeighborsJob], lexicon: Lexicon) -> Iterator[Answer]:
    asked = [job.word for job in jobs]
    return in_stints(
        write_neighbors, len(jobs), word_table(lexicon), texts_of(asked), letters_of(asked), spelling_space()
    )


@kernel
def write_neighbors(
    out: Bytes, job: int, table: WordTable, texts: Texts, strings: Letters, space: Texts
) -> tuple[int, int]:
    at = effort = 0
    while job < len(texts.starts) - 1 and at + effort < STINT:
        at = put(out, put_text(out, put(out, at, '{"word":'), texts, job), ',"neighbors":[')
        points = points_of(strings, job)
        for place in range(len(points) if len(points) <= WORD_LETTERS else 0):
            for letter in table.alphabet:
                word = find_spelling(table, space, points[:place], letter, points[place + 1 :])
                if word != NO_WORD and letter != points[place]:
                    at = put(out, put_text(out, at, table.texts, word), ",")
            effort += len(table.alphabet)
        at, job = put(out, close_list(out, at), "}\n"), job + 1
    return job, at
