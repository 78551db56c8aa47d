"""Word-search files."""

from collections import deque
from dataclasses import replace

from lexmill import limits
from lexmill.errors import InputError
from lexmill.games.puzzle.grid import cells_of
from lexmill.readers.notes import Notes
from lexmill.readers.puzzle_layouts.lines import MalformedError, Puzzle, lines_of
from lexmill.readers.puzzle_layouts.placement import blocks_of, leave_out
from lexmill.readers.puzzle_layouts.sized import read_sized, with_sizes_joined
from lexmill.readers.puzzle_layouts.unsized import read_unsized
from lexmill.readers.puzzle_layouts.words import GridText, items_on, words_in
from lexmill.readers.source import Source, is_url, read_bytes, source_name
from lexmill.readers.text import decode
lazy from lexmill.readers.download import download  # httpx is slow to import

LONGEST_TITLE = 6


def read_text(source: Source, encoding: str | None) -> str:
    if is_url(source):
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


def read_sought_words(source: Source, puzzles: list[Puzzle], *, encoding: str | None = None) -> list[str]:
    """A file of only the words for these puzzles, perhaps under their count, or a title and a blank line."""
    notes = Notes(source_name(source))
    words = parse_sought_words(read_text(source, encoding), grids_of(puzzles), notes)
    notes.publish()
    return words


def grids_of(puzzles: list[Puzzle]) -> GridText:
    return GridText(*(cells_of(puzzle.grid) for puzzle in puzzles))


def parse_sought_words(text: str, grids: GridText, notes: Notes) -> list[str]:
    blocks = blocks_of(lines_of(text))
    is_title = len(blocks) > 1 and len(blocks[0]) == 1 < len(blocks[1]) and len(items_on(blocks[0][0])) == 1
    if is_title and not grids.count_held(blocks[0]):
        leave_out(blocks.pop(0), notes)
    words = words_in([line for block in blocks for line in block], grids, notes)
    if not words:
        raise InputError(f"{notes.name} holds no words")
    return words


def parse_puzzles(text: str, name: str) -> list[Puzzle]:
    notes, lines = Notes(name), lines_of(text)
    try:
        if all(line.is_gap for line in lines):
            raise MalformedError(1, "the file is empty")
        sized = with_sizes_joined(lines)
        filled = [place for place, line in enumerate(sized) if not line.is_gap][:LONGEST_TITLE]
        start = next((place for place in filled if sized[place].size), None)
        if start is None:
            first, *others = read_unsized(lines, notes)
        else:
            first, *others = read_sized(
                deque(sized[start:]), [sized[place] for place in filled if place < start], notes
            )
    except MalformedError as error:
        raise InputError(f"{name}, {error}") from None
    return [replace(first, notes=notes.publish()), *others]
