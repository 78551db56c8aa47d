"""Jobs from Python objects, as JSON."""

import json
from collections.abc import Mapping
from typing import Any

import msgspec

from lexmill.errors import ErrorCode
from lexmill.wire.chunks import Entry, Refusal


def to_plain(value: Any) -> object:
    """What msgspec cannot encode by itself."""
    if hasattr(value, "model_dump"):
        fields = value.model_dump(mode="json", exclude_unset=True)
        return {"kind": value.kind, **fields} if hasattr(value, "result_type") else fields
    if hasattr(value, "tolist"):  # numpy's and pandas' numbers, strings and arrays
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"a {type(value).__name__} cannot be written as JSON")


encode_json = msgspec.json.Encoder(enc_hook=to_plain).encode


def encode_job(job: object) -> Entry:
    try:
        return encode_json(job)
    except (TypeError, ValueError, RecursionError) as error:
        known = job if isinstance(job, Mapping) else {}
        known_fields = {name: known[name] for name in ("id", "kind") if type(known.get(name)) in (str, int)}
        return Refusal(ErrorCode.INVALID_JOB, f"the job is not JSON: {error}", json.dumps(known_fields).encode())
