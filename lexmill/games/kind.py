"""The record that says all there is to say of a kind of job, but how to solve it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from lexmill.games.job import Job
from lexmill.wire.result_line import Fields

TableRow = tuple[object, ...]


class PrintedPuzzle(NamedTuple):
    """What a page shows: a word search with its hits, or some ladders."""

    grid: Sequence[Sequence[str]] = ()
    words: Sequence[str] = ()
    hits: Sequence[Fields] = ()
    ladders: Sequence[Sequence[str]] = ()
    message: str | None = None


@dataclass(frozen=True)
class Kind:
    """Its solver is `solve`, in the module of `lexmill_jobs` that has the same game and name as the record's."""

    job: type[Job]
    example: Fields
    example_result: Fields

    columns: str
    """Those of its table rows, with spaces between."""
    rows: Callable[[Fields], Sequence[TableRow]]
    """One for the job, or one for each item of a list. A row may stop short of the last columns."""
    text: Callable[[Fields], Iterable[str]]
    """A line that sums the result up, then a line for each item."""
    verdict: Callable[[Fields], str | None] | None = None
    """Why a result does not pass `--strict`, if it does not."""
    page: Callable[[Fields], PrintedPuzzle | None] | None = None

    variants: tuple[Fields, ...] = ()
    """Changes to the example that reach its solver's other kernels and indexes, for `lexmill prepare`."""

    either_of: tuple[str, ...] = ()
    """Optional fields of which a job needs one."""
    never_with: tuple[str, ...] = ()
    """Fields that together mean another kind, in a table that names none."""
    other_names: dict[str, str] = field(default_factory=dict)
    """What else a table may call some fields, if it calls them all so."""
    line_fields: Callable[[str], tuple[str, ...]] | None = None
    """The fields that a line of a plain list gives, if not the required ones; or none, if it cannot be a job."""

    @property
    def name(self) -> str:
        return str(self.job.model_fields["kind"].default)

    @property
    def required(self) -> tuple[str, ...]:
        return tuple(name for name, about in self.job.model_fields.items() if about.is_required())

    def fields_on(self, line: str) -> tuple[str, ...]:
        return self.line_fields(line) if self.line_fields else self.required

    def can_be_made_of(self, fields: set[str]) -> bool:
        return bool(fields.intersection(self.either_of) or (self.required and fields.issuperset(self.required)))


def each(shared: TableRow, items: Iterable[TableRow]) -> list[TableRow]:
    """An empty list still gets a row, so that no job goes missing."""
    return [shared + item for item in items] or [shared]


def one_row(result: Fields) -> list[TableRow]:
    """For a result whose fields are its columns."""
    return [tuple(result.values())]
