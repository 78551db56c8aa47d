"""The kind `puzzle.boggle`."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jobs.answers import one_by_one, written_by
from jobs.lexicon.shelf import Lexicon
from jobs.lexicon.table import NO_WORD, WordTable, length_of, word_table
from jobs.native.arrays import Bytes, CodePoints, Flags, Int32Array, Int64Array, code_points
from jobs.native.compiling import builder, helper, inlined, kernel
from jobs.native.intrinsics import put
from jobs.native.json_writer import close_list, put_cell, put_int, put_text
from jobs.native.sorting import BUCKETS, sort_keys
from jobs.puzzle.automaton import Automaton, advance, letter_table, to_letters
from jobs.puzzle.matching import fold_case
from jobs.puzzle.scanning import lexicon_automaton
from lexmill.limits import WORD_LETTERS
from lexmill.models.puzzle import BoggleJob

SCORES = np.array([1, 1, 1, 1, 1, 2, 3, 5, 11])
"""By length; the last is for all longer words too."""

# A found word is one key that sorts into result order: points short of the top, word, where its path is.
PATH_BITS, WORD_BITS, TOP_SCORE = 30, 23, 11
NO_CELL = -1


class Findings(NamedTuple):
    is_found: Flags  # all False between grids
    keys: Int64Array
    spare: Int64Array
    paths: NDArray[np.int16]  # cells, with NO_CELL after each path


@lru_cache(maxsize=4)
def findings_space(word_count: int, letter_count: int) -> Findings:
    keys, spare = np.empty((2, word_count + BUCKETS), np.int64)
    return Findings(np.zeros(word_count, np.bool_), keys, spare, np.empty(letter_count, np.int16))


@cache
def touching_cells(rows: int, cols: int) -> Int32Array:
    """For each cell, those that touch it, in reading order and then NO_CELL."""
    table = np.full((rows * cols, 9), NO_CELL, np.int32)
    for row, col in np.ndindex(rows, cols):
        block = [
            r * cols + c
            for r in (row - 1, row, row + 1)
            for c in (col - 1, col, col + 1)
            if 0 <= r < rows and 0 <= c < cols
        ]
        block.remove(row * cols + col)
        table[row * cols + col, : len(block)] = block
    return table


@one_by_one
def solve_boggle(job: BoggleJob, lexicon: Lexicon) -> bytes:
    table, cols = word_table(lexicon), len(job.grid[0])
    findings = findings_space(len(table.letters.starts), len(table.letters.points))
    dice = code_points(fold_case("".join(job.grid)) + "qu")
    return written_by(
        write_boggle,
        table,
        lexicon_automaton(lexicon),
        findings,
        dice,
        touching_cells(len(job.grid), cols),
        cols,
        job.min_length,
        letter_table(),
    )


@kernel
def write_boggle(
    out: Bytes,
    table: WordTable,
    automaton: Automaton,
    findings: Findings,
    dice: CodePoints,
    touching: Int32Array,
    cols: int,
    shortest: int,
    letters: Int32Array,
) -> int:
    """`dice` ends with a q and a u that are no cells, to learn their letters."""
    count = find_words(table, automaton, findings, to_letters(automaton.alphabet, dice, letters), touching, shortest)
    sort_keys(findings.keys, count, findings.spare, PATH_BITS)
    total = 0
    for key in findings.keys[:count]:
        total += TOP_SCORE - (key >> PATH_BITS + WORD_BITS)
    at = put_int(out, put(out, put_int(out, put(out, 0, '{"count":'), count), ',"score":'), total)
    at = put(out, at, ',"words":[')
    for key in findings.keys[:count]:
        word, step = key >> PATH_BITS & (1 << WORD_BITS) - 1, key & (1 << PATH_BITS) - 1
        findings.is_found[word] = False
        at = put_text(out, put(out, at, '{"word":'), table.texts, word)
        at = put_int(out, put(out, at, ',"score":'), TOP_SCORE - (key >> PATH_BITS + WORD_BITS))
        at = put(out, at, ',"path":[')
        while findings.paths[step] != NO_CELL:
            at = put(out, put_cell(out, at, findings.paths[step] // cols, findings.paths[step] % cols), ",")
            step += 1
        at = put(out, close_list(out, at), "},")
    return put(out, close_list(out, at), "}")


@builder
def find_words(
    table: WordTable, automaton: Automaton, findings: Findings, dice: Int32Array, touching: Int32Array, shortest: int
) -> int:
    return walk(
        table,
        automaton,
        findings,
        dice,
        touching,
        shortest,
        np.empty((4, WORD_LETTERS + 1), np.int32),
        np.zeros(len(dice), np.bool_),
    )


@inlined
def extend(automaton: Automaton, state: int, length: int, letter: int) -> int:
    """The prefix with one more letter, or 0 if no word begins so: any other move leads to a shorter state."""
    state = advance(automaton, state, letter)
    return state if state >= automaton.level_starts[length + 1] else 0


@helper
def walk(
    table: WordTable,
    automaton: Automaton,
    findings: Findings,
    dice: Int32Array,
    touching: Int32Array,
    shortest: int,
    stack: Int32Array,
    is_used: Flags,
) -> int:
    """Follow every chain of cells that begins a word, in reading order. A word keeps its first path."""
    cells, states, lengths, tried = stack[0], stack[1], stack[2], stack[3]
    q, u = dice[len(touching)], dice[len(touching) + 1]
    count = stored = depth = 0
    states[0] = lengths[0] = tried[0] = 0
    while depth or tried[0] < len(touching):
        cell = touching[cells[depth], tried[depth]] if depth else tried[0]
        tried[depth] += 1
        if cell == NO_CELL:
            is_used[cells[depth]], depth = False, depth - 1
            continue
        state, length = extend(automaton, states[depth], lengths[depth], dice[cell]), lengths[depth] + 1
        if dice[cell] == q and state:
            state, length = extend(automaton, state, length, u), length + 1
        if state == 0 or is_used[cell]:
            continue
        depth += 1
        cells[depth], states[depth], lengths[depth], tried[depth], is_used[cell] = (cell, state, length, 0, True)
        word = automaton.longest_word[state]
        if (
            length >= shortest
            and word != NO_WORD
            and length_of(table.letters, word) == length
            and not findings.is_found[word]
        ):
            score = SCORES[min(length, len(SCORES) - 1)]
            findings.keys[count] = ((TOP_SCORE - score) << WORD_BITS | word) << PATH_BITS | stored
            for step in range(depth):
                findings.paths[stored + step] = cells[step + 1]
            findings.paths[stored + depth], findings.is_found[word] = NO_CELL, True
            count, stored = count + 1, stored + depth + 1
    return count
