"""Lists of strings in a form that kernels can compare, and copy straight into a result."""

from typing import NamedTuple

import msgspec
import numpy as np

from lexmill_jobs.native.arrays import NEWLINE, Bytes, Flags, Int32Array, frozen, offsets_of

FEW_STRINGS = 32
encode_lines = msgspec.json.Encoder().encode_lines


class Texts(NamedTuple):
    """JSON strings, each with a newline after it."""

    data: Bytes
    starts: Int32Array  # string n, with its quotes, is data[starts[n] : starts[n + 1] - 1]


def texts_of(strings: list[str]) -> Texts:
    data = np.frombuffer(lines := encode_lines(strings), np.uint8)
    if len(strings) < FEW_STRINGS:
        return Texts(data, offsets_of(list(map(len, lines.splitlines(keepends=True)))))
    return Texts(data, starts_after(data == NEWLINE))


def reordered(texts: Texts, order: Int32Array) -> Texts:
    sizes = np.diff(texts.starts)[order]
    starts = offsets_of(sizes)
    moves = np.repeat(texts.starts[order] - starts[:-1], sizes)
    return Texts(texts.data[moves + np.arange(len(moves), dtype=np.int32)], starts)


def starts_after(is_newline: Flags) -> Int32Array:
    ends = is_newline.nonzero()[0]
    starts = np.zeros(len(ends) + 1, np.int32)
    starts[1:] = ends + 1
    return frozen(starts)
