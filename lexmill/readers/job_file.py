"""Job files of every form, read as a stream of chunks."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from lexmill.readers.job_source import JobSource
from lexmill.readers.json_jobs import read_json_lines, read_json_values
from lexmill.readers.notes import Notes
from lexmill.readers.par_lexicons import ParLexicons
from lexmill.readers.source import WORKBOOK_MARKS, Source, blocks_of, limited, open_source, peek, source_name, unpacked
from lexmill.readers.text import decode_blocks, whole_lines
from lexmill.system.extras import require_arrow
from lexmill.wire.chunks import Chunk, gather
lazy from lexmill.readers.defaults import Defaults  # these need the models, which are slow to load
lazy from lexmill.readers.parquet import read_parquet
lazy from lexmill.readers.table_jobs import read_text_table, read_workbook

JSON_ENDING = re.compile(r"\.(jsonl?|ndjson)(\.gz|\.zst)?$", re.IGNORECASE)
JSON_VALUES = re.compile(r'\s*+(\[\s*+[{\]]|\{[ \t]*\n\s*+")')
JSON_LINE = re.compile(r"(?:.*+\n){0,20}?[ \t]*+\{")
UNDECIDED = re.compile(r"\s*+([\[{]\s*+|[^\n\[{]*+)")
"""A beginning that does not yet show the form."""
LONGEST_BEGINNING = 1 << 20
PARQUET_MARK = b"PAR1\x15"


class Reading(NamedTuple):
    """How to read a file."""

    kind: str | None = None
    encoding: str | None = None
    defaults: Mapping[str, object] | None = None
    most_bytes: int = sys.maxsize
    on_total: Callable[[int], object] = int
    """Takes the number of jobs, if the file states it."""

    def load_defaults(self) -> Defaults:
        return Defaults(self.kind, self.defaults)


@dataclass
class JobFile(JobSource):
    """Jobs to pass to `submit`. The file is read then, in flat memory."""

    source: Source
    kind: str | None = None
    encoding: str | None = None
    defaults: Mapping[str, object] | None = None
    notes: list[str] = field(default_factory=list, init=False)
    on_progress: Callable[[int], None] | None = field(default=None, init=False, repr=False)
    """Takes the number of jobs read so far."""
    _expected_total: int | None = field(default=None, init=False, repr=False)
    _stated_total: int | None = field(default=None, init=False, repr=False)
    _begun: Iterator[Chunk] | None = field(default=None, init=False, repr=False)

    def read_ahead(self) -> None:
        """Read the first jobs now, to raise any error in the file's form."""
        chunks = self.chunks()
        self._begun = chain(list(islice(chunks, 1)), chunks)

    def chunks(self) -> Iterator[Chunk]:
        begun, self._begun = self._begun, None
        return begun or self._read()

    def expected_total(self) -> int | None:
        """A guess at the number of jobs, from how much of the file has been read."""
        return self._stated_total or self._expected_total

    def _read(self) -> Iterator[Chunk]:
        notes, lexicons, jobs = Notes(source_name(self.source)), ParLexicons(), 0
        with open_source(self.source) as stream:
            size = os.fstat(stream.fileno()).st_size if stream.seekable() else 0
            defaults = lexicons.named_in(self.defaults)
            reading = Reading(self.kind, self.encoding, defaults, on_total=partial(setattr, self, "_stated_total"))
            chunks = parse_jobs(blocks_of(stream), notes, reading)
            chunks = lexicons.read_from_files(chunks, Path(self.source).parent, self.encoding, notes)
            for chunk in map(lexicons.attach, chunks):
                jobs += len(chunk)
                self._expected_total = round(jobs * size / stream.tell()) if size else None
                if self.on_progress:
                    self.on_progress(jobs)
                yield chunk
        self.notes = notes.publish()


def read_jobs(
    source: Source,
    *,
    kind: str | None = None,
    encoding: str | None = None,
    defaults: Mapping[str, object] | None = None,
) -> JobFile:
    """`kind` is for the jobs that name none, and each of `defaults` for those that have such a field and omit it."""
    return JobFile(source, kind, encoding, defaults)


def parse_jobs(blocks: Iterable[bytes], notes: Notes, reading: Reading) -> Iterator[Chunk]:
    """The content decides the form, since a pipe or an upload has no name to go by."""
    name = notes.name
    head, blocks = peek(limited(unpacked(blocks, name), reading.most_bytes, name), len(PARQUET_MARK))
    if head.startswith(PARQUET_MARK):
        require_arrow(f"{name} is Parquet, which")
        defaults = reading.load_defaults()
        chunks = read_parquet(blocks, notes, defaults, reading.most_bytes, reading.on_total)
        yield from defaults.fill(chunks, notes, have_kinds=True)
    elif head.startswith(WORKBOOK_MARKS):
        defaults = reading.load_defaults()
        yield from defaults.fill(read_workbook(blocks, notes, defaults), notes, have_kinds=True)
    else:
        yield from parse_text(decode_blocks(blocks, name, reading.encoding), notes, reading)


def parse_text(texts: Iterator[str], notes: Notes, reading: Reading) -> Iterator[Chunk]:
    beginning = ""
    while len(beginning) < LONGEST_BEGINNING and UNDECIDED.fullmatch(beginning) and (text := next(texts, "")):
        beginning += text
    texts = chain([beginning], texts)
    is_named_json = JSON_ENDING.search(notes.name) and not reading.kind
    if JSON_VALUES.match(beginning):
        chunks = gather(read_json_values(texts, notes.name))
    elif JSON_LINE.match(beginning.lstrip()) or not beginning.strip() or is_named_json:
        chunks = read_json_lines(whole_lines(texts))
    else:
        defaults = reading.load_defaults()
        return defaults.fill(read_text_table(whole_lines(texts), notes, defaults), notes, have_kinds=True)
    return reading.load_defaults().fill(chunks, notes) if reading.kind or reading.defaults else chunks
