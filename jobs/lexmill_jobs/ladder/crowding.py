"""Refusing ladders among words that have too many neighbours to index."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import repeat
from typing import Any

from lexmill import limits
from lexmill.errors import ErrorCode, JobError
from lexmill.text.phrasing import counted
from lexmill_jobs.answers import Answers, KindSolver, in_groups
from lexmill_jobs.ladder.graph import neighbor_index
from lexmill_jobs.lexicon.finder import Lexicon


def unless_crowded(length_of: Callable[[Any], int | None]) -> Callable[[KindSolver[Any]], KindSolver[Any]]:
    """For a solver that needs the graph. `length_of` gives the length of a job's words, or None for all lengths."""

    def guarded(solve: KindSolver[Any], jobs: Sequence[Any], lexicon: Lexicon) -> Answers:
        if not (crowded := neighbor_index(lexicon).crowded_lengths.tolist()):
            return solve(jobs, lexicon)

        def answer(length: int | None, alike: Sequence[Any]) -> Answers:
            return solve(alike, lexicon) if length is None else repeat(too_crowded(lexicon, length), len(alike))

        met = [next((one for one in crowded if length_of(job) in (one, None)), None) for job in jobs]
        return in_groups(jobs, met, answer)

    return lambda solve: partial(guarded, solve)


def too_crowded(lexicon: Lexicon, length: int) -> JobError:
    return JobError(
        ErrorCode.TOO_LARGE,
        f"the words of {counted(length, 'letter')} in the lexicon {lexicon.name} have too many neighbours for ladders; "
        f"the limits are {limits.MEAN_NEIGHBORS:,} each on average, and {limits.NEIGHBORS:,} in all",
    )
