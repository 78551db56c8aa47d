"""CSV that Excel opens properly."""

import codecs
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from lexmill.wire.result_line import read_lines
from lexmill.writers.flat import Column, Survey
from lexmill.writers.spool import spooling

FORMULA = re.compile(r"""^(?= *+[\t\r\n])|(?:^|(?<=[;\t\r\n]))(?=[ "]*+[-=+@＝＋－＠])""")
"""Where one could begin. An Excel that splits at semicolons or tabs begins a cell there, whatever the quotes."""
FORMULA_MARKS = "-=+@\t\r\n＝＋－＠"
QUOTED_MARKS = ',"\r\n'
NEEDS_QUOTES = re.compile(f"[{QUOTED_MARKS}]")


def render(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """The header depends on every result, so rows wait on disk until the last has come.

    They are written as they come, while the solvers are at work, and again only if the header has changed since.
    """
    with spooling() as results, spooling() as rows:
        survey, outdated = Survey(), 0
        for number, block in enumerate(results.keeping(blocks)):
            header, lines = survey.columns.header, read_lines(block)
            survey.add(block, lines)
            if survey.columns.header != header:
                outdated = number
                rows.clear()
            rows.keep_all(map(encode_columns, survey.columns.parts(lines)))
        yield mark_for(survey.is_ascii) + encode_rows([survey.columns.header])
        for block in results.replay(outdated):
            yield from map(encode_columns, survey.columns.parts(read_lines(block)))
        yield from rows.replay()


def mark_for(is_ascii: bool) -> bytes:
    """Excel needs a byte order mark to read accents. ASCII goes without, which suits `cut` and `awk`."""
    return b"" if is_ascii else codecs.BOM_UTF8


def encode_rows(rows: Iterable[Sequence[object]]) -> bytes:
    return encode_columns(zip(*rows, strict=True))


def encode_columns(columns: Iterable[Column]) -> bytes:
    """The module `csv` looks at every letter, and takes four times as long."""
    return ("\r\n".join(map(",".join, zip(*map(written, columns), strict=True))) + "\r\n").encode()


def written(cells: Sequence[Any]) -> Sequence[str]:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    if cells[0] is None and cells.count(None) == len(cells):
        return [""] * len(cells)
    try:
        texts, whole = cells, "".join(cells)
    except TypeError:
        texts = ["" if cell is None else f"{cell}" for cell in cells]
        whole = "".join(texts)
    if any(mark in whole for mark in FORMULA_MARKS):
        texts = [defused(cell) if isinstance(cell, str) else text for cell, text in zip(cells, texts, strict=True)]
    return list(map(quoted, texts)) if any(mark in whole for mark in QUOTED_MARKS) else texts


def defused(cell: str) -> str:
    return cell if cell.isalnum() else FORMULA.sub("'", cell)


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"' if NEEDS_QUOTES.search(text) else text
