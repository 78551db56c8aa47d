"""Word lists, as they are published: a word first on each line, and anything after it."""

import logging
import re
import unicodedata
from itertools import dropwhile
from operator import not_
from pathlib import Path

from lexmill import limits
from lexmill.errors import InputError, TooLargeError
from lexmill.phrasing import counted, quote
from lexmill.readers.source import Source, read_bytes, source_name
from lexmill.readers.text import decode
from lexmill.readers.word_lines import (
    CELL_SEPARATOR,
    LONGEST_PREAMBLE,
    SAMPLE_LINES,
    SCORED_ENTRY,
    count_title_lines,
    split_entry,
    words_column,
)
from lexmill.words import WordList

COMMENT_MARKS = ("#", "*", "//", "%")

log = logging.getLogger("lexmill")


def read_word_list(source: Source, *, encoding: str | None = None) -> WordList:
    name, data = source_name(source), read_bytes(source, limits.WORD_LIST_BYTES)
    if data.startswith(b"PK\x03\x04"):
        from lexmill.readers.workbook import read_sheets

        rows = (row for _, rows in read_sheets([data], name) for row in rows)
        data, encoding = "\n".join(",".join(row).strip(",") for row in rows).encode(), "utf-8"
    return parse_word_list(decode(data, name, encoding), name)


def parse_word_list(text: str, name: str) -> WordList:
    lines = [line for line in map(str.strip, text.split("\n")) if not line.startswith(COMMENT_MARKS)]
    if (column := words_column(lines)) is not None:
        return word_list_of(column, name)
    lines = list(dropwhile(not_, (line.rstrip(",;") for line in lines if not line.startswith("; "))))
    if title_lines := count_title_lines(lines[: LONGEST_PREAMBLE + SAMPLE_LINES], name):
        log.warning("%s: took %s for a title, not a word.", name, quote(lines[0]))
    lines = list(filter(None, lines[title_lines:]))
    if len(lines) == 1 and len(re.findall(r"[^\W\d_]+", lines[0][:1000])) > 2:
        raise InputError(f"{name} has all its words on one line; put each on a line of its own")

    sample = lines[:SAMPLE_LINES]
    is_scored = 2 * sum(1 for line in sample if SCORED_ENTRY.fullmatch(line)) > len(sample)
    return word_list_of([line if line.isalpha() else entry_of(line, is_scored) for line in lines], name)


def word_list_of(entries: list[str], name: str) -> WordList:
    entries = unicodedata.normalize("NFC", "\n".join(entries).lower()).split("\n") if entries else []
    words = [entry for entry in entries if entry.isalpha() or is_marked_word(entry)]
    if not words:
        raise InputError(f"{name} holds no words; a word list has one at the start of each line")
    if len(longest := max(words, key=len)) > limits.WORD_LETTERS:
        raise TooLargeError(f"{name}: {quote(longest)} is over the limit of {limits.WORD_LETTERS} letters")
    word_list = WordList.of(Path(name).name.partition(".")[0] or name, words)
    if len(word_list) > limits.LEXICON_WORDS:
        raise TooLargeError(f"{name} is over the limit of {limits.LEXICON_WORDS:,} words")
    if dropped := len(entries) - len(words):
        log.warning("%s: left out %s with more than letters.", name, counted(dropped, "entry", "entries"))
    return word_list


def entry_of(line: str, is_scored: bool) -> str:
    """In a list of `entry,score` lines a space is part of the entry, which makes it a phrase."""
    if is_scored and line[0] not in "\"'“":
        return CELL_SEPARATOR.split(line, 1)[0].strip()
    return split_entry(line)[0]


def is_marked_word(entry: str) -> bool:
    """Many scripts write vowels as marks, which have no composed form."""
    return entry[:1].isalpha() and all(unicodedata.category(character)[0] in "LM" for character in entry)
