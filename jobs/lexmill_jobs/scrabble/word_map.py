"""The word map, which finds words by their letters in any order, and also with any one of them as a blank."""

from typing import NamedTuple

import numpy as np

from lexmill.games.scrabble.rules.board import SIZE
from lexmill.limits import TILE_LETTERS
from lexmill_jobs.lexicon.finder import Lexicon
from lexmill_jobs.lexicon.indexes import Index
from lexmill_jobs.lexicon.table import word_lengths, word_table
from lexmill_jobs.lexicon.trie import END
from lexmill_jobs.native.arrays import Bytes, Int32Array, Int64Array
from lexmill_jobs.native.bits import mask_of
from lexmill_jobs.native.compiling import inlined, kernel
from lexmill_jobs.scrabble.tiles import BLANK_CODE, KEYS, letter_codes

# A word is two numbers: its first letters, and then the rest, with END in every place after the last. Above the rest
# stand the letter that the blank is (or END), and the low bits of the key.
LETTER_BITS = 6
LETTER_MASK = mask_of(LETTER_BITS)
HEAD_LETTERS = 10
BLANK_SHIFT = LETTER_BITS * (SIZE + 1 - HEAD_LETTERS)
TAIL_MASK = mask_of(BLANK_SHIFT)
TAG_SHIFT = BLANK_SHIFT + LETTER_BITS
TAG_MASK = mask_of(63 - TAG_SHIFT)
assert TILE_LETTERS < END == LETTER_MASK

# A bucket is where its words begin, above two bits for each key that it holds. Bits are shared, so they only rule out.
FILTER_BITS = 32
FILTER_SHIFT = 24
BUCKET_SHIFT = FILTER_SHIFT + 10
BUCKET_BITS = 64 - BUCKET_SHIFT
BUCKET_MASK = mask_of(BUCKET_BITS)
WORDS_A_BUCKET = 4
assert TAG_MASK < 1 << FILTER_SHIFT

FAR = 7
"""A reach tells apart up to this many letters on either side."""
ANYWHERE = -1


class WordMap(NamedTuple):
    """Keys may collide, so a word that it gives must still be checked against the tiles."""

    buckets: Int64Array  # keys with no blank, which are most asked for, lie together in the first eighth
    words: Int64Array  # [word, head or tail], with some to spare at the end
    reaches: Int64Array  # by a word's hash: a bit for each count of letters that may stand before it and after it


class Pattern(NamedTuple):
    """The letters that a word must have in some places, and masks of those places."""

    head: int
    tail: int
    head_mask: int
    tail_mask: int


@inlined
def of_length(length: int) -> Pattern:
    return with_letter(Pattern(0, 0, 0, 0), length, END)


@inlined
def with_letter(pattern: Pattern, offset: int, letter: int) -> Pattern:
    head, tail, head_mask, tail_mask = pattern
    if offset < HEAD_LETTERS:
        shift = LETTER_BITS * offset
        return Pattern(head | (letter << shift), tail, head_mask | (LETTER_MASK << shift), tail_mask)
    shift = LETTER_BITS * (offset - HEAD_LETTERS)
    return Pattern(head, tail | (letter << shift), head_mask, tail_mask | (LETTER_MASK << shift))


@inlined
def matches(pattern: Pattern, head: int, tail: int) -> bool:
    return (((head & pattern.head_mask) ^ pattern.head) | ((tail & pattern.tail_mask) ^ pattern.tail)) == 0


@inlined
def letter_in(head: int, tail: int, offset: int) -> int:
    is_in_head = offset < HEAD_LETTERS
    shift = LETTER_BITS * (offset if is_in_head else offset - HEAD_LETTERS)
    return ((head if is_in_head else tail) >> (shift & 63)) & LETTER_MASK


@inlined
def bucket_of(buckets: Int64Array, key: int) -> np.uint64:
    eighth = len(buckets) >> 3  # which leaves out the one that closes the last
    share = (((key >> BUCKET_SHIFT) & BUCKET_MASK) * (7 * eighth if key & 1 else eighth)) >> BUCKET_BITS
    return np.uint64(share + (eighth if key & 1 else 0))


@inlined
def filter_bits(key: int) -> int:
    return (1 << ((key >> FILTER_SHIFT) & 31)) | (1 << ((key >> (FILTER_SHIFT + 5)) & 31))


