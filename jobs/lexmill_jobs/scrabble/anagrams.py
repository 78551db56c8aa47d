"""The kind `scrabble`: the words that some letters make."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from lexmill.games.scrabble.anagrams import ScrabbleJob
from lexmill.games.scrabble.rules.tiles import tile_set
from lexmill.limits import LETTERS, LEXICON_WORDS, TILE_VALUE, WORD_LETTERS
from lexmill_jobs.answers import CALL_BUDGET, Answers, in_groups, limits_of, written_in_calls
from lexmill_jobs.job_columns import column_of
from lexmill_jobs.lexicon.filters import LONGEST, SHORTEST, Filters, filters_of, has_patterns, matches_patterns
from lexmill_jobs.lexicon.finder import Lexicon
from lexmill_jobs.lexicon.indexes import Index
from lexmill_jobs.lexicon.table import WORD_BITS, WORD_MASK, Letters, WordTable, letters_in, points_of, word_table
from lexmill_jobs.lexicon.trie import Trie, build_trie, rank
from lexmill_jobs.native.arrays import Bytes, CodePoints, Flags, Int64Array, Records
from lexmill_jobs.native.bits import mask_of, without_lowest
from lexmill_jobs.native.compiling import helper, inlined, kernel
from lexmill_jobs.native.intrinsics import lowest_bit, put
from lexmill_jobs.native.json_writer import close_list, put_character, put_int, put_text
from lexmill_jobs.native.sorting import BUCKETS, sort_lowest
from lexmill_jobs.scrabble.tiles import BLANK_CODE, Tiles, letter_codes, spelt_with, tile_record

# A found word is one key that sorts into result order: points short of TOP_SCORE, word, visit.
VISIT_BITS = 29
SCORE_SHIFT = VISIT_BITS + WORD_BITS
TOP_SCORE = mask_of(63 - SCORE_SHIFT)
VISIT_MASK = mask_of(VISIT_BITS)
assert LEXICON_WORDS * WORD_LETTERS < VISIT_MASK
assert LETTERS * TILE_VALUE <= TOP_SCORE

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
    tiles: Tiles
    letters: Letters
    limits: Int64Array
    use_all: Flags
    filters: Filters


class AnagramSpace(NamedTuple):
    visits: Records
    keys: Int64Array
    spare: Int64Array
    letter_starts: Int64Array  # a letter's tiles lie from letter_starts[code] to the next, in the sorted rack
    letters_from: Int64Array  # the mask of the letters from each place in the sorted rack on
    blank_letters: Int64Array


@lru_cache(maxsize=4)
def scratch_space(node_count: int, word_count: int) -> AnagramSpace:
    keys, spare = np.empty((2, word_count + BUCKETS), np.int64)
    return AnagramSpace(np.empty(node_count + 1, VISIT), keys, spare, *np.empty((3, LETTERS + 2), np.int64))


@Index
def anagram_trie(lexicon: Lexicon, tiles: str) -> Trie:
    """The trie of each word's letters in sorted order, so that anagrams end at one node."""
    letters = word_table(lexicon).letters
    word_of_letter = np.repeat(np.arange(len(letters.starts) - 1), np.diff(letters.starts))
    in_order = (np.sort((word_of_letter << 8) | letter_codes(letters, tiles)) & 255).astype(np.uint8)
    return build_trie(in_order, np.array(letters.starts[:-1]), len(in_order))


def solve(jobs: Sequence[ScrabbleJob], lexicon: Lexicon) -> Answers:
    return in_groups(jobs, column_of(jobs, "tiles"), partial(solve_alike, lexicon))


def solve_alike(lexicon: Lexicon, tiles: str, jobs: Sequence[ScrabbleJob]) -> Answers:
    playable = spelt_with(lexicon, tiles)
    table, trie = word_table(playable), anagram_trie(playable, tiles)
    racks = Racks(
        tile_record(tile_set(tiles)),
        letters_in("\n".join(column_of(jobs, "letters")) + "\n"),
        limits_of(jobs),
        np.array(column_of(jobs, "use_all")),
        filters_of(jobs, tile_set(tiles).fold),
    )
    scratch = scratch_space(len(trie.nodes), len(trie.endings))
    yield from written_in_calls(write_racks, len(jobs), table, trie, scratch, racks)


