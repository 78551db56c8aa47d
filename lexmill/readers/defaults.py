"""What a caller gives for the jobs that do not give it themselves: a kind, and values of fields."""

from collections.abc import Iterable, Iterator, Mapping

import msgspec

from lexmill.errors import InputError
from lexmill.games.kinds import KINDS
from lexmill.readers.cells import column_for
from lexmill.readers.header import FIELDS, fields_of, squeezed
from lexmill.readers.notes import Notes
from lexmill.text.phrasing import quote, unknown
from lexmill.wire.chunks import Chunk, Entry
from lexmill.wire.encoding import encode_json

_read_fields = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode


def check_kind(typed: str) -> str:
    if (kind := typed.strip().lower()) not in KINDS:
        raise InputError(unknown("kind", typed, KINDS))
    return kind


class Defaults:
    """A value that is a string is read as a table's cell would be."""

    def __init__(self, kind: str | None = None, fields: Mapping[str, object] | None = None) -> None:
        self._values: dict[str, object] = {}
        for name, value in (fields or {}).items():
            if (field := FIELDS.get(squeezed(str(name)))) is None:
                raise InputError(unknown("field", name, FIELDS.values()))
            self._values[field] = value
        kinds = {check_kind(str(typed)) for typed in (kind, self._values.pop("kind", None)) if typed}
        if len(kinds) > 1:
            raise InputError(f"the kind is given both as {' and as '.join(sorted(kinds))}")
        self.kind = kinds.pop() if kinds else None
        self._kind_json = encode_json(self.kind)
        self.fields = frozenset(self._values)
        self._unused = set(self.fields)
        self._pairs = {encode_json(kind): self._pairs_for(kind) for kind in KINDS}

    def fill(self, chunks: Iterable[Chunk], notes: Notes, *, have_kinds: bool = False) -> Iterator[Chunk]:
        is_needed = self.fields or (self.kind and not have_kinds)
        for chunk in chunks:
            yield Chunk(list(map(self._filled, chunk.entries)), chunk.lines, chunk.sheet) if is_needed else chunk
        for field in sorted(self._unused):
            notes.add(f"no job has the field {quote(field)}, so its default was not used")

    def _pairs_for(self, kind: str) -> dict[str, bytes]:
        pairs = {"kind": b'"kind":"%b"' % kind.encode()}
        for field in sorted(self.fields & fields_of(kind)):
            value, read = self._values[field], column_for(kind, field).read
            try:
                text = encode_json(read(value.strip()) if read and isinstance(value, str) else value)
            except (TypeError, ValueError, RecursionError) as error:
                raise InputError(f"the default of {quote(field)} is not JSON: {error}") from None
            pairs[field] = b'"%b":%b' % (field.encode(), text)
        return pairs

    def _filled(self, entry: Entry) -> Entry:
        if not isinstance(entry, bytes):
            return entry
        try:
            given = _read_fields(entry)
        except ValueError, RecursionError:
            return entry  # the solver says what is wrong with it
        pairs = self._pairs.get(bytes(given["kind"]) if "kind" in given else self._kind_json, {})
        if self._unused:
            self._unused -= pairs.keys()
        lacking = b",".join([pair for field, pair in pairs.items() if field not in given])
        return b"{%b%b%b" % (lacking, b"," if given else b"", entry.lstrip()[1:]) if lacking else entry
