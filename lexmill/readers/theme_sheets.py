"""Sheets of themes for word searches, as people keep them. Each becomes a table with a row for each puzzle."""

import re
from collections.abc import Iterable, Iterator

import msgspec

from lexmill import limits
from lexmill.errors import TooLargeError
from lexmill.games.puzzle.generate import KIND
from lexmill.readers.cells import SEPARATORS, describe_error, is_array, read_list
from lexmill.readers.csv_rows import NumberedRow
from lexmill.readers.header import Header, squeezed
from lexmill.readers.notes import Notes
from lexmill.readers.rows import RowReader
from lexmill.text.letters import bare_letters
from lexmill.text.phrasing import quote
from lexmill.wire.chunks import Chunk, Refusal

TITLE_NAMES = ("theme", "themes", "title", "titles", "topic", "category", "puzzle")
WORD_NAME = re.compile(r"(?:words?|wordno)\d*")
NUMBERED_WORD = re.compile(r"word(?:no)?\d+")


def word_columns(names: list[str]) -> list[int]:
    return [column for column, name in enumerate(names) if WORD_NAME.fullmatch(squeezed(name))]


def title_column(names: list[str]) -> int | None:
    keys = list(map(squeezed, names))
    return next((keys.index(name) for name in TITLE_NAMES if name in keys), None)


def is_theme_header(names: list[str], below: list[list[str]]) -> bool:
    """Whether the words stand in cells of their own. With each list in one cell, it is a table like any other."""
    columns = word_columns(names)
    others = Header.of([name for column, name in enumerate(names) if column not in columns], KIND.name)
    if not columns or not others.present <= KIND.job.model_fields.keys() - {"kind"}:
        return False
    if NUMBERED_WORD.fullmatch(squeezed(names[columns[0]])):
        return title_column(names) is not None or len(columns) > 2
    if (title := title_column(names)) is None:
        return "".join(names).strip().lower() == "words" and runs_on(names, below)
    return squeezed(names[columns[0]]) == "word" or runs_on(names, below) or has_a_word_a_row(below, title, columns[0])


def is_one_item(cell: str) -> bool:
    """Three words with spaces between them are more likely a list than a phrase."""
    return not (SEPARATORS.search(cell) or is_array(cell)) and len(cell.split()) < 3


def runs_on(names: list[str], below: list[list[str]]) -> bool:
    """Whether the last name is that of the words, which go on in the columns to its right."""
    last = max(column for column, name in enumerate(names) if name.strip())
    rows = [cells[last:] for cells in below if "".join(cells[last + 1 :]).strip()]
    return last in word_columns(names) and bool(rows) and all(is_one_item(cells[0]) for cells in rows)


def has_a_word_a_row(below: list[list[str]], title: int, column: int) -> bool:
    rows = [
        (cells[title].strip(), cells[column].strip())
        for cells in below
        if "".join(cells[column : column + 1]).strip() and len(cells) > title
    ]
    titles = {title for title, _ in rows if title}
    is_single = [is_one_item(word) for _, word in rows]
    return 0 < 2 * len(titles) <= len(rows) and 4 * sum(is_single) > 3 * len(rows)


