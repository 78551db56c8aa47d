"""A table's header: which column is which field, and which kind of job they make."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from lexmill.models.kinds import JOB_MODELS

SHORTEST_MISSPELLING = 4


@lru_cache(maxsize=4096)
def squeezed(name: str) -> str:
    """`Min Length`, `min-length` and `minLength` all name one field."""
    return re.sub(r"[\W_]", "", name[:100].lower())


FIELDS = {squeezed(field): field for model in JOB_MODELS.values() for field in model.model_fields}


@cache
def needed_fields(kind: str) -> tuple[str, ...]:
    """Those that a job of this kind cannot do without, in their usual order."""
    return tuple(name for name, field in JOB_MODELS[kind].model_fields.items() if field.is_required())


def can_make(kind: str, fields: set[str]) -> bool:
    if kind == "scrabble.moves":
        return bool(fields & {"rack", "cgp"})
    return bool(needed_fields(kind)) and fields.issuperset(needed_fields(kind))


def fitting_kinds(fields: set[str]) -> list[str]:
    """The kinds that these fields make, less any whose fields another kind uses along with more.

    Where a family's plain kind fits, as `ladder` does for `start` and `end`, it stands for the family.
    """
    used = {kind: fields & JOB_MODELS[kind].model_fields.keys() for kind in JOB_MODELS if can_make(kind, fields)}
    kinds = [kind for kind in used if not any(used[kind] < other for other in used.values())]
    return [kind for kind in kinds if "." not in kind or kind.partition(".")[0] not in kinds]


def is_one_slip(typed: str, name: str) -> bool:
    """Whether one letter added, dropped or changed, or two swapped, turns one into the other."""
    if abs(len(typed) - len(name)) > 1:
        return False
    while typed and name and typed[0] == name[0]:
        typed, name = typed[1:], name[1:]
    return typed[1:] in (name, name[1:]) or typed == name[1:] or typed == name[1::-1] + name[2:]


class Header(NamedTuple):
    names: list[str]
    fields: list[str | None]

    @classmethod
    def of(cls, cells: list[str]) -> "Header":
        names = [cell.strip() or f"column {number}" for number, cell in enumerate(cells, 1)]
        return cls(names, [FIELDS.get(squeezed(cell)) if cell.strip()[:1] != "_" else None for cell in cells])

    @property
    def present(self) -> set[str]:
        return set(filter(None, self.fields))

    def misspelt(self, kind: str | None) -> dict[str, str]:
        """Columns that look like a field which the table lacks: of this kind, or with None of any."""
        lacking = set(JOB_MODELS[kind].model_fields if kind else FIELDS.values()) - self.present
        # Short names are near too many others, so they count only where a job would fail without them.
        needed = {name for other in ([kind] if kind else JOB_MODELS) for name in needed_fields(other) if len(name) > 2}
        suspects = sorted(field for field in lacking if len(field) >= SHORTEST_MISSPELLING or field in needed)
        return {
            name: field
            for name, own in zip(self.names, self.fields, strict=True)
            for field in suspects
            if (own is None or (kind and own not in JOB_MODELS[kind].model_fields))
            and is_one_slip(squeezed(name), squeezed(field))
        }

    def weight(self, kind: str | None) -> int:
        """How much this row looks like a header; 0 if it cannot be one."""
        fields = self.present | set(self.misspelt(kind).values())
        if kind:
            is_enough = can_make(kind, fields) or (
                not needed_fields(kind) and fields & JOB_MODELS[kind].model_fields.keys()
            )
        else:
            is_enough = bool(fitting_kinds(fields))
        return len(fields) + len(self.present) if is_enough or "kind" in self.present else 0
