"""Where results go: standard output, or a file that appears only when it is whole."""

import os
import re
import secrets
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from lexmill import InputError, LexmillError
from lexmill.book.options import BookOptions
from lexmill.writers import CODINGS, Format, format_for, render
from lexmill.writers.compression import compressed

Write = Callable[[bytes], object]

BOOK_OPTIONS = "--paper, --title and --large-print"
TERMINAL_CONTROLS = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]|\r(?!\n)|\xc2[\x80-\x9f]")


class Destination:
    def __init__(
        self,
        path: Path | None,
        format: Format | None,
        inputs: Iterable[str | None] = (),
        book: BookOptions | None = None,
    ) -> None:
        self._book = book
        self._path = None if path == Path("-") else path
        self.is_terminal = self._path is None and sys.stdout.isatty()
        usual = Format.TABLE if self.is_terminal else Format.JSONL
        self.format = format or (format_for(self._path) if self._path else usual)
        self.format.require_library()
        if book and not self.format.is_book:
            raise InputError(f"{BOOK_OPTIONS} are for a book, not for {self.format}; give -o OUT.pdf or -o OUT.html")
        if self.is_terminal and self.format.use == "binary":
            raise InputError(f"{self.format} cannot be shown on a terminal; give -o OUT{self.format.endings[0]}")
        if self._path and self._path.is_file():
            for source in filter(None, inputs):
                source = "/dev/stdin" if source == "-" else source
                if Path(source).exists() and self._path.samefile(source):
                    raise InputError(f"{self._path} is also the input; write the results to another file")

    def write(self, blocks: Iterable[bytes]) -> None:
        self.write_parts(render(blocks, self.format, self._book))

    def write_parts(self, parts: Iterable[bytes]) -> None:
        try:
            with whole_file(self._path) if self._path else standard_output() as write:
                for part in compressed(parts, CODINGS.get(self._path.suffix) if self._path else None):
                    write(part)
        except OSError as error:
            if isinstance(error, LexmillError):
                raise
            raise InputError(f"cannot write {self._path or 'the results'}: {error.strerror or error}") from None


@contextmanager
def standard_output() -> Iterator[Write]:
    is_terminal = sys.stdout.isatty()

    def write(part: bytes) -> None:
        if is_terminal:
            part = TERMINAL_CONTROLS.sub(lambda match: b"\\u%04x" % match[0][-1], part)
        sys.stdout.buffer.write(part)
        sys.stdout.buffer.flush()

    try:
        yield write
    except BrokenPipeError:
        # The reader, such as `head`, has all it wants. Python would complain as it flushes on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise click.exceptions.Exit from None


@contextmanager
def whole_file(path: Path) -> Iterator[Write]:
    if path.exists() and not path.is_file():  # a device or a pipe, which must not be replaced
        with path.open("wb") as stream:
            yield stream.write
        return
    path = path.resolve()
    partial = path.with_name(f".lexmill-{secrets.token_hex(4)}.partial")
    try:
        with partial.open("xb") as stream:
            if path.exists():
                shutil.copymode(path, partial)
            yield stream.write
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
