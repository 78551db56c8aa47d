"""From hits to a result."""

from jobs.answers import OVERFLOW
from jobs.lexicon.table import Letters, length_of
from jobs.native.arrays import Bytes, Flags, Int64Array
from jobs.native.compiling import helper, inlined
from jobs.native.intrinsics import put, put_bytes
from jobs.native.json_writer import close_list, put_cell, put_text
from jobs.native.texts import Texts, texts_of
from jobs.puzzle.sweep import MOST_HITS, STEP_TABLE, Lines, unpack_hit, wrapped
from lexmill.models.grid import DIRECTIONS

DIRECTION_NAMES, DIRECTION_STARTS = texts_of(list(DIRECTIONS))


@helper
def put_hits(out: Bytes, at: int, hits: Int64Array, spellings: Texts, words: Letters, lines: Lines) -> int:
    if len(hits) == MOST_HITS:
        return OVERFLOW
    at = put(out, at, "[")
    for hit in hits:
        word, cell, direction = unpack_hit(hit)
        row, col = locate(cell, lines.cols)
        reach = length_of(words, word) - 1
        at = put_text(out, put(out, at, '{"word":'), spellings, word)
        at = put_cell(out, put(out, at, ',"start":'), row, col)
        end_row = wrapped(row + reach * STEP_TABLE[direction, 0], lines.rows)
        end_col = wrapped(col + reach * STEP_TABLE[direction, 1], lines.cols)
        at = put(out, put_cell(out, put(out, at, ',"end":'), end_row, end_col), ',"direction":')
        at = put_bytes(out, at, DIRECTION_NAMES, DIRECTION_STARTS[direction], DIRECTION_STARTS[direction + 1] - 1)
        at = put(out, at, "},")
    return close_list(out, at)


@helper
def cover_cells(covered: Flags, hits: Int64Array, words: Letters, lines: Lines) -> None:
    for hit in hits:
        word, cell, direction = unpack_hit(hit)
        row, col = locate(cell, lines.cols)
        for _ in range(length_of(words, word)):
            covered[row * lines.cols + col] = True
            row = wrapped(row + STEP_TABLE[direction, 0], lines.rows)
            col = wrapped(col + STEP_TABLE[direction, 1], lines.cols)


@inlined
def locate(cell: int, cols: int) -> tuple[int, int]:
    row = cell // cols
    return row, cell - row * cols