class ThemeSheet:
    """A row of words for each theme, or a word on each row."""

    def __init__(
        self, names: list[str], below: list[list[str]], given: frozenset[str], notes: Notes, line: int
    ) -> None:
        self._names, self._notes = names, notes
        self._words, self._title = word_columns(names), title_column(names)
        self._last = max(column for column, name in enumerate(names) if name.strip())
        self._runs_on = self._last in self._words and (len(self._words) > 1 or runs_on(names, below))
        self._others = [
            column for column in range(self._last if self._runs_on else len(names)) if column not in self._words
        ]
        header = Header.of([*(names[column] for column in self._others), "words"], KIND.name, given)
        self._header, self._reader = header, RowReader(header, KIND.name, notes, line)

    def read(self, rows: Iterable[NumberedRow]) -> Iterator[Chunk]:
        is_a_row_each = self._runs_on or len(self._words) > 1 or self._title is None
        rows = self._filled(rows)
        return self._reader.read(map(self._of_row, rows) if is_a_row_each else self._grouped(rows))

    def _filled(self, rows: Iterable[NumberedRow]) -> Iterator[NumberedRow]:
        for row in rows:
            if row is None or not isinstance(row[1], list):
                yield row
            elif row[1] == self._names:
                self._notes.leave_out(row[0], ", ".join(row[1]), "the header again")
            elif "".join(row[1]).strip():
                yield row[0], [cell.strip() for cell in row[1]] + [""] * (len(self._names) - len(row[1]))

    def _of_row(self, row: NumberedRow) -> NumberedRow:
        if row is None or not isinstance(cells := row[1], list):
            return row
        unnamed = cells[self._last + 1 :] if self._runs_on else cells[len(self._names) :]
        return as_row(
            row[0], [cells[column] for column in self._others], [cells[column] for column in self._words] + unnamed
        )

    def _grouped(self, rows: Iterable[NumberedRow]) -> Iterator[NumberedRow]:
        """A theme's rows need not stand together. A row with no theme has that of the row above."""
        themes: dict[str, list[tuple[int, list[str]]]] = {}
        theme, cell_count = "", 0
        for line, cells in filter(None, rows):
            if not isinstance(cells, list):
                yield line, cells
                continue
            theme = " ".join(bare_letters(cells[self._title or 0]).casefold().split()).rstrip(".") or theme
            themes.setdefault(theme, []).append((line, cells))
            if (cell_count := cell_count + len(cells)) > limits.SHEET_CELLS:
                raise TooLargeError(
                    f"{self._notes.name} has a word on each row, and is over the limit of {limits.SHEET_CELLS:,} cells "
                    "for such a sheet; put each theme's words in one row"
                )
        for members in themes.values():
            for level_rows in self._by_fields(members):
                yield self._of_group(level_rows)

    def _by_fields(self, rows: list[tuple[int, list[str]]]) -> Iterable[list[tuple[int, list[str]]]]:
        """A theme may have several puzzles, such as an easy and a hard one. An empty cell says what the last did."""
        columns = [
            column for column, field in zip(self._others, self._header.fields, strict=False) if field and field != "id"
        ]
        latest = [next((cells[column].lower() for _, cells in rows if cells[column]), "") for column in columns]
        groups: dict[tuple[str, ...], list[tuple[int, list[str]]]] = {}
        for line, cells in rows:
            latest = [cells[column].lower() or before for column, before in zip(columns, latest, strict=True)]
            groups.setdefault(tuple(latest), []).append((line, cells))
        if len(groups) > 1:
            self._notes.about(
                rows[0][0], rows[0][1][self._title or 0], "made a puzzle for each setting of the theme at {}"
            )
        for values, members in groups.items():
            first = members[0][1]
            first[self._title or 0] = rows[0][1][self._title or 0]
            for column, value in zip(columns, values, strict=True):
                first[column] = first[column] or next(
                    (cells[column] for _, cells in rows if cells[column].lower() == value), ""
                )
        return groups.values()

    def _of_group(self, rows: list[tuple[int, list[str]]]) -> NumberedRow:
        shared = []
        for column, field in zip(self._others, self._header.fields, strict=False):
            values = list(dict.fromkeys(cells[column] for _, cells in rows if cells[column]))
            if len(values) > 1 and column != self._title and field in (None, "id", "meta"):
                name = quote(self._names[column].strip() or f"column {column + 1}")
                self._notes.add(f"left out the column {name}, which differs among the words of a theme")
                values = []
            shared.append(values[0] if values else "")
        words = [word for _, cells in rows for word in (cells[self._words[0]], *cells[len(self._names) :])]
        return as_row(rows[0][0], shared, words)


def as_row(line: int, others: list[str], cells: list[str]) -> NumberedRow:
    """With the words in one cell after the others. If any shows an error, the puzzle fails."""
    words: list[object] = []
    for cell in filter(None, map(str.strip, cells)):
        if error := describe_error(cell):
            text = ",".join(filter(None, others + cells))
            return line, Refusal.of_text(f"a word's cell {error}", text, b'{"kind":"%b"}' % KIND.name.encode())
        items = read_list(cell) if SEPARATORS.search(cell) else [cell]
        words += items if isinstance(items, list) else [cell]
    return line, [*others, msgspec.json.encode(words).decode() if words else ""]
