"""From lines of CSV to rows, so that a stray quote costs its own line and no other."""

import csv
from collections.abc import Generator, Iterable, Iterator
from itertools import chain

from lexmill import limits
from lexmill.readers.cells import may_span_lines
from lexmill.readers.header import Header
from lexmill.wire.chunks import Refusal

NumberedRow = tuple[int, list[str] | Refusal] | None
"""A row and its first line; or None where the input that has arrived runs out."""

csv.field_size_limit(max(csv.field_size_limit(), 2 * limits.JOB_BYTES))  # a grid fits in one cell


def csv_rows(groups: Iterable[list[str]], delimiter: str, header: Header, first_line: int) -> Iterator[NumberedRow]:
    groups, number = iter(groups), first_line
    for group in groups:
        if (rows := read_a_row_a_line(group, delimiter)) is not None:
            yield from enumerate(rows, number)
            number += len(rows)
        else:
            number = yield from read_with_care(chain([group], groups), delimiter, header, number)
        yield None


def reader_of(lines: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)


def read_a_row_a_line(lines: list[str], delimiter: str) -> list[list[str]] | None:
    """None unless each line is a sound row, as is usual."""
    try:
        rows = list(reader_of(lines, delimiter))
    except csv.Error:
        return None
    return rows if len(rows) == len(lines) else None


def read_with_care(
    groups: Iterable[list[str]], delimiter: str, header: Header, number: int
) -> Generator[NumberedRow, None, int]:
    """Until a row ends where a group does. Returns the number of the next line."""
    in_hand: list[str] = []  # the lines of the row being read
    waiting: list[str] = []  # the rest of the group, last first
    has_ended = has_read_on = False

    def feed() -> Iterator[str]:
        nonlocal has_ended, has_read_on
        for group in groups:
            waiting[:] = reversed(group)
            while waiting:
                in_hand.append(waiting.pop())
                yield in_hand[-1]
            has_read_on = True
        has_ended = True

    reader = reader_of(feed(), delimiter)
    while True:
        try:
            cells = next(reader)
            is_sound = len(in_hand) == 1 or not has_swallowed_rows(cells, in_hand, delimiter, header)
        except csv.Error:
            is_sound = False
        if is_sound:
            yield number, cells
        else:
            # The last line may begin a sound row of several lines, so it is read again, unless the input has ended.
            if len(in_hand) > 1 and not has_ended:
                waiting.append(in_hand.pop())
            yield from enumerate((read_alone(line, delimiter) for line in in_hand), number)
        number += len(in_hand)
        in_hand.clear()
        if not waiting:
            return number
        if has_read_on:  # so that rows which wait to become jobs are never more than a group or two
            has_read_on = False
            yield None


def has_swallowed_rows(cells: list[str], lines: list[str], delimiter: str, header: Header) -> bool:
    """Whether a quoted cell of several lines is really rows between two stray quotes."""
    if any(
        "\n" in cell.strip() and not may_span_lines(field) for cell, field in zip(cells, header.fields, strict=False)
    ):
        return True
    # Rows may leave out their last cells, but not those of the fields.
    least = max((column for column, field in enumerate(header.fields, 1) if field), default=0)
    widths = [line.count(delimiter) + 1 for line in lines if line.strip()]
    like_rows = [max(least, 2) <= width <= len(header.names) for width in widths]
    return like_rows[0] and 2 * sum(like_rows[1:]) > len(like_rows[1:])


def read_alone(line: str, delimiter: str) -> list[str] | Refusal:
    try:
        return next(reader_of([line], delimiter), [])
    except csv.Error:
        message = "a quoted cell is not properly closed, or runs on over lines that look like rows of their own"
        return Refusal.of_text(message, line.rstrip("\n"))
