"""What the columns under a header are to each kind of job, in a table or a data frame."""

import itertools
from collections.abc import Callable
from typing import NamedTuple

from lexmill.errors import InputError
from lexmill.games.job import Job
from lexmill.games.kinds import KINDS
from lexmill.readers.cells import column_for
from lexmill.readers.header import Header, fields_of
from lexmill.text.phrasing import quote


class Plan(NamedTuple):
    """What each column is to one kind of job."""

    fields: list[tuple[int, str, Callable[[str], object] | None]]
    meta: list[tuple[int, str]]
    misspelt: list[tuple[int, str]]


class Columns:
    """An ambiguous header raises InputError. `where` names its place, and `option` the way to give a kind."""

    def __init__(self, header: Header, kind: str | None, where: str, option: str = "--kind") -> None:
        self.header = header
        self.kind_column = header.fields.index("kind") if "kind" in header.fields else None
        self.kinds = [kind] if kind else header.kinds_for(header.present)
        """Those that a row may have if it names none."""
        self._plans: dict[str | None, Plan] = {}
        for column, field in enumerate(header.fields):
            if field and header.fields.index(field) < column:
                raise InputError(f"{where}: two columns are named {quote(header.names[column])}")
        if self.kind_column is None:
            self._require_a_kind(where, option)

    def kind_for(self, filled: set[str]) -> str | None:
        """The kind of a row that names none, and has these fields."""
        if len(self.kinds) == 1:
            return self.kinds[0]
        fitting = [kind for kind in self.kinds if KINDS[kind].can_be_made_of(filled | self.header.given)]
        return fitting[0] if len(fitting) == 1 else None

    def plan(self, kind: str | None) -> Plan:
        kind = kind if kind in KINDS else None
        if kind not in self._plans:
            self._plans[kind] = self._make_plan(kind)
        return self._plans[kind]

    def _require_a_kind(self, where: str, option: str) -> None:
        for kind in self.kinds or (None,):
            for name, field in self.header.misspelt(kind).items():
                raise InputError(f"{where}: {misspelling(name, field)}")
        for kind, other in itertools.combinations(self.kinds, 2):
            if self.header.present & fields_of(kind) & fields_of(other) - Job.model_fields.keys():
                raise InputError(
                    f"{where}: these columns fit {' and '.join(self.kinds)}; add a `kind` column, or give {option}"
                )

    def _make_plan(self, kind: str | None) -> Plan:
        own = fields_of(kind) if kind else Job.model_fields.keys()
        slips = self.header.misspelt(kind) if kind else {}
        plan, taken = Plan([], [], []), set()
        for column, (name, field) in enumerate(zip(self.header.names, self.header.fields, strict=True)):
            if name in slips:
                plan.misspelt.append((column, misspelling(name, slips[name])))
            elif field is None or field not in own:
                key = name.removeprefix("meta.")
                plan.meta.append((column, f"{key} ({column + 1})" if key in taken else key))
                taken.add(key)
            elif field != "kind":
                plan.fields.append((column, field, column_for(kind, field).read))
        return plan


def misspelling(name: str, field: str) -> str:
    return f"the column {quote(name)} looks like a misspelt {field!r}; correct it, or call it {quote('meta.' + name)}"
