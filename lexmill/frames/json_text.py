"""Arrow arrays as arrays of JSON text, a column at a time. A null stays null, and so does NaN."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

import msgspec
import pyarrow as pa
import pyarrow.compute as pc

from lexmill.wire.encoding import encode_json

TEXT = pa.large_string()
JSON = pa.json_(TEXT)
ESCAPES = {mark: msgspec.json.encode(mark).decode()[1:-1] for mark in ["\\", '"', *map(chr, range(32))]}
WHOLE_FLOATS = 2.0**63


def joined(*parts: Any) -> Any:
    """Arrays and strings, end to end. Null if any part is."""
    return pc.binary_join_element_wise(*(pa.scalar(part, TEXT) if type(part) is str else part for part in (*parts, "")))


def plain(array: Any) -> Any:
    """In one piece, not dictionary-encoded, and with one type for all text."""
    if isinstance(array, pa.ChunkedArray):
        array = array.combine_chunks()
    if pa.types.is_dictionary(array.type):
        return plain(array.dictionary).take(array.indices)
    if pa.types.is_run_end_encoded(array.type):
        return plain(pc.run_end_decode(array))
    if array.type in (pa.string(), pa.string_view(), pa.binary(), pa.large_binary(), pa.binary_view()):
        with suppress(pa.ArrowInvalid):  # bytes that are no text
            return array.cast(TEXT)
    return array


def json_of(array: Any) -> Any:
    array = plain(array)
    kind = array.type
    if isinstance(kind, pa.JsonType):
        return array.storage.cast(TEXT)
    if kind == TEXT:
        return joined('"', escaped(array), '"')
    if pa.types.is_integer(kind) or pa.types.is_boolean(kind) or pa.types.is_null(kind):
        return array.cast(TEXT)
    if pa.types.is_floating(kind):
        return json_of_floats(array.cast(pa.float64()))
    if pa.types.is_struct(kind):
        members = [(field.name, json_of(values)) for field, values in zip(kind, array.flatten(), strict=True)]
        return pc.if_else(array.is_valid(), json_object(members, len(array)), pa.scalar(None, TEXT))
    if isinstance(kind, pa.ListType | pa.LargeListType | pa.FixedSizeListType) and not pa.types.is_map(kind):
        return json_of_lists(array)
    return json_of_objects(array.to_pylist(maps_as_pydicts="lossy")).storage  # dates, decimals and other rare types


def escaped(texts: Any) -> Any:
    if pc.any(pc.match_substring_regex(texts, r'[\x00-\x1f"\\]')).as_py():
        for mark, escape in ESCAPES.items():
            texts = pc.replace_substring(texts, mark, escape)
    return texts


def json_of_floats(numbers: Any) -> Any:
    """pandas turns whole numbers into floats as soon as one is missing, so those are written as whole again."""
    is_whole = pc.and_(pc.equal(numbers, pc.floor(numbers)), pc.less(pc.abs(numbers), WHOLE_FLOATS))
    whole = pc.if_else(is_whole, numbers, 0.0).cast(pa.int64(), safe=False).cast(TEXT)
    texts = numbers.cast(TEXT)
    texts = pc.if_else(pc.is_inf(numbers), joined('"', texts, '"'), pc.if_else(is_whole, whole, texts))
    return pc.if_else(pc.is_nan(numbers), pa.scalar(None, TEXT), texts)


def json_of_lists(lists: Any) -> Any:
    lengths = pc.list_value_length(lists).fill_null(0).cast(pa.int64())
    offsets = pa.concat_arrays([pa.array([0], pa.int64()), pc.cumulative_sum(lengths)])
    items = pa.LargeListArray.from_arrays(offsets, json_of(lists.flatten()).fill_null("null"), mask=lists.is_null())
    return joined("[", pc.binary_join(items, pa.scalar(",", TEXT)), "]")


def json_object(members: Sequence[tuple[str, Any]], count: int) -> Any:
    """From names and their arrays of JSON. Members that are null are left out."""
    pairs = [joined(f",{encode_json(name).decode()}:", values).fill_null("") for name, values in members]
    inside = pc.ascii_ltrim(joined(*pairs), ",") if pairs else pa.repeat(pa.scalar("", TEXT), count)
    return joined("{", inside, "}")


def json_of_objects(values: Iterable[object]) -> Any:
    """For values that Arrow has no type for."""
    return JSON.wrap_array(pa.array([None if value is None else json_of_object(value) for value in values], TEXT))


def json_of_object(value: object) -> bytes:
    try:
        return encode_json(value)
    except TypeError, ValueError, RecursionError:
        return encode_json({"unreadable": ascii(value)})  # which no field takes, so that its row fails
