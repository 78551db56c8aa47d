"""Word lists with a structure of their own: a table with a header, JSON, or a list in a script."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

import msgspec

from lexmill.errors import InputError
from lexmill.readers.notes import Notes
from lexmill.readers.text import NumberedLine
from lexmill.readers.word_counts import COUNT_NAME, TAKEN, Counts, count_column, counts_in_column, read_count
from lexmill.readers.word_lines import HEADER_NAMES
from lexmill.text.phrasing import quote

CELL_SEPARATOR = re.compile(r"[,;\t|]")
NAME = re.compile(r"(?:[^\W\d]\w*(?: \w+)?|#)?")
QUOTED = re.compile(r"""\"([^"\n]*+)\"|'([^'\n]*+)'|`([^`\n]*+)`""")
OPENS_A_LIST = re.compile(r"""(?:[^"'\n]*+\n)*?[^"'\n]*?(?:^|[=\]>(:]\s*+)[\[{(]\s*+["'`]""", re.MULTILINE)
HEADER_SEARCH_LINES, SCRIPT_SEARCH_LINES, MOST_FIELDS = 10, 50, 10
LONGEST_ROW, SAMPLE_CHARACTERS = 10_000, 200


def column_entries(lines: list[NumberedLine], notes: Notes) -> tuple[list[NumberedLine], Counts] | None:
    """If it is a table whose header has a column such as `word`, that column, and any column of counts."""
    head = list(islice(((place, text) for place, (_, text) in enumerate(lines) if text), HEADER_SEARCH_LINES))
    for seen, (place, text) in enumerate(head):
        if not (separator := CELL_SEPARATOR.search(text)):
            continue
        names = [cell.strip(' "').lower() for cell in text.split(separator[0])]
        column = next((column for column, name in enumerate(names) if name in HEADER_NAMES), None)
        is_header = sum(map(bool, names)) > 1 and all(NAME.fullmatch(name) for name in names)
        above = [shape_of(other, separator[0]) for _, other in head[:seen] if not other.startswith("sep=")]
        is_among_rows = any(
            shape_of(below, separator[0]) in above for _, below in head[seen + 1 : seen + 2] or [head[seen]]
        )
        if column is not None and is_header and not is_among_rows:
            for number, title in lines[:place]:
                if title.strip(separator[0]) and not title.startswith("sep="):
                    notes.leave_out(number, title, "a title above the header")
            return read_columns(lines[place + 1 :], separator[0], names, column, notes)
    return None


def read_columns(
    lines: list[NumberedLine], separator: str, names: list[str], column: int, notes: Notes
) -> tuple[list[NumberedLine], Counts]:
    counted = count_column(names)
    also = "" if counted is None else f" and how often they are used from {quote(names[counted])}"
    notes.add(f"took the words from the column {quote(names[column])}{also}, and left out any other columns")
    entries, amounts = [], []
    for number, text in lines:
        if text.strip(separator + " "):
            cells = next(csv.reader([text[:LONGEST_ROW]], delimiter=separator, skipinitialspace=True))
            cells += [""] * (len(names) - len(cells))
            if cells[column].strip():
                entries.append((number, cells[column].strip()))
                amounts += [] if counted is None else [(number, cells[counted])]
            else:
                notes.about(number, text, "left out {}, where that column is empty")
    if entries[1:] and entries[-1][1] in ("Total", "TOTAL") and entries[-2][1].islower():
        notes.leave_out(*entries.pop(), "the row of totals")
    return entries, {} if counted is None else counts_in_column(names[counted], amounts, notes)


def shape_of(text: str, separator: str) -> list[object]:
    """Which of a row's cells are numbers, and whether it begins with a phrase, as a title does."""
    cells = [cell.strip(' "') for cell in text.strip(separator).split(separator)]
    return [" " in cells[0], *(cell[:1].isdigit() for cell in cells)]


def json_entries(text: str, notes: Notes) -> tuple[list[NumberedLine], Counts] | None:
    """If it is JSON or JSON Lines, its words and any counts, numbered from 1 in place of lines."""
    if not text[:SAMPLE_CHARACTERS].lstrip().startswith(("[", "{")):
        return None
    try:
        try:
            value = msgspec.json.decode(text)
        except msgspec.DecodeError:
            value = msgspec.json.Decoder().decode_lines(text)
        words = list(words_in(value, notes))
    except msgspec.DecodeError, RecursionError:
        return None
    notes.unit = "item"
    counts = {number: count for number, (_, count) in enumerate(words, 1) if count}
    if len(set(counts.values())) > 1:
        notes.add(TAKEN)
    return [(number, word) for number, (word, _) in enumerate(words, 1)], counts


def as_count(value: object) -> float:
    return (read_count(str(value)) or 0) if isinstance(value, int | float | str) else 0


def words_in(value: Any, notes: Notes) -> Iterator[tuple[str, float]]:
    if isinstance(value, list):
        for item in value:
            yield from [(item, 0)] if isinstance(item, str) else words_in(item, notes)
    elif not isinstance(value, dict):
        notes.add("left out the values that are not text")
    elif key := field_of_words(value):
        counts = [as_count(item) for name, item in value.items() if COUNT_NAME.search(name.lower())][:1]
        if len(value) > 1 + len(counts):
            notes.add(f"took the words under {quote(key)}, and left out the other keys")
        yield from (
            [(value[key], counts[0])] if counts and isinstance(value[key], str) else words_in([value[key]], notes)
        )
    elif not any(isinstance(item, list) for item in value.values()):
        notes.add("took the keys for the words, and left out any values that are no counts")
        yield from zip(value, map(as_count, value.values()), strict=True)
    elif len(value) == 1 or not any(len(key) > 1 and key.isalpha() for key in value):  # by length, or by first letter
        yield from words_in(list(value.values()), notes)
    else:
        raise InputError(
            f"{notes.name}: the words could be the keys, such as {quote(next(iter(value)))}, or the lists under them; "
            "save the words as one array"
        )


def field_of_words(record: dict[str, Any]) -> str | None:
    """A large object is no record with a field `word`, but a dictionary that has that word."""
    fields = record if len(record) <= MOST_FIELDS else ()
    return next((key for key in fields if key.lower() in HEADER_NAMES and isinstance(record[key], str | list)), None)


def script_entries(lines: list[NumberedLine], notes: Notes) -> list[NumberedLine] | None:
    """If it is a program's list of strings, those."""
    if not OPENS_A_LIST.match(
        "\n".join(filter(None, (text[:SAMPLE_CHARACTERS] for _, text in lines[:SCRIPT_SEARCH_LINES])))
    ):
        return None
    entries = []
    for number, line in lines:
        entries += [(number, "".join(groups)) for groups in QUOTED.findall(line)]
        if re.search(r"\w", QUOTED.sub("", line)):
            notes.about(number, line, "took only what is in quotes from {}")
    return entries
