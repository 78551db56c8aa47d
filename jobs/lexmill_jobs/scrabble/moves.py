"""The kind `scrabble.moves`."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from lexmill.errors import ErrorCode, JobError
from lexmill.games.scrabble.moves import MovesJob
from lexmill.games.scrabble.position import RankedJob, too_many_tiles
from lexmill.games.validation import fault_in
from lexmill_jobs.answers import CALL_BUDGET, OVERFLOW, Answer, Answers, limits_of, singly, written_in_calls
from lexmill_jobs.job_columns import column_of
from lexmill_jobs.lexicon.finder import Lexicon
from lexmill_jobs.native.arrays import Bytes, Flags, Int64Array
from lexmill_jobs.native.compiling import helper, kernel
from lexmill_jobs.native.intrinsics import put
from lexmill_jobs.native.json_writer import put_int
from lexmill_jobs.scrabble.game import Game, draw_tiles, set_game
from lexmill_jobs.scrabble.generator import Generator, Request, find_moves, forget_racks, rack_of
from lexmill_jobs.scrabble.move_list import kept_move, sort_and_trim
from lexmill_jobs.scrabble.move_text import put_move
from lexmill_jobs.scrabble.position_text import NOT_PLAIN, SQUARES, Positions, as_cgp, positions_of, read_position
from lexmill_jobs.scrabble.setting_up import generator_for, lexicon_for, scratch_game

ONLY_BEST = -1
"""In place of a limit: the result is that of `scrabble.best`."""
EFFORT_A_POSITION = 500


class Requests(NamedTuple):
    positions: Positions
    limits: Int64Array
    use_all: Flags
    by_equity: bool


def solve(jobs: Sequence[MovesJob], lexicon: Lexicon) -> Answers:
    return find_for(jobs, lexicon, limits_of(jobs), np.array(column_of(jobs, "use_all")))


def rules_key(job: RankedJob) -> tuple[object, ...]:
    """Equal for jobs with the same rules. A CGP's are in what follows its racks and its numbers."""
    parts = (job.cgp or "").split(None, 2)
    options = parts[2].lstrip("0123456789/- ") if len(parts) > 2 else ""
    return job.rank, job.tiles, job.bingo_bonus, options and (options, job.chosen_tiles)


def find_for(jobs: Sequence[RankedJob], lexicon: Lexicon, limits: Int64Array, use_all: Flags) -> Answers:
    first = 0
    for _, run in groupby(jobs, rules_key):
        alike = list(run)
        while alike and (fault := fault_in(alike[0])):  # the rules are taken from the first that is sound
            yield fault
            alike, first = alike[1:], first + 1
        if alike:
            part, first = slice(first, first + len(alike)), first + len(alike)
            yield from find_for_alike(alike, lexicon, limits[part], use_all[part])


def find_for_alike(jobs: list[RankedJob], lexicon: Lexicon, limits: Int64Array, use_all: Flags) -> Answers:
    position, by_equity = jobs[0].position, jobs[0].rank == "equity"
    try:
        generator = generator_for(lexicon_for(position, jobs[0].lexicon, lexicon), position.tiles, by_equity=by_equity)
    except JobError as error:
        yield from (fault_in(job) or error for job in jobs)
        return

    def answers(part: slice, cgps: list[str | None], refused: Callable[[int], Answer]) -> Answers:
        asked = Requests(positions_of(jobs[part], cgps), limits[part], use_all[part], by_equity)
        return written_in_calls(write_moves, len(cgps), generator, scratch_game(), asked, refused=refused)

    def read_by_model(number: int) -> Answer:
        if fault := fault_in(jobs[number]):
            return fault
        mended = jobs[number].position
        impossible = JobError(ErrorCode.INVALID_JOB, too_many_tiles(mended) or "")
        return next(singly(answers(slice(number, number + 1), [as_cgp(mended)], lambda _: impossible)))

    yield from answers(slice(None), column_of(jobs, "cgp"), read_by_model)


@kernel
def write_moves(out: Bytes, job: int, generator: Generator, game: Game, asked: Requests) -> tuple[int, int]:
    """It refuses a position that is not plain, or that has too many of a tile where the bag matters."""
    tiles, _, _, moves, _ = generator
    marks = asked.positions.marks
    at = moves.effort = 0
    forget_racks(generator)
    while job < len(asked.limits) and at + moves.effort < CALL_BUDGET:
        end = read_position(asked.positions, job, tiles)
        if end == NOT_PLAIN or not (set_game(game, tiles, marks, marks[SQUARES:end]) or not asked.by_equity):
            break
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
