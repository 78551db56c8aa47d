"""Excel workbooks, as rows of text."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from lexmill import limits
from lexmill.errors import InputError, TooLargeError
from lexmill.readers.notes import Notes
from lexmill.readers.source import UNCALCULATED, join_up_to

PLACE = rb"""\sr\s*=\s*["']([A-Za-z]*)([0-9]+)"""
ANY_PLACE = re.compile(PLACE)
FILLED_PLACE = re.compile(rb"<(?:\w+:)?c(?=\s)[^<>]*?" + PLACE + rb"[^<>]*+(?<!/)>")
CELL_WITHOUT_PLACE = re.compile(rb"<(?:\w+:)?c(?=[\s>])(?![^<>]*?\sr\s*=)[^<>]*+>")
FORMULA_CELL = re.compile(
    rb"<(?P<space>(?:\w+:)?)c(?P<marks>\s[^<>]*+)(?<!/)>\s*+<(?P=space)f\b[^<>]*+(?:(?<=/)>|>[^<]*+<[^<>]*+>)\s*+"
    rb"(?:<(?P=space)v\s*+(?:/>|>(?P<value>[^<]*+)<[^<>]*+>)\s*+)?</(?P=space)c>"
)
FORMULA = re.compile(rb"<(?:\w+:)?f[\s>]")
CELL_TYPE = re.compile(rb"""\st\s*=\s*["'](\w*)["']""")
SCAN_BYTES, OVERLAP_BYTES = 1 << 22, 1024


def read_sheets(blocks: Iterable[bytes], notes: Notes) -> Iterator[tuple[str, Iterator[list[str]]]]:
    """Each visible sheet that holds anything, with its title. The rows begin at the sheet's first."""
    data = io.BytesIO(join_up_to(blocks, limits.WORKBOOK_BYTES, notes.name))
    try:
        archive = zipfile.ZipFile(data)
        require_within_limits(archive, notes.name)
        data = with_formulas_marked(archive) or data
        data.seek(0)
        workbook = CalamineWorkbook.from_filelike(data)
        for about in workbook.sheets_metadata:
            if about.typ != SheetTypeEnum.WorkSheet:
                continue
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
            if sheet.start and about.visible != SheetVisibleEnum.Visible:
                notes.of_sheet(about.name).add("left out the sheet, which is hidden")
            elif sheet.start:
                yield about.name, (list(map(cell_text, row)) for row in sheet.iter_rows(preserve_errors=True))
    except CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError:
        raise InputError(
            f"{notes.name} is no .xlsx workbook that can be read; save it as .xlsx with no password, or as CSV"
        ) from None


def scan(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes]:
    """A member in blocks that overlap, so that no tag is cut in both."""
    with archive.open(member) as stream:
        tail = b""
        while block := stream.read(SCAN_BYTES):
            yield tail + block
            tail = block[-OVERLAP_BYTES:]


def require_within_limits(archive: zipfile.ZipFile, name: str) -> None:
    """A sheet is loaded as a full rectangle, so one stray cell far away could take all memory."""
    if not any(member.endswith("workbook.xml") for member in archive.namelist()):
        raise zipfile.BadZipFile
    if sum(member.file_size for member in archive.infolist()) > limits.WORKBOOK_BYTES:
        raise TooLargeError(
            f"{name} unpacks to over the limit of {limits.WORKBOOK_BYTES // limits.MIB} MiB; save it as CSV"
        )
    for member in archive.infolist():
        rows, cols = extent(scan(archive, member), ANY_PLACE)
        # Rows and cells that only have a style are not loaded, but it takes longer to tell them apart.
        if rows * cols > limits.SHEET_CELLS and not any(map(CELL_WITHOUT_PLACE.search, scan(archive, member))):
            rows, cols = extent(scan(archive, member), FILLED_PLACE)
        if rows * cols > limits.SHEET_CELLS:
            raise TooLargeError(
                f"{name} has a sheet of {rows:,} rows by {cols:,} columns, "
                f"over the limit of {limits.SHEET_CELLS:,} cells"
            )


def extent(blocks: Iterable[bytes], place: re.Pattern[bytes]) -> tuple[int, int]:
    rows = cols = 1
    for block in blocks:
        if places := place.findall(block):
            letters, digits = map(set, zip(*places, strict=True))
            cols = max(cols, *map(column_number, letters))
            rows = max(rows, *(int(number[:12]) for number in digits))
    return rows, cols


def with_formulas_marked(archive: zipfile.ZipFile) -> io.BytesIO | None:
    """A copy in which a formula with no value shows UNCALCULATED, where it would read as empty; or None if none is.

    Programs that cannot calculate leave the value out, or write 0 and ask Excel to calculate on opening.
    """
    sheets = [
        member
        for member in archive.infolist()
        if "worksheets/" in member.filename and any(map(FORMULA.search, scan(archive, member)))
    ]
    if not sheets:
        return None
    book = archive.read(next(name for name in archive.namelist() if name.endswith("workbook.xml")))
    no_values = (None, b"", b"0") if re.search(rb"""fullCalcOnLoad=["'](1|true)""", book) else (None, b"")

    def mark(cell: re.Match[bytes]) -> bytes:
        is_text = CELL_TYPE.findall(cell["marks"]) == [b"str"]  # which may well be empty
        if is_text or cell["value"] not in no_values:
            return cell[0]
        parts = {b"space": cell["space"], b"marks": CELL_TYPE.sub(b"", cell["marks"]), b"text": UNCALCULATED.encode()}
        return b'<%(space)bc%(marks)b t="str"><%(space)bv>%(text)b</%(space)bv></%(space)bc>' % parts

    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as marked:
        for member in archive.infolist():
            content = archive.read(member)
            marked.writestr(member.filename, FORMULA_CELL.sub(mark, content) if member in sheets else content)
    return copy


def column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters.upper()[:8][::-1]))


def cell_text(value: object) -> str:
    """As it was typed: a spreadsheet turns 5 into 5.0, and the word `true` into a flag."""
    if isinstance(value, str):
        return value
    if isinstance(value, CellError):
        return value.value
    if isinstance(value, bool):
        return str(value).lower()
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
