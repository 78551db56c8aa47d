"""The kind `scrabble`: the words that some letters make."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from jobs.answers import STINT, Answer, in_stints, limits_of
from jobs.lexicon.filters import LONGEST, SHORTEST, Filters, filters_of, has_patterns, matches_patterns
from jobs.lexicon.indexes import Index
from jobs.lexicon.shelf import Lexicon
from jobs.lexicon.table import Letters, WordTable, letters_in, points_of, word_table
from jobs.lexicon.trie import Trie, build_trie, rank
from jobs.native.arrays import Bytes, CodePoints, Flags, Int64Array, Records
from jobs.native.compiling import helper, inlined, kernel
from jobs.native.intrinsics import lowest_bit, put
from jobs.native.json_writer import close_list, put_character, put_int, put_text
from jobs.native.sorting import BUCKETS, sort_lowest
from jobs.scrabble.tiles import BLANK_CODE, Tiles, letter_codes, spelt_with, tile_arrays
from lexmill.limits import LETTERS
from lexmill.models.scrabble import ScrabbleJob
from lexmill.tiles import tile_set

# A found word is one key that sorts into result order: points short of TOP_SCORE, word, visit.
VISIT_BITS, WORD_BITS, TOP_SCORE = 29, 23, 2047

VISIT = np.dtype(
    [
        ("node", np.int32),
        ("score", np.int16),
        ("used", np.int8),  # how far along the sorted rack it is
        ("blanks_left", np.int8),
        ("last_blank", np.int32),  # the latest visit on the way here that took a blank, or 0
        ("earlier_blank", np.int32),  # for such a visit, the one before it
        ("letter", np.int32),
    ]
)


class Racks(NamedTuple):
    letters: Letters
    limits: Int64Array
    use_all: Flags
    filters: Filters


class Scratch(NamedTuple):
    visits: Records
    keys: Int64Array
    spare: Int64Array
    letter_starts: Int64Array  # a letter's tiles lie from letter_starts[code] to the next, in the sorted rack
    letters_from: Int64Array  # the mask of the letters from each place in the sorted rack on
    blank_letters: Int64Array


@lru_cache(maxsize=4)
def scratch_space(node_count: int, word_count: int) -> Scratch:
    keys, spare = np.empty((2, word_count + BUCKETS), np.int64)
    return Scratch(np.empty(node_count + 1, VISIT), keys, spare, *np.empty((3, LETTERS + 2), np.int64))


@Index
def anagram_trie(lexicon: Lexicon, tiles: str) -> Trie:
    """The trie of each word's letters in sorted order, so that anagrams end at one node."""
    letters = word_table(lexicon).letters
    word_of_letter = np.repeat(np.arange(len(letters.starts) - 1), np.diff(letters.starts))
    in_order = (np.sort(word_of_letter << 8 | letter_codes(letters, tiles)) & 255).astype(np.uint8)
    return build_trie(in_order, np.array(letters.starts[:-1]), len(in_order))


def solve_racks(jobs: Sequence[ScrabbleJob], lexicon: Lexicon) -> Iterator[Answer]:
    for tiles, run in groupby(jobs, attrgetter("tiles")):
        alike = list(run)
        playable = spelt_with(lexicon, tiles)
        table, trie = word_table(playable), anagram_trie(playable, tiles)
        racks = Racks(
            letters_in("\n".join([job.letters for job in alike]) + "\n"),
            limits_of(alike),
            np.array([job.use_all for job in alike]),
            filters_of(alike, tile_set(tiles).fold),
        )
        scratch = scratch_space(len(trie.nodes), len(trie.endings))
        yield from in_stints(write_racks, len(alike), table, trie, tile_arrays(tiles), scratch, racks)


@kernel
def write_racks(
    out: Bytes, job: int, table: WordTable, trie: Trie, tiles: Tiles, scratch: Scratch, racks: Racks
) -> tuple[int, int]:
    letters, limits, use_all, filters = racks
    at = effort = 0
    while job < len(limits) and at + effort < STINT:
        rack = points_of(letters, job)
        shortest, longest = (
            filters.lengths[filters.of_job[job], SHORTEST],
            filters.lengths[filters.of_job[job], LONGEST],
        )
        shortest = max(shortest, len(rack)) if use_all[job] else shortest
        count, visited = find_words(trie, tiles, scratch, sort_rack(tiles, scratch, rack), shortest, longest)
        if has_patterns(filters, filters.of_job[job]):
            count = keep_matches(table, scratch.keys[:count], filters, filters.of_job[job])
        shown = sort_lowest(scratch.keys, count, limits[job], scratch.spare, VISIT_BITS)
        at = put(out, at, '{"letters":"')
        for point in rack:
            at = put_character(out, at, point)
        at = put_int(out, put(out, at, '","count":'), count)
        at = put(out, put_words(out, put(out, at, ',"words":['), table, tiles, scratch, shown), "}\n")
        job, effort = job + 1, effort + visited
    return job, at


