"""Writers of results. Each turns blocks of result lines into the bytes of one format."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from importlib import import_module
from pathlib import Path
from typing import Literal, Self

from lexmill.book.options import BookOptions
from lexmill.errors import InputError
from lexmill.system.extras import require_arrow

Use = Literal["stream", "text", "binary", "view"]
"""Data that is written line by line, or as a whole; or something for a person to look at."""


class Format(StrEnum):
    """A format is a line here, and a module `<name>_format` beside this one with a `render`."""

    media_type: str
    endings: list[str]
    use: Use

    JSONL = "jsonl", "application/x-ndjson", ".jsonl", "stream"
    CSV = "csv", "text/csv", ".csv", "text"
    XLSX = "xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", ".xlsx", "binary"
    PARQUET = "parquet", "application/vnd.apache.parquet", ".parquet", "binary"
    PDF = "pdf", "application/pdf", ".pdf", "binary"
    HTML = "html", "text/html", ".html .htm", "view"
    TABLE = "table", "text/plain", ".txt", "view"

    def __new__(cls, name: str, media_type: str = "", endings: str = "", use: Use = "text") -> Self:
        member = str.__new__(cls, name)
        member._value_, member.media_type, member.endings, member.use = name, media_type, endings.split(), use
        return member

    @property
    def is_book(self) -> bool:
        return self in (Format.PDF, Format.HTML)

    def require_library(self) -> None:
        """Raise now, before any job is solved, if this format cannot be written here."""
        if self is Format.PARQUET:
            require_arrow("writing Parquet")


CODINGS = {".gz": "gzip", ".zst": "zstd"}
MISLEADING_ENDINGS = (".arrow", ".feather", ".ods", ".tsv", ".xls")
"""Any other ending that no format has gets JSON Lines."""


def format_for(path: Path) -> Format:
    ending = (path.with_suffix("") if path.suffix in CODINGS else path).suffix.lower()
    format = next((format for format in Format if ending in format.endings), None)
    if format is None and ending in MISLEADING_ENDINGS:
        *others, last = (format.endings[0] for format in Format)
        raise InputError(f"results cannot be written as {ending}; use {', '.join(others)} or {last}")
    return format or Format.JSONL


def render(blocks: Iterable[bytes], format: Format, book: BookOptions | None = None) -> Iterator[bytes]:
    write = import_module(f"lexmill.writers.{format}_format").render
    parts: Iterator[bytes] = write(blocks, book or BookOptions()) if format.is_book else write(blocks)
    return parts
