"""From rows of Arrow columns to jobs. They are written as JSON a column at a time."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import msgspec
import pyarrow as pa
import pyarrow.compute as pc

from lexmill import limits
from lexmill.errors import ErrorCode, InputError, TooLargeError
from lexmill.frames.json_text import JSON, TEXT, json_object, json_of, json_of_objects, plain
from lexmill.games.kinds import KINDS
from lexmill.readers.cells import read_object
from lexmill.readers.columns import Columns
from lexmill.readers.header import Header
from lexmill.wire.chunks import Chunk, Entry, Refusal, gather
from lexmill.wire.encoding import encode_json

Arrays = Mapping[int, Any]
"""Some rows, by the number of the column."""

NO_TEXT = pa.scalar(None, TEXT)
LABELS = ("id", "meta")


def check_row_count(count: int, where: str) -> None:
    if count > limits.BATCH_JOBS:
        limit = f"the limit of {limits.BATCH_JOBS:,} jobs in a batch"
        raise TooLargeError(f"{where} has {count:,} rows, over {limit}; split it")


class ArrowRows:
    """Without `has_labels`, jobs get no `id` and no `meta`, for a caller who keeps the rows."""

    def __init__(self, header: Header, kind: str | None, where: str, option: str, *, has_labels: bool) -> None:
        self.columns = Columns(header, kind, where, option)
        if not (self.columns.kinds or "kind" in header.fields):
            raise InputError(
                f"{where} has no columns that name a job's fields, such as `start` and `end`, or `letters`; "
                f"rename them, or give {option}"
            )
        if kind and "kind" not in header.fields and not header.can_make(kind):
            needed = " and ".join(KINDS[kind].required) or " or ".join(KINDS[kind].either_of)
            raise InputError(f"{where} lacks a column that a {kind} job needs: it takes {needed}")
        self._has_labels = has_labels
        misspelt = set() if has_labels else {name for other in KINDS for name in header.misspelt(other)}
        self.used = [
            column
            for column, (name, field) in enumerate(zip(header.names, header.fields, strict=True))
            if has_labels or field not in (None, *LABELS) or name in misspelt
        ]
        """The columns that it reads."""

    def kinds_of(self, arrays: Arrays, count: int) -> Any:
        """The kind that each row names, or else the one that its filled cells make, or else null."""
        columns = self.columns
        named = NO_TEXT if columns.kind_column is None else pc.utf8_lower(as_text(arrays[columns.kind_column]))
        if len(columns.kinds) <= 1:
            return pc.coalesce(named, pa.repeat(pa.scalar(columns.kind_for(set()), TEXT), count))
        fields = [(field, column) for column, field in enumerate(columns.header.fields) if field and column in arrays]
        marks = [pc.if_else(is_filled(arrays[column]), field, "") for field, column in fields]
        filled = pc.binary_join_element_wise(*marks, " ").dictionary_encode()
        kinds = [columns.kind_for(set(names.split())) for names in filled.dictionary.to_pylist()]
        return pc.coalesce(named, pa.array(kinds, TEXT).take(filled.indices))

    def chunks(self, arrays: Arrays, lines: Sequence[int]) -> Iterator[Chunk]:
        arrays = {column: plain(array) for column, array in arrays.items()}
        kinds = self.kinds_of(arrays, len(lines))
        known = pc.if_else(pc.is_in(kinds, pa.array(KINDS, TEXT)), kinds, "")
        groups = known.unique().to_pylist()
        if len(groups) == 1:
            return gather(zip(lines, self._entries(groups[0], kinds, arrays), strict=True))
        entries: list[Entry] = [b""] * len(lines)
        for kind in groups:
            rows = pc.indices_nonzero(pc.equal(known, kind))
            group = self._entries(
                kind, kinds.take(rows), {column: array.take(rows) for column, array in arrays.items()}
            )
            for row, entry in zip(rows.to_pylist(), group, strict=True):
                entries[row] = entry
        return gather(zip(lines, entries, strict=True))

    def _entries(self, kind: str, kinds: Any, arrays: Arrays) -> list[Entry]:
        plan = self.columns.plan(kind)
        members = {"kind": json_of(kinds)}
        members |= {field: cells_of(arrays[column], read) for column, field, read in plan.fields if column in arrays}
        if self._has_labels and plan.meta:
            others = json_object([(name, json_of(arrays[column])) for column, name in plan.meta], len(kinds))
            members["meta"] = merged(members.get("meta"), others)
        entries: list[Any] = json_object(list(members.items()), len(kinds)).cast(pa.large_binary()).to_pylist()
        for column, fault in plan.misspelt:
            for row in pc.indices_nonzero(is_filled(arrays[column])).to_pylist():
                if isinstance(entries[row], bytes):
                    entries[row] = Refusal(ErrorCode.INVALID_JOB, fault, entries[row])
        return entries


def as_text(array: Any) -> Any:
    """Without spaces at its ends, and null if that leaves nothing."""
    array = plain(array)
    texts = pc.utf8_trim_whitespace(array if array.type == TEXT else pc.ascii_trim(json_of(array), '"'))
    return pc.if_else(pc.equal(texts, ""), NO_TEXT, texts)


def is_filled(array: Any) -> Any:
    return as_text(array).is_valid()


def cells_of(array: Any, read: Callable[[str], object] | None) -> Any:
    """A field's JSON. Text is read as in any table, so that a list or a number may be given as a string."""
    if array.type == JSON:
        values = (text and msgspec.json.decode(text) for text in array.storage.to_pylist())
        return pa.array([read_cell(value, read) for value in values], TEXT)
    if array.type != TEXT:
        return json_of(array)
    if read is None:
        return json_of(as_text(array))
    distinct = array.dictionary_encode()
    return pa.array([read_cell(text, read) for text in distinct.dictionary.to_pylist()], TEXT).take(distinct.indices)


def read_cell(value: object, read: Callable[[str], object] | None) -> bytes | None:
    if isinstance(value, str):
        return encode_json((read or str)(text)) if (text := value.strip()) else None
    return None if value is None else encode_json(value)


def merged(own: Any, others: Any) -> Any:
    """`meta`, from the column of that name if there is one, and the columns that are no fields."""
    if own is not None:
        pairs = zip(own.to_pylist(), others.to_pylist(), strict=True)
        others = json_of_objects(read_object(first or "{}") | read_object(second) for first, second in pairs).storage
    return pc.if_else(pc.equal(others, "{}"), NO_TEXT, others)
