"""Result lines read back as plain data, which is several times cheaper than as models."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Any

import msgspec

from lexmill.chunks import pack_segment, unpack_segment

Fields = dict[str, Any]


class Record(msgspec.Struct, gc=False):
    job: str
    id: str | int | None
    meta: Fields | None
    kind: str | None
    status: str
    result: Fields | None
    error: Fields | None

    @property
    def number(self) -> str:
        return self.job.partition(".")[2]


read_records = msgspec.json.Decoder(Record).decode_lines


class Spool:
    """Blocks kept on disk, for formats that must see every result before they write the first."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._sizes: list[int] = []

    def keeping(self, blocks: Iterable[bytes]) -> Iterator[bytes]:
        for block in blocks:
            self._sizes.append(self._file.write(pack_segment(block)))
            yield block

    def replay(self) -> Iterator[bytes]:
        self._file.seek(0)
        for size in self._sizes:
            yield unpack_segment(self._file.read(size))


@contextmanager
def spooling() -> Iterator[Spool]:
    with tempfile.TemporaryFile() as file:
        yield Spool(file)
