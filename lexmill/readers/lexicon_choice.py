"""The ways in which a Python caller can give a lexicon, or leaves."""

import os
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import lru_cache
from numbers import Real
from pathlib import Path

from lexmill.errors import InputError
from lexmill.lexicons.word_list import WordList
from lexmill.readers.notes import Notes
from lexmill.text.phrasing import quote
lazy from lexmill.readers.leave_file import read_leaves
lazy from lexmill.readers.word_list import only_words, read_word_list, word_list_of

Words = os.PathLike[str] | WordList | Collection[str]
LexiconChoice = str | Words | None
"""A lexicon's name, the path of a word list, or the words, which a mapping gives with their counts.
A string is never taken for a path."""
LeavesChoice = str | os.PathLike[str] | WordList | None
"""A file of leaves, in place of those that are built in."""

LISTS_KEPT = 4


def load_lexicon(choice: LexiconChoice) -> str | WordList | None:
    return choice if choice is None or isinstance(choice, str) else load_words(choice)


def load_words(choice: Words) -> WordList:
    """A loop may give the same file or words again and again, so the last few are not read anew."""
    if isinstance(choice, WordList):
        return choice
    if isinstance(choice, os.PathLike):
        return read_unless_same(read_word_list, Path(choice))
    if not isinstance(choice, Iterable):
        raise InputError(f"a lexicon is a name, a Path or a collection of words, not {quote(choice)}")
    words = choice if isinstance(choice, frozenset) else tuple(choice)
    values = choice.values() if isinstance(choice, Mapping) else ()
    counts = tuple(max(0, float(value)) if isinstance(value, Real) else 0 for value in values)
    try:
        return read_words(words, counts)
    except TypeError:  # an item cannot be hashed, so it is no word
        return read_words.__wrapped__(words, counts)


def load_leaves(choice: LeavesChoice) -> WordList | None:
    return choice if choice is None or isinstance(choice, WordList) else read_unless_same(read_leaves, Path(choice))


def read_unless_same(read: Callable[[Path], WordList], path: Path) -> WordList:
    try:
        found = path.stat()
    except OSError:
        return read(path)  # which says why it cannot be read
    return read_version(read, path, found.st_dev, found.st_ino, found.st_size, found.st_ctime_ns)


@lru_cache(LISTS_KEPT)
def read_version(read: Callable[[Path], WordList], path: Path, *_: int) -> WordList:
    return read(path)


@lru_cache(LISTS_KEPT)
def read_words(words: tuple[str, ...] | frozenset[str], counts: tuple[float, ...]) -> WordList:
    notes = Notes("words", "item")
    for number, word in enumerate(words, 1):
        if not isinstance(word, str):
            raise InputError(f"item {number:,} of the lexicon is {quote(word)}, which is no string")
    entries = [(number, text) for number, word in enumerate(words, 1) if (text := word.strip())]
    if not (kept := only_words(entries, dict(enumerate(counts, 1)), notes)):
        raise InputError("the lexicon holds no words")
    return word_list_of(kept, notes)
