"""A table for a terminal, written as the results arrive."""

from collections.abc import Iterable, Iterator

from lexmill.phrasing import printable
from lexmill.writers.prose import tell
from lexmill.writers.records import read_records

HEADER = ("#", "id", "kind")
WIDEST_COLUMN = 32


def render(blocks: Iterable[bytes]) -> Iterator[bytes]:
    widths = [2, 2, 8]
    for block_number, block in enumerate(blocks):
        records = read_records(block)
        labels = [
            (record.number, printable(str(record.id if record.id is not None else "")), record.kind or "")
            for record in records
        ]
        # The columns widen when they must, since later results have not been seen.
        needed = [min(max(map(len, column)), WIDEST_COLUMN) for column in zip(HEADER, *labels, strict=True)]
        widths = list(map(max, widths, needed))
        lines = [] if block_number else [margin(HEADER, widths) + "answer"]
        indent = margin(("", "", ""), widths) + "  "
        for label, record in zip(labels, records, strict=True):
            summary, *items = map(printable, tell(record))
            lines += [margin(label, widths) + summary, *(indent + item for item in items)]
        yield "\n".join([*lines, ""]).encode()


def margin(label: tuple[str, str, str], widths: list[int]) -> str:
    return f"{label[0]:>{widths[0]}}  {label[1]:{widths[1]}}  {label[2]:{widths[2]}}  "
