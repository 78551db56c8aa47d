"""The kind `scrabble.moves`."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from lexmill.errors import ErrorCode, JobError
from lexmill.games.scrabble.moves import MovesJob
from lexmill.games.scrabble.position import RankedJob, too_many_tiles
from lexmill_jobs.answers import CALL_BUDGET, OVERFLOW, Answer, limits_of, written_in_calls
from lexmill_jobs.lexicon.finder import Lexicon
from lexmill_jobs.lexicon.table import Letters, letters_of, points_of
from lexmill_jobs.native.arrays import Bytes, CodePoints, Flags, Int64Array, code_points
from lexmill_jobs.native.compiling import helper, kernel
from lexmill_jobs.native.intrinsics import put
from lexmill_jobs.native.json_writer import put_int
from lexmill_jobs.scrabble.game import Game, draw_tiles, set_game
from lexmill_jobs.scrabble.generator import Generator, Request, find_moves, forget_racks, rack_of
from lexmill_jobs.scrabble.move_list import kept_move, sort_and_trim
from lexmill_jobs.scrabble.move_text import put_move
from lexmill_jobs.scrabble.setting_up import generator_for, lexicon_for, scratch_game

ONLY_BEST = -1
"""In place of a limit: the result is that of `scrabble.best`."""
EFFORT_A_POSITION = 200


class Positions(NamedTuple):
    boards: CodePoints  # [job, square]
    racks: Letters
    limits: Int64Array
    use_all: Flags
    by_equity: bool


def solve(jobs: Sequence[MovesJob], lexicon: Lexicon) -> Iterator[Answer]:
    return find_for(jobs, lexicon, limits_of(jobs), np.array([job.use_all for job in jobs]))


def find_for(jobs: Sequence[RankedJob], lexicon: Lexicon, limits: Int64Array, use_all: Flags) -> Iterator[Answer]:
    first = 0
    for (tiles, _, rank), run in groupby(jobs, attrgetter("position.tiles", "position.lexicon", "rank")):
        positions = [job.position for job in run]
        part, first = slice(first, first + len(positions)), first + len(positions)
        try:
            words = lexicon_for(positions[0], jobs[0].lexicon, lexicon)
            generator = generator_for(words, tiles, by_equity=rank == "equity")
        except JobError as error:
            yield from [error] * len(positions)
            continue
        boards = code_points("".join([position.board for position in positions])).reshape(len(positions), -1)
        racks = letters_of([position.rack or "" for position in positions])
        asked = Positions(boards, racks, limits[part], use_all[part], rank == "equity")
        answers = written_in_calls(write_moves, len(positions), generator, scratch_game(), asked)
        for position, answer in zip(positions, answers, strict=True):
            yield answer or JobError(ErrorCode.INVALID_JOB, too_many_tiles(position) or "")


@kernel
def write_moves(out: Bytes, job: int, generator: Generator, game: Game, asked: Positions) -> tuple[int, int]:
    """The line of a position that has too many of a tile is empty, if the bag matters."""
    moves = generator.moves
    at = moves.effort = 0
    forget_racks(generator)
    while job < len(asked.limits) and at + moves.effort < CALL_BUDGET:
        if set_game(game, generator.tiles, asked.boards[job], points_of(asked.racks, job)) or not asked.by_equity:
            draw_tiles(game, 1)
            is_listed = asked.limits[job] != ONLY_BEST
            find_moves(generator, game, Request(asked.by_equity, abs(asked.limits[job]), is_listed, asked.use_all[job]))
            sort_and_trim(moves)
            at = put_list(out, at, generator, game, asked.by_equity, is_listed)
        at = OVERFLOW if moves.effort >= OVERFLOW else put(out, at, "\n")
        moves.effort += EFFORT_A_POSITION
        job += 1
    return job, at


@helper
def put_list(out: Bytes, at: int, generator: Generator, game: Game, by_equity: bool, is_listed: bool) -> int:
    moves = generator.moves
    if is_listed:
        at = put(out, at, '{"count":')
        at = put_int(out, at, moves.count)
        at = put(out, at, ',"moves":[')
    else:
        at = put(out, at, '{"move":') if moves.kept else put(out, at, '{"move":null')
    rack = rack_of(generator, game)
    for number in range(moves.kept):
        at = put(out, at, ",") if number else at
        at = put_move(out, at, generator.tiles, game, kept_move(moves, rack, number), by_equity)
    return put(out, at, "]}") if is_listed else put(out, at, "}")
