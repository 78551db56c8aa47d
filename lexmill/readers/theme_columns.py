"""A sheet with a column for each theme: its title at the top, and its words below."""

from collections.abc import Iterable, Iterator
from itertools import pairwise, zip_longest

from lexmill import limits
from lexmill.errors import InputError, TooLargeError
from lexmill.games.puzzle.generate import KIND
from lexmill.readers.csv_rows import NumberedRow
from lexmill.readers.header import Header, squeezed
from lexmill.readers.notes import Notes
from lexmill.readers.rows import RowReader
from lexmill.readers.theme_sheets import TITLE_NAMES, WORD_NAME, as_row
from lexmill.text.phrasing import quote
from lexmill.wire.chunks import Chunk

LEAST_WORDS, FEWEST_IN_A_PUZZLE = 2, 5
SAMPLE_ROWS = 200
"""Rows that go on for longer than this with no gap are no theme's words."""


def filled(cells: list[str]) -> list[str]:
    return list(filter(None, map(str.strip, cells)))


def is_labelled(rows: list[list[str]]) -> bool:
    """Whether the first column only says what each row is, as `Theme`, `Size` and `Word 1` do."""
    first, *labels = [squeezed(cells[0]) for cells in rows if len(filled(cells)) > 1] or [""]
    names = {"", "difficulty", *KIND.job.model_fields}
    return (
        first in TITLE_NAMES
        and any(map(WORD_NAME.fullmatch, labels))
        and all(label in names or WORD_NAME.fullmatch(label) or label.isdigit() for label in labels)
    )


def find_titles(rows: list[list[str]], kind: str | None, is_typed: bool, notes: Notes) -> int | None:
    """The row of titles, if the first rows are columns of themes and not a puzzle each.

    `is_typed` says that the cells have spaces after their commas, as no spreadsheet saves them.
    """
    widths = [len(filled(cells)) for cells in rows]
    top = next((row for row, width in enumerate(widths) if width > 1), None)
    if top is None and kind and all(widths):  # a single theme
        return (
            0 if len(rows) > LEAST_WORDS and is_set_off(filled(rows[0]), [filled(row)[0] for row in rows[1:]]) else None
        )
    if top is None or len(body := [cells for cells in rows[top + 1 :] if filled(cells)]) < LEAST_WORDS:
        return None
    titles, words = filled(rows[top]), [word for cells in body for word in filled(cells)]
    if is_labelled([rows[top], *body]) or any(squeezed("".join(cells)) == "themes" for cells in rows[:top]):
        return top
    if max(widths[top:]) > widths[top] + 1 or 5 * sum(any(map(str.isalpha, word)) for word in words) < 4 * len(words):
        return None
    body_widths, columns = list(filter(None, widths[top:])), list(zip_longest(rows[top], *body, fillvalue=""))
    has_gaps = any(
        not cell.strip() and filled(cells[column:])
        for cells in body
        for column, cell in enumerate(cells[: len(rows[top])])
        if rows[top][column].strip()
    )
    if kind is None:
        is_titled, is_uneven = not any(title[0].islower() for title in titles), len(set(body_widths)) > 1
        are_themes = is_titled and (is_set_off(titles, words) or is_uneven or len(titles) > 2)
        return top if are_themes and len(rows) < SAMPLE_ROWS and not is_other_table(columns) else None
    if has_gaps or (is_set_off(titles, words) and max(widths[top:]) == widths[top]):
        return top
    if is_typed or len(rows) >= SAMPLE_ROWS or body_widths != sorted(body_widths, reverse=True):
        return None
    if len(titles) < FEWEST_IN_A_PUZZLE <= len(body):
        return top
    raise InputError(
        f"{notes.place(top + 1)}: {quote(', '.join(titles))} could be titles of columns, or one puzzle's words; "
        "add a row above it that says `Themes` for a theme in each column, or `Words` for a puzzle in each row"
    )


def is_other_table(columns: list[tuple[str, ...]]) -> bool:
    """Whether it looks like jobs under a header that names them wrongly: pairs of one length, or repeated values."""
    are_pairs = any(
        all(len(one.strip()) == len(other.strip()) for one, other in zip(left[1:], right[1:], strict=True))
        and filled(list(left))
        for left, right in pairwise(columns)
    )
    values = [filled(list(cells[1:])) for cells in columns]
    return (are_pairs and len(columns) <= FEWEST_IN_A_PUZZLE) or any(
        2 * len(set(cells)) <= len(cells) > 0 for cells in values
    )


def is_set_off(titles: list[str], words: list[str]) -> bool:
    """Whether the titles have capitals, and most words are written in another way."""
    unlike = sum(case_of(word) != case_of(titles[0]) for word in words)
    return all(title[0].isupper() for title in titles) and 2 * unlike > len(words)


def case_of(word: str) -> tuple[bool, bool]:
    return word[0].isupper(), word.isupper()


def read_columns(rows: Iterable[NumberedRow], given: frozenset[str], notes: Notes) -> Iterator[Chunk]:
    """`rows` begin with the titles, whose line is that of every job."""
    table: list[list[str]] = []
    first_line = width = 0
    for line, cells in filter(None, rows):
        first_line = first_line or line
        if not isinstance(cells, list):
            yield Chunk([cells], [line])
        elif filled(cells):
            table.append(cells)
            if len(table) * (width := max(width, len(cells))) > limits.SHEET_CELLS:
                raise TooLargeError(
                    f"{notes.name} is over the limit of {limits.SHEET_CELLS:,} cells for a sheet of themes"
                )
    columns = [list(cells) for cells in zip_longest(*table, fillvalue="") if filled(list(cells))]
    labels = columns.pop(0) if is_labelled(table) else ["title"] + [""] * (len(table) - 1)
    named = [
        row
        for row, label in enumerate(labels)
        if squeezed(label).isalpha() and not WORD_NAME.fullmatch(squeezed(label))
    ]
    notes.add("took each column for a theme, and its top cell for the title")
    header = Header.of([*(labels[row] for row in named), "words"], KIND.name, given)
    yield from RowReader(header, KIND.name, notes, first_line).read(
        as_row(first_line, [cells[row] for row in named], [cell for row, cell in enumerate(cells) if row not in named])
        for cells in columns
    )
