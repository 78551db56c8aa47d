"""Word lists, as they are published."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from lexmill import limits
from lexmill.errors import InputError, TooLargeError
from lexmill.lexicons.word_list import WordList, normalize_word
from lexmill.readers.notes import Notes
from lexmill.readers.source import WORKBOOK_MARKS, Source, read_bytes, source_name
from lexmill.readers.text import NumberedLine, decode
from lexmill.readers.word_counts import Counts, counts_on_lines
from lexmill.readers.word_lines import entries_of
from lexmill.readers.word_structures import column_entries, json_entries, script_entries
from lexmill.text.letters import bare_letters
from lexmill.text.phrasing import quote
lazy from lexmill.readers.workbook import read_sheets

HEAD_LINES = 500
COMMENT_MARKS = ("#", "*", "//", "/*", "%", "; ")
HUNSPELL = re.compile(r"\s*+\d++[ \t]*+\n(?:.*+\n){0,300}?\w++/\w")
"""It begins with its count, and has flags after some words."""

Words = dict[str, float]
"""Each with its count, or 0."""


def read_word_list(source: Source, *, encoding: str | None = None) -> WordList:
    return word_list_in(read_bytes(source, limits.WORD_LIST_BYTES), source_name(source), encoding)


def word_list_in(data: bytes, name: str, encoding: str | None) -> WordList:
    if not data.startswith(WORKBOOK_MARKS):
        return parse_word_list(decode(data, name, encoding), name)

    notes = Notes(name)
    words: Words = {}
    for title, rows in read_sheets([data], notes):
        text = "\n".join(",".join(re.sub(r"[,\n]", " ", cell) for cell in row) for row in rows)
        words |= words_in_text(text, notes.of_sheet(title))
    return word_list_of(words, notes)


def parse_word_list(text: str, name: str) -> WordList:
    notes = Notes(name)
    return word_list_of(words_in_text(text, notes), notes)


def words_in_text(text: str, notes: Notes) -> Words:
    *head, tail = text.split("\n", HEAD_LINES)
    if (
        len(head) == HEAD_LINES and text.replace("\n", "").isalpha()
    ):  # as most large lists are; only a title may be amiss
        return words_in_text("\n".join(head), notes) | dict.fromkeys(normalize_word(tail).split(), 0)
    if found := json_entries(text, notes):
        return only_words(*found, notes)
    lines = without_comments(bare_letters(text), notes)
    if entries := script_entries(lines, notes):
        return only_words(entries, {}, notes)
    if found := column_entries(lines, notes):
        return only_words(*found, notes)
    lines = without_empty_cells(lines)
    counts = counts_on_lines(lines, notes)
    return only_words(entries_of(lines, counts, notes), counts, notes)


def only_words(entries: Iterable[NumberedLine], counts: Counts, notes: Notes) -> Words:
    """The counts of spellings that differ only in case are added up."""
    words: Words = {}
    for number, entry in entries:
        word = entry.lower() if entry.isascii() else normalize_word(entry)
        if word.isalpha() or is_marked_word(word):
            words[word] = words.get(word, 0) + counts.get(number, 0)
        else:
            notes.about(number, entry, "left out {}, since a word has only letters")
    return words


def without_comments(text: str, notes: Notes) -> list[NumberedLine]:
    is_hunspell, raw = bool(HUNSPELL.match(text)), text.split("\n")
    lines = list(enumerate((line.strip(" ") for line in raw), 1))  # a tab may follow an empty cell
    starred = sum(line.startswith("* ") for line in raw[:1000])
    marks = (
        COMMENT_MARKS if 2 * starred <= sum(map(bool, raw[:1000])) else COMMENT_MARKS[:1]
    )  # or else they are bullets
    kept = []
    for line in lines:
        if line[1].lstrip().startswith(marks) or (is_hunspell and line[1].strip() and raw[line[0] - 1][0] in " \t"):
            notes.leave_out(*line, "a comment")
        elif not (is_hunspell and line[0] == 1):
            kept.append(line)
    return kept


def without_empty_cells(lines: list[NumberedLine]) -> list[NumberedLine]:
    """A spreadsheet pads its rows with separators."""
    return [line if line[1].isalpha() else (line[0], line[1].strip(",;\t ").strip()) for line in lines]


def word_list_of(words: Words, notes: Notes) -> WordList:
    name = notes.name
    if not words:
        is_garbled = not "".join(notes.sentences()).replace(name, "").isascii()
        hint = "if its letters are accented, name its --encoding" if is_garbled else "a word list has one on each line"
        raise InputError(f"{name} holds no words; {hint}")
    if len(longest := max(words, key=len)) > limits.WORD_LETTERS:
        raise TooLargeError(f"{name}: {quote(longest)} is over the limit of {limits.WORD_LETTERS} letters")
    word_list = WordList.with_counts(Path(name).name.partition(".")[0] or name, words)
    if len(word_list) > limits.LEXICON_WORDS:
        raise TooLargeError(f"{name} is over the limit of {limits.LEXICON_WORDS:,} words")
    return replace(word_list, notes=tuple(notes.publish()))


def is_marked_word(entry: str) -> bool:
    """Many scripts write vowels as marks, which have no composed form."""
    return entry[:1].isalpha() and all(unicodedata.category(character)[0] in "LM" for character in entry)
