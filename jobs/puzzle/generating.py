"""The kind `puzzle.generate`."""

import math
from collections.abc import Iterator
from functools import cache

import msgspec

from jobs.answers import one_by_one, unsatisfiable
from jobs.lexicon.shelf import Lexicon
from jobs.lexicon.table import Letters, letters_of
from jobs.native.arrays import CodePoints, Int32Array, Int64Array, code_points, text_of
from jobs.native.chance import Chance, random_below, seeded
from jobs.native.compiling import kernel
from jobs.puzzle.automaton import build_automaton, letter_table
from jobs.puzzle.composing import (
    EMPTY,
    FITS_SAMPLED,
    NOBODY,
    Layout,
    blank_layout,
    break_up_stray,
    lift_word,
    place_word,
)
from jobs.puzzle.given_words import solve_puzzles
from jobs.puzzle.matching import close_gaps, fold_case
from jobs.puzzle.sweep import ALL_DIRECTIONS, MOST_HITS, Lines, direction_bits, find_hits, hit_space
from lexmill.errors import JobError
from lexmill.limits import GRID_CELLS
from lexmill.models.grid import DIRECTIONS, STEPS
from lexmill.models.puzzle import GeneratePuzzleJob, PuzzleJob
from lexmill.phrasing import counted, quote
from lexmill.states import ErrorCode
from lexmill.words import built_in

# Each letter about as often as English has it, so that the words do not stand out.
ENGLISH_FILLER = "aaaabbccddeeeeeeffgghhiiiijkllmmnnnoooppqrrrsssttttuuvwwxyyz"
CELLS_A_LETTER = 2.2
SMALLEST_SIDE = 6
GROWTH = (1, 1.2, 1.5, 2, 3)
LEAST_EFFORT, EFFORT_A_CELL = 20_000_000, 300


@one_by_one
def generate_puzzles(job: GeneratePuzzleJob, lexicon: Lexicon) -> bytes:
    spellings = {fold_case(close_gaps(word)): word for word in reversed(job.words)}
    keys = list(reversed(spellings))
    longest_first = sorted(keys, key=len, reverse=True)
    watched = letters_of([*longest_first, *sorted(offensive_words().difference(keys))])
    filler, chance = code_points(filler_for(keys)), seeded(job.seed)
    for rows, cols in sizes_to_try(job, spellings[longest_first[0]], longest_first):
        lines, layout = (
            Lines(rows, cols, direction_bits(job.directions), False, 1),
            blank_layout(rows * cols, len(keys)),
        )
        if compose(layout, watched, lines, filler, chance, letter_table(), hit_space()):
            return describe(text_of(layout.grid), cols, job, lexicon)
    raise unsatisfiable(
        f"found no way to hide {counted(len(keys), 'word')} once each in {rows}×{cols} cells; "
        "give more room or more directions, or fewer short words"
    )


def describe(cells: str, cols: int, job: GeneratePuzzleJob, lexicon: Lexicon) -> bytes:
    """The grid, and its hits as a `puzzle` job finds them."""
    cells = cells.translate({ord(cell): capital(cell) for cell in set(cells)})
    grid = [cells[start : start + cols] for start in range(0, len(cells), cols)]
    (solved,) = solve_puzzles(
        [PuzzleJob.model_construct(grid=grid, words=job.words, directions=job.directions)], lexicon
    )
    if isinstance(solved, JobError):
        raise solved
    return msgspec.json.encode(
        {"grid": grid, "found": msgspec.json.decode(solved, type=dict[str, msgspec.Raw])["found"]}
    )


@cache
def offensive_words() -> frozenset[str]:
    return frozenset(built_in("offensive").words)


def filler_for(words: list[str]) -> str:
    """The words' own letters that English lacks, with English ones unless they are in another script."""
    letters = sorted(set("".join(words)))
    foreign = "".join(letter for letter in letters if letter not in ENGLISH_FILLER)
    return foreign if len(foreign) == len(letters) > 3 else ENGLISH_FILLER + foreign


def capital(cell: str) -> str:
    return cell.upper() if fold_case(cell.upper()) == cell else cell


def sizes_to_try(job: GeneratePuzzleJob, longest_word: str, longest_first: list[str]) -> Iterator[tuple[int, int]]:
    """The size asked for. Sides that were left open get ever more room."""
    longest, letter_count = len(longest_first[0]), sum(map(len, longest_first))
    steps = [STEPS[DIRECTIONS.index(direction)] for direction in job.directions]
    if not any(
        (not down or (job.rows or longest) >= longest) and (not right or (job.cols or longest) >= longest)
        for down, right in steps
    ):
        size = f"{job.rows or 'n'}×{job.cols or 'n'}"
        length = counted(longest, "letter")
        raise unsatisfiable(f"{quote(longest_word)} has {length}, more than any allowed line of a {size} grid")
    sizes = []
    for growth in GROWTH:
        area = letter_count * CELLS_A_LETTER * growth**2
        side = math.ceil(area / given) if (given := job.rows or job.cols) else math.ceil(math.sqrt(area))
        side = max(min(side, GRID_CELLS // given if given else math.isqrt(GRID_CELLS)), longest, SMALLEST_SIDE)
        sizes.append((job.rows or side, job.cols or side))
    if math.prod(sizes[0]) > GRID_CELLS:
        raise JobError(ErrorCode.TOO_LARGE, f"these words need a grid over the limit of {GRID_CELLS:,} cells")
    yield from dict.fromkeys(sizes)


@kernel
def compose(
    layout: Layout,
    watched: Letters,
    lines: Lines,
    filler: CodePoints,
    chance: Chance,
    table: Int32Array,
    space: Int64Array,
) -> bool:
    """Lay the first words of `watched` and fill the rest, then redo whatever spells any of them by accident.

    Strays are sought in all directions, whichever the words may take: a reader's eye is not so limited.
    """
    automaton = build_automaton(watched, table)
    everywhere = Lines(lines.rows, lines.cols, ALL_DIRECTIONS, False, 1)
    restarts = 0
    while layout.effort[0] < LEAST_EFFORT + EFFORT_A_CELL * len(layout.grid):
        # In a tight grid, every other try packs the words with as many crossings as it can find.
        fits_wanted, word = len(layout.grid) if restarts % 2 else FITS_SAMPLED, 0
        while word < len(layout.cells) and layout.effort[0] < LEAST_EFFORT + EFFORT_A_CELL * len(layout.grid):
            if layout.cells[word] == NOBODY and not place_word(layout, watched, lines, word, chance, fits_wanted):
                break
            word += 1
        if word < len(layout.cells):
            for word in range(len(layout.cells)):
                lift_word(layout, watched, lines, word)
            layout.effort[0] += len(layout.cells)
            restarts += 1
            continue
        for cell in range(len(layout.grid)):
            if layout.grid[cell] == EMPTY:
                layout.grid[cell] = filler[random_below(chance, len(filler))]
        hits, strays = find_hits(automaton, watched, layout.grid, everywhere, table, space), 0
        for hit in hits:
            strays += break_up_stray(layout, watched, lines, hit, chance)
        if strays == 0:
            return len(hits) < MOST_HITS
        layout.effort[0] += 4 * len(layout.grid) + 10 * len(hits) + 100
    return False
