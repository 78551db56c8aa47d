"""Opening what a user names, and turning its bytes into text."""

import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lexmill.errors import InputError, TooLargeError
from lexmill.limits import MIB
from lexmill.phrasing import quote

Source = str | os.PathLike[str]
"""A path, or `-` for standard input."""


def source_name(source: Source) -> str:
    """What to call a source in messages. That of a URL leaves out any password or token."""
    if is_url(source):
        return re.sub(r"(?<=//)[^/]*@|[?#].*", "", str(source))
    return "standard input" if source == "-" else os.fsencode(source).decode(errors="replace")


def is_url(source: Source) -> bool:
    return isinstance(source, str) and source.lower().startswith(("http://", "https://"))


@contextmanager
def open_source(source: Source) -> Iterator[io.BufferedReader]:
    try:
        # Not sys.stdin itself: a thread blocked on that holds a lock which Python needs in order to exit.
        with (
            open(sys.stdin.fileno(), "rb", closefd=False)
            if source == "-"
            else Path(source).open("rb") as stream
        ):
            yield stream
    except OSError as error:
        raise InputError(f"cannot read {source_name(source)}: {error.strerror or error}") from None


def read_bytes(source: Source, limit: int) -> bytes:
    with open_source(source) as stream:
        data = stream.read(limit + 1)
    if len(data) > limit:
        raise TooLargeError(f"{source_name(source)} is over the limit of {limit // MIB} MiB")
    return data


def decode(data: bytes, name: str, encoding: str | None) -> str:
    try:
        return data.decode(encoding or "utf-8-sig")
    except LookupError:
        raise InputError(f"unknown encoding {quote(encoding)}") from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{name}, line {line}: not {error.encoding} text; name its --encoding") from None
