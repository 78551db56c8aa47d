"""Writers of results. Each turns blocks of result lines into the bytes of one format."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from importlib import import_module
from pathlib import Path

from lexmill.errors import InputError


class Format(StrEnum):
    JSONL = "jsonl"
    CSV = "csv"
    XLSX = "xlsx"
    HTML = "html"
    TABLE = "table"


ENDINGS = {".csv": Format.CSV, ".xlsx": Format.XLSX, ".htm": Format.HTML, ".html": Format.HTML, ".txt": Format.TABLE}
CODINGS = {".gz": "gzip", ".zst": "zstd"}
MISLEADING_ENDINGS = (".ods", ".pdf", ".tsv", ".xls")


def format_for(path: Path) -> Format:
    ending = (path.with_suffix("") if path.suffix in CODINGS else path).suffix.lower()
    if ending in MISLEADING_ENDINGS:
        raise InputError(f"results cannot be written as {ending}; use .jsonl, .csv, .xlsx, .html or .txt")
    return ENDINGS.get(ending, Format.JSONL)


def render(blocks: Iterable[bytes], format: Format) -> Iterator[bytes]:
    if format is Format.JSONL:
        return iter(blocks)
    parts: Iterator[bytes] = import_module(f"lexmill.writers.{format}_format").render(blocks)
    return parts
