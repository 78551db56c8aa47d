"""Reading many jobs at once, as columns, at a fifth of the cost of a model for each.

Nothing here says what a job is. msgspec cuts each line into a record with its model's fields, and pydantic validates
each field's column by that model's own annotation. A line that either of them refuses goes to the model itself.
"""

from collections import defaultdict
from functools import cache
from itertools import repeat
from operator import attrgetter, is_not
from typing import Any, TypedDict, Union

import msgspec
from pydantic import TypeAdapter, ValidationError

from lexmill.errors import JobError
from lexmill.games.job import Job, Word
from lexmill.games.kinds import KINDS
from lexmill.games.validation import parse_jobs
from lexmill.lexicons.word_list import are_normalized
from lexmill.wire.chunks import Entry
from lexmill_jobs.job_columns import AlikeJobs
from lexmill_jobs.preparation import preparation

FEW_JOBS = 32
META_DEPTH = 4
"""Deeper data is left to pydantic, whose limit on depth is not msgspec's."""
UNREAD = (msgspec.DecodeError, RecursionError, TypeError, UnicodeError)


class Record(msgspec.Struct, tag_field="kind", forbid_unknown_fields=True, gc=False):
    """It stands in for a job's model, for a solver that reads only the fields."""


def read_in_bulk(entries: list[Entry]) -> list[Job | JobError]:
    """The same fields and the same errors as `parse_jobs` gives."""
    records = [] if len(entries) < FEW_JOBS else cut_into_records(entries)
    if not records:
        return parse_jobs(entries)
    groups = group_records(records)
    refused = [place for places, alike in groups for place in (validate_alike(places, alike) if alike else places)]
    if len(groups) == 1 and not refused:
        return groups[0][1] or []
    for place, job in zip(refused, parse_jobs([entries[place] for place in refused]), strict=True):
        records[place] = job
    return records


def cut_into_records(entries: list[Any]) -> list[Any]:
    """With None for each line that is no record. It gives up if the first lines are none."""
    records: list[Record | None] = []
    decode, rest = record_decoder().decode, iter(entries)
    while len(records) < len(entries):
        try:
            records.extend(map(decode, rest))
        except UNREAD:
            records.append(None)
            if len(records) == FEW_JOBS // 4 and not any(records):
                return []
    return records


def group_records(records: list[Any]) -> list[tuple[Any, AlikeJobs | None]]:
    """The places and the records of each group that has one kind, and agrees in its `context_fields`."""
    first = records[0]
    is_one_kind = first is not None and len(set(map(type, records))) == 1
    if is_one_kind and all(len(set(map(attrgetter(name), records))) == 1 for name in first.context_fields):
        return [(range(len(records)), AlikeJobs(records))]
    groups = defaultdict(list)
    for place, record in enumerate(records):
        groups[record and record.group_key(record)].append(place)
    return [(places, key and AlikeJobs([records[place] for place in places])) for key, places in groups.items()]


def validate_alike(places: list[int], records: AlikeJobs) -> list[int]:
    """Give the records their validated values, and return the places of those that have a fault."""
    model = KINDS[records[0].kind].job
    columns = {name: column for name, column in records.columns.items() if needs_validating(model, name, column)}
    context = {name: getattr(records[0], name) for name in model.context_fields}
    try:
        valid = columns_adapter(model).validate_python(columns | context)
    except ValidationError as error:
        found = {fault["loc"][1] if fault["loc"][0] not in context else None for fault in error.errors()}
        faulty = [number for number in range(len(places)) if number in found or None in found]
        if sound := sorted(set(range(len(places))).difference(faulty)):
            validate_alike([places[number] for number in sound], AlikeJobs([records[number] for number in sound]))
        return [places[number] for number in faulty]
    for name, column in columns.items():
        values = records.columns[name] = [valid[name]] * len(records) if name in context else valid[name]
        if any(map(is_not, values, column, strict=True)):
            list(map(setattr, records, repeat(name), values))
    return []


def needs_validating(model: type[Job], name: str, column: list[Any]) -> bool:
    about = model.model_fields[name]
    if about.is_required():
        return not (about.rebuild_annotation() == Word and are_normalized(column))
    if isinstance(about.default, int | float):  # 0 equals False, and is not always as valid
        return any(map(is_not, column, repeat(about.default)))
    return column.count(about.default) < len(column)


@cache
def columns_adapter(model: type[Job]) -> TypeAdapter[dict[str, Any]]:
    """Each of the `context_fields` has one value, which the validators of later fields see as they do in the model."""
    with preparation.off_the_clock():
        fields = {name: about.rebuild_annotation() for name, about in model.model_fields.items()}
        lists = {name: list.__class_getitem__(field) for name, field in fields.items()}
        columns = lists | {name: fields[name] for name in model.context_fields}
        return TypeAdapter(TypedDict("Columns", columns, total=False))  # type: ignore[operator]


@cache
def record_decoder() -> msgspec.json.Decoder[Any]:
    """For the kinds whose fields can be validated apart. Those that are slow to solve would gain nothing."""
    with preparation.off_the_clock():
        records = [
            record_type(name, kind.job)
            for name, kind in KINDS.items()
            if not (kind.job.__pydantic_decorators__.model_validators or kind.job.may_take_seconds)
        ]
        return msgspec.json.Decoder(Union[*records])


def record_type(kind: str, model: type[Job]) -> type[msgspec.Struct]:
    fields = [
        (
            name,
            shallow_meta() if name == "meta" else str if about.annotation is str else Any,
            msgspec.NODEFAULT if about.is_required() else about.default,
        )
        for name, about in model.model_fields.items()
        if name != "kind"
    ]
    key = attrgetter("kind", *model.context_fields)
    shared = {"kind": kind, "context_fields": model.context_fields, "group_key": key}
    return msgspec.defstruct(model.__name__, fields, bases=(Record,), namespace=shared, tag=kind, kw_only=True)


def shallow_meta() -> Any:
    scalar = str | int | float | bool | None
    nested: Any = scalar
    for _ in range(META_DEPTH - 1):
        nested = scalar | list[nested] | dict[str, nested]
    return dict[str, nested] | None
