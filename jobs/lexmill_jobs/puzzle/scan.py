"""The kind `puzzle.scan`: where any word of the lexicon stands in a grid."""

import unicodedata
from functools import lru_cache
from itertools import chain, islice, product
from typing import NamedTuple

import numpy as np

from lexmill.games.puzzle.scan import ScanJob
from lexmill.text.letters import match_key, read_cell, read_word, split_cells
from lexmill_jobs.answers import one_by_one, oversized, written_by
from lexmill_jobs.lexicon.finder import Lexicon
from lexmill_jobs.lexicon.indexes import Index
from lexmill_jobs.lexicon.table import Letters, WordTable, letters_of, spelling_of, word_table
from lexmill_jobs.native.arrays import Bytes, CodePoints, Int32Array, Int64Array, code_points, offsets_of, text_of
from lexmill_jobs.native.compiling import kernel
from lexmill_jobs.native.intrinsics import put
from lexmill_jobs.puzzle.automaton import Automaton, letter_table, make_automaton
from lexmill_jobs.puzzle.hits import put_hits
from lexmill_jobs.puzzle.matching import CodedGrid, find_words, fold_case
from lexmill_jobs.puzzle.sweep import MOST_HITS, WORD_SHIFT, Lines, SweepSpace, find_hits, lines_of, sweep_space

NO_LETTER = "\0"
MOST_OUTLINES = 16


@one_by_one
def solve(job: ScanJob, lexicon: Lexicon) -> bytes:
    table, lines = word_table(lexicon), lines_of(job.grid, job.directions, job.wrap, job.min_length)
    if has_accents(text_of(table.alphabet)):
        return scan_with_accents(job, lexicon, lines)
    rows = [row if isinstance(row, str) else "".join(map(as_one_point, row)) for row in job.grid]
    grid = code_points(fold_case("".join(rows)))
    return written_by(write_scan, lexicon_automaton(lexicon), table, grid, lines, sweep_space())


@lru_cache(maxsize=16)
def has_accents(alphabet: str) -> bool:
    """Whether some word may read differently from one grid to another, or have a cell of several code points."""
    keys = map(match_key, alphabet)
    return any(read_cell(key) != [key] or unicodedata.category(key[0]) in ("Mn", "Mc") for key in keys)


def as_one_point(cell: str) -> str:
    return key if len(key := match_key(cell)) == 1 else NO_LETTER


@Index
def lexicon_automaton(lexicon: Lexicon) -> Automaton:
    points, starts = word_table(lexicon).letters
    folded = code_points(fold_case(text_of(points)))
    return make_automaton(Letters(folded, starts), letter_table())


@kernel
def write_scan(
    out: Bytes, automaton: Automaton, table: WordTable, grid: CodePoints, lines: Lines, space: SweepSpace
) -> int:
    hits = find_hits(automaton, table.letters, grid, lines, space)
    at = put(out, 0, '{"found":')
    at = put_hits(out, at, hits, table.texts, table.letters, lines)
    return put(out, at, "}")


class Outlines(NamedTuple):
    """The lexicon with each cell as its base letter, which is the same however a grid makes a word read."""

    automaton: Automaton
    letters: Letters
    words: Int32Array  # those of outline n are words[starts[n] : starts[n + 1]]
    starts: Int32Array


def scan_with_accents(job: ScanJob, lexicon: Lexicon, lines: Lines) -> bytes:
    """The outlines give the few words that may be there, and those are then sought as a `puzzle` job would."""
    index, grid, table = lexicon_outlines(lexicon), CodedGrid(job.grid), word_table(lexicon)
    outline = code_points("".join([outlines_of_cell(cell)[0] or NO_LETTER for cell in grid.cells]))
    hits = list_outlines(index, outline, lines, sweep_space())
    if len(hits) == MOST_HITS:
        raise oversized()
    seen = np.unique(hits >> WORD_SHIFT)
    spans = map(range, index.starts[seen].tolist(), index.starts[seen + 1].tolist(), strict=True)
    words = [spelling_of(table, word) for word in np.unique(index.words[list(chain.from_iterable(spans))]).tolist()]
    found = find_words(grid.points, [grid.encode(read_word(word, grid.codes)) for word in words], lines)
    return b'{"found":%b}' % found.as_json(words, lines)


@lru_cache(maxsize=1 << 14)
def outlines_of_cell(cell: str) -> tuple[str, ...]:
    """As one cell; and for a letter such as ß, also as the several that it reads as."""
    plain = "".join(key[0] for key in read_cell(match_key(cell)))
    return tuple(dict.fromkeys((plain[:1], plain)))


@Index
def lexicon_outlines(lexicon: Lexicon) -> Outlines:
    words_of: dict[str, list[int]] = {}
    for number, word in enumerate(lexicon.read().words):
        ways = [word] if word.isascii() else product(*map(outlines_of_cell, split_cells(word)))
        for way in islice(ways, MOST_OUTLINES):
            words_of.setdefault("".join(way) or NO_LETTER, []).append(number)
    letters = letters_of(list(words_of))
    words = np.fromiter(chain.from_iterable(words_of.values()), np.int32)
    return Outlines(
        make_automaton(letters, letter_table()), letters, words, offsets_of(list(map(len, words_of.values())))
    )


@kernel
def list_outlines(index: Outlines, grid: CodePoints, lines: Lines, space: SweepSpace) -> Int64Array:
    return find_hits(index.automaton, index.letters, grid, lines, space)
