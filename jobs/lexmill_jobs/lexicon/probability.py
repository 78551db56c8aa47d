"""Words in the order of how likely they are to be drawn from a full bag."""

import math
from typing import NamedTuple

import numpy as np

from lexmill.games.scrabble.rules.tiles import tile_set
from lexmill.limits import WORD_LETTERS
from lexmill_jobs.lexicon.finder import Lexicon
from lexmill_jobs.lexicon.indexes import Index
from lexmill_jobs.lexicon.table import Letters, word_lengths, word_table
from lexmill_jobs.native.arrays import NEWLINE, Bytes, CodePoints, FloatArray, Int32Array, Int64Array, frozen
from lexmill_jobs.native.compiling import kernel
from lexmill_jobs.scrabble.tiles import letter_codes

MOST_DRAWS = 2**53


class Probabilities(NamedTuple):
    order: Int32Array
    draws: Int64Array  # by word, as is the next
    anagrams: Int32Array
    alphagrams: CodePoints  # laid out as the words' own letters are


NO_PROBABILITIES = Probabilities(*(frozen(np.empty(0, kind)) for kind in (np.int32, np.int64, np.int32, np.uint32)))


@Index
def probabilities(lexicon: Lexicon, tiles: str) -> Probabilities:
    """For a lexicon that is spelt with these tiles."""
    letters, bag = word_table(lexicon).letters, tile_set(tiles)
    lengths = word_lengths(letters)
    word_of = np.repeat(np.arange(len(lengths)), lengths + 1)
    is_letter = letters.points != NEWLINE
    points = letters.points.copy()
    points[is_letter] = np.sort((word_of[is_letter] << 32) | points[is_letter]) & 0xFFFFFFFF
    codes = letter_codes(Letters(points, letters.starts), tiles)

    padded = np.zeros((len(lengths), int(lengths.max(initial=1))), np.uint8)
    padded[np.arange(padded.shape[1]) < lengths[:, None]] = codes[is_letter] + 1
    _, ranks, sizes = np.unique(padded.view(f"S{padded.shape[1]}")[:, 0], return_inverse=True, return_counts=True)

    counts = [*map(bag.counts.__getitem__, bag.alphabet), bag.blanks]
    ways = np.array([[math.comb(count, taken) for taken in range(WORD_LETTERS + 1)] for count in counts], np.float64)
    draws = np.empty(len(lengths), np.int64)
    count_draws(codes, letters.starts, ways, bag.blanks, draws)
    return Probabilities(np.lexsort((ranks, -draws)).astype(np.int32), draws, sizes[ranks].astype(np.int32), points)


@kernel
def count_draws(codes: Bytes, starts: Int32Array, ways: FloatArray, blanks: int, draws: Int64Array) -> None:
    """`ways[tile, n]` is the number of ways to draw n of a tile. The last tile is the blank."""
    short = np.empty(blanks + 1)  # the ways to draw the letters so far, but for so many
    for word in range(len(draws)):
        for lacking in range(blanks + 1):
            short[lacking] = lacking == 0
        place = starts[word]
        while place < starts[word + 1] - 1:
            needed = 1
            while codes[place + needed] == codes[place]:
                needed += 1
            for lacking in range(blanks, -1, -1):
                total = 0.0
                for of_this in range(min(lacking, needed) + 1):
                    total += short[lacking - of_this] * ways[codes[place], needed - of_this]
                short[lacking] = total
            place += needed
        total = 0.0
        for lacking in range(blanks + 1):
            total += short[lacking] * ways[-1, lacking]
        draws[word] = min(total, MOST_DRAWS)
