"""Jobs as a table, in text or in a workbook. One with no header row is a plain list."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from lexmill.readers.csv_rows import csv_rows
from lexmill.readers.defaults import Defaults
from lexmill.readers.header import Candidate, case_of, choose_header, find_candidates, no_header
from lexmill.readers.notes import Notes
from lexmill.readers.plain_list import read_plain_list
from lexmill.readers.rows import RowReader
from lexmill.wire.chunks import Chunk, Numbered, gather

DELIMITERS = ",;\t|"
HEADER_SEARCH_ROWS, LONGEST_HEADER = 50, 10_000


def read_text_table(pieces: Iterator[str], notes: Notes, defaults: Defaults) -> Iterator[Numbered]:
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
    rest = map(split_keeping_ends, pieces)
    if chosen:
        delimiter = next(mark for found, mark in candidates if found is chosen)
        reader = begin_table(first_rows[delimiter], chosen, kind, notes)
        yield from reader.read(
            csv_rows(chain([lines[chosen.row + 1 :]], rest), delimiter, chosen.header, chosen.row + 2)
        )
    elif kind:
        yield from read_plain_list(chain([lines], rest), kind, given, notes)
    else:
        raise no_header([found for found, _ in candidates], notes)


def split_keeping_ends(piece: str) -> list[str]:
    return list(io.StringIO(piece))


def cells_in(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line[:LONGEST_HEADER]], delimiter=delimiter, skipinitialspace=True), [])


def begin_table(first_rows: list[list[str]], found: Candidate, kind: str | None, notes: Notes) -> RowReader:
    for number, cells in enumerate(first_rows[: found.row], 1):
        if (text := ", ".join(filter(None, map(str.strip, cells)))) and not text.startswith("sep="):
            notes.leave_out(number, text, "a title above the header")
    header, *below = first_rows[found.row : found.row + 2]
    if kind and len(header) == 1 and below and case_of(header) == case_of(below[0]):
        notes.about(found.row + 1, header[0], "took {} for the header; if it is a job, write it twice")
    return RowReader(found.header, kind, notes, found.row + 1)


def read_workbook(blocks: Iterable[bytes], notes: Notes, defaults: Defaults) -> Iterator[Chunk]:
    """Every sheet that has a header. If none has, each is a plain list."""
    from lexmill.readers.workbook import read_sheets

    kind, given = defaults.kind, defaults.fields
    has_tables, headless = False, []
    for title, rows in read_sheets(blocks, notes):
        first_rows, on_sheet = list(islice(rows, HEADER_SEARCH_ROWS)), notes.of_sheet(title)
        candidates = find_candidates(first_rows, kind, given)
        if found := choose_header(candidates):
            has_tables = True
            body = enumerate(chain(first_rows[found.row + 1 :], rows), found.row + 2)
            yield from gather(begin_table(first_rows, found, kind, on_sheet).read(body), title)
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