@inlined
def may_hold(buckets: Int64Array, key: int) -> bool:
    return bool((filter_bits(key) & ~buckets[bucket_of(buckets, key)]) == 0)


@inlined
def in_order(spelt: int, letter: int) -> int:
    """A hash of some letters, and then one more."""
    return int(spelt * 3 + KEYS[letter])


@inlined
def reach_bit(before: int, after: int) -> int:
    return min(before, FAR) * (FAR + 1) + min(after, FAR)


@inlined
def reach_of(words: WordMap, key: int, spelt: int) -> int:
    """Where in longer words some letters may stand. Only words have a reach noted, as they are what boards hold."""
    if not may_hold(words.buckets, key):
        return ANYWHERE
    return int(words.reaches[(spelt >> BUCKET_SHIFT) & (len(words.reaches) - 1)])


@inlined
def words_near(buckets: Int64Array, key: int) -> tuple[int, int]:
    """The range of the words that may have a key."""
    bucket = bucket_of(buckets, key)
    return int(buckets[bucket] >> FILTER_BITS), int(buckets[bucket + np.uint64(1)] >> FILTER_BITS)


@inlined
def has_key(tail: int, key: int) -> bool:
    return (tail >> TAG_SHIFT) == (key & TAG_MASK)


@inlined
def blank_in(tail: int) -> int:
    return (tail >> BLANK_SHIFT) & LETTER_MASK


@Index
def word_map(lexicon: Lexicon, tiles: str) -> WordMap:
    letters = word_table(lexicon).letters
    lengths, codes = word_lengths(letters), letter_codes(letters, tiles)
    is_playable = (lengths >= 2) & (lengths <= SIZE)
    starts = letters.starts[:-1][is_playable]
    buckets = np.zeros(8 * (int(lengths[is_playable].sum()) // (8 * WORDS_A_BUCKET) + 1) + 1, np.int64)
    reaches = np.zeros(1 << len(starts).bit_length(), np.int64)
    enter_words(codes, starts, WordMap(buckets, np.empty((0, 2), np.int64), reaches))
    ends = np.cumsum(-(buckets >> FILTER_BITS))
    buckets = (ends << FILTER_BITS) | (buckets & mask_of(FILTER_BITS))
    made = WordMap(buckets, np.zeros((ends[-1] + WORDS_A_BUCKET, 2), np.int64), reaches)
    enter_words(codes, starts, made)
    return made


@kernel
def enter_words(codes: Bytes, starts: Int32Array, made: WordMap) -> None:
    """Each bucket is filled from its end. With no room for words, that only counts them, downwards."""
    for start in starts:
        word = Pattern(0, 0, 0, 0)
        key = length = 0
        for offset in range(SIZE + 1):
            letter = np.int64(codes[start + length])
            word = with_letter(word, offset, int(letter))
            if letter != END:
                key += KEYS[letter]
                length += 1
        enter_word(made, key, word.head, word.tail | (END << BLANK_SHIFT))
        entered = 0
        for offset in range(length):
            blank = letter_in(word.head, word.tail, offset)
            if not (entered >> blank) & 1:
                enter_word(made, key - KEYS[blank] + KEYS[BLANK_CODE], word.head, word.tail | (blank << BLANK_SHIFT))
            entered |= 1 << blank
        if len(made.words):
            enter_reaches(made, codes[start : start + length])


@inlined
def enter_reaches(made: WordMap, word: Bytes) -> None:
    for first in range(len(word) - 1):
        key = spelt = KEYS[word[first]]
        for last in range(first + 1, len(word)):
            key += KEYS[word[last]]
            spelt = in_order(spelt, word[last])
            if may_hold(made.buckets, key):
                slot = (spelt >> BUCKET_SHIFT) & (len(made.reaches) - 1)
                made.reaches[slot] |= 1 << reach_bit(first, len(word) - 1 - last)


@inlined
def enter_word(made: WordMap, key: int, head: int, tail: int) -> None:
    bucket = bucket_of(made.buckets, key)
    made.buckets[bucket] = (made.buckets[bucket] - (1 << FILTER_BITS)) | filter_bits(key)
    if len(made.words):
        place = made.buckets[bucket] >> FILTER_BITS
        made.words[place, 0] = head
        made.words[place, 1] = tail | ((key & TAG_MASK) << TAG_SHIFT)
