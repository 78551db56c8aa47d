"""The kind `puzzle.generate`."""

from collections import Counter
from functools import cache
from typing import NamedTuple

import msgspec
import numpy as np

from lexmill.games.puzzle.generate import GeneratePuzzleJob
from lexmill.games.puzzle.grid import STEPS, rows_as_text
from lexmill.lexicons.word_list import BARRED_FROM_FILLER, built_in
from lexmill.text.letters import bare_letters, fold_cell, read_cell
from lexmill.text.phrasing import counted
from lexmill_jobs.answers import one_by_one, unsatisfiable
from lexmill_jobs.lexicon.finder import Lexicon
from lexmill_jobs.lexicon.table import Letters, letters_in, letters_of
from lexmill_jobs.native.arrays import CodePoints, Int64Array, code_points, frozen
from lexmill_jobs.native.compiling import kernel
from lexmill_jobs.native.randomness import RandomState, random_below, seeded
from lexmill_jobs.puzzle.automaton import Automaton, build_automaton, letter_table, make_automaton
from lexmill_jobs.puzzle.composing import (
    ANYWHERE,
    EMPTY,
    NOBODY,
    PACKED,
    SPREAD,
    DraftGrid,
    blank_draft,
    break_up_stray,
    is_within_a_word,
    is_within_message,
    lift_all,
    place_word,
    write_message,
)
from lexmill_jobs.puzzle.lettering import choose_lettering
from lexmill_jobs.puzzle.matching import FIRST_CODE, Found, find_words
from lexmill_jobs.puzzle.outlines import describe, outlines_to_try
from lexmill_jobs.puzzle.sweep import (
    ALL_DIRECTIONS,
    DIRECTION_BITS,
    DIRECTION_MASK,
    MOST_HITS,
    PLACE_MASK,
    WORD_SHIFT,
    Lines,
    SweepSpace,
    direction_bits,
    find_hits,
    sweep_space,
)

BLANK = " "
SPREAD_TRIES = 30
"""After so many, a grid is too tight to spread the words in."""
MOST_REPAIRS = 1000
LEAST_EFFORT, EFFORT_A_CELL = 20_000_000, 300


class Barred(NamedTuple):
    """What must not stand in a grid by accident, spelt plainly."""

    words: Letters
    automaton: Automaton


class Alphabet(NamedTuple):
    """A puzzle's letters, coded from FIRST_CODE, and what they must not spell."""

    filler: CodePoints
    message: CodePoints
    plain: CodePoints  # by code, less FIRST_CODE: the letter without its accent
    barred: Barred


@cache
def barred_words() -> Barred:
    words = letters_in(built_in(BARRED_FROM_FILLER).text.decode())
    return Barred(words, make_automaton(words, letter_table()))


@one_by_one
def solve(job: GeneratePuzzleJob, _: Lexicon) -> bytes:
    first_spellings: dict[str, str] = {}
    for word in job.words:
        first_spellings.setdefault(fold_cell(bare_letters(word)), word)
    words = list(first_spellings.values())
    (*readings, message), filler, capitals = choose_lettering(words, job.message or "", job.accents)
    capitals[BLANK] = BLANK
    keys = sorted(capitals)
    encode = {key: chr(code) for code, key in enumerate(keys, FIRST_CODE)}.__getitem__
    coded = ["".join(map(encode, reading)) for reading in readings]
    alphabet = Alphabet(
        code_points("".join(map(encode, filler))),
        code_points("".join(map(encode, message))),
        code_points("".join((read_cell(key) or [key])[0][0] for key in keys)),
        barred_words(),
    )

    order = sorted(range(len(words)), key=lambda word: -len(coded[word]))
    laid, lengths = letters_of([coded[word] for word in order]), [len(coded[word]) for word in order]
    rng = seeded(job.seed, "\n".join(map("".join, readings)))
    for is_outside in outlines_to_try(job, words[order[0]], lengths, len(message)):
        rows, cols = is_outside.shape
        lines = Lines(rows, cols, direction_bits(job.allowed_directions), False, 1)
        draft = blank_draft(is_outside.ravel(), ord(encode(BLANK)), len(words))
        if compose(draft, laid, lines, alphabet, rng, sweep_space()):
            cells = np.array([capitals[key] for key in keys], object)[draft.grid - FIRST_CODE].reshape(rows, cols)
            found = find_words(frozen(draft.grid), coded, lines)
            found = with_own_places(found, coded, draft, np.argsort(order), cols)
            result = {"grid": rows_as_text(cells.tolist()), "found": msgspec.Raw(found.as_json(words, lines))}
            return msgspec.json.encode(result | ({"message": job.message} if job.message else {}))
    hidden = f"{counted(len(words), 'word')} once each" + (" and the message" if message else "")
    raise unsatisfiable(
        f"found no way to hide {hidden} in {describe(job, rows, cols)}; "
        "give more room or more directions, or fewer short words"
    )


