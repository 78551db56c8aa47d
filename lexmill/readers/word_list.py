"""Word lists, as they are published."""

import logging
import re
import unicodedata
from pathlib import Path

from lexmill import limits
from lexmill.errors import InputError, TooLargeError
from lexmill.phrasing import counted, quote
from lexmill.readers.source import Source, decode, read_bytes, source_name
from lexmill.words import WordList

LARGEST_FILE = 1024 * limits.MIB

# The word, quoted or not, up to a separator or to the marks of Knuth's words.dat.
ENTRY = re.compile(r'^[ \t]*"?([^\s,;/"*+#][^\s,;/"*+]*)', re.MULTILINE)

log = logging.getLogger("lexmill")


def read_word_list(source: Source, *, encoding: str | None = None) -> WordList:
    """The words of a file that has one at the start of each line."""
    name = source_name(source)
    text = unicodedata.normalize("NFC", decode(read_bytes(source, LARGEST_FILE), name, encoding).lower())
    entries = ENTRY.findall(text)
    words = [entry for entry in entries if entry.isalpha()]
    if not words:
        raise InputError(f"{name} holds no words")
    if len(longest := max(words, key=len)) > limits.WORD_LETTERS:
        raise TooLargeError(f"{name}: {quote(longest)} is over the limit of {limits.WORD_LETTERS} letters")
    word_list = WordList.of(Path(name).stem, words)
    if len(word_list) > limits.LEXICON_WORDS:
        raise TooLargeError(f"{name} is over the limit of {limits.LEXICON_WORDS:,} words")
    if dropped := len(entries) - len(words):
        log.warning("%s: left out %s with other than letters.", name, counted(dropped, "entry", "entries"))
    return word_list
