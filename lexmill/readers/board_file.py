"""A Scrabble board as people type it, paste it or save it from a spreadsheet."""

import re
from typing import NamedTuple

from lexmill import limits
from lexmill.errors import InputError
from lexmill.games.scrabble.rules.board import COLUMNS, EMPTY, SIZE, parse_cgp, read_board, rows_of
from lexmill.games.scrabble.rules.named_rules import Rules, read_rules
from lexmill.readers.notes import Notes
from lexmill.readers.source import Source, read_bytes, source_name
from lexmill.readers.text import NumberedLine, decode
from lexmill.text.letters import as_seen
from lexmill.text.phrasing import counted

RULE = re.compile(r"\s*[-+=_]{16,}\s*")


class BoardFile(NamedTuple):
    rows: list[str]
    rules: Rules
    rest: str = ""
    """What a CGP says after the first rack."""


def read_board_file(source: Source, tiles: str | None, *, encoding: str | None = None) -> BoardFile:
    name = source_name(source)
    return parse_board(decode(read_bytes(source, limits.JOB_BYTES), name, encoding), name, tiles)


def parse_board(text: str, name: str, tiles: str | None) -> BoardFile:
    """Fifteen rows, perhaps under a title and with coordinates around them; or a CGP string."""
    notes = Notes(name)
    lines = [line for line in enumerate(as_seen(text).split("\n"), 1) if line[1] and not RULE.fullmatch(line[1])]
    try:
        board = from_cgp(lines, tiles, notes) or from_rows(lines, read_rules(tiles), notes)
    except ValueError as error:
        is_about_rows = str(error).startswith(("has ", "row ", "needs "))
        raise InputError(f"{name}: the board{'' if is_about_rows else ':'} {error}") from None
    notes.publish()
    return board


def from_cgp(lines: list[NumberedLine], tiles: str | None, notes: Notes) -> BoardFile | None:
    positions = [line for line in lines if line[1].count("/") >= SIZE - 1]
    if not positions:
        return None
    if len(positions) > 1:
        raise InputError(
            f"{notes.place(positions[1][0])}: a second position; for several, use `run --kind scrabble.moves`"
        )
    # Its options may have been wrapped on to further lines.
    start = lines.index(positions[0])
    for line in lines[:start]:
        notes.leave_out(*line, "a title")
    board, _, rules, rest = parse_cgp(" ".join(text for _, text in lines[start:]).strip(' "'), tiles)
    for line in lines[start + 1 :]:
        notes.about(*line, "took {} for more of the position's options")
    return BoardFile(rows_of(board), rules, rest)


def from_rows(lines: list[NumberedLine], rules: Rules, notes: Notes) -> BoardFile:
    rows = [(number, "".join(cells)) for number, line in lines if (cells := cells_of(line))]
    fitting = [place for place, (_, row) in enumerate(rows) if len(row) == SIZE]
    if len(fitting) == SIZE and fitting[-1] - fitting[0] == SIZE - 1:
        texts = dict(lines)
        for number, _ in rows[: fitting[0]] + rows[fitting[-1] + 1 :]:
            notes.leave_out(number, texts[number], "a title or footer")
        rows = rows[fitting[0] : fitting[-1] + 1]
    for number, row in rows[-SIZE:]:
        if len(row) != SIZE and "[" not in row:
            raise InputError(f"{notes.place(number)}: a row has {SIZE} squares, not {counted(len(row), 'character')}")
    return BoardFile(rows_of(read_board([row for _, row in rows], rules.tiles)), rules)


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
