"""From hits to a result: dropping the repeats that wrapping makes, and writing the rest."""

import numpy as np

from jobs.answers import oversized
from jobs.lexicon.table import Letters, length_of
from jobs.native.arrays import Bytes, Flags, Int64Array
from jobs.native.compiling import helper, inlined, kernel
from jobs.native.intrinsics import put, put_bytes
from jobs.native.json_writer import close_list, put_cell, put_text
from jobs.native.texts import Texts, texts_of
from jobs.puzzle.sweep import CELL_BITS, DIRECTION_BITS, MOST_HITS, STEP_TABLE, Lines, unpack_hit, wrapped
from lexmill.models.grid import DIRECTIONS, STEPS

DIRECTION_NAMES, DIRECTION_STARTS = texts_of(list(DIRECTIONS))


def distinct_hits(hits: Int64Array, words: Letters, lines: Lines) -> Int64Array:
    """Keep the first reading, by direction and then start, of those that cover the same cells.

    The sweep has seen to palindromes. Any other repeat wraps, with a word that goes all the way round a
    line or all but one cell of it.
    """
    if len(hits) == MOST_HITS:
        raise oversized()
    if not lines.wrap:
        return hits
    rows, cols = lines.rows, lines.cols
    numbers = hits >> CELL_BITS + DIRECTION_BITS
    lengths = words.starts[numbers + 1] - words.starts[numbers] - 1
    suspects = np.flatnonzero(lengths >= min(rows, cols) - 1)
    keep, seen = np.ones(len(hits), np.bool_), set()
    for suspect in suspects[np.argsort(hits[suspects] & 7, kind="stable")].tolist():
        word, cell, direction = unpack_hit.py_func(int(hits[suspect]))  # type: ignore[attr-defined]
        (row, col), (down, right) = divmod(cell, cols), STEPS[direction]
        cells = sorted((row + n * down) % rows * cols + (col + n * right) % cols for n in range(lengths[suspect]))
        keep[suspect] = (word, *cells) not in seen
        seen.add((word, *cells))
    return hits[keep]


@kernel
def write_hits(out: Bytes, hits: Int64Array, spellings: Texts, words: Letters, lines: Lines) -> int:
    return put_hits(out, 0, hits, spellings, words, lines)


@helper
def put_hits(out: Bytes, at: int, hits: Int64Array, spellings: Texts, words: Letters, lines: Lines) -> int:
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
