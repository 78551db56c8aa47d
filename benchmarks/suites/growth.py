"""How time and peak memory grow from a usual input to ten times its size, in a new process for each."""

import os
import random
import secrets
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from multiprocessing import get_context

from benchmarks import workloads
from benchmarks.harness import Bench, memory_field, timed
from benchmarks.results import Figure, duration, megabytes
from benchmarks.solving import time_solver
from lexmill.games.kinds import KINDS
from lexmill.lexicons.word_list import WordList
from tests.support.solving import results

HEADER = ("what grows", "usual", "ten times", "time", "memory added")


def in_new_process(function, *arguments):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def cost_of_solving(words: WordList, jobs: list[dict]) -> tuple[float, int]:
    results([KINDS[jobs[0]["kind"]].example | {"lexicon": "common"}])
    before = memory_field(os.getpid(), "RssAnon")
    return time_solver(words, jobs), memory_field(os.getpid(), "RssAnon") - before


def cost_of_indexing(words: WordList, kind: str) -> tuple[float, int]:
    job = KINDS[kind].example
    results([job], ["warm", secrets.token_hex().translate(str.maketrans("0123456789", "ghijklmnop"))[:9]])
    before = memory_field(os.getpid(), "VmHWM")
    return timed(lambda: results([job], words)), memory_field(os.getpid(), "VmHWM") - before


def made_up_lexicon(bench: Bench, count: int) -> WordList:
    """Real words' beginnings joined to others' endings, new in every run so that nothing is cached."""
    chance, real, words = random.Random(), bench.words.words, set()
    while len(words) < count:
        one, other = chance.choice(real), chance.choice(real)
        words.add(one[: len(one) // 2] + other[len(other) // 2 :])
    return WordList.of("made-up", words)


def cases(bench: Bench, times: int) -> Iterator[tuple[str, WordList, list[dict]]]:
    """A kind whose job has no size of its own grows with the lexicon."""
    side, chance = round(30 * times**0.5), random.Random(bench.seed)
    sample = partial(chance.sample, [word for word in bench.words.words if len(word) == 7])
    yield "`puzzle`: cells and words", bench.words, workloads.grids(bench, 20, "puzzle", side, 20 * times)
    yield "`puzzle.scan`: cells", bench.words, workloads.grids(bench, 20, "puzzle.scan", side)
    yield "`puzzle.boggle`: cells", bench.words, workloads.grids(bench, 20, "puzzle.boggle", round(6 * times**0.5))
    yield (
        "`puzzle.generate`: words",
        bench.words,
        [{"kind": "puzzle.generate", "words": sample(20 * times)} for _ in range(20)],
    )
    yield (
        "`ladder.check`: words",
        bench.words,
        [{"kind": "ladder.check", "ladder": sample(10 * times)} for _ in range(100)],
    )
    yield (
        "`ladder.hamming`: letters",
        bench.words,
        [{"kind": "ladder.hamming", "a": "a" * 6 * times, "b": "b" * 6 * times}] * 1000,
    )
    yield (
        "`ladder.generate`: puzzles",
        bench.words,
        [{"kind": "ladder.generate", "length": 5, "steps": 5, "number": 36 * times}],
    )
    words = bench.words if times > 1 else WordList.of("tenth", bench.words.words[::10])
    for kind in KINDS:
        if not kind.startswith("puzzle") and kind not in ("ladder.check", "ladder.hamming", "ladder.generate"):
            yield f"`{kind}`: the lexicon", words, workloads.of_kind(replace(bench, words=words), kind, 100)


def row(what: str, usual: tuple[float, int], large: tuple[float, int]) -> Figure:
    memory = f"{megabytes(usual[1])} → {megabytes(large[1])}"
    return Figure.of(what, duration(usual[0]), duration(large[0]), f"{large[0] / usual[0]:.1f}×", memory)


def measure(bench: Bench):
    for (what, *usual), (_, *large) in zip(cases(bench, 1), cases(bench, 10), strict=True):
        time_solver(*usual), time_solver(*large)  # any index is built here, and so not counted there
        yield row(what, in_new_process(cost_of_solving, *usual), in_new_process(cost_of_solving, *large))
    lexicons = [made_up_lexicon(bench, bench.count(count)) for count in (250_000, 2_500_000)]
    for kind in ("ladder", "scrabble", "puzzle.scan", "puzzle.boggle", "scrabble.moves"):
        what = f"indexing {len(lexicons[0]):,} words for `{kind}`"
        yield row(what, *(in_new_process(cost_of_indexing, words, kind) for words in lexicons))
