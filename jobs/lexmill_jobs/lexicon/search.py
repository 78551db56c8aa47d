"""The kind `lexicon.search`."""

from bisect import bisect_left
from collections.abc import Callable
from functools import partial
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from lexmill.games.lexicon.search import SearchJob
from lexmill.games.scrabble.rules.tiles import tile_set
from lexmill_jobs.answers import NO_LIMIT, one_by_one, written_by
from lexmill_jobs.lexicon.filters import (
    ANY_LETTER_POINT,
    ANY_RUN_POINT,
    LONGEST,
    SHORTEST,
    Filters,
    filters_of,
    matches_patterns,
)
from lexmill_jobs.lexicon.finder import Lexicon
from lexmill_jobs.lexicon.indexes import Index
from lexmill_jobs.lexicon.probability import NO_PROBABILITIES, Probabilities, probabilities
from lexmill_jobs.lexicon.table import (
    NO_WORD,
    Letters,
    WordTable,
    find_spelling,
    length_of,
    points_of,
    spelling_of,
    spelling_space,
    word_table,
)
from lexmill_jobs.native.arrays import Bytes, CodePoints, Int32Array, Int64Array
from lexmill_jobs.native.compiling import builder, helper, inlined, kernel
from lexmill_jobs.native.intrinsics import put
from lexmill_jobs.native.json_writer import close_list, put_character, put_int, put_text
from lexmill_jobs.native.texts import Texts
from lexmill_jobs.scrabble.tiles import spelt_with

AFTER_ALL_LETTERS = "\U0010ffff"
SIGNATURE_BITS = 63


class Wanted(NamedTuple):
    filters: Filters
    first: int  # only the words from `first` to `stop` can match
    stop: int
    limit: int


class Signatures(NamedTuple):
    """A bit for each letter of a word, and each pair of neighbours. Bits are shared, so they only rule words out."""

    of_word: Int64Array


@inlined
def bits_for(before: int, letter: int) -> int:
    """`before` is 0 if no letter, or no known one, stands before this one."""
    return (1 << (letter % SIGNATURE_BITS)) | (1 << ((before * 29 + letter * 5) % SIGNATURE_BITS) if before else 0)


@kernel
def sign_words(words: Letters, signatures: Int64Array) -> None:
    for word in range(len(signatures)):
        before = 0
        for point in points_of(words, word):
            signatures[word] |= bits_for(before, int(point))
            before = int(point)


@Index
def word_signatures(lexicon: Lexicon) -> Signatures:
    words = word_table(lexicon).letters
    signatures = np.zeros(len(words.starts) - 1, np.int64)
    sign_words(words, signatures)
    return Signatures(signatures)


@one_by_one
def solve(job: SearchJob, lexicon: Lexicon) -> bytes:
    odds = NO_PROBABILITIES
    fold: Callable[[str], str] = str
    if job.order == "probability":
        lexicon, fold = spelt_with(lexicon, job.tiles), tile_set(job.tiles).fold
        odds = probabilities(lexicon, job.tiles)
    table = word_table(lexicon)
    # The words with one prefix stand together, so only they need looking at.
    prefix = fold(max(job.starts_with or "", "".join(takewhile(str.isalpha, job.pattern or "")), key=len))
    words, spelling = range(len(table.letters.starts) - 1), partial(spelling_of, table)
    first, stop = (bisect_left(words, bound, key=spelling) for bound in (prefix, prefix + AFTER_ALL_LETTERS))
    limit = NO_LIMIT if job.limit is None else job.limit
    wanted = Wanted(filters_of([job], fold), first, stop, limit)
    return written_by(write_search, table, word_signatures(lexicon), odds, wanted, spelling_space())


@kernel
def write_search(
    out: Bytes, table: WordTable, signatures: Signatures, odds: Probabilities, wanted: Wanted, space: Texts
) -> int:
    filters, first, stop, limit = wanted
    found = np.empty(stop - first + 1, np.int32)
    count = 0
    shortest = filters.lengths[0, SHORTEST]
    longest = filters.lengths[0, LONGEST]
    needed = bits_needed(filters.parts)
    for word in range(first, stop):
        if (signatures.of_word[word] & needed) != needed:
            continue
        if shortest <= length_of(table.letters, word) <= longest and matches_patterns(filters, 0, table.letters, word):
            found[count] = word
            count += 1
    if len(odds.order):
        put_in_order(found, count, odds.order)
    at = put(out, 0, '{"count":')
    at = put_int(out, at, count)
    at = put(out, at, ',"words":[')
    for word in found[: min(count, limit)]:
        letters = points_of(table.letters, word)
        at = put(out, at, '{"word":')
        at = put_text(out, at, table.texts, word)
        at = put(out, at, ',"front_hooks":"')
        at = put_hooks(out, at, table, space, letters[:0], letters)
        at = put(out, at, '","back_hooks":"')
        at = put_hooks(out, at, table, space, letters, letters[:0])
        at = put(out, at, '"')
        if len(odds.order):
            at = put_odds(out, at, Letters(odds.alphagrams, table.letters.starts), odds, word)
        at = put(out, at, "},")
        if at > len(out):
            break
    at = close_list(out, at)
    return put(out, at, "}")


@builder
def put_in_order(found: Int32Array, count: int, order: Int32Array) -> None:
    is_found = np.zeros(len(order), np.bool_)
    for word in found[:count]:
        is_found[word] = True
    count = 0
    for word in order:
        found[count] = word
        count += is_found[word]


@inlined
def put_odds(out: Bytes, at: int, alphagrams: Letters, odds: Probabilities, word: int) -> int:
    at = put(out, at, ',"alphagram":"')
    for point in points_of(alphagrams, word):
        at = put_character(out, at, point)
    at = put(out, at, '","anagrams":')
    at = put_int(out, at, odds.anagrams[word])
    at = put(out, at, ',"draws":')
    return put_int(out, at, odds.draws[word])


@inlined
def bits_needed(parts: Letters) -> int:
    needed = before = 0
    for part in range(len(parts.starts) - 1):
        letter = int(parts.points[parts.starts[part]])
        is_fixed = length_of(parts, part) == 1 and letter != ANY_LETTER_POINT and letter != ANY_RUN_POINT
        needed |= bits_for(before, letter) if is_fixed else 0
        before = letter if is_fixed else 0
    return needed


@helper
def put_hooks(out: Bytes, at: int, table: WordTable, space: Texts, before: CodePoints, after: CodePoints) -> int:
    for letter in table.alphabet:
        if find_spelling(table, space, before, letter, after) != NO_WORD:
            at = put_character(out, at, letter)
    return at
