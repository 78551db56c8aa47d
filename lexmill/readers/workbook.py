"""Excel workbooks, as rows of text."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator

from python_calamine import CalamineError, CalamineWorkbook

from lexmill import limits
from lexmill.errors import InputError, TooLargeError
from lexmill.readers.source import join_up_to

CELL_PLACE = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]*)([0-9]+)""")
SCAN_BYTES = 1 << 22


def read_sheets(blocks: Iterable[bytes], name: str) -> Iterator[tuple[str, Iterator[list[str]]]]:
    """Each sheet that holds anything, with its title. The rows begin at the sheet's first."""
    data = io.BytesIO(join_up_to(blocks, limits.WORKBOOK_BYTES, name))
    try:
        require_modest(zipfile.ZipFile(data), name)
        data.seek(0)
        workbook = CalamineWorkbook.from_filelike(data)
        for title in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(title, load_merged_cells=False)
            if sheet.start:
                yield title, (list(map(cell_text, row)) for row in sheet.iter_rows())
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise InputError(
            f"{name} is no .xlsx workbook that can be read; save it as .xlsx with no password, or as CSV"
        ) from None


def require_modest(archive: zipfile.ZipFile, name: str) -> None:
    """A sheet is loaded as a full rectangle, so one stray cell far away could take all memory."""
    if not any(member.endswith("workbook.xml") for member in archive.namelist()):
        raise zipfile.BadZipFile
    if sum(member.file_size for member in archive.infolist()) > limits.WORKBOOK_BYTES:
        raise TooLargeError(
            f"{name} unpacks to over the limit of {limits.WORKBOOK_BYTES // limits.MIB} MiB; save it as CSV"
        )
    for member in archive.infolist():
        with archive.open(member) as stream:
            cols = rows = 1
            tail = b""
            while block := stream.read(SCAN_BYTES):
                if places := CELL_PLACE.findall(tail + block):
                    letters, digits = map(set, zip(*places, strict=True))
                    cols = max(cols, *map(column_number, letters))
                    rows = max(rows, *(int(number[:12]) for number in digits))
                tail = block[-64:]
            if cols * rows > limits.SHEET_CELLS:
                raise TooLargeError(
                    f"{name} has a sheet of {rows:,} rows by {cols:,} columns, "
                    f"over the limit of {limits.SHEET_CELLS:,} cells"
                )


def column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters.upper()[:8][::-1]))


def cell_text(value: object) -> str:
    """As it was typed: a spreadsheet turns 5 into 5.0, and the word `true` into a flag."""
    if isinstance(value, bool):
        return str(value).lower()
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
