"""Result lines that wait on disk."""

import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import IO

from lexmill.wire.chunks import pack_segment, unpack_segment
from lexmill.wire.result_line import Fields, ResultLine, read_lines


class Spool:
    """Blocks kept on disk, for formats that must see every result before they write the first."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._sizes: list[int] = []

    def keeping(self, blocks: Iterable[bytes]) -> Iterator[bytes]:
        for block in blocks:
            self.keep_all([block])
            yield block

    def keep_all(self, blocks: Iterable[bytes]) -> None:
        self._sizes += map(self._file.write, map(pack_segment, blocks))

    def clear(self) -> None:
        self._file.truncate(self._file.seek(0))
        self._sizes.clear()

    def replay(self, count: int | None = None) -> Iterator[bytes]:
        """All of them, or the first so many."""
        self._file.seek(0)
        for size in self._sizes[:count]:
            yield unpack_segment(self._file.read(size))


@contextmanager
def spooling() -> Iterator[Spool]:
    with tempfile.TemporaryFile() as file:
        yield Spool(file)


@contextmanager
def spooled_lines(blocks: Iterable[bytes]) -> Iterator[Callable[[], Iterator[ResultLine[Fields | None]]]]:
    """Once all have come, a function that gives them anew each time."""
    with spooling() as spool:
        spool.keep_all(blocks)
        yield lambda: chain.from_iterable(map(read_lines, spool.replay()))
