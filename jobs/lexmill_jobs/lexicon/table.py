"""The word table, which every other index refers to. A word's number is its place in alphabetical order."""

from typing import NamedTuple

import numpy as np

from lexmill.errors import ErrorCode, JobError
from lexmill.limits import LEXICON_WORDS, WORD_LETTERS
from lexmill_jobs.lexicon.finder import Lexicon
from lexmill_jobs.lexicon.indexes import Index
from lexmill_jobs.native.arrays import NEWLINE, CodePoints, Int32Array, code_points, offsets_of
from lexmill_jobs.native.bits import mask_of
from lexmill_jobs.native.compiling import helper, inlined, kernel, substituted
from lexmill_jobs.native.intrinsics import prefetch
from lexmill_jobs.native.texts import FEW_STRINGS, Texts, starts_after, texts_of

NO_WORD = -1
WORD_BITS = 23
WORD_MASK = mask_of(WORD_BITS)
assert LEXICON_WORDS <= WORD_MASK


class Letters(NamedTuple):
    """Words as code points, each with a newline after it."""

    points: CodePoints
    starts: Int32Array


class WordTable(NamedTuple):
    texts: Texts
    letters: Letters
    alphabet: CodePoints  # the letters in use, in order
    slots: Int32Array  # a hash table of word numbers, with open addressing


def letters_of(strings: list[str]) -> Letters:
    lines = "\n".join([*strings, ""])
    if len(strings) >= FEW_STRINGS and lines.count("\n") == len(strings):
        return letters_in(lines)
    return Letters(code_points(lines), offsets_of([len(string) + 1 for string in strings]))


def letters_in(lines: str) -> Letters:
    """For text in which every word ends with the only newline that it holds."""
    points = code_points(lines)
    return Letters(points, starts_after(points == NEWLINE))


def number_of(table: WordTable, word: str) -> int:
    return int(look_up(table, texts_of([word]))[0])


def spelling_of(table: WordTable, word: int) -> str:
    data, starts = table.texts
    return data[starts[word] + 1 : starts[word + 1] - 2].tobytes().decode()


def word_lengths(letters: Letters) -> Int32Array:
    return np.diff(letters.starts) - np.int32(1)


@inlined
def length_of(letters: Letters, word: int) -> int:
    return int(letters.starts[word + 1] - letters.starts[word] - 1)


@substituted
def points_of(letters: Letters, word: int) -> CodePoints:
    return letters.points[letters.starts[word] : letters.starts[word + 1] - 1]


@inlined
def first_slot(slots: Int32Array, asked: Texts, number: int) -> int:
    digest = np.uint64(0)
    for at in range(asked.starts[number] + 1, asked.starts[number + 1] - 2):
        digest = (digest + np.uint64(asked.data[at])) * np.uint64(0x9E3779B97F4A7C15)
    return int(np.int64(digest >> np.uint64(33)) & (len(slots) - 1))


@helper
def find_slot(known: Texts, slots: Int32Array, asked: Texts, number: int) -> int:
    """The slot that holds string `number` of `asked`, or else the empty one where it would go."""
    start = asked.starts[number]
    size = asked.starts[number + 1] - asked.starts[number]
    slot = first_slot(slots, asked, number)
    while slots[slot] != NO_WORD:
        # Both strings end in their only newline, so one comparison also checks the length.
        other = known.starts[slots[slot]]
        same = 0
        while same < size and known.data[other + same] == asked.data[start + same]:
            same += 1
        if same == size:
            break
        slot = (slot + 1) & (len(slots) - 1)
    return int(slot)


@kernel
def fill_slots(texts: Texts, slots: Int32Array) -> None:
    for word in range(len(texts.starts) - 1):
        slots[find_slot(texts, slots, texts, word)] = word


@kernel
def look_up(table: WordTable, asked: Texts) -> Int32Array:
    """The number of each string's word, or NO_WORD."""
    words = np.empty(len(asked.starts) - 1, np.int32)
    # A look-up is three fetches from memory, each needing the last. Done for all strings in turn, they overlap.
    for number in range(len(words)):
        words[number] = first_slot(table.slots, asked, number)
        prefetch(table.slots, words[number])
    for slot in words:
        prefetch(table.texts.data, table.texts.starts[max(table.slots[slot], 0)])
    for number in range(len(words)):
        words[number] = table.slots[find_slot(table.texts, table.slots, asked, number)]
    return words


@Index
def word_table(lexicon: Lexicon) -> WordTable:
    word_list = lexicon.read()
    texts, letters = texts_of(word_list.words), letters_in(word_list.text.decode())
    # A list that was made in Python has passed no reader's checks, and every kernel counts on these two.
    if len(word_list) > LEXICON_WORDS or word_lengths(letters).max(initial=0) > WORD_LETTERS:
        limit = f"{LEXICON_WORDS:,} words of up to {WORD_LETTERS} letters"
        raise JobError(ErrorCode.TOO_LARGE, f"the lexicon {lexicon.name} is over the limit of {limit}")
    slots = np.full(2 << len(word_list).bit_length(), NO_WORD, np.int32)
    fill_slots(texts, slots)
    in_use = np.flatnonzero(np.bincount(letters.points))
    alphabet = in_use[in_use != NEWLINE].astype(np.uint32)
    return WordTable(texts, letters, alphabet, slots)
