"""A range: consecutive jobs of a batch, as they are stored."""

from typing import NamedTuple

from lexmill.games.labels import read_labels
from lexmill.wire.chunks import Chunk, pack_segment, unpack_segment
from lexmill.wire.result_line import keep_status, unsolved_line
from lexmill.wire.status import Status


class JobRange(NamedTuple):
    """It is a segment if `status` is done, and else a chunk."""

    batch_id: str
    first: int
    last: int
    status: Status
    packed: bytes

    def lines(self, status: Status | None = None) -> bytes:
        """A result line for each job, or for each that has this status."""
        if self.status is Status.DONE:
            return keep_status(unpack_segment(self.packed), status)
        if status not in (None, self.status):
            return b""
        entries = enumerate(Chunk.unpack(self.packed).entries, self.first)
        return b"".join(unsolved_line(self.batch_id, n, read_labels(entry), self.status) for n, entry in entries)

    def line(self, number: int) -> bytes:
        offset = number - self.first
        if self.status is Status.DONE:
            return self.lines().split(b"\n", offset + 1)[offset] + b"\n"
        entry = Chunk.unpack(self.packed).entries[offset]
        return unsolved_line(self.batch_id, number, read_labels(entry), self.status)

    def from_job(self, number: int) -> JobRange:
        """Without the jobs before this one. After a failover, jobs that were read may come again in other ranges."""
        if (offset := number - self.first) <= 0:
            return self
        if self.status is Status.DONE:
            return self._replace(first=number, packed=pack_segment(self.lines().split(b"\n", offset)[-1]))
        return self._replace(first=number, packed=Chunk.unpack(self.packed)[offset:].pack())
