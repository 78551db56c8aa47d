"""Jobs as a table, in text or in a workbook. One with no header row is a plain list."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice

from lexmill.readers.csv_rows import NumberedRow, csv_rows
from lexmill.readers.defaults import Defaults
from lexmill.readers.header import Candidate, Header, case_of, choose_header, find_candidates, no_header
from lexmill.readers.notes import Notes
from lexmill.readers.plain_list import read_plain_list
from lexmill.readers.rows import RowReader
from lexmill.readers.theme_columns import SAMPLE_ROWS, find_titles, is_labelled, read_columns
from lexmill.readers.theme_sheets import ThemeSheet, is_theme_header
from lexmill.wire.chunks import Chunk, gather
lazy from lexmill.readers.workbook import read_sheets

DELIMITERS = ",;\t|"
THEMES_KIND = "puzzle.generate"
HEADER_SEARCH_ROWS, LONGEST_HEADER = 50, 10_000


def read_text_table(pieces: Iterator[str], notes: Notes, defaults: Defaults) -> Iterator[Chunk]:
    kind, given = defaults.kind, defaults.fields
    lines: list[str] = []
    for piece in pieces:
        lines += split_keeping_ends(piece)
        first_rows = {mark: [cells_in(line, mark) for line in lines[:HEADER_SEARCH_ROWS]] for mark in DELIMITERS}
        candidates = [
            (found, mark) for mark, rows in first_rows.items() for found in find_candidates(rows, kind, given)
        ]
        chosen = choose_header([found for found, _ in candidates])
        # Rows on a pipe are not kept waiting, unless what has come may still be a title.
        if (chosen and chosen.header.present) or kind or len(lines) >= HEADER_SEARCH_ROWS:
            break
    if not chosen and kind in (None, THEMES_KIND):
        while len(lines) < SAMPLE_ROWS and (piece := next(pieces, "")):
            lines += split_keeping_ends(piece)
    rest = map(split_keeping_ends, pieces)
    sample = lines[:SAMPLE_ROWS]
    mark = max(DELIMITERS, key=lambda mark: sum(len(cells_in(line, mark)) > 1 for line in sample))

    def rows_from(row: int) -> Iterator[NumberedRow]:
        return csv_rows(chain([lines[row:]], rest), mark, Header.of(cells_in(lines[row], mark), THEMES_KIND), row + 1)

    is_typed = any(mark + " " in line for line in sample[:2])
    if themes := read_themes([cells_in(line, mark) for line in sample], rows_from, chosen, is_typed, notes, defaults):
        yield from themes
    elif chosen:
        delimiter = next(mark for found, mark in candidates if found is chosen)
        reader = begin_table(first_rows[delimiter], chosen, kind, notes)
        yield from reader.read(
            csv_rows(chain([lines[chosen.row + 1 :]], rest), delimiter, chosen.header, chosen.row + 2)
        )
    elif kind:
        yield from gather(read_plain_list(chain([lines], rest), kind, given, notes))
    else:
        raise no_header([found for found, _ in candidates], notes)


def split_keeping_ends(piece: str) -> list[str]:
    return list(io.StringIO(piece))


def cells_in(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line[:LONGEST_HEADER]], delimiter=delimiter, skipinitialspace=True), [])


def read_themes(
    sample: list[list[str]],
    rows_from: Callable[[int], Iterator[NumberedRow]],
    found: Candidate | None,
    is_typed: bool,
    notes: Notes,
    defaults: Defaults,
) -> Iterator[Chunk] | None:
    """If it is a sheet of themes, its word searches. `found` is the header that it would have as a table."""
    if defaults.kind not in (None, THEMES_KIND):
        return None
    for row, names in enumerate(sample[: found.row + 1 if found else HEADER_SEARCH_ROWS]):
        if is_theme_header(names, sample[row + 1 :]):
            leave_out_titles(sample[:row], notes)
            sheet = ThemeSheet(names, sample[row + 1 :], defaults.fields, notes, row + 1)
            return sheet.read(islice(rows_from(row), 1, None))
    if (not found or is_labelled(sample)) and (top := find_titles(sample, defaults.kind, is_typed, notes)) is not None:
        leave_out_titles(sample[:top], notes)
        return read_columns(rows_from(top), defaults.fields, notes)
    return None


def leave_out_titles(rows: list[list[str]], notes: Notes) -> None:
    for number, cells in enumerate(rows, 1):
        if (text := ", ".join(filter(None, map(str.strip, cells)))) and not text.startswith("sep="):
            notes.leave_out(number, text, "a title above the header")


def begin_table(first_rows: list[list[str]], found: Candidate, kind: str | None, notes: Notes) -> RowReader:
    leave_out_titles(first_rows[: found.row], notes)
    header, *below = first_rows[found.row : found.row + 2]
    if kind and len(header) == 1 and below and case_of(header) == case_of(below[0]):
        notes.about(found.row + 1, header[0], "took {} for the header; if it is a job, write it twice")
    return RowReader(found.header, kind, notes, found.row + 1)


def numbered_from(first_rows: list[list[str]], rest: Iterator[list[str]], row: int) -> Iterator[NumberedRow]:
    return enumerate(chain(first_rows[row:], rest), row + 1)


def read_workbook(blocks: Iterable[bytes], notes: Notes, defaults: Defaults) -> Iterator[Chunk]:
    """Every sheet that has a header. If none has, each is a plain list."""
    kind, given = defaults.kind, defaults.fields
    has_tables, headless = False, []
    for title, rows in read_sheets(blocks, notes):
        first_rows, on_sheet = list(islice(rows, SAMPLE_ROWS)), notes.of_sheet(title)
        candidates = find_candidates(first_rows[:HEADER_SEARCH_ROWS], kind, given)
        found, rows_from = choose_header(candidates), partial(numbered_from, first_rows, rows)
        jobs = read_themes(first_rows, rows_from, found, False, on_sheet, defaults)
        if found and not jobs:
            jobs = begin_table(first_rows, found, kind, on_sheet).read(rows_from(found.row + 1))
        if jobs:
            has_tables = True
            yield from (chunk.on(title) for chunk in jobs)
        elif candidates and not kind:
            raise no_header(candidates, on_sheet)
        else:
            headless.append((title, chain(first_rows, rows)))
    if not (has_tables or (kind and headless)):
        raise no_header([], notes)
    for title, rows in headless:
        if kind and not has_tables:
            lines = ["\t".join(cells) for cells in rows]
            yield from gather(read_plain_list([lines], kind, given, notes.of_sheet(title)), title)
        else:
            notes.of_sheet(title).add("left out the sheet, which has no header row")
