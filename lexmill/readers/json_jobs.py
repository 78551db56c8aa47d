"""Jobs as JSON. They are only cut apart here: the solvers parse them, so a broken one fails alone."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from lexmill import limits
from lexmill.errors import ErrorCode, InputError
from lexmill.readers.text import UNDECODED, WRONG_ENCODING
from lexmill.wire.chunks import CHUNK_BYTES, CHUNK_JOBS, Chunk, Entry, Numbered, Refusal, refuse_oversized

STRING = r'"(?:[^"\\\n]++|\\.)*+"'
# Up to the next bracket. A quote that its line never closes is passed over, with the escaped ones after it.
UP_TO_BRACKET = re.compile(rf'(?:[^"{{}}\[\]]++|{STRING}|"(?:[^"\n]*+".*+)?(?=.*+\n))*+')
SCALAR = re.compile(rf"{STRING}|[^\s,\]]++")
BETWEEN_VALUES = re.compile(r"[\s,]*+")


def as_entry(text: str) -> Entry:
    if not text.isascii() and UNDECODED.search(text):
        return Refusal(ErrorCode.INVALID_JOB, f"the line {WRONG_ENCODING}", text[:1000].encode(errors="replace"))
    entry = text.encode()
    return refuse_oversized(entry) if len(entry) > limits.JOB_BYTES else entry


def read_json_lines(pieces: Iterable[str]) -> Iterator[Chunk]:
    first = 1
    for piece in pieces:
        entries: list[Entry]
        is_clean = len(piece) < limits.JOB_BYTES // 4 and (piece.isascii() or not UNDECODED.search(piece))
        # Clean lines, which are nearly all, are handled without a step of Python for each.
        if is_clean and not any(map(bytes.isspace, lines := piece.encode().splitlines(keepends=True))):
            entries, numbers, count = (
                list(map(bytes.rstrip, lines)),
                list(range(first, first + len(lines))),
                len(lines),
            )
        else:
            texts = piece.split("\n")[:-1]
            numbers, count = [number for number, text in enumerate(texts, first) if text.strip()], len(texts)
            entries = [as_entry(texts[number - first]) for number in numbers]
        yield from Chunk(entries, numbers).split(CHUNK_JOBS)
        first += count


def read_json_values(texts: Iterable[str], name: str) -> Iterator[Numbered]:
    """The items of an array, or objects one after another, over any number of lines."""
    text, at, line, is_in_array, try_again_at = "", 0, 1, False, 0
    for more, is_last in chain(((more, False) for more in texts), [("\n", True)]):
        text, at = text[at:] + more, 0
        if len(text) < try_again_at and not is_last:
            continue
        while True:
            start = skip(BETWEEN_VALUES, text, at)
            line, at = line + text.count("\n", at, start), start
            if text[at : at + 1] == ("]" if is_in_array else "["):
                at, is_in_array = at + 1, not is_in_array
            elif at < len(text) and (end := find_end(text, at)):
                yield line, as_entry(text[at:end])
                line, at = line + text.count("\n", at, end), end
            else:
                break
        if len(text) - at > 4 * limits.JOB_BYTES or (is_last and at < len(text)):
            raise InputError(f"{name}, line {line}: the job that begins here is never closed, or is far too long")
        try_again_at = 2 * (len(text) - at) if len(text) - at > CHUNK_BYTES else 0  # a long job is not rescanned often
        yield None
    if is_in_array:
        raise InputError(f"{name} is cut off: its array has no closing ']'")


def skip(pattern: re.Pattern[str], text: str, at: int) -> int:
    match = pattern.match(text, at)
    return match.end() if match else at + 1


def find_end(text: str, at: int) -> int | None:
    """Where the value that begins here ends, or None if it may go on past the text."""
    if text[at] not in "{[":
        end = skip(SCALAR, text, at)
        return end if "\n" in text[end : end + 1000] or len(text) - end >= 1000 else None
    depth = 0
    while at < len(text) and text[at] != '"':
        depth += 1 if text[at] in "{[" else -1
        if not depth:
            return at + 1
        at = skip(UP_TO_BRACKET, text, at + 1)
    return None
