"""Handing each job to the solver of its kind."""

from collections.abc import Sequence
from functools import cache, partial
from importlib import import_module
from typing import Any

from lexmill.errors import JobError
from lexmill.games.job import Job
from lexmill.games.kinds import KINDS
from lexmill_jobs.answers import Answers, KindSolver, Results, in_groups
from lexmill_jobs.job_columns import column_of, is_uniform
from lexmill_jobs.lexicon.finder import LexiconFinder
from lexmill_jobs.preparation import preparation


@cache
def solver_for(kind: str) -> KindSolver[Any]:
    """`solve`, in the module that has the same game and name as that of the kind's record."""
    with preparation.off_the_clock():
        solve: KindSolver[Any] = import_module(
            KINDS[kind].job.__module__.replace("lexmill.games", __package__ or "")
        ).solve
    return solve


def answer_jobs(jobs: Sequence[Job | JobError], finder: LexiconFinder) -> Answers:
    """Answers in order, though each solver gets all the jobs of its kind and lexicon at once."""
    kinds = column_of(jobs, "kind")
    preparation.kinds = list(filter(None, kinds[:1] if is_uniform(kinds) else dict.fromkeys(kinds)))
    return in_groups(jobs, kinds, partial(answer_kind, finder))


def answer_kind(finder: LexiconFinder, kind: str | None, jobs: Sequence[Any]) -> Answers:
    if kind is None:
        return iter(jobs)
    return in_groups(jobs, column_of(jobs, "lexicon"), partial(answer_alike, finder, kind))


def answer_alike(finder: LexiconFinder, kind: str, lexicon: str | None, jobs: Sequence[Any]) -> Answers:
    """A fault of the lexicon or its indexes is the answer to every job that is left."""
    preparation.kind, left = kind, len(jobs)
    try:
        for answer in solver_for(kind)(jobs, finder.choose(lexicon, KINDS[kind].job.default_lexicon)):
            yield answer
            preparation.kind = kind
            left -= answer.jobs if isinstance(answer, Results) else 1
    except JobError as error:
        yield from [error] * left
