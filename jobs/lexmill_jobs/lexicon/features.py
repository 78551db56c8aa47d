"""An inverted index for searches: for each feature, a bit for every word that has it.

A feature is a letter, a pair of neighbours, a last letter or a letter at its place. They share rows by a hash, so they
only rule words out. The rows of the lengths are exact.
"""

from typing import NamedTuple

import numpy as np

from lexmill_jobs.lexicon.filters import ANY_LETTER_POINT, ANY_RUN_POINT, LONGEST, SHORTEST, Filters
from lexmill_jobs.lexicon.finder import Lexicon
from lexmill_jobs.lexicon.indexes import Index
from lexmill_jobs.lexicon.table import Letters, length_of, word_lengths, word_table
from lexmill_jobs.native.arrays import NEWLINE, Int64Array
from lexmill_jobs.native.compiling import helper, inlined, kernel

ROW_BITS = 9
UNKNOWN = 0
"""In place of the letter before, or of a place counted from 1."""


class Features(NamedTuple):
    having: Int64Array  # [row, word // 64]
    at_least: Int64Array  # [length, word // 64], with an empty last row


@Index
def word_features(lexicon: Lexicon) -> Features:
    words = word_table(lexicon).letters
    width, longest = -(-(len(words.starts) - 1) // 64), int(word_lengths(words).max(initial=0))
    features = Features(np.zeros((1 << ROW_BITS, width), np.int64), np.zeros((longest + 2, width), np.int64))
    fill_features(words, features)
    return features


@inlined
def rows_for(before: int, letter: int, place: int) -> tuple[int, int, int]:
    """The rows of a letter: alone, after the one before it, and at its place. A word ends with a newline."""
    return row_for(UNKNOWN, letter), row_for(before, letter), row_for(-place, letter)


@inlined
def row_for(context: int, letter: int) -> int:
    return ((((context << 21) + letter) * 0x2545F4914F6CDD1D) >> (64 - ROW_BITS)) & ((1 << ROW_BITS) - 1)


@kernel
def fill_features(words: Letters, features: Features) -> None:
    for word in range(len(words.starts) - 1):
        before = UNKNOWN + 0
        for place in range(length_of(words, word) + 1):
            letter = words.points[words.starts[word] + place] + 0
            for row in rows_for(before, letter, place + 1):
                features.having[row, word >> 6] |= 1 << (word & 63)
            features.at_least[place, word >> 6] |= 1 << (word & 63)
            before = letter


@helper
def mark_likely(features: Features, filters: Filters, number: int, marks: Int64Array) -> None:
    """Leave a bit for each word that has a filter's length, and all the features of its patterns."""
    none = len(features.at_least) - 1
    long_enough = features.at_least[min(filters.lengths[number, SHORTEST], none)]
    too_long = features.at_least[min(filters.lengths[number, LONGEST] + 1, none)]
    for item in range(len(marks)):
        marks[item] = long_enough[item] & ~too_long[item]
    parts = filters.parts
    before = UNKNOWN + 0
    place = 1
    for part in range(filters.first_parts[number], filters.first_parts[number + 1]):
        letter = parts.points[parts.starts[part]] + 0
        is_fixed = length_of(parts, part) <= 1 and letter != ANY_LETTER_POINT and letter != ANY_RUN_POINT
        if is_fixed:
            keep_having(features.having, rows_for(before, letter, place), marks)
        before = letter if is_fixed and letter != NEWLINE else UNKNOWN
        if length_of(parts, part) == 0:
            place = 1
        else:
            place = UNKNOWN if letter == ANY_RUN_POINT or place == UNKNOWN else place + 1


@inlined
def keep_having(having: Int64Array, rows: tuple[int, int, int], marks: Int64Array) -> None:
    alone = having[rows[0]]
    paired = having[rows[1]]
    placed = having[rows[2]]
    for item in range(len(marks)):
        marks[item] &= alone[item] & paired[item] & placed[item]
