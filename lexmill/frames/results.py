"""From result lines to Arrow columns."""

from collections.abc import Callable
from typing import Any

import msgspec
import pyarrow as pa
import pyarrow.json

from lexmill.errors import ErrorCode
from lexmill.wire.result_line import line_reader, split_lines
from lexmill.wire.status import Status

ReadJson = Callable[[bytes, pa.Schema], pa.Table]
"""Reads those keys of some JSON lines that a schema has. Raises ArrowInvalid for a value that does not fit."""

UNFIT = "the result has a number that is too large for a column; JSON Lines hold it whole"


def read_json(block: bytes, schema: pa.Schema) -> pa.Table:
    return pyarrow.json.read_json(
        pa.BufferReader(block),
        pyarrow.json.ReadOptions(use_threads=False, block_size=len(block) + 1),
        pyarrow.json.ParseOptions(explicit_schema=schema, unexpected_field_behavior="ignore"),
    )


class ResultColumns:
    """Reads blocks of result lines into a table of some keys of the line, and a struct `result`."""

    def __init__(self, line: pa.Schema, result: pa.Schema, read: ReadJson = read_json) -> None:
        self._result, self._read = result, read
        # No JSON reader of Arrow's makes maps, so those few fields go through Python.
        self._maps = [field for field in result if pa.types.is_map(field.type)]
        maps = msgspec.defstruct("Maps", [(field.name, dict[int, int] | None, None) for field in self._maps])
        self._read_maps = line_reader(maps | None)
        self._schema = line.append(
            pa.field("result", pa.struct([field for field in result if field not in self._maps]))
        )

    def table_of(self, block: bytes) -> pa.Table:
        try:
            table = self._read(block, self._schema)
        except pa.ArrowInvalid:
            block = b"".join(self._if_it_fits(line + b"\n") for line in split_lines(block))
            table = self._read(block, self._schema)
        return self._with_maps(table, block) if self._maps else table

    def _if_it_fits(self, line: bytes) -> bytes:
        """There can be more ladders than 64 bits can count."""
        try:
            read_json(line, self._schema)
        except pa.ArrowInvalid:
            error = {"code": ErrorCode.TOO_LARGE, "message": UNFIT}
            failed = msgspec.json.decode(line) | {"status": Status.FAILED, "result": None, "error": error}
            return msgspec.json.encode(failed) + b"\n"
        return line

    def _with_maps(self, table: pa.Table, block: bytes) -> pa.Table:
        results: Any = table["result"].combine_chunks()
        fields, lines = dict(zip(results.type.names, results.flatten(), strict=True)), self._read_maps(block)
        for field in self._maps:
            fields[field.name] = pa.array([getattr(line.result, field.name, None) for line in lines], field.type)
        arrays = [fields[name] for name in self._result.names]
        whole = pa.StructArray.from_arrays(arrays, fields=list(self._result), mask=results.is_null())
        return table.set_column(table.num_columns - 1, "result", whole)