@kernel
def write_racks(
    out: Bytes, job: int, table: WordTable, trie: Trie, scratch: AnagramSpace, racks: Racks
) -> tuple[int, int]:
    tiles, letters, limits, use_all, filters = racks
    at = effort = 0
    while job < len(limits) and at + effort < CALL_BUDGET:
        rack = points_of(letters, job)
        shortest = filters.lengths[filters.of_job[job], SHORTEST]
        longest = filters.lengths[filters.of_job[job], LONGEST]
        shortest = max(shortest, len(rack)) if use_all[job] else shortest
        count, visited = find_words(trie, tiles, scratch, sort_rack(tiles, scratch, rack), shortest, longest)
        if has_patterns(filters, filters.of_job[job]):
            count = keep_matches(table, scratch.keys[:count], filters, filters.of_job[job])
        shown = sort_lowest(scratch.keys, count, limits[job], scratch.spare, VISIT_BITS)
        at = put(out, at, '{"letters":"')
        for point in rack:
            at = put_character(out, at, point)
        at = put(out, at, '","count":')
        at = put_int(out, at, count)
        at = put(out, at, ',"words":[')
        at = put_words(out, at, table, tiles, scratch, shown)
        at = put(out, at, "}\n")
        job += 1
        effort += visited
    return job, at


@helper
def sort_rack(tiles: Tiles, scratch: AnagramSpace, rack: CodePoints) -> int:
    """Fill in `letter_starts` and `letters_from`, and return the number of blanks."""
    starts = scratch.letter_starts
    size = tiles.size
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
            letters = scratch.letters_from[place] = letters | (1 << code)
    return int(len(rack) - starts[size])


@helper
def find_words(
    trie: Trie, tiles: Tiles, scratch: AnagramSpace, blanks: int, shortest: int, longest: int
) -> tuple[int, int]:
    """Put a key in `scratch.keys` for each word. Return their count, and that of the nodes visited.

    Letters come in sorted order, so a tile is used whenever there is one and no node is visited twice.
    Going breadth first lets the processor fetch many nodes at once.
    """
    visits = scratch.visits
    starts = scratch.letter_starts
    root = visits[0]
    root["node"] = 0
    root["score"] = 0
    root["used"] = 0
    root["blanks_left"] = blanks
    root["last_blank"] = 0
    head = 0
    tail = 1
    count = 0
    length, level_end = 0, 1
    while head < tail:
        if head == level_end:
            length += 1
            level_end = tail
        here = visits[head]
        number = here["node"]
        score = here["score"]
        used = here["used"]
        blanks_left = here["blanks_left"]
        node = trie.nodes[number]
        last_blank = here["last_blank"]
        for ending in range(node["first_ending"], trie.nodes[number + 1]["first_ending"] if length >= shortest else 0):
            scratch.keys[count] = ((((TOP_SCORE - score) << WORD_BITS) | trie.endings[ending]) << VISIT_BITS) | head
            count += 1
        letters = node["letters"]
        first_child = node["first_child"]
        in_rack = scratch.letters_from[used]
        playable = letters if blanks_left else letters & in_rack
        while playable and length < longest:
            letter = lowest_bit(playable)
            is_tile = (in_rack >> letter) & 1
            there = visits[tail]
            there["node"] = first_child + rank(letters, letter)
            there["score"] = score + is_tile * tiles.values[letter]
            there["used"] = max(used, starts[letter]) + is_tile
            there["blanks_left"] = blanks_left - 1 + is_tile
            there["last_blank"] = last_blank if is_tile else tail
            there["earlier_blank"] = last_blank
            there["letter"] = letter
            tail += 1
            playable = without_lowest(playable)
        head += 1
    return count, tail


@inlined
def word_in(key: int) -> int:
    return (key >> VISIT_BITS) & WORD_MASK


@helper
def keep_matches(table: WordTable, keys: Int64Array, filters: Filters, number: int) -> int:
    count = 0
    for key in keys:
        keys[count] = key
        count += matches_patterns(filters, number, table.letters, word_in(key))
    return count


@helper
def put_words(out: Bytes, at: int, table: WordTable, tiles: Tiles, scratch: AnagramSpace, count: int) -> int:
    for key in scratch.keys[:count]:
        at = put(out, at, '{"word":')
        at = put_text(out, at, table.texts, word_in(key))
        at = put(out, at, ',"score":')
        at = put_int(out, at, TOP_SCORE - (key >> SCORE_SHIFT))
        at = put(out, at, ',"blanks":"')
        blank = scratch.visits[key & VISIT_MASK]["last_blank"]
        blanks = 0
        while blank:
            scratch.blank_letters[blanks] = scratch.visits[blank]["letter"]
            blank = scratch.visits[blank]["earlier_blank"]
            blanks += 1
        for place in range(blanks - 1, -1, -1):
            at = put_character(out, at, tiles.lower[scratch.blank_letters[place]])
        at = put(out, at, '"},')
    return close_list(out, at)
