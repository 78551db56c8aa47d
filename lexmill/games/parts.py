"""Making the many small parts of a result, such as its hits or words, in bulk.

Validating them one by one takes several times as long as solving the job. msgspec checks the same types as it
decodes, so each model need only be given its fields, as `model_construct` does.
"""

from collections import deque
from collections.abc import Iterable
from functools import cache
from itertools import repeat
from typing import Any, NotRequired, TypedDict, Union, get_args, get_origin

import msgspec
from pydantic import BaseModel

from lexmill.games.kinds import KINDS
from lexmill.wire.result_line import Fields, ResultLine

SLOTS: Any = vars(BaseModel)


def part_of(annotation: Any) -> type[BaseModel] | None:
    """The model of a list's items, if they have one."""
    item = get_args(annotation)[0] if get_origin(annotation) is list else None
    return item if isinstance(item, type) and issubclass(item, BaseModel) else None


@cache
def parts_in(model: type[BaseModel]) -> dict[str, type[BaseModel]]:
    return {name: part for name, about in model.model_fields.items() if (part := part_of(about.annotation))}


def as_dict(model: type[BaseModel], is_part: bool = False) -> Any:
    """The same fields for msgspec. Whatever is no part is left for pydantic to check."""
    fields: dict[str, Any] = {}
    for name, about in model.model_fields.items():
        part = parts_in(model).get(name)
        usual = about.annotation if is_part else Any
        field = list.__class_getitem__(as_dict(part, is_part=True)) if part else usual
        fields[name] = field if about.is_required() else NotRequired[field]
    return TypedDict(model.__name__, fields)  # type: ignore[operator]


@cache
def line_decoder() -> msgspec.json.Decoder[Any]:
    fields = dict.fromkeys(ResultLine.__annotations__.keys() - {"kind"}, Any)
    lines = [
        msgspec.defstruct(name, [*{**fields, "result": as_dict(result)}.items()], tag_field="kind", tag=name)
        for name, kind in KINDS.items()
        if parts_in(result := kind.job.result_type)
    ]
    return msgspec.json.Decoder(Union[*lines])


def with_parts_made(line: bytes) -> Fields | None:
    """A result line's fields, with the parts as models; or None if it has no parts, or they are not as expected."""
    try:
        decoded = line_decoder().decode(line)
    except msgspec.DecodeError, RecursionError:
        return None
    kind = decoded.__struct_config__.tag
    for name, model in parts_in(KINDS[kind].job.result_type).items():
        decoded.result[name] = make_all(model, decoded.result[name])
    return {**msgspec.structs.asdict(decoded), "kind": kind}


@cache
def defaults_of(model: type[BaseModel]) -> Fields:
    return {name: about.default for name, about in model.model_fields.items()}


def make_all(model: type[BaseModel], items: list[Fields]) -> list[Any]:
    if len(set(map(len, items))) != 1:
        return items
    fields_sets: Iterable[set[str]] = repeat(set(items[0]))  # one will do, since a set of all fields cannot grow
    if len(items[0]) < len(defaults := defaults_of(model)):
        items, fields_sets = list(map(defaults.__or__, items)), map(set, items)
    made = list(map(object.__new__, repeat(model, len(items))))
    deque(map(SLOTS["__dict__"].__set__, made, items, strict=True), 0)
    deque(map(SLOTS["__pydantic_fields_set__"].__set__, made, fields_sets, strict=False), 0)
    deque(map(SLOTS["__pydantic_extra__"].__set__, made, repeat(None)), 0)
    deque(map(SLOTS["__pydantic_private__"].__set__, made, repeat(None)), 0)
    return made
