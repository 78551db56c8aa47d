"""The kind `puzzle`: where given words stand in a grid."""

import numpy as np

from jobs.answers import one_by_one, written_by
from jobs.lexicon.shelf import Lexicon
from jobs.lexicon.table import Letters
from jobs.native.arrays import Bytes, CodePoints, Int32Array, Int64Array, code_points
from jobs.native.compiling import kernel
from jobs.native.intrinsics import put
from jobs.native.json_writer import close_list, put_character, put_int, put_text
from jobs.native.texts import Texts, line_starts, quoted_lines
from jobs.puzzle.automaton import build_automaton, letter_table
from jobs.puzzle.hits import cover_cells, distinct_hits, put_hits
from jobs.puzzle.matching import fold_case, sought_words
from jobs.puzzle.sweep import Lines, find_hits, hit_space, lines_of, unpack_hit
from lexmill.models.puzzle import PuzzleJob


@one_by_one
def solve_puzzles(job: PuzzleJob, _: Lexicon) -> bytes:
    spellings, letters = sought_words(job.words, job.case_sensitive)
    cells = "".join(job.grid)
    lines = lines_of(job.grid, job.directions, job.wrap)
    points, folded = code_points(letters), code_points(cells if job.case_sensitive else fold_case(cells))
    starts, hits = search_grid(points, len(spellings), folded, lines, letter_table(), hit_space())
    words = Letters(points, starts)
    hits = distinct_hits(hits, words, lines)
    return written_by(write_puzzle, hits, quoted_lines(spellings), words, code_points(cells), lines)


@kernel
def search_grid(
    points: CodePoints, count: int, grid: CodePoints, lines: Lines, table: Int32Array, space: Int64Array
) -> tuple[Int32Array, Int64Array]:
    """Where each of the words in `points` starts, and their hits."""
    words = Letters(points, line_starts(points, count))
    return words.starts, find_hits(build_automaton(words, table), words, grid, lines, table, space)


@kernel
def write_puzzle(out: Bytes, hits: Int64Array, quoted: Bytes, words: Letters, grid: CodePoints, lines: Lines) -> int:
    count = len(words.starts) - 1
    spellings = Texts(quoted, line_starts(quoted, count))
    at = put_int(out, put(out, 0, '{"rows":'), lines.rows)
    at = put_int(out, put(out, at, ',"cols":'), lines.cols)
    at = put_hits(out, put(out, at, ',"found":'), hits, spellings, words, lines)
    if at > len(out):
        return at

    is_found = np.zeros(count, np.bool_)
    for hit in hits:
        is_found[unpack_hit(hit)[0]] = True
    at = put(out, at, ',"missing":[')
    for word in range(count):
        if not is_found[word]:
            at = put(out, put_text(out, at, spellings, word), ",")

    covered = np.zeros(len(grid), np.bool_)
    cover_cells(covered, hits, words, lines)
    at = put(out, close_list(out, at), ',"leftover":"')
    for cell in range(len(grid)):
        end = put_character(out, at, grid[cell])
        at = at if covered[cell] else end  # written over, which is cheaper than a branch
    return put(out, at, '"}')
