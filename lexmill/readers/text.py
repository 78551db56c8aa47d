"""Bytes into text, and text into lines. Every reader decodes here."""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain

lazy import chardet  # slow to load, and ASCII does without

from lexmill import limits
from lexmill.errors import InputError
from lexmill.text.phrasing import quote

NumberedLine = tuple[int, str]

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
UNDECODED = re.compile("[\ud800-\udfff]")
WRONG_ENCODING = "holds bytes that are no text in the file's encoding; name it with --encoding"


def detect_encoding(sample: bytes, name: str) -> str:
    if encoding := chardet.detect(sample, include_encodings=ENCODINGS, max_bytes=len(sample))["encoding"]:
        return encoding
    raise InputError(f"{name} is not a text file; if it is, name its --encoding")


def decode_blocks(blocks: Iterable[bytes], name: str, encoding: str | None) -> Iterator[str]:
    """Text with `\\n` for every line ending. A byte that cannot be decoded stays as a lone surrogate."""
    decoder: codecs.IncrementalDecoder | None = None
    newlines, held = io.IncrementalNewlineDecoder(None, translate=True), b""
    try:
        if encoding:
            "".encode(encoding)  # refuses the codecs that are not for text
        for block, is_last in chain(((block, False) for block in blocks), [(b"", True)]):
            block, held = held + block, b""
            if decoder:
                text = decoder.decode(block, is_last)
            elif not encoding and block.isascii() and b"\0" not in block:
                text = block.decode()  # the same in every encoding, so the choice can wait
            elif not (block[-1:].isascii() or is_last or len(block) > limits.JOB_BYTES):
                text, held = "", block  # it may end in the middle of its only telling character
            else:
                decoder = codecs.getincrementaldecoder(encoding or detect_encoding(block, name))("surrogateescape")
                text = decoder.decode(block, is_last).removeprefix("\ufeff")
            if text := newlines.decode(text, is_last):
                yield text
    except LookupError:
        raise InputError(f"unknown encoding {quote(encoding)}") from None
    except UnicodeError:
        raise InputError(f"{name} {WRONG_ENCODING}") from None


def decode(data: bytes, name: str, encoding: str | None) -> str:
    """A whole file, with its accents composed."""
    text = "".join(decode_blocks([data], name, encoding))
    if not text.isascii() and (fault := UNDECODED.search(text)):
        line = text.count("\n", 0, fault.start()) + 1
        raise InputError(f"{name}, line {line}: {WRONG_ENCODING}")
    return unicodedata.normalize("NFC", text.rstrip("\x1a"))  # old DOS tools end a file with Ctrl-Z


def whole_lines(texts: Iterable[str]) -> Iterator[str]:
    """Text in pieces that each end a line. A line over the limit on a job is cut short just past it."""
    unfinished = ""
    for text in texts:
        end = text.rfind("\n") + 1
        if end:
            yield unfinished + text[:end]
            unfinished = text[end:]
        elif len(unfinished) <= limits.JOB_BYTES:
            unfinished += text
    if unfinished.strip("\x1a"):
        yield unfinished + "\n"
