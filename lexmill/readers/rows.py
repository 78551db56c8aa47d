"""From the rows under a header to jobs."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from lexmill.errors import ErrorCode
from lexmill.readers.cells import describe_error
from lexmill.readers.columns import Columns, Plan
from lexmill.readers.csv_rows import NumberedRow
from lexmill.readers.header import Header
from lexmill.readers.notes import Notes
from lexmill.readers.text import WRONG_ENCODING
from lexmill.text.phrasing import quote
from lexmill.wire.chunks import Entry, Numbered, Refusal

_encode = msgspec.json.Encoder().encode


def encode_fields(job: dict[str, Any]) -> Entry:
    try:
        return _encode(job)
    except UnicodeEncodeError:
        return Refusal.of_text(f"the row {WRONG_ENCODING}", json.dumps(job, ensure_ascii=False))


class RowReader:
    def __init__(self, header: Header, kind: str | None, notes: Notes, line: int) -> None:
        self._header, self._notes = header, notes
        self._columns = columns = Columns(header, kind, notes.place(line))
        self._only_kind = columns.kinds[0] if columns.kind_column is None and len(columns.kinds) == 1 else None
        self._only_plan = self._only_kind and columns.plan(self._only_kind)

    def read(self, rows: Iterable[NumberedRow]) -> Iterator[Numbered]:
        names, width = self._header.names, len(self._header.names)
        for row in rows:
            if row is None:
                yield None
                continue
            line, cells = row
            if not isinstance(cells, list):
                yield line, cells
            elif cells == names and width > 1:  # as in files that were joined; in one column it may be a word
                self._notes.leave_out(line, ", ".join(cells), "the header again")
            elif text := "".join(cells).strip():
                yield (
                    line,
                    self._job(cells if len(cells) >= width else cells + [""] * (width - len(cells)), "#" in text),
                )

    def _job(self, cells: list[str], may_show_error: bool) -> Entry:
        kind = self._only_kind or self._kind_of(cells)
        plan = self._only_plan or self._columns.plan(kind)
        job: dict[str, Any] = {"kind": kind} if kind else {}
        for column, field, read in plan.fields:
            if text := cells[column].strip():
                job[field] = read(text) if read else text
        if plan.meta and (meta := {name: cells[column] for column, name in plan.meta if cells[column]}):
            job["meta"] = job.get("meta", {}) | meta
        entry = encode_fields(job)
        if isinstance(entry, bytes) and (may_show_error or plan.misspelt or len(cells) > len(self._header.names)):
            return self._checked(entry, cells, plan)
        return entry

    def _checked(self, entry: bytes, cells: list[str], plan: Plan) -> Entry:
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
