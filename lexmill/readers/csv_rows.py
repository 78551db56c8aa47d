"""From lines of CSV to rows, so that a stray quote costs its own line and no other."""

import csv
from collections.abc import Iterable, Iterator

from lexmill import limits
from lexmill.readers.cells import may_span_lines
from lexmill.readers.header import Header
from lexmill.wire.chunks import Refusal

NumberedRow = tuple[int, list[str] | Refusal] | None
"""A row and its first line; or None where the input that has arrived runs out."""

csv.field_size_limit(max(csv.field_size_limit(), 2 * limits.JOB_BYTES))  # a grid fits in one cell


def csv_rows(groups: Iterable[list[str]], delimiter: str, header: Header, first_line: int) -> Iterator[NumberedRow]:
    in_hand: list[str] = []  # the lines of the row being read
    waiting: list[str] = []  # the rest of the group, last first
    has_ended = False

    def feed() -> Iterator[str]:
        nonlocal has_ended
        for group in groups:
            waiting[:] = reversed(group)
            while waiting:
                in_hand.append(waiting.pop())
                yield in_hand[-1]
        has_ended = True

    number = first_line
    reader = csv.reader(feed(), delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        try:
            cells = next(reader)
            is_sound = len(in_hand) == 1 or not has_swallowed_rows(cells, in_hand, delimiter, header)
        except StopIteration:
            return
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
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True, strict=True), [])
    except csv.Error:
        message = "a quoted cell is not properly closed, or runs on over lines that look like rows of their own"
        return Refusal.of_text(message, line.rstrip("\n"))
