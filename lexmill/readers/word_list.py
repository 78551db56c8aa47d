"""Word lists, as they are published: a word first on each line, and anything after it."""

import csv
import logging
import re
import unicodedata
from collections import Counter
from functools import partial
from itertools import dropwhile, islice
from operator import not_
from pathlib import Path

from lexmill import limits
from lexmill.errors import InputError, TooLargeError
from lexmill.phrasing import counted, quote
from lexmill.readers.source import Source, read_bytes, source_name
from lexmill.readers.text import decode
from lexmill.words import WordList

COMMENT_MARKS = ("#", "*", "//", "%")
ENTRY = re.compile(r"""(?:"([^"]*+)"|'([^']*+)'(?!\w)|“([^”]*+)”|([^\s,;/]*+))(.*)""")
SCORED_ENTRY = re.compile(r"([^\d,;\t]++)[,;\t][\s\"]*-?\d[\d.eE+-]*[\s\"]*(?:[,;\t].*)?")
CELL_SEPARATOR = re.compile(r"[,;\t]")
KNUTH_MARK = re.compile(r"[*+]\d*$")
RULE = re.compile(r"[-=_]{3,}")
HEADER_NAMES = ("word", "words", "entry", "headword", "lemma", "term")
NAME = re.compile(r"(?:[^\W\d]\w*(?: \w+)?|#)?")
HEADER_SEARCH_LINES, LONGEST_PREAMBLE, SAMPLE_LINES, LONGEST_ROW = 6, 100, 300, 10_000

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
    if title_lines := count_title_lines(lines[: LONGEST_PREAMBLE + SAMPLE_LINES]):
        log.warning("%s: took %s for a title, not a word.", name, quote(lines[0]))
    lines = list(filter(None, lines[title_lines:]))
    if len(lines) == 1 and len(re.findall(r"[^\W\d_]+", lines[0][:1000])) > 2:
        raise InputError(f"{name} has all its words on one line; put each on a line of its own")

    sample = lines[:SAMPLE_LINES]
    is_scored = 2 * sum(1 for line in sample if SCORED_ENTRY.fullmatch(line)) > len(sample)
    return word_list_of([line if line.isalpha() else entry_of(line, is_scored) for line in lines], name)


def words_column(lines: list[str]) -> list[str] | None:
    """If it is a table whose header has a column such as `word`, that column."""
    for number, line in enumerate(islice(lines, HEADER_SEARCH_LINES)):
        if separator := CELL_SEPARATOR.search(line):
            names = [cell.strip(' "').lower() for cell in line.split(separator[0])]
            column = next((column for column, name in enumerate(names) if name in HEADER_NAMES), None)
            is_header = sum(map(bool, names)) > 1 and all(NAME.fullmatch(name) for name in names)
            if (
                column is not None
                and is_header
                and not any(separator[0] in above[1:-1] and " " not in above for above in lines[:number])
            ):
                read = partial(csv.reader, delimiter=separator[0], skipinitialspace=True)
                rows = (next(read([line[:LONGEST_ROW]])) for line in lines[number + 1 :] if line)
                return [cells[column].strip() for cells in rows if len(cells) > column and cells[column].strip()]
    return None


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


def split_entry(line: str) -> tuple[str, str]:
    """The first entry, without its quotes or marks, and the rest of the line."""
    match = ENTRY.match(line)
    assert match
    *entries, rest = match.groups("")
    return KNUTH_MARK.sub("", "".join(entries).strip()), rest


def entry_of(line: str, is_scored: bool) -> str:
    """In a list of `entry,score` lines a space is part of the entry, which makes it a phrase."""
    if is_scored and line[0] not in "\"'“":
        return CELL_SEPARATOR.split(line, 1)[0].strip()
    return split_entry(line)[0]


def is_marked_word(entry: str) -> bool:
    """Many scripts write vowels as marks, which have no composed form."""
    return entry[:1].isalpha() and all(unicodedata.category(character)[0] in "LM" for character in entry)


def shape_of(line: str) -> tuple[str, str]:
    """The case of a line's entry, and whether words follow it."""
    scored = SCORED_ENTRY.fullmatch(line)
    entry, rest = (scored[1], "") if scored else split_entry(line)
    case = "upper" if entry.isupper() else "title" if entry[:1].isupper() else "lower"
    return case, "words" if re.search(r"[\s,;]\W*[^\W\d]", rest[:200]) else "none"


def count_title_lines(lines: list[str]) -> int:
    """The first lines are a title or header if they are not shaped like those below."""
    filled = [line for line in lines if line]
    if len(filled) < 2:
        return 0
    shapes = [shape_of(line) for line in filled[1:] if not RULE.fullmatch(line)] or [("", "")]
    (usual_case, cases), (usual_rest, rests) = (Counter(parts).most_common(1)[0] for parts in zip(*shapes, strict=True))
    is_one_case, is_bare = 3 * cases > 2 * len(shapes), usual_rest == "none" or 2 * rests <= len(shapes)

    def is_odd_case(line: str) -> bool:
        return is_one_case and shape_of(line)[0] != usual_case

    def is_sentence(line: str) -> bool:
        return shape_of(line)[1] == "words" and (is_bare or is_odd_case(line))

    # One plain word at the top is a title only on further evidence, since dropping a real word is worse.
    first, (entry, rest) = filled[0], split_entry(filled[0])
    others = [split_entry(line)[0].lower() for line in filled[1:]]
    is_out_of_order = len(others) > 2 and others == sorted(others) and entry.lower() > others[0]
    is_set_apart = not lines[1] and all(lines[2:4])
    is_header = entry.lower() in HEADER_NAMES and (
        shape_of(first)[1] == "words" or is_odd_case(first) or is_out_of_order or is_set_apart
    )
    is_title = (
        RULE.fullmatch(lines[1])
        or (is_odd_case(first) and is_out_of_order)
        or (is_set_apart and (is_odd_case(first) or rest))
    )
    if not (is_header or is_title or is_sentence(first)):
        return 0
    rule = next((number for number, line in enumerate(lines[:LONGEST_PREAMBLE]) if RULE.fullmatch(line)), 0)
    count = rule + 1 if sum(map(is_sentence, lines[1:rule])) * 2 >= sum(map(bool, lines[1:rule])) else 1
    while count < len(lines) - 1 and (not lines[count] or is_sentence(lines[count]) or is_header_alone(lines, count)):
        count += 1
    return count


def is_header_alone(lines: list[str], number: int) -> bool:
    """A header under a title, such as `Word` or `word,definition`."""
    entry, rest = split_entry(lines[number])
    return entry.lower() in HEADER_NAMES and (
        shape_of(lines[number])[1] == "words" or (not rest and entry.istitle() != lines[-1].istitle())
    )
