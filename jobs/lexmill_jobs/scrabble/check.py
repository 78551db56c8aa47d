"""The kind `scrabble.check`."""

from collections.abc import Sequence
from functools import cache, partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from lexmill.games.scrabble.check import CheckMoveJob
from lexmill.games.scrabble.rules.board import parse_place
from lexmill.games.scrabble.rules.tiles import tile_set
from lexmill.games.validation import fault_in
from lexmill_jobs.answers import CALL_BUDGET, Answer, Answers, in_groups, singly, written_in_calls
from lexmill_jobs.lexicon.finder import Lexicon
from lexmill_jobs.lexicon.table import Letters, WordTable, letters_of, points_of, word_table
from lexmill_jobs.native.arrays import Bytes, Flags, Int64Array, new_record
from lexmill_jobs.native.compiling import kernel
from lexmill_jobs.scrabble.board import Lane, Span, set_board, span_of
from lexmill_jobs.scrabble.legality import PLAY, Play, judge
from lexmill_jobs.scrabble.position_text import NOT_PLAIN, SQUARES, Positions, as_cgp, positions_of, read_position
from lexmill_jobs.scrabble.tiles import Tiles, spelt_with, tile_record
from lexmill_jobs.scrabble.verdict_text import put_verdict


class Checks(NamedTuple):
    positions: Positions
    has_rack: Flags
    places: Int64Array  # by job: whether it runs down, its line and its first place
    words: Letters


def solve(jobs: Sequence[CheckMoveJob], lexicon: Lexicon) -> Answers:
    return in_groups(jobs, [(job.tiles, job.bingo_bonus) for job in jobs], partial(solve_alike, lexicon))


def solve_alike(lexicon: Lexicon, rules: tuple[str, int | None], jobs: Sequence[CheckMoveJob]) -> Answers:
    name, bingo_bonus = rules
    table, tiles = word_table(spelt_with(lexicon, name)), tile_record(tile_set(name).with_bingo_bonus(bingo_bonus))

    def answers(part: Sequence[CheckMoveJob], cgps: Sequence[str | None]) -> Answers:
        checks = Checks(
            positions_of(part, cgps),
            np.array([job.rack is not None for job in part]),
            np.fromiter(chain.from_iterable([start_of(job.at) for job in part]), np.int64).reshape(-1, 3),
            letters_of([job.word for job in part]),
        )
        return written_in_calls(write_checks, len(part), table, tiles, play_space(), checks, refused=read_by_model)

    def read_by_model(number: int) -> Answer:
        job = jobs[number]
        return fault_in(job) or next(singly(answers([job], [as_cgp(job.position)])))

    return answers(jobs, [None] * len(jobs))


@cache
def start_of(at: str) -> tuple[int, int, int]:
    lane, first, _ = span_of(parse_place(at), 1)
    return *lane, first


@cache
def play_space() -> Play:
    return new_record(PLAY)


@kernel
def write_checks(out: Bytes, job: int, table: WordTable, tiles: Tiles, play: Play, checks: Checks) -> tuple[int, int]:
    positions, has_rack, places, words = checks
    at = 0
    while job < len(places) and at < CALL_BUDGET:
        end = read_position(positions, job, tiles)
        if end == NOT_PLAIN:
            break
        set_board(play.board, tiles, positions.marks)
        word = points_of(words, job)
        span = Span(Lane(places[job, 0], places[job, 1]), places[job, 2], places[job, 2] + len(word) - 1)
        fault = judge(play, table, tiles, span, word, positions.marks[SQUARES:end], has_rack[job])
        at = put_verdict(out, at, play, tiles, span, fault)
        job += 1
    return job, at
