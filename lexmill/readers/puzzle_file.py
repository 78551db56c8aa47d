"""Word-search files."""

import logging
from collections import deque

from lexmill import limits
from lexmill.errors import InputError
from lexmill.phrasing import quote
from lexmill.readers.puzzle_layouts.lines import WORD_SEPARATOR, MalformedError, Puzzle, lines_of, words_in
from lexmill.readers.puzzle_layouts.sized import read_sized
from lexmill.readers.puzzle_layouts.unsized import read_unsized
from lexmill.readers.source import Source, is_url, read_bytes, source_name
from lexmill.readers.text import decode

LONGEST_TITLE = 6

log = logging.getLogger("lexmill")


def read_text(source: Source, encoding: str | None) -> str:
    if is_url(source):
        from lexmill.readers.download import download  # httpx is slow to import

        return decode(download(str(source), limits.JOB_BYTES), source_name(source), encoding)
    return decode(read_bytes(source, limits.JOB_BYTES), source_name(source), encoding)


def read_puzzles(source: Source, *, encoding: str | None = None) -> list[Puzzle]:
    """Every puzzle in a file or at an http(s) URL."""
    return parse_puzzles(read_text(source, encoding), source_name(source))


def read_puzzle(source: Source, *, encoding: str | None = None) -> Puzzle:
    """The one puzzle in a file or at an http(s) URL."""
    puzzle, *others = read_puzzles(source, encoding=encoding)
    if others:
        raise InputError(f"{source_name(source)} holds {len(others) + 1} puzzles; use read_puzzles")
    return puzzle


def read_sought_words(source: Source, *, encoding: str | None = None) -> list[str]:
    """A file of only the words, perhaps under their count, or a title and a blank line."""
    lines = lines_of(read_text(source, encoding).strip())
    if len(lines) > 3 and lines[1].is_gap and not lines[3].is_gap and not WORD_SEPARATOR.search(lines[0].text):
        log.warning("%s: took %s for a title, not a word.", source_name(source), quote(lines[0].text))
        del lines[0]
    if words := words_in([line for line in lines if line.count is None], limits.GRID_CELLS):
        return words
    raise InputError(f"{source_name(source)} holds no words")


def parse_puzzles(text: str, name: str) -> list[Puzzle]:
    lines = lines_of(text)
    filled = [line for line in lines if not line.is_gap]
    try:
        if not filled:
            raise MalformedError(1, "the file is empty")
        for before, line in enumerate(filled[:LONGEST_TITLE]):
            if line.size:
                return list(read_sized(deque(lines[lines.index(line) :]), filled[before - 1] if before else None, name))
        return list(read_unsized(lines))
    except MalformedError as error:
        raise InputError(f"{name}, {error}") from None
