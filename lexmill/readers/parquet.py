"""Parquet files of jobs, read a few rows at a time."""

import tempfile
from collections.abc import Callable, Iterable, Iterator
from functools import reduce

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet

from lexmill import limits
from lexmill.errors import InputError
from lexmill.readers.arrow_jobs import ArrowRows, check_row_count
from lexmill.readers.defaults import Defaults
from lexmill.readers.header import Header
from lexmill.readers.notes import Notes
from lexmill.readers.source import refuse_size
from lexmill.wire.chunks import CHUNK_JOBS, Chunk

BATCH_BYTES = limits.MIB


def read_parquet(
    blocks: Iterable[bytes], notes: Notes, defaults: Defaults, most_bytes: int, on_total: Callable[[int], object]
) -> Iterator[Chunk]:
    """A job's line is its row, from 1. The file waits on disk, since its index stands at its end."""
    with tempfile.TemporaryFile() as copy:
        copy.writelines(blocks)
        try:
            file = pyarrow.parquet.ParquetFile(copy, buffer_size=limits.MIB, pre_buffer=False)
            check_row_count(file.metadata.num_rows, notes.name)
            on_total(file.metadata.num_rows)
            header = Header.of(file.schema_arrow.names, defaults.kind, defaults.fields)
            rows, first, size = ArrowRows(header, defaults.kind, notes.name, "--kind", has_labels=True), 1, 0
            for batch in batches_of(file):
                if (size := size + batch.nbytes) > most_bytes:
                    raise refuse_size(notes.name, most_bytes)
                yield from chunks_of(batch, rows, first)
                first += len(batch)
        except (pa.ArrowException, OSError, UnicodeDecodeError) as error:
            cause = str(error).strip().partition("\n")[0]
            raise InputError(f"{notes.name} is a damaged Parquet file: {cause}") from None


def batches_of(file: pyarrow.parquet.ParquetFile) -> Iterator[pa.RecordBatch]:
    for number in range(file.num_row_groups):
        group = file.metadata.row_group(number)
        rows = min(BATCH_BYTES * group.num_rows // max(group.total_byte_size, 1), CHUNK_JOBS)
        for batch in file.iter_batches(max(rows, 1), row_groups=[number], use_threads=False):
            batch.validate(full=True)
            yield batch


def chunks_of(batch: pa.RecordBatch, rows: ArrowRows, first: int) -> Iterator[Chunk]:
    """Rows that are all nulls are skipped, as the empty rows of any table are."""
    lines: range | list[int] = range(first, first + len(batch))
    if all(column.null_count for column in batch.columns):
        filled = pc.indices_nonzero(reduce(pc.or_, (column.is_valid() for column in batch.columns)))
        batch, lines = batch.take(filled), pc.add(filled, first).to_pylist()
    return rows.chunks(dict(enumerate(batch.columns)), lines)
