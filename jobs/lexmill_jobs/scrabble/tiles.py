"""A tile set as arrays, and a lexicon as it is spelt with those tiles."""

import hashlib
import math
from dataclasses import replace
from functools import cache

import numpy as np

from lexmill.games.scrabble.rules.board import SIZE
from lexmill.games.scrabble.rules.tiles import BLANK, TileSet, tile_set
from lexmill.lexicons.word_list import WordList
from lexmill.limits import RACK_TILES, TILE_LETTERS, WORD_LETTERS
from lexmill_jobs.lexicon.finder import Lexicon
from lexmill_jobs.lexicon.table import Letters, word_table
from lexmill_jobs.lexicon.trie import END
from lexmill_jobs.native.arrays import (
    NEWLINE,
    Bytes,
    Record,
    code_points,
    new_record,
    record_type,
    text_of,
)
from lexmill_jobs.native.bits import mask_of
from lexmill_jobs.native.compiling import inlined
from lexmill_jobs.native.json_writer import SNIPPET_BYTES, snippets_of

BLANK_CODE = 62
"""Letters are coded from 0 in alphabetical order, so a set of them is a bit mask."""
CODES = 64
LETTERS = mask_of(TILE_LETTERS)

# On the board a tile is a symbol: its letter's code, plus BLANK_FLAG if it is a blank.
BLANK_FLAG, SYMBOLS, NO_TILE = CODES, 2 * CODES, -1
assert TILE_LETTERS <= BLANK_CODE < BLANK_FLAG

SPAN = SIZE + 2
"""Lines and the places along them are counted from 1, with an empty border all round."""
CODE_POINTS = 0x600
FACTORS = {".": (1, 1), "d": (2, 1), "t": (3, 1), "D": (1, 2), "T": (1, 3)}

KEYS = np.frombuffer(hashlib.shake_128(b"letters").digest(8 * CODES), np.int64) & ~1
"""By code. The sum of some tiles' keys is a hash of them in any order, which is odd if one of them is a blank."""
KEYS[BLANK_CODE] += 1
KEYS[NO_TILE] = 0  # as its value is, so that a sum over squares needs no branch

Tiles = Record
TILES = record_type(
    size=np.int64,  # of the alphabet
    bingo_bonus=np.int64,
    values=(np.int64, SYMBOLS),
    counts=(np.int64, CODES),
    leave_terms=(np.int32, (RACK_TILES, CODES)),  # summed over a sorted leave by place and code, they number it
    letter_factors=(np.int8, (2, SPAN, SPAN)),  # [is_down, line, place], as is the next
    word_factors=(np.int8, (2, SPAN, SPAN)),
    code_of=(np.int8, CODE_POINTS),  # of a tile in a rack
    symbol_of=(np.int8, CODE_POINTS),  # of a square
    lower=(np.uint32, CODES),
    rank_of=(np.int64, SYMBOLS),  # a symbol's place in code point order, from 1
    symbol_of_rank=(np.int64, SYMBOLS),
    marks=(np.uint8, SYMBOLS * SNIPPET_BYTES),
)


@cache
def tile_record(tiles: TileSet) -> Tiles:
    made, size = new_record(TILES), len(tiles.alphabet)
    lower, upper, codes = code_points(tiles.alphabet), code_points(tiles.alphabet.upper()), np.arange(size)
    symbols, marks = np.append(codes, codes + BLANK_FLAG), np.append(upper, lower)
    made["size"], made["bingo_bonus"], made["lower"][:size] = size, tiles.bingo_bonus, lower
    made["values"][codes] = [tiles.values[letter] for letter in tiles.alphabet]
    made["counts"][codes], made["counts"][BLANK_CODE] = list(map(tiles.counts.get, tiles.alphabet)), tiles.blanks
    made["code_of"] = made["symbol_of"] = NO_TILE
    made["code_of"][lower], made["code_of"][ord(BLANK)], made["symbol_of"][marks] = codes, BLANK_CODE, symbols

    points, in_order = np.zeros(SYMBOLS, np.int64), symbols[np.argsort(marks)]
    points[BLANK_CODE], points[symbols] = ord(BLANK), marks
    made["marks"] = snippets_of(list(map(chr, points)))
    made["symbol_of_rank"][1 : 2 * size + 1], made["rank_of"][in_order] = in_order, np.arange(1, 2 * size + 1)

    # The combinatorial number system, with the shorter leaves first.
    for place in range(RACK_TILES - 1):
        terms = [math.comb(number + place, place + 1) + math.comb(size + place, place) for number in range(size + 1)]
        made["leave_terms"][place, [*codes, BLANK_CODE]] = terms

    across = np.pad([[FACTORS[square] for square in row] for row in tiles.premiums], ((1, 1), (1, 1), (0, 0)))
    made["letter_factors"], made["word_factors"] = np.moveaxis(np.stack([across, across.swapaxes(0, 1)]), 3, 0)
    return made


@inlined
def letter_of(symbol: int) -> int:
    return symbol & (BLANK_FLAG - 1)


@inlined
def code_of(symbol: int) -> int:
    """The tile as it stood in the rack."""
    return BLANK_CODE if symbol >= BLANK_FLAG else symbol


def letter_codes(letters: Letters, tiles: str) -> Bytes:
    """The words as codes, each with END after it."""
    return np.where(letters.points == NEWLINE, END, tile_record(tile_set(tiles))["code_of"][letters.points]).astype(
        np.uint8
    )


def spelt_with(lexicon: Lexicon, name: str) -> Lexicon:
    """The lexicon with its accents folded for a tile set, less the words that the set cannot spell."""
    tiles = tile_set(name)
    letters = text_of(word_table(lexicon).alphabet)
    if not letters.strip(tiles.alphabet):
        return lexicon

    def read() -> WordList:
        folding = {ord(letter): tiles.spell(letter) for letter in letters}
        words = lexicon.read().text.decode().translate(folding).split()
        playable = [word for word in words if not word.strip(tiles.alphabet) and len(word) <= WORD_LETTERS]
        return WordList.of(lexicon.name, playable)

    return replace(lexicon, sha256=f"{lexicon.sha256}-{name}", read=read)
