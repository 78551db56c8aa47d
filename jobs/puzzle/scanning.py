"""The kind `puzzle.scan`: where any word of the lexicon stands in a grid."""

import numpy as np

from jobs.answers import one_by_one, written_by
from jobs.lexicon.indexes import Index
from jobs.lexicon.shelf import Lexicon
from jobs.lexicon.table import Letters, word_table
from jobs.native.arrays import CodePoints, Int32Array, Int64Array, code_points
from jobs.native.compiling import kernel
from jobs.puzzle.automaton import Automaton, build_automaton, letter_table
from jobs.puzzle.hits import distinct_hits, write_hits
from jobs.puzzle.matching import fold_case
from jobs.puzzle.sweep import Lines, find_hits, hit_space, lines_of
from lexmill.models.puzzle import ScanJob


@Index
def lexicon_automaton(lexicon: Lexicon) -> Automaton:
    points, starts = word_table(lexicon).letters
    folded = code_points(fold_case(points.tobytes().decode("utf-32-le")))
    return make_automaton(Letters(folded, np.array(starts)), letter_table())


@kernel
def make_automaton(words: Letters, table: Int32Array) -> Automaton:
    return build_automaton(words, table)


@one_by_one
def solve_scans(job: ScanJob, lexicon: Lexicon) -> bytes:
    table, lines = word_table(lexicon), lines_of(job.grid, job.directions, job.wrap, job.min_length)
    grid = code_points(fold_case("".join(job.grid)))
    hits = scan_grid(lexicon_automaton(lexicon), table.letters, grid, lines, letter_table(), hit_space())
    hits = distinct_hits(hits, table.letters, lines)
    return b'{"found":%b}' % written_by(write_hits, hits, table.texts, table.letters, lines)


@kernel
def scan_grid(
    automaton: Automaton, words: Letters, grid: CodePoints, lines: Lines, table: Int32Array, space: Int64Array
) -> Int64Array:
    return find_hits(automaton, words, grid, lines, table, space)
