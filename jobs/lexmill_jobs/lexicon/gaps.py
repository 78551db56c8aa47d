"""The words that one more letter makes of a string with a gap: its hooks, or its neighbours at one place.

Every letter is tried. A Bloom filter that is small enough for the processor's cache rules out nearly all that make no
word, and its hash is a sum over the places, so that trying a letter takes one multiplication.
"""

import hashlib
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lexmill.limits import WORD_LETTERS
from lexmill_jobs.lexicon.finder import Lexicon
from lexmill_jobs.lexicon.indexes import Index
from lexmill_jobs.lexicon.table import NO_WORD, Letters, WordTable, find_slot, points_of, word_table
from lexmill_jobs.native.arrays import CodePoints, Int32Array, Int64Array
from lexmill_jobs.native.compiling import helper, inlined, kernel
from lexmill_jobs.native.intrinsics import put
from lexmill_jobs.native.json_writer import put_character
from lexmill_jobs.native.texts import Texts

PLACE_KEYS = np.frombuffer(hashlib.shake_128(b"places").digest(8 * WORD_LETTERS), np.int64) | 1
NO_LETTER = -1


class BloomFilter(NamedTuple):
    bits: Int64Array


class Gaps(NamedTuple):
    """What `fill_gap` reads, and its working memory."""

    table: WordTable
    bloom: Int64Array
    spelling: Texts  # with room for one word, even if each character needs an escape
    found: Int32Array


def gaps_for(lexicon: Lexicon) -> Gaps:
    table = word_table(lexicon)
    return Gaps(table, bloom_filter(lexicon).bits, *gap_space(len(table.alphabet)))


@lru_cache(maxsize=4)
def gap_space(letters: int) -> tuple[Texts, Int32Array]:
    return Texts(np.empty(6 * (WORD_LETTERS + 1), np.uint8), np.zeros(2, np.int32)), np.empty(letters + 1, np.int32)


@Index
def bloom_filter(lexicon: Lexicon) -> BloomFilter:
    words = word_table(lexicon).letters
    bits = np.zeros(1 << (len(words.starts) // 4).bit_length(), np.int64)
    fill_bloom_filter(words, bits)
    return BloomFilter(bits)


@kernel
def fill_bloom_filter(words: Letters, bloom: Int64Array) -> None:
    for word in range(len(words.starts) - 1):
        digest = digest_of(points_of(words, word), 0)
        bloom[slot_for(bloom, digest)] |= bits_for(digest)


@inlined
def digest_of(points: CodePoints, first_place: int) -> int:
    digest = 0
    for place in range(len(points)):
        digest += points[place] * PLACE_KEYS[first_place + place]
    return digest


@inlined
def slot_for(bloom: Int64Array, digest: int) -> np.uint64:
    return np.uint64((digest >> 40) & (len(bloom) - 1))


@inlined
def bits_for(digest: int) -> int:
    return (1 << ((digest >> 34) & 63)) | (1 << ((digest >> 28) & 63))


@helper
def fill_gap(gaps: Gaps, before: CodePoints, after: CodePoints, left_out: int) -> int:
    """Put the words that are `before`, a letter and `after` in `gaps.found`, in order, and return how many."""
    table, bloom, spelling, found = gaps
    if len(before) + len(after) >= WORD_LETTERS:
        return 0
    around = digest_of(before, 0) + digest_of(after, len(before) + 1)
    likely = count = 0
    for letter in table.alphabet:
        digest = around + letter * PLACE_KEYS[len(before)]
        found[np.uint64(likely)] = letter
        likely += ((bits_for(digest) & ~bloom[slot_for(bloom, digest)]) == 0) & (letter != left_out)
    for number in range(likely):
        at = put(spelling.data, 0, '"')
        for point in before:
            at = put_character(spelling.data, at, point)
        at = put_character(spelling.data, at, found[number])
        for point in after:
            at = put_character(spelling.data, at, point)
        spelling.starts[1] = put(spelling.data, at, '"\n')
        found[count] = table.slots[find_slot(table.texts, table.slots, spelling, 0)]
        count += found[count] != NO_WORD
    return count
