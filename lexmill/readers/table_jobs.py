"""Jobs as a table with a header row, or as a plain list with one job on each line."""

import csv
import io
import logging
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from lexmill import limits
from lexmill.chunks import Entry, Numbered, Refusal
from lexmill.errors import InputError
from lexmill.phrasing import counted, quote
from lexmill.readers.cells import CELL_READERS
from lexmill.readers.header import Header, needed_fields
from lexmill.readers.rows import RowReader, encode_fields
from lexmill.states import ErrorCode

DELIMITERS = ",;\t|"
HEADER_SEARCH_ROWS, LONGEST_HEADER = 50, 10_000
BETWEEN_WORDS = re.compile(r"(?:->|[\s,;|→\"])+")

log = logging.getLogger("lexmill")
csv.field_size_limit(max(csv.field_size_limit(), 2 * limits.JOB_BYTES))  # a grid fits in one cell


class Found(NamedTuple):
    weight: int
    row: int
    header: Header


def find_header(rows: list[list[str]], kind: str | None) -> Found | None:
    """The first of the rows that look most like a header. What stands above it is a title."""
    headers = [Header.of(cells) for cells in rows]
    found = max(
        (Found(header.weight(kind), row, header) for row, header in enumerate(headers)),
        key=lambda found: found.weight,
        default=None,
    )
    if not found or not found.weight:
        return None
    # In a plain list, a pair such as `start,end` is a job like those above it.
    filled = [sum(1 for cell in cells if cell.strip()) for cells in rows[: found.row + 1]]
    is_in_a_list = (
        kind and found.row and filled[-2] == filled[-1] and not any(" " in cell.strip() for cell in rows[found.row - 1])
    )
    return None if is_in_a_list else found


def no_header(name: str) -> InputError:
    return InputError(
        f"{name} is not JSON, and has no header row that names a job's fields, such as `start,end` or "
        "`letters`; for a plain list, give --kind"
    )


def read_text_table(pieces: Iterator[str], name: str, kind: str | None) -> Iterator[Numbered]:
    lines: list[str] = []
    for piece in pieces:
        lines += split_keeping_ends(piece)
        first_rows = {mark: [cells_in(line, mark) for line in lines[:HEADER_SEARCH_ROWS]] for mark in DELIMITERS}
        choices = {mark: found for mark, rows in first_rows.items() if (found := find_header(rows, kind))}
        # Rows on a pipe are not kept waiting, unless what has come may still be a title.
        is_sure = any(found.header.present for found in choices.values())
        if is_sure or kind or len(lines) >= HEADER_SEARCH_ROWS:
            break
    if choices:
        delimiter = max(choices, key=lambda mark: (choices[mark].weight, len(choices[mark].header.names)))
        _, row, header = choices[delimiter]
        rows = csv_rows(chain([lines[row + 1 :]], map(split_keeping_ends, pieces)), delimiter, row + 1, name)
        yield from RowReader(header, kind, f"{name}, line {row + 1}").read(rows)
    elif kind:
        yield from read_plain_list(chain([lines], map(split_keeping_ends, pieces)), kind, name)
    else:
        raise no_header(name)


def split_keeping_ends(piece: str) -> list[str]:
    return list(io.StringIO(piece))


def cells_in(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line[:LONGEST_HEADER]], delimiter=delimiter, skipinitialspace=True), [])


def csv_rows(
    groups: Iterable[list[str]], delimiter: str, lines_before: int, name: str
) -> Iterator[tuple[int, list[str] | Entry] | None]:
    """Each row and its first line, with None wherever the input that has arrived runs out."""
    lines_fed = 0

    def feed() -> Iterator[str]:
        nonlocal lines_fed
        for lines in groups:
            lines_fed += len(lines)
            yield from lines

    reader = csv.reader(feed(), delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        line = lines_before + reader.line_num + 1
        try:
            yield line, next(reader)
        except StopIteration:
            return
        except csv.Error:
            if lines_before + reader.line_num > line:
                raise InputError(f"{name}, line {line}: a quote is opened here and not properly closed") from None
            yield line, Refusal(ErrorCode.INVALID_JOB, "a quoted cell is not properly closed")
        if reader.line_num == lines_fed:
            yield None


def read_plain_list(groups: Iterable[list[str]], kind: str, name: str) -> Iterator[Numbered]:
    fields = needed_fields(kind) or {"scrabble.moves": ("rack",), "lexicon.search": ("pattern",)}.get(kind)
    if not fields or kind in ("puzzle", "ladder.generate"):
        raise InputError(f"{name} has no header row, and a {kind} job cannot be written as a plain line")
    number, is_first = 0, True
    for lines in groups:
        for line in map(str.strip, lines):
            number += 1
            if line.strip(",;") and not line.startswith("#"):
                if not (is_first and tuple(BETWEEN_WORDS.split(line.lower())) == fields):
                    yield number, plain_job(line, kind, fields)
                is_first = False
        yield None


def plain_job(line: str, kind: str, fields: tuple[str, ...]) -> Entry:
    if len(fields) == 1:
        field = "cgp" if kind == "scrabble.moves" and "/" in line else fields[0]
        text = line if field == "cgp" else line.strip('",;')
        return encode_fields({"kind": kind, field: CELL_READERS.get(field, str)(text)})
    words = list(filter(None, BETWEEN_WORDS.split(line)))
    if len(words) != len(fields):
        message = f"expected {' and '.join(fields)}, but {quote(line)} has {counted(len(words), 'word')}"
        return Refusal(ErrorCode.INVALID_JOB, message, b'{"kind":"%b"}' % kind.encode())
    return encode_fields({"kind": kind, **dict(zip(fields, words, strict=True))})


def read_workbook(blocks: Iterable[bytes], name: str, kind: str | None) -> Iterator[Numbered]:
    """Every sheet that has a header. A workbook with none is a plain list, on its first sheet."""
    from lexmill.readers.workbook import read_sheets

    sheets, has_jobs, headless = read_sheets(blocks, name), False, []
    for title, rows in sheets:
        first_rows = list(islice(rows, HEADER_SEARCH_ROWS))
        if found := find_header(first_rows, kind):
            has_jobs, where = True, f"{name}, sheet {quote(title)}, row {found.row + 1}"
            body = enumerate(chain(first_rows[found.row + 1 :], rows), found.row + 2)
            yield from RowReader(found.header, kind, where).read(body)
        else:
            headless.append((title, chain(first_rows, rows)))
    if not has_jobs:
        if not (kind and headless):
            raise no_header(name)
        yield from read_plain_list([["\t".join(cells) for cells in headless.pop(0)[1]]], kind, name)
    for title, _ in headless:
        log.warning("%s: left out the sheet %s, which has no header row.", name, quote(title))
