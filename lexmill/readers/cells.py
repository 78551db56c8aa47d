"""From the text of a cell to the value of a field. Numbers and flags stay text, which the models accept."""

import re
from collections.abc import Callable
from contextlib import suppress

import msgspec

SEPARATORS = re.compile(r"[\n,;|]|->|→")
ROW_SEPARATORS = re.compile(r"[\n,;|/]")
NO_LIMIT = ("all", "none", "null")


def read_list(cell: str, separators: re.Pattern[str] = SEPARATORS) -> object:
    """A JSON array; or items between commas or the like; or, with none of those, between spaces."""
    cell = cell.strip()
    if cell.startswith("[") and cell.endswith("]"):
        try:
            return msgspec.json.decode(cell)
        except (msgspec.DecodeError, RecursionError):  # Python's own spelling, as pandas writes a list
            return [item.strip(" '\"") for item in cell[1:-1].split(",") if item.strip()]
    items = separators.split(cell)
    return [item.strip() for item in items if item.strip()] if len(items) > 1 else cell.split()


def read_rows(cell: str) -> object:
    """A grid. Where it has lines, any other mark in it may be a cell."""
    return read_list(cell, re.compile("\n") if "\n" in cell.strip() else ROW_SEPARATORS)


def read_number(cell: str) -> object:
    """A spreadsheet may write 5 as `5E+00`. What is no whole number is left for the model to refuse."""
    with suppress(ValueError):
        if not (cell.isascii() and cell.isdigit()) and float(cell).is_integer() and abs(float(cell)) < 1e15:
            return str(int(float(cell)))
    return cell


def read_limit(cell: str) -> object:
    return None if cell.lower() in NO_LIMIT else read_number(cell)


def read_object(cell: str) -> dict[str, object]:
    try:
        return msgspec.json.decode(cell, type=dict[str, object])
    except (msgspec.DecodeError, RecursionError):
        return {"meta": cell}


CELL_READERS: dict[str, Callable[[str], object]] = {
    "avoid": read_list,
    "board": read_rows,
    "directions": read_list,
    "grid": read_rows,
    "ladder": read_list,
    "limit": read_limit,
    "meta": read_object,
    "words": read_list,
    **dict.fromkeys(("cols", "length", "max_length", "min_length", "number", "rows", "seed", "steps"), read_number),
}
"""Any other field takes its cell's text, trimmed."""
