"""Lists of strings in a form that kernels can compare, and copy straight into a result."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec
import numpy as np

from jobs.native.arrays import NEWLINE, Bytes, CodePoints, Flags, Int32Array, frozen
from jobs.native.compiling import builder

_encode_lines = msgspec.json.Encoder().encode_lines


class Texts(NamedTuple):
    """JSON strings, each with a newline after it."""

    data: Bytes
    starts: Int32Array  # string n, with its quotes, is data[starts[n] : starts[n + 1] - 1]


def quoted_lines(strings: Iterable[str]) -> Bytes:
    return np.frombuffer(_encode_lines(strings), np.uint8)


@builder
def line_starts(data: Bytes | CodePoints, count: int) -> Int32Array:
    """Where each of `count` lines starts, and where the last ends."""
    starts = np.empty(count + 1, np.int32)
    starts[0] = line = 0
    for at in range(len(data)):
        starts[line + 1] = at + 1
        line += data[at] == NEWLINE
    return starts


def texts_of(strings: list[str]) -> Texts:
    data = quoted_lines(strings)
    return Texts(data, starts_after(data == NEWLINE))


def starts_after(is_newline: Flags) -> Int32Array:
    ends = np.flatnonzero(is_newline)
    starts = np.zeros(len(ends) + 1, np.int32)
    starts[1:] = ends + 1
    return frozen(starts)
