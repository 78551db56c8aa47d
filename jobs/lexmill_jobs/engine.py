"""The solver that workers run."""

from collections.abc import Iterable

import msgspec

from lexmill import __version__
from lexmill.games.kinds import KINDS
from lexmill.games.validation import parse_jobs
from lexmill.lexicons.word_list import DEFAULT_LEXICON
from lexmill.wire.chunks import Chunk
from lexmill.wire.result_line import Fields
from lexmill.wire.solving import Assignment, BatchLexicons, Solved, SolverServices, cut_rest
from lexmill_jobs.cache import fingerprint
from lexmill_jobs.compile_ahead import compile_ahead
from lexmill_jobs.ladder.distances import build_all_tables
from lexmill_jobs.lexicon.finder import LexiconFinder
from lexmill_jobs.preparation import preparation
from lexmill_jobs.solvers import answer_jobs
from lexmill_jobs.time_slice import solve_slice

MAIN_KINDS = ("ladder", "puzzle", "scrabble")
SMALL_LEXICON = {"lexicon": "common"}
"""Kernels are the same for every lexicon, and this one's indexes cost next to nothing."""


class Engine:
    def __init__(self, services: SolverServices) -> None:
        self.release = f"{__version__}+{fingerprint()}"
        self._services = services
        self._kinds_begun: set[str] = set()
        self._wants_everything = False
        preparation.announce, preparation.compile_ahead = services.preparing, self._compile_ahead

    def warm_up(self, *, everything: bool) -> None:
        """Solve some kinds' examples, which loads the default lexicon, its indexes and their kernels."""
        self._wants_everything = everything
        finder = LexiconFinder(BatchLexicons(), self._services.fetch_lexicon)
        examples = self._examples(KINDS if everything else MAIN_KINDS)
        list(answer_jobs(parse_jobs(list(map(msgspec.json.encode, examples))), finder))
        if everything:
            build_all_tables(finder.named(DEFAULT_LEXICON))

    def solve(self, assignment: Assignment) -> Solved:
        """Solve a chunk's jobs in order, for one time slice."""
        started, chunk = preparation.job_clock(), Chunk.unpack(assignment.chunk)
        finder = LexiconFinder(assignment.lexicons, self._services.fetch_lexicon)
        may_take_long = (lambda: False) if assignment.only_quick else self._agree_to_take_long
        time_slice = solve_slice(assignment.batch, assignment.first, chunk, finder, may_take_long, assignment.seconds)
        segments, rest = time_slice.segments(), cut_rest(chunk, time_slice.count)
        return Solved(segments, time_slice.tallies(), rest, preparation.job_clock() - started)

    def _agree_to_take_long(self) -> bool:
        self._services.taking_long()
        return True

    def _examples(self, kinds: Iterable[str]) -> list[Fields]:
        return [
            kind.example | changes
            for kind in map(KINDS.__getitem__, kinds)
            for changes in ({}, *(kind.variants if self._wants_everything else ()))
        ]

    def _compile_ahead(self, kinds: list[str]) -> None:
        if examples := self._examples(kind for kind in kinds if kind not in self._kinds_begun):
            self._kinds_begun.update(kinds)
            lexicon = {} if self._wants_everything else SMALL_LEXICON
            compile_ahead([msgspec.json.encode(example | lexicon) for example in examples])
