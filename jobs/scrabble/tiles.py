"""A tile set as arrays, and a lexicon as it is spelt with those tiles."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from jobs.lexicon.shelf import Lexicon
from jobs.lexicon.table import word_table
from jobs.native.arrays import CodePoints, Int64Array, code_points
from lexmill.limits import WORD_LETTERS
from lexmill.tiles import BLANK, tile_set
from lexmill.words import WordList

BLANK_CODE = 62
"""Letters are coded from 0 in alphabetical order, so a set of them is a bit mask."""


class Tiles(NamedTuple):
    code_of: Int64Array  # by code point
    lower: CodePoints  # by code, as are the rest
    values: Int64Array


@cache
def tile_arrays(name: str) -> Tiles:
    tiles = tile_set(name)
    lower = code_points(tiles.alphabet)
    code_of = np.zeros(lower.max() + 1, np.int64)
    code_of[lower], code_of[ord(BLANK)] = np.arange(len(lower)), BLANK_CODE
    return Tiles(code_of, lower, np.array([tiles.values[letter] for letter in tiles.alphabet]))


def spelt_with(lexicon: Lexicon, name: str) -> Lexicon:
    """The lexicon with its accents folded for a tile set, less the words that the set cannot spell."""
    tiles = tile_set(name)
    letters = word_table(lexicon).alphabet.tobytes().decode("utf-32-le")
    if not letters.strip(tiles.alphabet):
        return lexicon

    def read() -> WordList:
        folding = {ord(letter): tiles.spell(letter) for letter in letters}
        words = lexicon.read().text.decode().translate(folding).split()
        playable = [word for word in words if not word.strip(tiles.alphabet) and len(word) <= WORD_LETTERS]
        return WordList.of(lexicon.name, playable)

    return replace(lexicon, sha256=f"{lexicon.sha256}-{name}", read=read)
