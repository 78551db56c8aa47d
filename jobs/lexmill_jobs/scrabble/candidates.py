"""The words that so many of a rack's tiles make with some tiles of the board, wherever those stand in them.

Many spans go through the same letters, so each such list is kept for as long as the rack is the same. A blank is used
only for a letter that the rack has run out of; `recording` makes a move of each other choice.
"""

import numpy as np

from lexmill.limits import RACK_TILES
from lexmill_jobs.native.arrays import Record, record_type
from lexmill_jobs.native.bits import without_lowest
from lexmill_jobs.native.compiling import helper, inlined
from lexmill_jobs.native.intrinsics import count_bits, lowest_bit, prefetch
from lexmill_jobs.scrabble.rack import Rack
from lexmill_jobs.scrabble.tiles import BLANK_CODE, KEYS, Tiles
from lexmill_jobs.scrabble.word_map import (
    BLANK_SHIFT,
    TAIL_MASK,
    WORDS_A_BUCKET,
    WordMap,
    blank_in,
    has_key,
    may_hold,
    words_near,
)

MOST_WORDS = 1 << 22
LISTS, MOST_PROBES = 1024, 128
USED_SHIFT = BLANK_SHIFT
"""A candidate's tail has the slots that it uses in place of what the word map keeps there."""

WORD_LIST = record_type(key=np.int64, choices=np.int64, age=np.int64, start=np.int32, stop=np.int32)
PROBE = record_type(key=np.int64, blank_letters=np.int64, used=np.int64, start=np.int32, stop=np.int32)

Candidates = Record
CANDIDATES = record_type(
    age=np.int64,  # lists of another are void
    count=np.int64,  # of words; MOST_WORDS if one list has found no room
    more_blanks=(np.int64, RACK_TILES),
    lists=(WORD_LIST, LISTS),
    probes=(PROBE, MOST_PROBES),
    heads=(np.int64, MOST_WORDS),
    tails=(np.int64, MOST_WORDS),
)


@inlined
def forget_words(known: Candidates) -> None:
    known.age += 1
    known.count = 0


@inlined
def words_for(known: Candidates, words: WordMap, tiles: Tiles, rack: Rack, found: Record, choices: int) -> Record:
    """The list for a span. It has the words of at least these of the rack's choices, which are a mask."""
    key = found.key + found.count
    listed = known.lists[key & (LISTS - 1)]
    is_known = listed.key == key and listed.age == known.age
    if not is_known or choices & ~listed.choices:
        if known.count > MOST_WORDS // 2:
            forget_words(known)
        listed.choices = choices | listed.choices if is_known else choices
        listed.key = key
        listed.age = known.age
        listed.start = known.count
        look_up_choices(known, words, tiles, rack, found, listed.choices)
        listed.stop = known.count
    return listed


@inlined
def look_up_choices(known: Candidates, words: WordMap, tiles: Tiles, rack: Rack, found: Record, choices: int) -> None:
    everything = (1 << rack.size) - 1
    blanks = rack.blanks
    several = count = 0
    while choices:
        choice = lowest_bit(choices)
        used = rack.choices[found.count & 7, choice] & 127
        if without_lowest(used & blanks):
            several |= 1 << choice
        else:
            count = add_probe(
                known, count, words, (found.key + rack.keys[used], ~rack.letters[everything ^ used], used)
            )
        choices = without_lowest(choices)
    fetch_words(known, count, words)
    while several:
        used = rack.choices[found.count, lowest_bit(several)]
        probe = (found.key + rack.keys[used], ~rack.letters[everything ^ used], used + 0)
        try_more_blanks(known, words, tiles, probe, count_bits(used & blanks) - 1)
        several = without_lowest(several)


@inlined
def add_probe(known: Candidates, count: int, words: WordMap, wanted: tuple[int, int, int]) -> int:
    probe = known.probes[np.uint64(count)]
    probe.key, probe.blank_letters, probe.used = wanted
    return count + may_hold(words.buckets, wanted[0])


@helper
def try_more_blanks(known: Candidates, words: WordMap, tiles: Tiles, probe: tuple[int, int, int], more: int) -> None:
    """The word map stands in for one blank. The others take every letter in turn, in order, with that one last."""
    key, blank_letters, used = probe
    letters = known.more_blanks
    count = 0
    for blank in range(more):
        letters[blank] = 0
    while letters[0] < tiles.size:
        spelt = key
        is_needed = 1
        for blank in range(more):
            spelt += KEYS[letters[blank]] - KEYS[BLANK_CODE]
            is_needed &= blank_letters >> letters[blank]
        if is_needed:
            count = add_probe(known, count, words, (spelt, blank_letters & (-1 << letters[more - 1]), used))
        if count == MOST_PROBES:
            fetch_words(known, count, words)
            count = 0
        blank = more - 1
        while blank and letters[blank] == tiles.size - 1:
            blank -= 1
        letter = letters[blank] + 1
        for later in range(blank, more):
            letters[later] = letter
    fetch_words(known, count, words)


@inlined
def fetch_words(known: Candidates, probe_count: int, words: WordMap) -> None:
    for number in range(probe_count):
        probe = known.probes[number]
        start, stop = words_near(words.buckets, probe.key)
        probe.start = start
        probe.stop = stop
        prefetch(words.words, 2 * start)
        prefetch(words.words, 2 * stop - 1)
    count = known.count
    for number in range(probe_count):
        probe = known.probes[number]
        key = probe.key
        used = probe.used << USED_SHIFT
        blank_letters = probe.blank_letters  # with the bit of END, for a word that needs no blank
        if count + probe.stop - probe.start + 1 >= MOST_WORDS:
            count = MOST_WORDS
            break
        # A loop of a fixed length is never mispredicted.
        for first in range(probe.start, probe.stop, WORDS_A_BUCKET):
            for offset in range(WORDS_A_BUCKET):
                word = np.uint64(first + offset)
                tail = words.words[word, 1]
                known.heads[np.uint64(count)] = words.words[word, 0]
                known.tails[np.uint64(count)] = (tail & TAIL_MASK) | used
                count += has_key(tail, key) & (blank_letters >> blank_in(tail)) & (first + offset < probe.stop)
    known.count = count
