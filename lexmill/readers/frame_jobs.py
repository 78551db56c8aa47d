"""A data frame of jobs."""

from collections.abc import Iterator, Mapping, Sequence

import pyarrow as pa

from lexmill import limits
from lexmill.frames.libraries import Frame, frame_of
from lexmill.games.kinds import KINDS
from lexmill.readers.arrow_jobs import ArrowRows, check_row_count
from lexmill.readers.defaults import Defaults
from lexmill.readers.header import Header
from lexmill.readers.job_source import JobSource
from lexmill.readers.notes import Notes
from lexmill.readers.par_lexicons import ParLexicons
from lexmill.wire.chunks import CHUNK_JOBS, Chunk

NAME = "the frame"
SLICE_BYTES = 4 * limits.MIB


class FrameJobs(JobSource):
    """A job for each row, from the `columns` with these numbers. Its line is its row, from 1."""

    def __init__(
        self, frame: Frame, columns: Sequence[int], defaults: Defaults, lexicons: ParLexicons, *, has_labels: bool
    ) -> None:
        check_row_count(len(frame), NAME)
        self.header = Header.of([frame.names[column] for column in columns], defaults.kind, defaults.fields)
        self.notes = []
        self._rows = ArrowRows(self.header, defaults.kind, NAME, "`kind=`", has_labels=has_labels)
        self._arrays = {used: frame.column(columns[used]) for used in self._rows.used}
        self._count, self._defaults, self._lexicons = len(frame), defaults, lexicons

    def expected_total(self) -> int:
        return self._count

    def kinds(self) -> set[str]:
        """Those that its rows have, or that its columns make."""
        kinds = set(self._rows.columns.kinds if self._rows.columns.kind_column is None else ())
        if not kinds:
            for arrays, lines in self._slices():
                kinds.update(self._rows.kinds_of(arrays, len(lines)).unique().to_pylist())
        return kinds & KINDS.keys()

    def chunks(self) -> Iterator[Chunk]:
        notes = Notes(NAME)
        chunks = (chunk for arrays, lines in self._slices() for chunk in self._rows.chunks(arrays, lines))
        yield from map(self._lexicons.attach, self._defaults.fill(chunks, notes, have_kinds=True))
        self.notes = notes.publish()

    def _slices(self) -> Iterator[tuple[dict[int, pa.Array], range]]:
        size = sum(array.nbytes for array in self._arrays.values())
        step = max(min(SLICE_BYTES * self._count // max(size, 1), 4 * CHUNK_JOBS), 1)
        for start in range(0, self._count, step):
            arrays = {column: array.slice(start, step) for column, array in self._arrays.items()}
            yield arrays, range(start + 1, min(start + step, self._count) + 1)


def labelled_jobs(native: object, kind: str | None, defaults: Mapping[str, object] | None) -> FrameJobs:
    """The columns that are no fields come back in `meta`."""
    frame, lexicons = frame_of(native), ParLexicons()
    given = Defaults(kind, lexicons.named_in(defaults))
    return FrameJobs(frame, range(len(frame.names)), given, lexicons, has_labels=True)
