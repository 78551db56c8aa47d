"""Reading result lines into columns. It takes only JSON as the solvers write it, and gives up on anything else.

A schema is a tree of nodes, in depth-first order from a list of the lines. A node has an item for each item of
its parent if that is an object, and for each element if that is a list.
"""

from typing import NamedTuple

import numpy as np

from lexmill_jobs.native.arrays import NEWLINE, Bytes, FloatArray, Int64Array, Records
from lexmill_jobs.native.compiling import helper, inlined, kernel
from lexmill_jobs.native.json_writer import BACKSLASH, COMMA, QUOTE, ZERO

OBJECT, LIST, TEXT, WHOLE, FRACTION, FLAG = range(6)
OPEN_OBJECT, CLOSE_OBJECT, OPEN_LIST, CLOSE_LIST, MINUS, POINT, NULL, TRUE = b"{}[]-.nt"
NO_NODE = UNUSUAL = -1
MOST_DIGITS = 15
"""A fraction of this many is read exactly, by one division."""

NODE = np.dtype(
    [
        (name, np.int64)
        for name in (
            "shape",
            "parent",
            "next_key",  # the node that follows it in its object, and after the last the first
            "key_start",  # in `keys`, with its closing quote and colon
            "key_size",
            "first_slot",  # in `values` and `is_valid`
            "slots",
            "first_byte",  # in `text`
            "bytes",
            "count",  # of the items read, as the next is of their text. What has no room is counted but not written
            "size",
            "slot",  # of the item in hand
            "expected",  # the child that is likely to come next
        )
    ]
)


class ColumnSpace(NamedTuple):
    """The last slot and the last byte take whatever has no room."""

    nodes: Records
    keys: Bytes
    values: Int64Array  # a number or flag, or the length of a list or text
    fractions: FloatArray  # the same memory
    is_valid: Bytes
    text: Bytes


@kernel
def read_columns(lines: Bytes, space: ColumnSpace) -> bool:
    return read_lines(lines, space)  # in a helper, which counts no references


@helper
def read_lines(lines: Bytes, space: ColumnSpace) -> bool:
    """Whether all was as usual. The root is a list, whose elements are the lines."""
    nodes = space.nodes
    parent = 0
    at = 0
    while at < len(lines):
        byte = lines[np.uint64(at)]
        if byte in (CLOSE_OBJECT, CLOSE_LIST):
            parent = nodes[np.uint64(parent)]["parent"]
            at += 1
            continue
        at += byte == COMMA
        if byte == NEWLINE:
            at += 1
            continue
        above = nodes[np.uint64(parent)]
        if above["shape"] == LIST:
            number = parent + 1
            item = nodes[np.uint64(number)]["count"]
            space.values[np.uint64(above["slot"])] += 1
        else:
            number = find_key(lines, at + 1, space, above["expected"])
            if number == NO_NODE:
                at = skip_value(lines, skip_text(lines, at) + 1)
                continue
            item = above["count"] - 1
            above["expected"] = nodes[np.uint64(number)]["next_key"]
            at += 1 + nodes[np.uint64(number)]["key_size"]
        node = nodes[np.uint64(number)]
        node["count"] = item + 1
        slot = node["first_slot"] + item if item < node["slots"] else len(space.values) - 1
        byte = lines[np.uint64(at)]
        if byte == NULL:
            at += len("null")
            continue
        space.is_valid[np.uint64(slot)] = True
        shape = node["shape"]
        if shape == TEXT:
            at = read_text(lines, at, space, number, slot) if byte == QUOTE else UNUSUAL
        elif shape <= LIST:
            at = at + 1 if byte == (OPEN_LIST if shape == LIST else OPEN_OBJECT) else UNUSUAL
            node["slot"] = slot
            parent = number
        elif shape == FLAG:
            space.values[np.uint64(slot)] = byte == TRUE
            at += 4 if byte == TRUE else 5
        else:
            at = read_number(lines, at, space, shape, slot)
        if at == UNUSUAL:
            return False
    return True


@inlined
def find_key(lines: Bytes, at: int, space: ColumnSpace, first: int) -> int:
    number = first
    while number != NO_NODE:
        node = space.nodes[np.uint64(number)]
        same = 0
        while (
            same < node["key_size"] and space.keys[np.uint64(node["key_start"] + same)] == lines[np.uint64(at + same)]
        ):
            same += 1
        if same == node["key_size"]:
            break
        number = NO_NODE if node["next_key"] == first else node["next_key"]
    return number


@inlined
def read_text(lines: Bytes, at: int, space: ColumnSpace, number: int, slot: int) -> int:
    node = space.nodes[np.uint64(number)]
    size = node["size"]
    room = node["bytes"]
    first = node["first_byte"]
    start = at = at + 1
    while lines[np.uint64(at)] != QUOTE:
        byte = lines[np.uint64(at)]
        if byte == BACKSLASH:
            return UNUSUAL
        space.text[np.uint64(first + size if size < room else len(space.text) - 1)] = byte
        size += 1
        at += 1
    node["size"] = size
    space.values[np.uint64(slot)] = at - start
    return at + 1


@inlined
def read_number(lines: Bytes, at: int, space: ColumnSpace, shape: int, slot: int) -> int:
    is_negative = lines[np.uint64(at)] == MINUS
    start = at = at + is_negative
    value = 0
    scale = 0.0
    while True:
        digit = int(lines[np.uint64(at)]) - ZERO
        if 0 <= digit <= 9:
            value = 10 * value + digit
            scale *= 10
        elif digit == POINT - ZERO and shape == FRACTION:
            scale = 1.0
        else:
            break
        at += 1
    value = -value if is_negative else value
    if shape == WHOLE:
        space.values[np.uint64(slot)] = value
    else:
        space.fractions[np.uint64(slot)] = value / max(scale, 1.0)
    byte = lines[np.uint64(at)]
    has_ended = byte in (COMMA, CLOSE_OBJECT, CLOSE_LIST)
    return at if has_ended and 0 < at - start <= MOST_DIGITS else UNUSUAL


@inlined
def skip_text(lines: Bytes, at: int) -> int:
    at += 1
    while lines[np.uint64(at)] != QUOTE:
        at += 1 + (lines[np.uint64(at)] == BACKSLASH)
    return at + 1


@inlined
def skip_value(lines: Bytes, at: int) -> int:
    depth = 0
    while True:
        byte = lines[np.uint64(at)]
        if depth == 0 and byte in (COMMA, CLOSE_OBJECT):
            return at
        depth += (byte in (OPEN_OBJECT, OPEN_LIST)) - (byte in (CLOSE_OBJECT, CLOSE_LIST))
        at = skip_text(lines, at) if byte == QUOTE else at + 1