@helper
def sort_rack(tiles: Tiles, scratch: Scratch, rack: CodePoints) -> int:
    """Fill in `letter_starts` and `letters_from`, and return the number of blanks."""
    starts, size = scratch.letter_starts, len(tiles.lower)
    for code in range(size + 1):
        starts[code] = 0
    for point in rack:
        if tiles.code_of[point] != BLANK_CODE:
            starts[tiles.code_of[point] + 1] += 1
    for code in range(size):
        starts[code + 1] += starts[code]
    letters = scratch.letters_from[starts[size]] = 0
    for code in range(size - 1, -1, -1):
        for place in range(starts[code], starts[code + 1]):
            letters = scratch.letters_from[place] = letters | 1 << code
    return int(len(rack) - starts[size])


@helper
def find_words(trie: Trie, tiles: Tiles, scratch: Scratch, blanks: int, shortest: int, longest: int) -> tuple[int, int]:
    """Put a key in `scratch.keys` for each word. Return their count, and that of the nodes visited.

    Letters come in sorted order, so a tile is used whenever there is one and no node is visited twice.
    Going breadth first lets the processor fetch many nodes at once.
    """
    visits, starts = scratch.visits, scratch.letter_starts
    root = visits[0]
    root["node"], root["score"], root["used"], root["blanks_left"], root["last_blank"] = 0, 0, 0, blanks, 0
    head, tail, count = 0, 1, 0
    length, level_end = 0, 1
    while head < tail:
        if head == level_end:
            length, level_end = length + 1, tail
        here = visits[head]
        number, score, used, blanks_left = here["node"], here["score"], here["used"], here["blanks_left"]
        node, last_blank = trie.nodes[number], here["last_blank"]
        for ending in range(node["first_ending"], trie.nodes[number + 1]["first_ending"] if length >= shortest else 0):
            scratch.keys[count] = ((TOP_SCORE - score) << WORD_BITS | trie.endings[ending]) << VISIT_BITS | head
            count += 1
        letters, first_child, in_rack = node["letters"], node["first_child"], scratch.letters_from[used]
        playable = letters if blanks_left else letters & in_rack
        while playable and length < longest:
            letter = lowest_bit(playable)
            is_tile = in_rack >> letter & 1
            there = visits[tail]
            there["node"] = first_child + rank(letters, letter)
            there["score"] = score + is_tile * tiles.values[letter]
            there["used"] = max(used, starts[letter]) + is_tile
            there["blanks_left"] = blanks_left - 1 + is_tile
            there["last_blank"] = last_blank if is_tile else tail
            there["earlier_blank"], there["letter"] = last_blank, letter
            tail, playable = tail + 1, playable & (playable - 1)
        head += 1
    return count, tail


@inlined
def word_in(key: int) -> int:
    return key >> VISIT_BITS & (1 << WORD_BITS) - 1


@helper
def keep_matches(table: WordTable, keys: Int64Array, filters: Filters, number: int) -> int:
    count = 0
    for key in keys:
        keys[count] = key
        count += matches_patterns(filters, number, table.letters, word_in(key))
    return count


@helper
def put_words(out: Bytes, at: int, table: WordTable, tiles: Tiles, scratch: Scratch, count: int) -> int:
    for key in scratch.keys[:count]:
        at = put_text(out, put(out, at, '{"word":'), table.texts, word_in(key))
        at = put_int(out, put(out, at, ',"score":'), TOP_SCORE - (key >> VISIT_BITS + WORD_BITS))
        at = put(out, at, ',"blanks":"')
        blank, blanks = scratch.visits[key & (1 << VISIT_BITS) - 1]["last_blank"], 0
        while blank:
            scratch.blank_letters[blanks] = scratch.visits[blank]["letter"]
            blank, blanks = scratch.visits[blank]["earlier_blank"], blanks + 1
        for place in range(blanks - 1, -1, -1):
            at = put_character(out, at, tiles.lower[scratch.blank_letters[place]])
        at = put(out, at, '"},')
    return close_list(out, at)
