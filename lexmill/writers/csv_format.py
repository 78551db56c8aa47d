"""CSV that Excel opens properly."""

import codecs
import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from lexmill.writers.flat import flat_table

FORMULA_STARTS = frozenset("=+-@\t\r\n＝＋－＠")
ROWS_AT_ONCE = 4096


def render(blocks: Iterable[bytes]) -> Iterator[bytes]:
    with flat_table(blocks) as table:
        yield mark_for(table.is_ascii) + encode_rows([table.header])
        for rows in table.row_groups:
            while part := encode_rows(islice(rows, ROWS_AT_ONCE)):
                yield part


def mark_for(is_ascii: bool) -> bytes:
    """Excel needs a byte order mark to read accents. ASCII goes without, which suits `cut` and `awk`."""
    return b"" if is_ascii else codecs.BOM_UTF8


def encode_rows(rows: Iterable[Sequence[object]]) -> bytes:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if type(cell) is str and cell.lstrip(" ")[:1] in FORMULA_STARTS else cell for cell in row]
        for row in rows
    )
    return text.getvalue().encode()
