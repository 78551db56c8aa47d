"""A table for a terminal, written as the results arrive."""

from collections.abc import Iterable, Iterator
from itertools import islice

from lexmill.games.kinds import text_of
from lexmill.text.phrasing import printable
from lexmill.wire.result_line import number_of, read_lines

HEADER = ("#", "id", "kind")
WIDEST_COLUMN, LINES_AT_ONCE = 32, 10_000


def render(blocks: Iterable[bytes]) -> Iterator[bytes]:
    widths = [2, 2, 8]
    for number, block in enumerate(blocks):
        lines = lines_of(block, widths, has_header=number == 0)
        while part := list(islice(lines, LINES_AT_ONCE)):
            yield "\n".join([*part, ""]).encode()


def lines_of(block: bytes, widths: list[int], has_header: bool) -> Iterator[str]:
    results = read_lines(block)
    labels = [
        (number_of(line), printable(str(line.id if line.id is not None else "")), line.kind or "") for line in results
    ]
    # The columns widen when they must, since later results have not been seen.
    needed = [min(max(map(len, column)), WIDEST_COLUMN) for column in zip(HEADER, *labels, strict=True)]
    widths[:] = map(max, widths, needed, strict=False)
    if has_header:
        yield margin(HEADER, widths) + "answer"
    indent = margin(("", "", ""), widths) + "  "
    for label, line in zip(labels, results, strict=True):
        for number, text in enumerate(text_of(line)):
            yield (indent if number else margin(label, widths)) + printable(text)


def margin(label: tuple[str, str, str], widths: list[int]) -> str:
    return f"{label[0]:>{widths[0]}}  {label[1]:{widths[1]}}  {label[2]:{widths[2]}}  "
