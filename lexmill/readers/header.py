"""A table's header: which column is which field, and which kind of job they make."""

import re
from collections.abc import KeysView
from functools import lru_cache
from typing import NamedTuple

from lexmill.errors import InputError
from lexmill.games.job import Job
from lexmill.games.kinds import KINDS
from lexmill.readers.notes import Notes
from lexmill.text.letters import bare_letters
from lexmill.text.phrasing import is_within_slips

SHORTEST_MISSPELLING = 4
WORD = re.compile(r"[^\s\d:]+")


@lru_cache(maxsize=4096)
def squeezed(name: str) -> str:
    """`Min Length`, `min-length` and `minLength` all name one field."""
    return re.sub(r"[\W_]", "", bare_letters(name[:100]).lower())


FIELDS = {squeezed(field): field for kind in KINDS.values() for field in kind.job.model_fields}


def fields_of(kind: str) -> KeysView[str]:
    return KINDS[kind].job.model_fields.keys()


def fitting_kinds(fields: set[str]) -> list[str]:
    """The kinds that these fields make, less any whose fields another kind uses along with more.

    Where a family's plain kind fits, as `ladder` does for `start` and `end`, it stands for the family.
    """
    used = {kind: fields & fields_of(kind) for kind in KINDS if KINDS[kind].can_be_made_of(fields)}
    used = {
        kind: own
        for kind, own in used.items()
        if not (KINDS[kind].never_with and fields.issuperset(KINDS[kind].never_with))
    }
    kinds = [kind for kind in used if not any(used[kind] < other for other in used.values())]
    return [kind for kind in kinds if "." not in kind or kind.partition(".")[0] not in kinds]


class Header(NamedTuple):
    names: list[str]
    fields: list[str | None]
    given: frozenset[str] = frozenset()
    """Fields that have a default, and so need no column."""

    @classmethod
    def of(cls, cells: list[str], kind: str | None, given: frozenset[str] = frozenset()) -> Header:
        names = [cell.strip() or f"column {number}" for number, cell in enumerate(cells, 1)]
        keys = [squeezed(cell) if cell.strip()[:1] != "_" else "" for cell in cells]
        fields = [FIELDS.get(key) for key in keys]
        # Beside the fields of another kind, such columns are the user's own.
        kinds = [kind] if kind else [] if "kind" in fields else fitting_kinds(set(filter(None, fields)))
        for other_names in (KINDS[name].other_names for name in kinds or KINDS):
            if other_names and other_names.keys() <= set(keys) and set(other_names.values()).isdisjoint(fields):
                fields = [other_names.get(key, field) for key, field in zip(keys, fields, strict=True)]
        return cls(names, fields, given)

    @property
    def present(self) -> set[str]:
        return set(filter(None, self.fields))

    def kinds_for(self, fields: set[str]) -> list[str]:
        """Defaults complete a job, but never turn it into one of another kind."""
        kinds = fitting_kinds(fields) or fitting_kinds(fields | self.given)
        return [kind for kind in kinds if fields & fields_of(kind) - Job.model_fields.keys()]

    def can_make(self, kind: str) -> bool:
        needs_some = KINDS[kind].required or KINDS[kind].either_of
        return not needs_some or KINDS[kind].can_be_made_of(self.present | self.given)

    def misspelt(self, kind: str | None) -> dict[str, str]:
        """Columns that look like a field which the table lacks: of this kind, or with None of any."""
        lacking = set(fields_of(kind) if kind else FIELDS.values()) - self.present - {"meta"}
        # Short names are near too many others, so they count only where a job would fail without them.
        needed = {name for other in ([kind] if kind else KINDS) for name in KINDS[other].required if len(name) > 2}
        suspects = sorted(field for field in lacking if len(field) >= SHORTEST_MISSPELLING or field in needed)
        return {
            name: field
            for name, own in zip(self.names, self.fields, strict=True)
            for field in suspects
            if (own is None or (kind and own not in fields_of(kind)))
            and is_within_slips(squeezed(name), squeezed(field), 1)
        }

    def weight(self, kind: str | None) -> int:
        """How much this row looks like a header; 0 if it cannot be one."""
        if kind and not self.present & fields_of(kind):
            return 0  # a plain list may well begin with `cord`, which is one slip from `word`
        fields = self.present | set(self.misspelt(kind).values())
        if kind:
            is_enough = KINDS[kind].can_be_made_of(fields | self.given) or not KINDS[kind].required
        else:
            is_enough = bool(self.kinds_for(fields))
        return len(fields) + len(self.present) if is_enough or "kind" in self.present else 0


class Candidate(NamedTuple):
    """A row that names the fields of a job."""

    weight: int
    row: int
    header: Header
    like_row: int | None
    """Another row that is shaped like it, which makes it data."""


def shape_of(cells: list[str]) -> list[str]:
    """What sort of thing each filled cell holds."""
    filled = [(column, text) for column, cell in enumerate(cells) if (text := cell.strip())]
    return [
        f"{column} {'word' if WORD.fullmatch(text) else 'number' if text.isdigit() else 'text'}"
        for column, text in filled
    ]


def case_of(cells: list[str]) -> tuple[bool, bool]:
    text = "".join(cells)
    return text.islower(), text.isupper()


def find_like_row(rows: list[list[str]], row: int, header: Header, kind: str | None) -> int | None:
    """In a single column, one word is shaped like any other, so there its case must also be the data's, or lower."""
    shape = shape_of(rows[row])
    below = next((cells for cells in rows[row + 1 :] if shape_of(cells)), rows[row])
    for number, cells in enumerate(rows[:row]):
        is_same_case = case_of(cells) == case_of(below) or "".join(cells + rows[row]).islower()
        is_like = shape_of(cells) == shape and (len(shape) > 1 or is_same_case)
        if is_like and not cells[0].lstrip().startswith(("#", "sep=")):
            return number
    # With one field's name only, `rack,pins` above pairs such as `lead,gold` may be a job like them.
    pairs = [cells for cells in rows[row:] if shape_of(cells)]
    is_among_pairs = not kind and len(header.present) == 1 < len(pairs) and all(map(is_word_pair, pairs))
    return rows.index(pairs[1], row + 1) if is_among_pairs else None


def is_word_pair(cells: list[str]) -> bool:
    return len(cells) == 2 and len(cells[0]) == len(cells[1]) and "".join(cells).isalpha()


def find_candidates(rows: list[list[str]], kind: str | None, given: frozenset[str]) -> list[Candidate]:
    headers = [Header.of(cells, kind, given) for cells in rows]
    return [
        Candidate(weight, row, header, find_like_row(rows, row, header, kind))
        for row, header in enumerate(headers)
        if (weight := header.weight(kind))
    ]


def choose_header(candidates: list[Candidate]) -> Candidate | None:
    """The first of those that name the most fields. A row among like rows is never the header."""
    possible = [candidate for candidate in candidates if candidate.like_row is None]
    return max(possible, key=lambda found: (found.weight, len(found.header.names), -found.row), default=None)


def no_header(candidates: list[Candidate], notes: Notes) -> InputError:
    for _, row, _, like_row in candidates:
        return InputError(
            f"{notes.place(row + 1)}: this could be the header, or a job like {notes.unit} {(like_row or 0) + 1}; "
            "if it is the header, delete what stands above it, and if it is a job, add a header or give --kind"
        )
    return InputError(
        f"{notes.name} is not JSON, and has no header row that names a job's fields, such as `start,end` or "
        "`letters`; for a plain list, give --kind"
    )
