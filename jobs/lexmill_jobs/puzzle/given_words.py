"""The kind `puzzle`: where given words stand in a grid."""

from collections.abc import Sequence
from functools import reduce
from itertools import chain, groupby
from operator import iadd
from typing import Any, NamedTuple

import numpy as np

from lexmill.games.puzzle.given_words import PuzzleJob
from lexmill.games.puzzle.grid import is_plain
from lexmill.text.letters import APOSTROPHES, GAPS, read_cell, split_cells
from lexmill_jobs.answers import CALL_BUDGET, Answers, singly, written_in_calls
from lexmill_jobs.job_columns import column_of
from lexmill_jobs.lexicon.finder import Lexicon
from lexmill_jobs.lexicon.table import Letters, letters_in
from lexmill_jobs.native.arrays import Bytes, CodePoints, Flags, Int64Array, code_points
from lexmill_jobs.native.compiling import helper, kernel
from lexmill_jobs.native.intrinsics import put
from lexmill_jobs.native.json_writer import close_list, put_character, put_int, put_text
from lexmill_jobs.native.texts import Texts, texts_of
from lexmill_jobs.puzzle.any_letters import NO_GAPS, SAME_WORD, solve_any_puzzle, with_grid
from lexmill_jobs.puzzle.automaton import REPEATED, build_automaton
from lexmill_jobs.puzzle.hits import cover_cells, put_hits
from lexmill_jobs.puzzle.matching import fold_case
from lexmill_jobs.puzzle.sweep import Lines, SweepSpace, direction_bits, find_hits, sweep_space, unpack_hit


class Puzzles(NamedTuple):
    """Some jobs, one after another."""

    shapes: Int64Array  # by job: rows, cols, directions, wrap, number of words
    cells: CodePoints
    matched_cells: CodePoints
    spellings: Texts
    words: Letters


class SweptGrid(NamedTuple):
    grid: CodePoints
    lines: Lines
    spellings: Texts
    words: Letters
    symmetry: Bytes


class Read(NamedTuple):
    """Jobs in which each cell is one code point, and no two words read alike unless they are one word."""

    cells: str
    matched_cells: str
    words: str  # as they read in their grid, each with a newline after it
    is_spelt_out: bool = True


def solve(jobs: Sequence[PuzzleJob], lexicon: Lexicon) -> Answers:
    if plain := read_plain(jobs):
        yield from solve_together(jobs, [plain])
        return
    for is_simple, run in groupby(zip(jobs, map(read_simply, jobs), strict=True), lambda pair: pair[1] is not None):
        alike, reads = zip(*run, strict=True)
        yield from solve_together(alike, reads) if is_simple else solve_any_puzzle(alike, lexicon)


def read_plain(jobs: Sequence[PuzzleJob]) -> Read | None:
    """All at once, if they have nothing but ASCII letters, and agree about case."""
    rows: list[Any] = reduce(iadd, column_of(jobs, "grid"), [])
    words: list[str] = reduce(iadd, column_of(jobs, "words"), [])
    if not (is_plain(rows) and is_plain(words) and len({job.case_sensitive for job in jobs}) == 1):
        return None
    cells, fold = "".join(rows), str if jobs[0].case_sensitive else fold_case
    return Read(cells, fold(cells), fold("\n".join([*words, ""])))


def read_simply(job: PuzzleJob) -> Read | None:
    """All its words are read at once. That serves nearly every job, at a tenth of the cost of `solve_any_puzzle`."""
    if plain := read_plain([job]):
        return plain
    try:
        cells, words = "".join(job.grid), "\n".join([*job.words, ""])  # type: ignore[arg-type]
    except TypeError:
        return None
    fold = str if job.case_sensitive else fold_case
    held, closed = set(fold(cells)), fold(words).translate(NO_GAPS)
    if not (isinstance(split_cells(closed), str) and held.isdisjoint(GAPS + APOSTROPHES)):
        return None
    read = closed.translate({ord(key): "".join(read_cell(key, held)) for key in set(closed) - held - {"\n"}})
    readings = set(read.split())
    if len(read.split()) < len(job.words) or len(readings) < len(set(fold(words).translate(SAME_WORD).split())):
        return None
    return Read(cells, fold(cells), read, is_spelt_out=read == closed)


def solve_together(jobs: Sequence[PuzzleJob], reads: Sequence[Read]) -> Answers:
    """There is a read for each job, or one for them all."""
    cells, matched_cells, words, is_spelt_out = zip(*reads, strict=True)
    shapes = [
        (len(job.grid), len(job.grid[0]), direction_bits(job.directions), job.wrap, len(job.words)) for job in jobs
    ]
    puzzles = Puzzles(
        np.array(shapes, np.int64),
        code_points("".join(cells)),
        code_points("".join(matched_cells)),
        texts_of(list(chain.from_iterable(column_of(jobs, "words")))),
        letters_in("".join(words)),
    )
    answers = written_in_calls(write_puzzles, len(jobs), puzzles, sweep_space())
    if all(is_spelt_out):
        return answers
    return (
        with_grid(answer, job) if not read.is_spelt_out and isinstance(answer, bytes) else answer
        for job, read, answer in zip(jobs, reads, singly(answers), strict=True)
    )


@kernel
def write_puzzles(out: Bytes, job: int, puzzles: Puzzles, space: SweepSpace) -> tuple[int, int]:
    shapes, cells, matched_cells, (quoted, quoted_starts), (points, starts) = puzzles
    cell = word = at = effort = 0
    for earlier in range(job):
        cell += shapes[earlier, 0] * shapes[earlier, 1]
        word += shapes[earlier, 4]
    while job < len(shapes) and at + effort < CALL_BUDGET:
        lines = Lines(shapes[job, 0], shapes[job, 1], shapes[job, 2], shapes[job, 3] != 0, 1)
        size = lines.rows * lines.cols
        count = shapes[job, 4]
        words = Letters(points, starts[word : word + count + 1])
        spellings = Texts(quoted, quoted_starts[word : word + count + 1])
        automaton = build_automaton(words, space.letters)
        hits = find_hits(automaton, words, matched_cells[cell : cell + size], lines, space)
        marks = np.zeros(size + count, np.bool_)
        puzzle = SweptGrid(cells[cell : cell + size], lines, spellings, words, automaton.symmetry)
        at = put_puzzle(out, at, puzzle, hits, marks)
        job += 1
        cell += size
        word += count
        effort += size
    return job, at


@helper
def put_puzzle(out: Bytes, at: int, puzzle: SweptGrid, hits: Int64Array, marks: Flags) -> int:
    grid, lines, spellings, words, symmetry = puzzle
    at = put(out, at, '{"rows":')
    at = put_int(out, at, lines.rows)
    at = put(out, at, ',"cols":')
    at = put_int(out, at, lines.cols)
    at = put(out, at, ',"found":')
    at = put_hits(out, at, hits, spellings, words, lines)
    if at > len(out):
        return at

    is_covered = marks[: len(grid)]
    is_found = marks[len(grid) :]
    for hit in hits:
        is_found[unpack_hit(hit)[0]] = True
    at = put(out, at, ',"missing":[')
    for word in range(len(is_found)):
        if not is_found[word] and symmetry[word] != REPEATED:
            at = put_text(out, at, spellings, word)
            at = put(out, at, ",")

    cover_cells(is_covered, hits, words, lines)
    at = close_list(out, at)
    at = put(out, at, ',"leftover":"')
    for cell in range(len(grid)):
        end = put_character(out, at, grid[cell])
        at = at if is_covered[cell] else end  # written over, which is cheaper than a branch
    return put(out, at, '"}\n')
