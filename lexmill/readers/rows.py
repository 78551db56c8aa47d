"""From the rows under a header to jobs. They are made a column at a time, which spares a step of Python for each."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import chain, islice, repeat, takewhile
from typing import Any

import msgspec
from msgspec import UNSET

from lexmill.errors import ErrorCode
from lexmill.readers.cells import describe_error
from lexmill.readers.columns import Columns, Plan
from lexmill.readers.csv_rows import NumberedRow
from lexmill.readers.header import Header
from lexmill.readers.notes import Notes
from lexmill.readers.text import WRONG_ENCODING
from lexmill.text.phrasing import quote
from lexmill.wire.chunks import CHUNK_JOBS, Chunk, Entry, Refusal, cut_into_chunks

_encode = msgspec.json.Encoder().encode


def encode_fields(job: dict[str, Any]) -> Entry:
    try:
        return _encode(job)
    except UnicodeEncodeError:
        return Refusal.of_text(f"the row {WRONG_ENCODING}", json.dumps(job, ensure_ascii=False))


def encode_columns(columns: dict[str, Iterable[object]]) -> list[Entry]:
    """A job for each row, without the fields that are UNSET."""
    jobs = list(map(record_type(*columns), *columns.values(), strict=False))
    try:
        return list(map(_encode, jobs))
    except UnicodeEncodeError:
        return [encode_fields(msgspec.to_builtins(job)) for job in jobs]


@cache
def record_type(*fields: str) -> type[msgspec.Struct]:
    return msgspec.defstruct("Job", fields, gc=False)


class RowReader:
    def __init__(self, header: Header, kind: str | None, notes: Notes, line: int) -> None:
        self._header, self._notes = header, notes
        self._columns = columns = Columns(header, kind, notes.place(line))
        self._only_kind = columns.kinds[0] if columns.kind_column is None and len(columns.kinds) == 1 else None

    def read(self, rows: Iterable[NumberedRow]) -> Iterator[Chunk]:
        rows = iter(rows)
        for first in filter(None, rows):
            block: list[Any] = [first, *takewhile(bool, islice(rows, CHUNK_JOBS - 1))]
            lines, cells = map(list, zip(*block, strict=True))
            if not self._are_tidy(cells):
                lines, cells = self._tidied(block)
            yield from cut_into_chunks(self._entries(cells), lines)

    def _are_tidy(self, rows: list[Any]) -> bool:
        return (
            set(map(type, rows)) == {list}
            and min(map(len, rows)) >= len(self._header.names)
            and self._header.names not in rows
            and all(map(str.strip, map("".join, rows)))
        )

    def _tidied(self, block: list[tuple[int, list[str] | Refusal]]) -> tuple[list[int], list[Any]]:
        """Without empty rows and headers, and with a cell under each name."""
        names, width = self._header.names, len(self._header.names)
        lines, rows = [], []
        for line, cells in block:
            if cells == names and width > 1:  # as in files that were joined; in one column it may be a word
                self._notes.leave_out(line, ", ".join(names), "the header again")
            elif isinstance(cells, Refusal) or "".join(cells).strip():
                lines.append(line)
                rows.append(cells if isinstance(cells, Refusal) else cells + [""] * (width - len(cells)))
        return lines, rows

    def _entries(self, rows: list[Any]) -> list[Entry]:
        if self._only_kind and set(map(type, rows)) == {list}:
            return self._jobs(self._only_kind, rows)
        places_of_kind = defaultdict(list)
        for place, cells in enumerate(rows):
            if isinstance(cells, list):
                places_of_kind[self._only_kind or self._kind_of(cells)].append(place)
        entries = rows.copy()
        for kind, places in places_of_kind.items():
            for place, entry in zip(places, self._jobs(kind, [rows[place] for place in places]), strict=True):
                entries[place] = entry
        return entries

    def _jobs(self, kind: str | None, rows: list[list[str]]) -> list[Entry]:
        plan, cells = self._columns.plan(kind), list(zip(*rows, strict=False))
        columns: dict[str, Any] = {"kind": repeat(kind or UNSET, len(rows))}
        for column, field, read in plan.fields:
            texts = list(map(str.strip, cells[column]))
            is_ready = not read and all(texts)
            columns[field] = texts if is_ready else [(read or str)(text) if text else UNSET for text in texts]
        if plan.meta:
            columns["meta"] = metas_of({name: cells[column] for column, name in plan.meta}, columns.get("meta"))
        entries = encode_columns(columns)
        may_show_error = "#" in "".join(chain.from_iterable(cells[column] for column, _, _ in plan.fields))
        if may_show_error or plan.misspelt or max(map(len, rows)) > len(self._header.names):
            return list(map(partial(self._checked, plan), entries, rows, strict=False))
        return entries

    def _checked(self, plan: Plan, entry: Entry, cells: list[str]) -> Entry:
        if isinstance(entry, Refusal):
            return entry
        names = self._header.names
        errors = ((names[column], describe_error(cells[column].strip())) for column, _, _ in plan.fields)
        faults = [f"the cell under {quote(name)} {error}" for name, error in errors if error]
        faults += [fault for column, fault in plan.misspelt if cells[column].strip()]
        if "".join(cells[len(names) :]).strip():
            faults.append("the row has more cells than the header; put a list in quotes")
        elif not plan.misspelt:  # so the job's text has every cell
            return Refusal(ErrorCode.INVALID_JOB, faults[0], entry) if faults else entry
        return Refusal.of_text(faults[0], ",".join(cells), entry) if faults else entry

    def _kind_of(self, cells: list[str]) -> str | None:
        column = self._columns.kind_column
        if column is not None and (named := cells[column].strip().lower()):
            return named
        fields = zip(self._header.fields, cells, strict=False)
        return self._columns.kind_for({field for field, cell in fields if field and cell.strip()})


def metas_of(columns: dict[str, Sequence[str]], given: list[Any] | None) -> Iterable[object]:
    """Each row's filled cells by their names, added to what its own column `meta` has `given`."""
    pairs = map(zip, repeat(columns), zip(*columns.values(), strict=True))
    if not given and all(map(all, columns.values())):
        return map(dict, pairs)
    filled = ({name: cell for name, cell in row if cell} for row in pairs)
    return [(own or {}) | more if more else own for more, own in zip(filled, given or repeat(UNSET), strict=False)]
