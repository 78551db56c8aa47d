"""Writers of results. Each turns blocks of result lines into the bytes of one format."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from importlib import import_module
from pathlib import Path


class Format(StrEnum):
    JSONL = "jsonl"
    CSV = "csv"
    XLSX = "xlsx"
    HTML = "html"
    TABLE = "table"


ENDINGS = {".csv": Format.CSV, ".xlsx": Format.XLSX, ".htm": Format.HTML, ".html": Format.HTML, ".txt": Format.TABLE}


def format_for(path: Path) -> Format:
    return ENDINGS.get(path.suffix.lower(), Format.JSONL)


def render(blocks: Iterable[bytes], format: Format) -> Iterator[bytes]:
    if format is Format.JSONL:
        return iter(blocks)
    parts: Iterator[bytes] = import_module(f"lexmill.writers.{format}_format").render(blocks)
    return parts
