"""Arrow's types for results, made from the models."""

from collections.abc import Iterable
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import pyarrow as pa
from pydantic import BaseModel

from lexmill.games.kinds import KINDS

SCALARS: dict[object, pa.DataType] = {bool: pa.bool_(), int: pa.int64(), float: pa.float64(), str: pa.string()}


def arrow_type(annotation: Any) -> Any:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        (only,) = set(parts) - {NoneType}
        return arrow_type(only)
    if origin is Literal:
        return SCALARS[type(parts[0])]
    if origin in (list, tuple):
        return pa.list_(arrow_type(parts[0]))
    if origin is dict:
        return pa.map_(arrow_type(parts[0]), arrow_type(parts[1]))
    if issubclass(annotation, BaseModel):
        return pa.struct({name: arrow_type(about.annotation) for name, about in annotation.model_fields.items()})
    return pa.string() if issubclass(annotation, Enum) else SCALARS[annotation]


@cache
def schema_of(kind: str) -> pa.Schema:
    return pa.schema(arrow_type(KINDS[kind].job.result_type))


def result_schema(kinds: Iterable[str]) -> pa.Schema:
    """The fields of the results of all these kinds, in an order that does not depend on theirs."""
    return pa.unify_schemas([pa.schema([]), *map(schema_of, sorted(kinds))], promote_options="permissive")
