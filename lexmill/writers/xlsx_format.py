"""An Excel workbook, in which every piece of text is stored as text."""

import logging
import tempfile
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Any

import xlsxwriter

from lexmill.wire.result_line import read_lines, skim_lines
from lexmill.writers.flat import Survey
from lexmill.writers.spool import spooling

SHEET_ROWS = 1_048_576
CELL_CHARACTERS = 32_767
EXACT_NUMBERS = 10**15
BLOCK_BYTES = 1 << 20

log = logging.getLogger("lexmill")


def render(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """Rows past what one sheet can hold go on in the next."""
    with spooling() as spool, tempfile.TemporaryFile() as file:
        survey = Survey()
        for block in spool.keeping(blocks):
            survey.add(block, skim_lines(block))
        header = survey.columns.header
        parts = chain.from_iterable(map(survey.columns.parts, map(read_lines, spool.replay())))
        with xlsxwriter.Workbook(file, {"constant_memory": True, "use_zip64": True}) as workbook:
            sheet, row, cut_cells = add_sheet(workbook, header), 0, 0
            for cells in chain.from_iterable(zip(*columns, strict=True) for columns in parts):
                if (row := row + 1) == SHEET_ROWS:
                    sheet, row = add_sheet(workbook, header), 1
                cut_cells += write_row(sheet, row, cells)
        if cut_cells:
            log.warning("%d cells were cut short at Excel's limit; CSV and JSON Lines hold them whole.", cut_cells)
        file.seek(0)
        yield from iter(partial(file.read, BLOCK_BYTES), b"")


def add_sheet(workbook: Any, header: list[str]) -> Any:
    number = len(workbook.worksheets()) + 1
    sheet = workbook.add_worksheet("Results" if number == 1 else f"Results {number}")
    sheet.set_row(0, None, workbook.add_format({"bold": True}))
    sheet.freeze_panes(1, 0)
    for column, name in enumerate(header):
        sheet.set_column(column, column, 40 if name in ("ladder", "error_message") else 22 if name == "job" else 13)
    write_row(sheet, 0, header)
    return sheet


def write_row(sheet: Any, row: int, cells: Iterable[object]) -> int:
    """Returns how many cells were too long."""
    cut_cells = 0
    for column, cell in enumerate(cells):
        if isinstance(cell, bool):
            sheet.write_boolean(row, column, cell)
        elif isinstance(cell, int | float) and abs(cell) < EXACT_NUMBERS:
            sheet.write_number(row, column, cell)
        elif cell is not None and (text := str(cell)):
            if len(text) > CELL_CHARACTERS:
                text, cut_cells = text[: CELL_CHARACTERS - 1] + "…", cut_cells + 1
            if text.startswith("<r>"):  # XlsxWriter would paste this into the sheet as XML
                sheet.write_rich_string(row, column, text[0], text[1], text[2:])
            else:
                sheet.write_string(row, column, text)
    return cut_cells
