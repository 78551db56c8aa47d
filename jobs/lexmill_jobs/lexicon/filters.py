"""Word filters, for racks and for searches of the lexicon. No regular expression is ever run."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from lexmill.games.lexicon.filters import ANY_LETTER, ANY_RUN, NONE_OF, FilteredJob, Pattern, parse_pattern
from lexmill.limits import WORD_LETTERS
from lexmill_jobs.job_columns import column_of, is_uniform
from lexmill_jobs.lexicon.table import Letters, length_of, letters_of, points_of
from lexmill_jobs.native.arrays import CodePoints, Int32Array, Int64Array, offsets_of
from lexmill_jobs.native.compiling import helper, inlined

ANY_LETTER_POINT, ANY_RUN_POINT, NONE_OF_POINT = ord(ANY_LETTER), ord(ANY_RUN), ord(NONE_OF)
SHORTEST, LONGEST = range(2)

FIELDS = ("min_length", "max_length", "starts_with", "ends_with", "contains", "pattern")
filter_fields = attrgetter(*FIELDS)


class Filters(NamedTuple):
    """The distinct filters of some jobs. Each is a range of lengths, and patterns that must all match."""

    of_job: Int32Array
    lengths: Int64Array  # [filter, SHORTEST or LONGEST]
    first_parts: Int32Array
    parts: Letters  # the patterns' parts, with an empty one after each pattern


def filters_of(jobs: Sequence[FilteredJob], fold: Callable[[str], str] = str) -> Filters:
    if len(jobs) == 1 or all(is_uniform(column_of(jobs, field)) for field in FIELDS):
        of_job, examples = [0] * len(jobs), jobs[:1]
    else:
        numbers: dict[tuple[Any, ...], int] = {}
        of_job = [numbers.setdefault(fields, len(numbers)) for fields in map(filter_fields, jobs)]
        examples = list(dict(zip(of_job, jobs, strict=True)).values())
    lengths, parts = zip(*(compile_filter(job, fold) for job in examples), strict=True)
    return Filters(
        np.array(of_job, np.int32),
        np.array(lengths, np.int64),
        offsets_of(list(map(len, parts))),
        letters_of([part for listed in parts for part in listed]),
    )


def compile_filter(job: FilteredJob, fold: Callable[[str], str]) -> tuple[tuple[int, int], list[str]]:
    shortest, longest, starts_with, ends_with, contains, pattern = filter_fields(job)
    longest = WORD_LETTERS if longest is None else min(longest, WORD_LETTERS)
    patterns: list[Pattern] = [parse_pattern(fold(pattern))] if pattern else []
    for before, text, after in (("", starts_with, ANY_RUN), (ANY_RUN, ends_with, ""), (ANY_RUN, contains, ANY_RUN)):
        if text:
            patterns.append(tuple(before + fold(text) + after))
            if not {ANY_LETTER, ANY_RUN, NONE_OF}.isdisjoint(text):  # this is plain text, and no word holds those
                longest = 0
    for parts in patterns:
        shortest = max(shortest, len(parts) - parts.count(ANY_RUN))
        longest = longest if ANY_RUN in parts else min(longest, len(parts))
    return (shortest, longest), [part for parts in patterns for part in (*parts, "")] if shortest <= longest else []


@inlined
def has_patterns(filters: Filters, number: int) -> bool:
    return bool(filters.first_parts[number] < filters.first_parts[number + 1])


@helper
def matches_patterns(filters: Filters, number: int, words: Letters, word: int) -> bool:
    part = filters.first_parts[number]
    letters = points_of(words, word)
    while 0 <= part < filters.first_parts[number + 1]:
        part = match_pattern(filters.parts, part, letters)
    return bool(part >= 0)


@inlined
def match_pattern(parts: Letters, part: int, letters: CodePoints) -> int:
    """Where the next pattern begins if this one matches, or else -1.

    On a mismatch only the latest `*` takes one more letter, so no number of them makes it slow.
    """
    place = 0
    after_run = -1
    run_end = 0
    while True:
        mark = parts.points[parts.starts[part]]
        if mark == ANY_RUN_POINT:
            part = after_run = part + 1
            place = run_end = place if length_of(parts, part) else len(letters)
        elif place == len(letters):
            return -1 if length_of(parts, part) else part + 1
        elif mark == ANY_LETTER_POINT or allows(parts, part, letters[place]):
            place += 1
            part += 1
        elif after_run < 0:
            return -1
        else:
            part = after_run
            place = run_end + 1
            run_end += 1


@inlined
def allows(parts: Letters, part: int, letter: int) -> bool:
    is_listed = False
    for place in range(parts.starts[part], parts.starts[part + 1] - 1):
        is_listed |= parts.points[place] == letter
    return bool(is_listed != (parts.points[parts.starts[part]] == NONE_OF_POINT))
