"""The kind `puzzle.scan`: where any word of the lexicon stands in a grid."""

from jobs.answers import one_by_one, written_by
from jobs.lexicon.indexes import Index
from jobs.lexicon.shelf import Lexicon
from jobs.lexicon.table import Letters, word_table
from jobs.native.arrays import Bytes, CodePoints, Int32Array, Int64Array, code_points, text_of
from jobs.native.compiling import kernel
from jobs.native.intrinsics import put
from jobs.native.texts import Texts
from jobs.puzzle.automaton import Automaton, build_automaton, letter_table
from jobs.puzzle.hits import put_hits
from jobs.puzzle.matching import fold_case
from jobs.puzzle.sweep import Lines, find_hits, hit_space, lines_of
from lexmill.models.puzzle import ScanJob


@Index
def lexicon_automaton(lexicon: Lexicon) -> Automaton:
    points, starts = word_table(lexicon).letters
    folded = code_points(fold_case(text_of(points)))
    return make_automaton(Letters(folded, starts), letter_table())


@kernel
def make_automaton(words: Letters, table: Int32Array) -> Automaton:
    return build_automaton(words, table)


@one_by_one
def solve_scans(job: ScanJob, lexicon: Lexicon) -> bytes:
    table, lines = word_table(lexicon), lines_of(job.grid, job.directions, job.wrap, job.min_length)
    grid = code_points(fold_case("".join(job.grid)))
    arguments = (lexicon_automaton(lexicon), table.texts, table.letters, grid, lines, letter_table(), hit_space())
    return written_by(write_scan, *arguments)


@kernel
def write_scan(
    out: Bytes,
    automaton: Automaton,
    spellings: Texts,
    words: Letters,
    grid: CodePoints,
    lines: Lines,
    table: Int32Array,
    space: Int64Array,
) -> int:
    hits = find_hits(automaton, words, grid, lines, table, space)
    return put(out, put_hits(out, put(out, 0, '{"found":'), hits, spellings, words, lines), "}")
