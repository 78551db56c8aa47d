"""Writing JSON from kernels. Each function writes at `at` and returns where it ended, as `put` does."""

from collections.abc import Sequence

import numpy as np

from lexmill_jobs.native.arrays import Bytes
from lexmill_jobs.native.compiling import helper, inlined
from lexmill_jobs.native.intrinsics import put, put_bytes
from lexmill_jobs.native.texts import Texts

QUOTE, COMMA, ZERO, BACKSLASH, LETTER_A = 34, 44, 48, 92, 97
SNIPPET_BYTES = 16
TEN = np.uint64(10)  # unsigned division is the quicker


@inlined
def put_byte(out: Bytes, at: int, byte: int) -> int:
    if at < len(out):
        out[at] = byte
    return at + 1


@inlined
def put_text(out: Bytes, at: int, texts: Texts, number: int) -> int:
    return put_bytes(out, at, texts.data, texts.starts[number], texts.starts[number + 1] - 1)


def snippets_of(strings: Sequence[str]) -> Bytes:
    """Short strings in cells of one size, each with its length in its last byte."""
    cells = (text.ljust(SNIPPET_BYTES - 1) + bytes([len(text)]) for text in map(str.encode, strings))
    return np.frombuffer(bytearray().join(cells), np.uint8)


@inlined
def put_snippet(out: Bytes, at: int, snippets: Bytes, number: int) -> int:
    """A copy of a fixed size is one instruction. What it writes past the end is written over."""
    put_bytes(out, at, snippets, number * SNIPPET_BYTES, (number + 1) * SNIPPET_BYTES)
    return at + int(snippets[np.uint64((number + 1) * SNIPPET_BYTES - 1)])


@helper
def put_long_int(out: Bytes, at: int, value: int) -> int:
    if value < 0:
        at = put(out, at, "-")
    rest, end, bound = np.uint64(abs(value)), at + 1, TEN
    while rest >= bound:
        end += 1
        bound *= TEN
    for place in range(end - 1, at - 1, -1):
        put_byte(out, place, ZERO + int(np.int64(rest % TEN)))
        rest //= TEN
    return end


@inlined
def put_int(out: Bytes, at: int, value: int) -> int:
    if not 0 <= value < 100:
        return put_long_int(out, at, value)
    # No branch on the number of digits, which cannot be predicted: a leading zero is written over.
    tens = value // 10
    put_byte(out, at, ZERO + tens)
    return put_byte(out, at + (tens > 0), ZERO + value - 10 * tens)


@inlined
def put_thousandths(out: Bytes, at: int, value: int) -> int:
    if value < 0:
        at = put(out, at, "-")
    at = put_int(out, at, abs(value) // 1000)
    end = put_long_int(out, at, 1000 + abs(value) % 1000)
    put(out, at, ".")  # over the leading 1
    return end


@helper
def put_rare_character(out: Bytes, at: int, point: int) -> int:
    if point < 0x20:
        at = put(out, at, "\\u00")
        at = put_byte(out, at, ZERO + (point >> 4))
        return put_byte(out, at, (point & 15) + (ZERO if (point & 15) < 10 else LETTER_A - 10))
    if point < 0x80:
        at = put(out, at, "\\")
        return put_byte(out, at, point)
    following = 1 + (point >= 0x800) + (point >= 0x10000)
    at = put_byte(out, at, ((0xFF80 >> following) & 0xFF) | (point >> (6 * following)))
    for shift in range(6 * following - 6, -1, -6):
        at = put_byte(out, at, 0x80 | ((point >> shift) & 0x3F))
    return at


@inlined
def put_character(out: Bytes, at: int, point: int) -> int:
    """A code point inside a string: as UTF-8, and escaped if it must be."""
    if 0x20 <= point < 0x80 and point != QUOTE and point != BACKSLASH:
        return put_byte(out, at, point)
    return put_rare_character(out, at, int(point))


@inlined
def put_cell(out: Bytes, at: int, row: int, col: int) -> int:
    at = put(out, at, "[")
    at = put_int(out, at, row)
    at = put(out, at, ",")
    at = put_int(out, at, col)
    return put(out, at, "]")


@inlined
def close_list(out: Bytes, at: int) -> int:
    """End a list whose every item was written with a comma after it."""
    return put(out, at - (at <= len(out) and out[at - 1] == COMMA), "]")
