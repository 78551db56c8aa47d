"""Which letters a new word search is made of: how its words are spelt in cells, and what fills the rest."""

import math
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from lexmill.text.letters import as_capital, bare_letters, match_key, read_cell, read_word, split_cells

# Each letter about as often as English has it, so that the words do not stand out.
ENGLISH_FILLER = "aaaabbccddeeeeeeffgghhiiiijkllmmnnnoooppqrrrsssttttuuvwwxyyz"
FEWEST_FILLERS = 4
LOAN_WORD_SHARE = 1 / 3
TURKISH_KEYS = str.maketrans({"I": "ı"})


class Lettering(NamedTuple):
    readings: list[tuple[str, ...]]  # by word, and at last for the message: the keys of its cells
    filler: Sequence[str]
    capitals: dict[str, str]  # by key, as the cell is printed


def choose_lettering(words: list[str], message: str, accents: str) -> Lettering:
    words, message = list(map(bare_letters, words)), bare_letters(message)
    marked = [{key for key in map(match_key, split_cells(word)) if is_marked(key)} for word in [*words, message]]
    loan_words = sum(any(is_in("LATIN", key) for key in keys) for keys in marked[:-1])
    are_loans = accents == "auto" and loan_words < len(words) and loan_words <= max(1, LOAN_WORD_SHARE * len(words))
    kept = {key for key in chain.from_iterable(marked) if is_kept(key, accents, are_loans)}

    # Turkish has two letters i, and each has a capital of its own.
    is_turkish = "ı" in kept
    readings = [read_word(word.translate(TURKISH_KEYS) if is_turkish else word, kept) for word in [*words, message]]
    filler = choose_filler(Counter(chain.from_iterable(readings)), are_loans)
    capitals = {key: as_capital(key) for key in {*filler, *chain.from_iterable(readings)}}
    return Lettering(readings, filler, capitals | ({"i": "İ", "ı": "I"} if is_turkish else {}))


def is_marked(key: str) -> bool:
    return not key.isascii() and read_cell(key) not in ([], [key])


def is_in(script: str, key: str) -> bool:
    return unicodedata.name(key[0], "").startswith(script)


def is_kept(key: str, accents: str, are_loans: bool) -> bool:
    if accents != "auto":
        return accents == "keep"
    if key == "ß" or is_in("GREEK", key):  # capitals are written without these
        return False
    return key == "ñ" or not (are_loans and is_in("LATIN", key))


def choose_filler(counts: Counter[str], are_loans: bool) -> list[str]:
    """Letters of the words' own script. Digits and signs are filler only for words that have no letters."""
    letters = sorted(key for key in counts if key[0].isalpha()) or sorted(counts)
    latin = [key for key in letters if is_in("LATIN", key)]
    others = [key for key in letters if not is_in("LATIN", key)]
    if len(others) >= FEWEST_FILLERS and sum(map(counts.__getitem__, others)) > sum(map(counts.__getitem__, latin)):
        return others + latin
    own = [] if latin and are_loans else [key for key in latin or others if key not in ENGLISH_FILLER]
    share = len(ENGLISH_FILLER) / counts.total()
    return [*ENGLISH_FILLER, *(key for key in own for _ in range(math.ceil(counts[key] * share)))]
