"""The kind `lexicon.search`."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from lexmill.games.lexicon.search import SearchJob
from lexmill.games.scrabble.rules.tiles import tile_set
from lexmill_jobs.answers import CALL_BUDGET, Answers, in_groups, limits_of, written_in_calls
from lexmill_jobs.lexicon.features import Features, mark_likely, word_features
from lexmill_jobs.lexicon.filters import Filters, filters_of, has_patterns, matches_patterns
from lexmill_jobs.lexicon.finder import Lexicon
from lexmill_jobs.lexicon.gaps import NO_LETTER, Gaps, fill_gap, gaps_for
from lexmill_jobs.lexicon.probability import NO_PROBABILITIES, Probabilities, probabilities
from lexmill_jobs.lexicon.table import Letters, points_of
from lexmill_jobs.native.arrays import Bytes, CodePoints, Int64Array
from lexmill_jobs.native.bits import without_lowest
from lexmill_jobs.native.compiling import helper, inlined, kernel
from lexmill_jobs.native.intrinsics import count_bits, lowest_bit, put
from lexmill_jobs.native.json_writer import close_list, put_character, put_int, put_text
from lexmill_jobs.scrabble.tiles import spelt_with


class Searches(NamedTuple):
    filters: Filters
    limits: Int64Array
    marks: Int64Array  # a bit for each word


def solve(jobs: Sequence[SearchJob], lexicon: Lexicon) -> Answers:
    bags = [job.tiles if job.order == "probability" else None for job in jobs]
    return in_groups(jobs, bags, partial(solve_alike, lexicon))


def solve_alike(lexicon: Lexicon, tiles: str | None, jobs: Sequence[SearchJob]) -> Answers:
    odds = NO_PROBABILITIES
    fold: Callable[[str], str] = str
    if tiles:
        lexicon, fold = spelt_with(lexicon, tiles), tile_set(tiles).fold
        odds = probabilities(lexicon, tiles)
    features = word_features(lexicon)
    searches = Searches(filters_of(jobs, fold), limits_of(jobs), np.empty(features.having.shape[1], np.int64))
    return written_in_calls(write_searches, len(jobs), gaps_for(lexicon), features, odds, searches)


@kernel
def write_searches(
    out: Bytes, job: int, gaps: Gaps, features: Features, odds: Probabilities, searches: Searches
) -> tuple[int, int]:
    filters, limits, marks = searches
    at = effort = 0
    while job < len(limits) and at + effort < CALL_BUDGET:
        mark_likely(features, filters, filters.of_job[job], marks)
        effort += len(marks) + count_marks(marks) + len(odds.order)
        if has_patterns(filters, filters.of_job[job]):
            keep_matches(filters, filters.of_job[job], gaps.table.letters, marks)
        count = count_marks(marks)
        at = put(out, at, '{"count":')
        at = put_int(out, at, count)
        at = put(out, at, ',"words":[')
        at = put_words(out, at, gaps, odds, marks, min(count, limits[job]))
        at = put(out, at, "}\n")
        job += 1
    return job, at


@helper
def count_marks(marks: Int64Array) -> int:
    count = 0
    for item in range(len(marks)):
        count += count_bits(marks[item])
    return count


@helper
def keep_matches(filters: Filters, number: int, words: Letters, marks: Int64Array) -> None:
    for item in range(len(marks)):
        rest = marks[item]
        while rest:
            bit = lowest_bit(rest)
            marks[item] ^= (not matches_patterns(filters, number, words, 64 * item + bit)) << bit
            rest = without_lowest(rest)


@helper
def put_words(out: Bytes, at: int, gaps: Gaps, odds: Probabilities, marks: Int64Array, count: int) -> int:
    """The first `count` marked words, by probability if there is any."""
    place = 0
    while count and at <= len(out):
        word = odds.order[place] if len(odds.order) else place
        later = marks[word >> 6] >> (word & 63)
        if later & 1:
            at = put_word(out, at, gaps, odds, word)
            count -= 1
        place += 1 if later or len(odds.order) else 64 - (word & 63)
    return close_list(out, at)


@inlined
def put_word(out: Bytes, at: int, gaps: Gaps, odds: Probabilities, word: int) -> int:
    letters = points_of(gaps.table.letters, word)
    at = put(out, at, '{"word":')
    at = put_text(out, at, gaps.table.texts, word)
    at = put(out, at, ',"front_hooks":"')
    at = put_hooks(out, at, gaps, letters[:0], letters)
    at = put(out, at, '","back_hooks":"')
    at = put_hooks(out, at, gaps, letters, letters[:0])
    at = put(out, at, '"')
    if len(odds.order):
        at = put_odds(out, at, Letters(odds.alphagrams, gaps.table.letters.starts), odds, word)
    return put(out, at, "},")


@inlined
def put_odds(out: Bytes, at: int, alphagrams: Letters, odds: Probabilities, word: int) -> int:
    at = put(out, at, ',"alphagram":"')
    for point in points_of(alphagrams, word):
        at = put_character(out, at, point)
    at = put(out, at, '","anagrams":')
    at = put_int(out, at, odds.anagrams[word])
    at = put(out, at, ',"draws":')
    return put_int(out, at, odds.draws[word])


@helper
def put_hooks(out: Bytes, at: int, gaps: Gaps, before: CodePoints, after: CodePoints) -> int:
    words = gaps.table.letters
    for number in range(fill_gap(gaps, before, after, NO_LETTER)):
        at = put_character(out, at, words.points[words.starts[gaps.found[number]] + len(before)])
    return at
