"""A Scrabble board as people type it, paste it or save it from a spreadsheet."""

import re

from lexmill import limits
from lexmill.board import COLUMNS, EMPTY, SIZE, join_rows, parse_cgp, read_board, rows_of
from lexmill.errors import InputError
from lexmill.phrasing import counted
from lexmill.readers.source import Source, read_bytes, source_name
from lexmill.readers.text import decode
from lexmill.tiles import TileSet

RULE = re.compile(r"\s*[-+=_]{16,}\s*")


def read_board_file(source: Source, tiles: TileSet, *, encoding: str | None = None) -> list[str]:
    name = source_name(source)
    return parse_board(decode(read_bytes(source, limits.JOB_BYTES), name, encoding), name, tiles)


def parse_board(text: str, name: str, tiles: TileSet) -> list[str]:
    """Fifteen rows, perhaps under a title and with coordinates around them; or a CGP string."""
    try:
        if text.count("/") >= SIZE:
            return rows_of(join_rows(parse_cgp(text).rows, tiles))
        lines = [
            (number, line) for number, line in enumerate(text.splitlines(), 1) if line and not RULE.fullmatch(line)
        ]
        rows = [(number, "".join(cells)) for number, line in lines if (cells := cells_of(line))]
        if len(rows) > SIZE and not any(len(row) == SIZE for _, row in rows[:-SIZE]):
            rows = rows[-SIZE:]  # what stands above them is a title
        for number, row in rows:
            if len(row) != SIZE and "[" not in row:
                raise InputError(
                    f"{name}, line {number}: a row has {SIZE} squares, not {counted(len(row), 'character')}"
                )
        return rows_of(read_board([row for _, row in rows], tiles))
    except ValueError as error:
        raise InputError(f"{name}: the board{':' if str(error).startswith('at ') else ''} {error}") from None


def cells_of(line: str) -> list[str]:
    """None for the line of column letters, or a line of nothing."""
    if re.sub(r"\W", "", line).upper() == COLUMNS:
        return []
    separator = max(",;\t|", key=line.count)
    if line.count(separator) >= SIZE - 1:
        cells = [cell.strip(' "') or EMPTY for cell in line.split(separator)]
        cells = cells[1:] if cells[0].isdigit() else cells
        return cells[:SIZE] if set(cells[SIZE:]) <= {EMPTY} else cells
    return list(line if len(line) == SIZE else re.sub(r"^\s*\d+[:.)]?(?=[\s|])|\d+\s*$|[\s|]", "", line))
