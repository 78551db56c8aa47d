"""The labels of a job that may be invalid, for a result line that has no result."""

lazy from pydantic_core import from_json  # it would double the start-up time of commands that only pass results on

from lexmill.wire.chunks import Entry, Refusal
from lexmill.wire.result_line import JobLabels
lazy from lexmill.games.kinds import KINDS


def read_labels(entry: Entry) -> JobLabels:
    try:
        fields = from_json(entry.known_fields if isinstance(entry, Refusal) else entry, allow_partial=True)
    except ValueError:
        return JobLabels()
    if not isinstance(fields, dict):
        return JobLabels()
    id_, meta, kind = fields.get("id"), fields.get("meta"), fields.get("kind")
    return JobLabels(
        id_ if type(id_) in (str, int) else None,
        meta if isinstance(meta, dict) else None,
        kind if isinstance(kind, str) and kind in KINDS else None,
    )