def with_own_places(found: Found, coded: list[str], draft: DraftGrid, laid_as: Int64Array, cols: int) -> Found:
    """Of words that read alike, such as `were` and `we're`, each keeps only the hit where it was laid."""
    counts = Counter(coded)
    if len(counts) == len(coded):
        return found
    strides = np.array([down * cols + right for down, right in STEPS])
    word = found.hits >> WORD_SHIFT
    reach = np.array([len(letters) - 1 for letters in coded])[word]
    start, laid_start = (found.hits & PLACE_MASK) >> DIRECTION_BITS, draft.cells[laid_as[word]]
    end, laid_end = (
        start + reach * strides[found.hits & DIRECTION_MASK],
        laid_start + reach * strides[draft.directions[laid_as[word]]],
    )
    is_own = ((start == laid_start) & (end == laid_end)) | ((start == laid_end) & (end == laid_start))
    is_alone = np.array([counts[letters] == 1 for letters in coded])[word]
    return found._replace(hits=found.hits[is_own | is_alone])


@kernel
def compose(
    draft: DraftGrid,
    words: Letters,
    lines: Lines,
    alphabet: Alphabet,
    rng: RandomState,
    space: SweepSpace,
) -> bool:
    """Lay the words and fill the rest, then redo whatever spells one of them, or a barred word, by accident.

    Strays are sought in all directions, whichever the words may take: a reader's eye is not so limited.
    """
    automaton = build_automaton(words, space.letters)
    barred = alphabet.barred
    plain_grid = np.empty(len(draft.grid), np.uint32)
    everywhere = Lines(lines.rows, lines.cols, ALL_DIRECTIONS, False, 1)
    restarts = repairs = 0
    manner = SPREAD
    while draft.effort[0] < LEAST_EFFORT + EFFORT_A_CELL * len(draft.grid):
        word = 0
        while word < len(draft.cells) and draft.effort[0] < LEAST_EFFORT + EFFORT_A_CELL * len(draft.grid):
            if draft.cells[word] == NOBODY and not place_word(draft, words, lines, word, rng, manner):
                break
            word += 1
        message_end = write_message(draft, alphabet.message) if word == len(draft.cells) else NOBODY
        if message_end == NOBODY:
            lift_all(draft, words, lines)
            draft.effort[0] += len(draft.grid)
            restarts += 1
            manner = SPREAD if restarts < SPREAD_TRIES else PACKED if restarts % 2 else ANYWHERE
            continue
        # A word that is lifted below must not go back to the same place for ever.
        manner = SPREAD if manner == SPREAD and repairs < SPREAD_TRIES else ANYWHERE
        for cell in range(len(draft.grid)):
            if draft.grid[cell] == EMPTY:
                draft.grid[cell] = alphabet.filler[random_below(rng, len(alphabet.filler))]
            plain_grid[cell] = alphabet.plain[draft.grid[cell] - FIRST_CODE]
        strays = 0
        hits = find_hits(automaton, words, draft.grid, everywhere, space)
        for hit in hits:
            if not is_within_a_word(draft, words, lines, hit):
                break_up_stray(draft, words, words, lines, hit, message_end, rng)
                strays += 1
        rude_hits = find_hits(barred.automaton, barred.words, plain_grid, everywhere, space)
        for hit in rude_hits:
            is_users_own = is_within_a_word(draft, barred.words, lines, hit)
            if not (is_users_own or is_within_message(draft, barred.words, lines, hit, message_end)):
                break_up_stray(draft, words, barred.words, lines, hit, message_end, rng)
                strays += 1
        if strays == 0:
            return max(len(hits), len(rude_hits)) < MOST_HITS
        repairs += 1
        if repairs % MOST_REPAIRS == 0:  # two words may spell a stray, with no other place for either
            lift_all(draft, words, lines)
        draft.effort[0] += 4 * len(draft.grid) + 10 * (len(hits) + len(rude_hits)) + 100
    return False
