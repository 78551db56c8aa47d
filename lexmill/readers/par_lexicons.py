"""Word lists that jobs give as files, in place of a stored lexicon's name.

The producer reads each one, sends it with the batch, and writes its name into the job. So a worker never opens a
file for a job, and nor does the HTTP API.
"""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from lexmill.errors import ErrorCode, InputError
from lexmill.lexicons.word_list import BUILT_IN_LEXICONS, WordList, normalize_word
from lexmill.readers.lexicon_choice import load_words
from lexmill.readers.notes import Notes
from lexmill.text.phrasing import quote
from lexmill.wire.chunks import Chunk, ChunkWithLexicons, Entry, Refusal, gather
from lexmill.wire.encoding import encode_job
lazy from lexmill.readers.word_list import read_word_list

FIELD = "par_lexicon"
QUOTED_FIELD = b'"%b"' % FIELD.encode()


def names_a_file(typed: str) -> bool:
    """Whether a lexicon that a person typed is a file, and not a name."""
    if typed.lower() in BUILT_IN_LEXICONS:
        return False
    return "/" in typed or "." in typed or (os.path.exists(typed) and not os.path.isdir(typed))  # noqa: PTH110, PTH112


class ParLexicons:
    """Those of one batch."""

    def __init__(self) -> None:
        self._names: set[str] = set()
        self._unsent: list[WordList] = []

    def encode(self, job: object) -> Entry:
        """A job from Python, where a string is never taken for a path."""
        return encode_job(self.named_in(job))

    def named_in(self, job: Any) -> Any:
        """A job or its defaults, with a name in place of a `Path` or a `WordList`."""
        is_mapping = type(job) is dict or isinstance(job, Mapping)
        given = job.get(FIELD) if is_mapping else getattr(job, "__dict__", {}).get(FIELD)
        if given is None or not isinstance(given, os.PathLike | WordList):
            return job
        named = {FIELD: self._name_for(load_words(given))}
        return {**job, **named} if is_mapping else job.model_copy(update=named)

    def read_from_files(
        self, chunks: Iterable[Chunk], folder: Path, encoding: str | None, notes: Notes
    ) -> Iterator[Chunk]:
        """For a job file, which has only text. A path is taken from the working folder, or else from `folder`."""
        names: dict[str, str | None] = {}

        def name_of(typed: str) -> str | None:
            path = next((path for path in (Path(typed), folder / typed) if os.path.isfile(path)), None)  # noqa: PTH113
            try:
                if path is None:
                    raise InputError(f"there is no file {quote(typed)}")
                return self._name_for(read_word_list(path, encoding=encoding))
            except InputError as error:  # it may quote the file, which results that go to others must not
                notes.add(f"{FIELD}: {error}")
                return None

        def named(entry: Entry) -> Entry:
            if not (isinstance(entry, bytes) and QUOTED_FIELD in entry):
                return entry
            try:
                fields = msgspec.json.decode(entry, type=dict[str, msgspec.Raw])
                typed = msgspec.json.decode(fields[FIELD], type=str).strip()
            except ValueError, KeyError, RecursionError:
                return entry  # the solver says what is wrong with it
            if typed not in names:
                names[typed] = name_of(typed) if names_a_file(typed) else typed
            if names[typed] is None:
                message = f"{FIELD}: the file {quote(typed)} is missing or is no word list; the batch's notes say more"
                return Refusal(ErrorCode.UNKNOWN_LEXICON, message, entry)
            return entry if names[typed] == typed else msgspec.json.encode({**fields, FIELD: names[typed]})

        for chunk in chunks:
            try:
                may_name_one = QUOTED_FIELD in b"".join(chunk.entries)  # type: ignore[arg-type]
            except TypeError:  # some were refused
                may_name_one = True
            yield Chunk(list(map(named, chunk.entries)), chunk.lines, chunk.sheet) if may_name_one else chunk

    def attach(self, chunk: Chunk) -> Chunk:
        """The chunk with the lists that have been named since the last one."""
        unsent, self._unsent = tuple(self._unsent), []
        return ChunkWithLexicons(chunk.entries, chunk.lines, chunk.sheet, unsent) if unsent else chunk

    def _name_for(self, words: WordList) -> str:
        """No stored lexicon can have such a name."""
        name = normalize_word(f"{words.name} ({words.sha256[:12]})")
        if name not in self._names:
            self._names.add(name)
            self._unsent.append(replace(words, name=name, counts=b""))
        return name


def chunk_of(job: object) -> Chunk:
    """One job from Python."""
    lexicons = ParLexicons()
    return lexicons.attach(next(gather([(1, lexicons.encode(job))])))
