"""Solving a data frame, and naming the columns that it gains."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from lexmill.frames.libraries import Frame, frame_of
from lexmill.frames.results import ResultColumns
from lexmill.frames.schema import result_schema, schema_of
from lexmill.games.kinds import KINDS
from lexmill.readers.arrow_jobs import as_text
from lexmill.readers.defaults import Defaults
from lexmill.readers.frame_jobs import FrameJobs
from lexmill.readers.header import Header, fields_of
from lexmill.readers.par_lexicons import ParLexicons
from lexmill.wire.status import Status
from lexmill_local.result_reader import ResultReader
from lexmill_local.running import RunOptions, running

LINE = pa.schema({"status": pa.string(), "error": pa.struct({"message": pa.string()})})
PREFIX = "result_"


def solve_frame(native: object, kind: str | None, values: Mapping[str, object] | None, options: RunOptions) -> object:
    lexicons = ParLexicons()
    values = lexicons.named_in(values)
    frame, defaults = frame_of(native), Defaults(kind, values)
    kept, earlier_kind = without_earlier_results(frame, defaults)
    defaults = Defaults(earlier_kind, values) if earlier_kind else defaults
    jobs = FrameJobs(frame, kept, defaults, lexicons, has_labels=False)
    kinds = jobs.kinds()
    result = result_schema(kinds)
    columns, tables = ResultColumns(LINE, result, ResultReader().read), []
    if len(frame):
        with running(jobs, options) as (_, blocks):
            tables = list(map(columns.table_of, blocks))
    solved = pa.concat_tables(tables or [LINE.append(pa.field("result", pa.struct(result))).empty_table()])
    arrays = {"status": solved["status"], "error": pc.struct_field(solved["error"], "message")}
    arrays |= dict(zip(result.names, solved["result"].flatten(), strict=True))
    names = added_names(jobs.header, kinds)
    return frame.joined(kept, pa.table({name: arrays[field] for field, name in names.items()}))


def added_names(header: Header, kinds: Iterable[str]) -> dict[str, str]:
    """The column for each field. A result's field only echoes the input if the job has one of the same name."""
    kinds = sorted(kinds)
    fields = [
        field
        for field in result_schema(kinds).names
        if field not in header.present
        or any(field in schema_of(kind).names and field not in fields_of(kind) for kind in kinds)
    ]
    names: dict[str, str] = {}
    for field in [*LINE.names, *fields]:
        name = field
        while name in header.names or name in names.values():
            name = PREFIX + name
        names[field] = name
    return names


def without_earlier_results(frame: Frame, defaults: Defaults) -> tuple[list[int], str | None]:
    """The columns to keep, and the kind that any others came from, for rows that are mended and run again.

    Results that this run would not give again are input like any other, as when ladders go on to be checked.
    """
    everything = list(range(len(frame.names)))
    if (first := first_result_column(frame)) is None:
        return everything, None
    header, later = Header.of(frame.names[:first], defaults.kind, defaults.fields), frame.names[first:]
    if "kind" in header.fields:
        named = pc.utf8_lower(as_text(frame.column(header.fields.index("kind")))).unique().to_pylist()
        kinds = KINDS.keys() & {*named, defaults.kind, *header.kinds_for(header.present)}
        # Rows of other kinds, which are no longer in the frame, have left their columns empty.
        empty = {name for column, name in enumerate(later, first) if frame.column(column).null_count == len(frame)}
        names = {*added_names(header, kinds).values(), *empty.intersection(added_names(header, KINDS).values())}
        return [column for column in everything if column < first or frame.names[column] not in names], None
    usual = header.kinds_for(header.present)
    choices = [[defaults.kind]] if defaults.kind else [usual, *([kind] for kind in KINDS)]
    for kinds_tried in choices:
        names = set(added_names(header, kinds_tried).values())
        if kinds_tried and names.issubset(later) and all(map(header.can_make, kinds_tried)):
            kept = [column for column in everything if column < first or frame.names[column] not in names]
            return kept, kinds_tried[0] if len(kinds_tried) == 1 else None
    return everything, None


def first_result_column(frame: Frame) -> int | None:
    """The last `status` that stands before an `error`, and holds only statuses."""
    for column in reversed(range(len(frame.names) - 1)):
        if [name.replace(PREFIX, "") for name in frame.names[column : column + 2]] == LINE.names:
            statuses: Any = frame.column(column)
            with suppress(pa.ArrowException):
                if set(as_text(statuses).unique().to_pylist()) <= set(Status):
                    return column
    return None
