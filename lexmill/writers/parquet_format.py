"""Parquet, with the columns of the result line. `result` has the fields of the kinds that are present."""

import tempfile
from collections.abc import Iterable, Iterator
from functools import partial

import msgspec
import pyarrow as pa
import pyarrow.parquet

from lexmill.frames.results import ResultColumns
from lexmill.frames.schema import arrow_type, result_schema
from lexmill.games.outcome import Failure
from lexmill.limits import MIB
from lexmill.wire.result_line import ResultLine
from lexmill.writers.spool import spooling

GROUP_BYTES = 16 * MIB
LINE = pa.schema({"job": pa.string(), "kind": pa.string(), "status": pa.string(), "error": arrow_type(Failure)})
FREE_FORM = pa.schema({"id": pa.string(), "meta": pa.json_()})
"""One type cannot hold all that these two may be, so they are text."""


class Labels(msgspec.Struct, gc=False):
    id: str | int | None
    meta: msgspec.Raw
    kind: str | None


_read_labels = msgspec.json.Decoder(Labels).decode_lines


def render(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """The schema depends on every result's kind, so they wait on disk until the last has come."""
    with spooling() as spool, tempfile.TemporaryFile() as file:
        kinds: set[str | None] = set()
        has_labels = []
        for block in spool.keeping(blocks):
            labels = _read_labels(block)
            kinds.update([line.kind for line in labels])
            has_labels.append(b'"meta":{' in block or any(line.id is not None for line in labels))
        result = result_schema(filter(None, kinds))
        # Parquet has no struct without fields.
        fields = {"result": pa.field("result", pa.struct(result) if result else pa.null())}
        fields |= {field.name: field for field in (*LINE, *FREE_FORM)}
        schema, columns = pa.schema([fields[name] for name in ResultLine.__annotations__]), ResultColumns(LINE, result)
        with pyarrow.parquet.ParquetWriter(file, schema, compression="zstd") as writer:
            for group in row_groups(map(partial(table_of, columns, schema), spool.replay(), has_labels, strict=True)):
                writer.write_table(group)
        file.seek(0)
        yield from iter(partial(file.read, MIB), b"")


def table_of(columns: ResultColumns, schema: pa.Schema, block: bytes, has_labels: bool) -> pa.Table:
    table = columns.table_of(block)
    arrays = {name: table[name] for name in table.column_names if table[name].type == schema.field(name).type}
    if has_labels:
        labels = _read_labels(block)
        metas = [None if (meta := bytes(line.meta)) == b"null" else meta for line in labels]
        arrays["id"] = pa.chunked_array([[None if line.id is None else str(line.id) for line in labels]], pa.string())
        arrays["meta"] = pa.chunked_array([pa.json_().wrap_array(pa.array(metas, pa.string()))])
    return pa.table([arrays.get(field.name, pa.nulls(len(table), field.type)) for field in schema], schema=schema)


def row_groups(tables: Iterable[pa.Table]) -> Iterator[pa.Table]:
    group: list[pa.Table] = []
    size = 0
    for table in tables:
        group.append(table)
        if (size := size + table.get_total_buffer_size()) > GROUP_BYTES:
            yield pa.concat_tables(group)
            group, size = [], 0
    if group:
        yield pa.concat_tables(group)
