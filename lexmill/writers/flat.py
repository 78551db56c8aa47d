"""Results as one flat table, with just the columns that its kinds and its `meta` need."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice, repeat, zip_longest
from operator import attrgetter, itemgetter
from typing import cast

import msgspec

from lexmill.games.kind import TableRow
from lexmill.games.kinds import KINDS
from lexmill.wire.result_line import FailureFields, Fields, ResultLine

Line = ResultLine[Fields | None]
Column = Sequence[object]
RowsOf = Callable[[Fields], Sequence[TableRow]]

JOB_COLUMNS = ["job", "id", "kind", "status"]
ERROR_FIELDS = list(FailureFields.__annotations__)
ERROR_COLUMNS = [f"error_{field}" for field in ERROR_FIELDS]
MOST_META_COLUMNS = 1000
ROWS_AT_ONCE = 2048


class Columns:
    def __init__(self, kinds: list[str], meta_keys: list[str], failed_fields: Iterable[str]) -> None:
        columns_of = {kind: KINDS[kind].columns.split() for kind in kinds}
        results = list(dict.fromkeys(chain(*columns_of.values(), failed_fields)))
        own = [*JOB_COLUMNS, *results, *ERROR_COLUMNS]
        # Past a point, `meta` is no set of columns but data with keys of its own, and goes whole in one.
        self._meta_keys = meta_keys if len(meta_keys) <= MOST_META_COLUMNS else None
        names = ["meta"] if self._meta_keys is None else meta_keys
        names = [f"meta.{name}" if name in own else name for name in names]
        self.header = [*JOB_COLUMNS, *names, *results, *ERROR_COLUMNS]
        self._results = results
        self._rows_of = {kind: rows_under(results, columns, KINDS[kind].rows) for kind, columns in columns_of.items()}

    def parts(self, lines: list[Line]) -> Iterator[list[Column]]:
        """The rows of some results, as the columns of a few thousand at a time."""
        rows_of = self._rows_of
        groups = [
            rows_of[line.kind](line.result) if line.result and line.kind else self._unsolved(line) for line in lines
        ]
        rows = chain.from_iterable(groups)
        line_of_row = chain.from_iterable(map(repeat, lines, map(len, groups), strict=True))
        is_a_row_each = set(map(len, groups)) == {1}
        for start in range(0, sum(map(len, groups)), ROWS_AT_ONCE):
            owners = lines[start : start + ROWS_AT_ONCE] if is_a_row_each else list(islice(line_of_row, ROWS_AT_ONCE))
            columns = [*self._labels(owners), *zip_longest(*islice(rows, ROWS_AT_ONCE))]
            yield columns + [[None] * len(owners)] * (len(self.header) - len(columns))

    def _labels(self, lines: list[Line]) -> Iterator[Column]:
        yield from (list(map(attrgetter(name), lines)) for name in JOB_COLUMNS)
        if self._meta_keys is None:
            yield [as_cell(line.meta) for line in lines]
        elif self._meta_keys:
            metas = [line.meta or {} for line in lines]
            for key in self._meta_keys:
                values = list(map(dict.get, metas, repeat(key)))
                yield values if {dict, list}.isdisjoint(map(type, values)) else list(map(as_cell, values))

    def _unsolved(self, line: Line) -> list[TableRow]:
        if not line.error:
            return [()]
        cells = own_cells(line.kind, line.error)
        return [(*(as_typed(cells.get(name)) for name in self._results), *attrgetter(*ERROR_FIELDS)(line.error))]


def rows_under(header: list[str], columns: list[str], rows: RowsOf) -> RowsOf:
    """A kind's `rows`, with each cell moved to its column's place in the header."""
    if header[: len(columns)] == columns:
        return rows
    padding = (None,) * (len(columns) + 1)
    move = itemgetter(*(columns.index(name) if name in columns else -1 for name in header))
    return lambda result: [move(row + padding) for row in rows(result)]


def own_cells(kind: str | None, error: FailureFields) -> Fields:
    """The fields of a failed job, so that its row can be told from the others, and mended."""

    try:
        job = msgspec.json.decode(error.input or "", type=Fields)
    except msgspec.DecodeError, RecursionError:
        return {}
    fields = KINDS[kind].job.model_fields if kind and kind in KINDS else ()
    return {name: value for name, value in job.items() if name in fields and name not in (*JOB_COLUMNS, "meta")}


def as_typed(value: object) -> object:
    return ", ".join(value) if isinstance(value, list) and all(type(item) is str for item in value) else as_cell(value)


def as_cell(value: object) -> object:
    return msgspec.json.encode(value).decode() if isinstance(value, dict | list) else value


class Survey:
    """What the results so far need of a table."""

    def __init__(self) -> None:
        self.is_ascii = True
        self.columns = Columns([], [], [])
        self._kinds: dict[str, None] = {}
        self._meta_keys: dict[str, None] = {}
        self._failed_fields: dict[str, None] = {}

    def add(self, block: bytes, lines: Sequence[ResultLine[object]]) -> None:
        self.is_ascii = self.is_ascii and block.isascii()
        needs = self._kinds, self._meta_keys, self._failed_fields
        before = sum(map(len, needs))
        self._kinds.update(dict.fromkeys(filter(None, map(attrgetter("kind"), lines))))
        if len(self._meta_keys) <= MOST_META_COLUMNS:
            self._meta_keys.update(dict.fromkeys(chain.from_iterable(filter(None, map(attrgetter("meta"), lines)))))
        for line in filter(attrgetter("error"), lines):
            self._failed_fields.update(dict.fromkeys(own_cells(line.kind, cast(FailureFields, line.error))))
        if sum(map(len, needs)) > before:
            self.columns = Columns(*map(list, needs))
