"""From the text of a cell to the value of a field. Numbers and flags stay text, which the models accept."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple, get_args, get_origin

import msgspec

from lexmill.games.job import CellForm, Job
from lexmill.games.kinds import KINDS
from lexmill.readers.source import UNCALCULATED
from lexmill.text.ladders import split_ladder
from lexmill.text.list_marks import split_at_marks, without_list_marks, without_number_cells

SEPARATORS = re.compile(r"[\n\t,;|]|->|→")
ROW_SEPARATORS = re.compile(r"[\n,;|/]")
SPREADSHEET_ERROR = re.compile(r"#(?:N/A|NV|GETTING_DATA|[A-Z/0]{3,14}[!?])")
NO_LIMIT = ("all", "none", "null")


def describe_error(cell: str) -> str | None:
    """What is wrong with a cell that shows a spreadsheet's error in place of a value."""
    if cell == UNCALCULATED:
        return "is a formula that has never been calculated; open the workbook in a spreadsheet program and save it"
    return f"shows the error {cell}" if SPREADSHEET_ERROR.fullmatch(cell) else None


def read_array(cell: str) -> object:
    try:
        return msgspec.json.decode(cell)
    except msgspec.DecodeError, RecursionError:  # Python's own spelling, as pandas writes a list
        return [item.strip(" '\"") for item in cell[1:-1].split(",") if item.strip()]


def is_array(cell: str) -> bool:
    return cell.startswith("[") and cell.endswith("]")


def split_items(cell: str) -> list[str]:
    """Items between commas or the like; or, with none of those, after their bullets or numbers, or between spaces."""
    items = SEPARATORS.split(cell)
    if len(items) > 1:
        return [item.strip() for item in items if item.strip()]
    return split_at_marks(cell) or cell.split()


def read_list(cell: str) -> object:
    return read_array(cell) if is_array(cell) else without_list_marks(without_number_cells(split_items(cell)))


def read_rows(cell: str) -> object:
    """A grid. Where it has lines, any other mark in it may be a cell."""
    if is_array(cell):
        return read_array(cell)
    rows = cell.split("\n") if "\n" in cell else ROW_SEPARATORS.split(cell)
    return [row.strip() for row in rows if row.strip()] if len(rows) > 1 else cell.split()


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
    except msgspec.DecodeError, RecursionError:
        return {"meta": cell}


def parts_of(annotation: object) -> Iterator[object]:
    """Everything that a type is made of."""
    yield get_origin(annotation) or annotation
    for part in get_args(annotation):
        yield from parts_of(part)


class Column(NamedTuple):
    """How a field is written in a cell."""

    read: Callable[[str], object] | None  # None if the field takes the text itself
    form: CellForm | None
    is_list: bool


@cache
def column_for(kind: str | None, field: str) -> Column:
    about = (KINDS[kind].job if kind and kind in KINDS else Job).model_fields[field]
    parts = [*about.metadata, *parts_of(about.annotation)]
    form = next((part for part in parts if isinstance(part, CellForm)), None)
    if form in (CellForm.ROWS, CellForm.DICE):
        return Column(read_rows, form, is_list=True)
    if form in (CellForm.LADDER, CellForm.TEXT):
        return Column(split_ladder if form is CellForm.LADDER else None, form, is_list=True)
    if list in parts or Sequence in parts:
        return Column(read_list, form, is_list=True)
    if dict in parts:
        return Column(read_object, form, is_list=False)
    is_number = int in parts and str not in parts
    return Column(read_limit if form is CellForm.LIMIT else read_number if is_number else None, form, is_list=False)


@cache
def may_span_lines(field: str | None) -> bool:
    """Whether its cell may hold a line break. None is a column that is no field."""
    columns = (column_for(name, field) for name, kind in KINDS.items() if field and field in kind.job.model_fields)
    return field is None or any(column.is_list or column.read is read_object for column in columns)
