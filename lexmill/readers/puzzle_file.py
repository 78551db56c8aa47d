"""Word-search files."""

import re
import unicodedata
from typing import NamedTuple

from lexmill import limits
from lexmill.errors import InputError
from lexmill.phrasing import counted, quote
from lexmill.readers.source import Source, decode, is_url, read_bytes, source_name


class Puzzle(NamedTuple):
    grid: list[str]
    words: list[str]


def read_puzzle(source: Source, *, encoding: str | None = None) -> Puzzle:
    """Read a puzzle from a path or an http(s) URL. Case is kept."""
    if is_url(source):
        from lexmill.readers.download import download  # httpx is slow to import

        data = download(str(source), limits.JOB_BYTES)
    else:
        data = read_bytes(source, limits.JOB_BYTES)
    name = source_name(source)
    return parse_puzzle(decode(data, name, encoding), name)


def parse_puzzle(text: str, name: str) -> Puzzle:
    lines = [line.strip() for line in unicodedata.normalize("NFC", text).splitlines()]

    def take(index: int, pattern: str, expected: str) -> str:
        if index >= len(lines):
            raise InputError(f"{name}, line {index + 1}: the file ends where {expected} should be")
        if not re.fullmatch(pattern, lines[index]):
            raise InputError(f"{name}, line {index + 1}: expected {expected}, not {quote(lines[index])}")
        return lines[index]

    rows, cols = map(int, take(0, r"[1-9]\d{0,6}\s+[1-9]\d{0,6}", "the size as `rows cols`").split())
    grid = [take(1 + row, f".{{{cols}}}", f"a row of {counted(cols, 'cell')}") for row in range(rows)]
    count = int(take(1 + rows, r"\d{1,9}", "the number of words"))
    return Puzzle(grid, [take(2 + rows + n, ".+", f"word {n + 1} of {count}") for n in range(count)])
