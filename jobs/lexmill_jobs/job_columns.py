"""A field of many jobs, as one list."""

from collections.abc import Sequence
from functools import reduce
from operator import iadd
from typing import Any

import msgspec


class AlikeJobs(list[Any]):
    """Records of one kind, with their columns at hand."""

    def __init__(self, records: list[Any]) -> None:
        super().__init__(records)
        names = records[0].__struct_fields__
        cells: list[Any] = reduce(iadd, map(msgspec.structs.astuple, records), [])
        self.columns = {name: cells[place :: len(names)] for place, name in enumerate(names)}


def column_of(jobs: Sequence[object], field: str) -> list[Any]:
    """With None for an error that stands in a job's place."""
    if isinstance(jobs, AlikeJobs):
        return [jobs[0].kind] * len(jobs) if field == "kind" else jobs.columns[field]
    return [getattr(job, field, None) for job in jobs]


def is_uniform(column: list[Any]) -> bool:
    return column.count(column[0]) == len(column)
