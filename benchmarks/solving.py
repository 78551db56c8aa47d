"""Lexmill's solvers on one core, from jobs as JSON to their results as JSON.

For a process with settings of its own:  python -m benchmarks.solving WORDS JOBS
"""

import gc
import sys
from collections import deque
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path

import msgspec

from benchmarks.harness import RUNS, timed
from lexmill import read_word_list
from lexmill.lexicons.word_list import WordList
from lexmill_jobs.answers import Answers, singly
from lexmill_jobs.bulk_reading import read_in_bulk
from lexmill_jobs.solvers import answer_jobs
from lexmill_jobs.time_slice import MOST_JOBS
from lexmill_local.solve import finder_for


def answers_to(words: WordList, jobs: list[dict]) -> Callable[[], Answers]:
    finder, texts = finder_for(words, None, ()), list(map(msgspec.json.encode, jobs))
    parts = [texts[start : start + MOST_JOBS] for start in range(0, len(texts), MOST_JOBS)]
    return lambda: chain.from_iterable(answer_jobs(read_in_bulk(part), finder) for part in parts)


def results_of(words: WordList, jobs: list[dict]) -> Iterator[bytes]:
    return singly(answers_to(words, jobs)())


def solver_for(words: WordList, jobs: list[dict]) -> Callable[[], object]:
    answers = answers_to(words, jobs)
    gc.freeze()  # as a solver process does; the peers in this process gain as much
    return lambda: deque(answers(), 0)


def time_solver(words: WordList, jobs: list[dict]) -> float:
    return timed(solver_for(words, jobs), RUNS) / len(jobs)


if __name__ == "__main__":
    jobs = list(map(msgspec.json.decode, Path(sys.argv[2]).read_bytes().splitlines()))
    print(time_solver(read_word_list(sys.argv[1]), jobs))
