"""Result lines as an Arrow table, by a kernel that is several times as fast as Arrow's reader of any JSON."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa

from lexmill.frames.results import read_json
from lexmill_jobs.native.arrays import offsets_of
from lexmill_jobs.native.json_columns import (
    FLAG,
    FRACTION,
    LIST,
    NO_NODE,
    NODE,
    OBJECT,
    TEXT,
    WHOLE,
    ColumnSpace,
    read_columns,
)

SHAPES = {
    pa.struct([]).id: OBJECT,
    pa.list_(pa.null()).id: LIST,
    pa.string().id: TEXT,
    pa.int64().id: WHOLE,
    pa.float64().id: FRACTION,
    pa.bool_().id: FLAG,
}
SPARE = 1.25


class ResultReader:
    """For one schema. The blocks before tell it how much room each column of the next will need."""

    def __init__(self) -> None:
        self._types: list[Any] = []
        self._children: list[list[int]] = []
        self._shares = np.zeros((2, 0))
        """By node: its items, and its bytes of text, for each byte of a block."""

    def read(self, block: bytes, schema: pa.Schema) -> pa.Table:
        if not self._types:
            self._lay_out(schema)
        lines = np.frombuffer(block, np.uint8)
        while True:
            space = self._space_for(len(block))
            if not read_columns(lines, space):
                return read_json(block, schema)
            nodes = space.nodes
            for number in range(2, len(nodes)):  # the last objects may lack a key
                if nodes["shape"][parent := nodes["parent"][number]] == OBJECT:
                    nodes["count"][number] = nodes["count"][parent]
            self._shares = np.maximum(self._shares * 0.9, np.array([nodes["count"], nodes["size"]]) / len(block))
            if (nodes["count"] <= nodes["slots"]).all() and (nodes["size"] <= nodes["bytes"]).all():
                return pa.Table.from_struct_array(self._array(space, 1))

    def _lay_out(self, schema: pa.Schema) -> None:
        walked = list(walk(pa.field("", pa.list_(pa.struct(schema))), 0, 0))
        keys = [f'{field.name}":'.encode() for field, _ in walked]
        self._types = [field.type for field, _ in walked]
        self._keys = np.frombuffer(b"".join(keys), np.uint8)
        self._nodes = nodes = np.zeros(len(walked), NODE)
        self._shares = np.zeros((2, len(nodes)))
        nodes["shape"] = [SHAPES[kind.id] for kind in self._types]
        nodes["parent"] = [parent for _, parent in walked]
        nodes["key_size"] = list(map(len, keys))
        nodes["key_start"] = offsets_of(nodes["key_size"])[:-1]
        self._children = [
            [child for child in range(1, len(nodes)) if walked[child][1] == parent] for parent in range(len(nodes))
        ]
        for number, children in enumerate(self._children):
            nodes["expected"][number] = children[0] if children else NO_NODE
            nodes["next_key"][children] = children[1:] + children[:1]

    def _space_for(self, size: int) -> ColumnSpace:
        nodes = self._nodes.copy()
        nodes["slots"], nodes["bytes"] = np.ceil(self._shares * size * SPARE)
        slots, text = offsets_of(nodes["slots"]), offsets_of(nodes["bytes"])
        nodes["first_slot"], nodes["first_byte"], nodes["slot"] = slots[:-1], text[:-1], slots[-1]
        values, is_valid = np.zeros(slots[-1] + 1, np.int64), np.zeros(slots[-1] + 1, np.uint8)
        return ColumnSpace(
            nodes, self._keys, values, values.view(np.float64), is_valid, np.empty(text[-1] + 1, np.uint8)
        )

    def _array(self, space: ColumnSpace, number: int) -> Any:
        shape, first, count, first_byte, size = space.nodes[["shape", "first_slot", "count", "first_byte", "size"]][
            number
        ].tolist()
        values, is_valid = space.values[first : first + count], space.is_valid[first : first + count]
        parts: list[Any] = [None if is_valid.all() else np.packbits(is_valid, bitorder="little")]
        if shape in (LIST, TEXT):
            parts.append(offsets_of(values))
        if shape == TEXT:
            parts.append(space.text[first_byte : first_byte + size].copy())
        if shape in (WHOLE, FRACTION, FLAG):
            parts.append(np.packbits(values, bitorder="little") if shape == FLAG else values.copy())
        buffers = [None if part is None else pa.py_buffer(part) for part in parts]
        children = [self._array(space, child) for child in self._children[number]]
        return pa.Array.from_buffers(self._types[number], count, buffers, children=children)


def walk(field: Any, number: int, parent: int) -> Iterator[tuple[Any, int]]:
    """Each field of a tree with the number of its parent, depth first."""
    yield field, parent
    following = number + 1
    for child in range(field.type.num_fields):
        below = list(walk(field.type.field(child), following, number))
        yield from below
        following += len(below)
