"""Whole commands with warm caches, against the imports that they cannot do without; and the first run."""

import os
import sys
from functools import partial
from unittest.mock import patch

from benchmarks.harness import Bench, Figure, Ratio, duration, redis_server, run, timed, worker
from tests.support.environment import EXAMPLES
from tests.support.processes import LEXMILL

WITHIN = 1 / 1.5


def against_imports(work: str, arguments: list, imports: str) -> Ratio:
    ours, theirs = partial(run, *LEXMILL, *arguments), partial(run, sys.executable, "-c", f"import {imports}")
    pairs = [(timed(ours), timed(theirs)) for _ in range(10)]
    return Ratio(f"`lexmill {work}`", f"`import {imports}`", *map(min, zip(*pairs, strict=True)), WITHIN)


def measure(bench: Bench):
    mixed = EXAMPLES / "mixed.jsonl"
    yield against_imports("--help", ["--help"], "redis, pydantic")
    with redis_server() as server:
        with worker(server.url):
            batch = run(*LEXMILL, "submit", mixed, "--redis", server.url).decode().strip()
            run(*LEXMILL, "poll", batch, "--wait", "--redis", server.url)
        yield against_imports("poll", ["poll", batch, "--redis", server.url], "redis, pydantic")
        yield against_imports("submit", ["submit", mixed, "--redis", server.url], "redis, pydantic")
    yield against_imports("ladder cat dog", ["ladder", "cat", "dog"], "numba, numpy, arq, fakeredis")
    for number, (work, *arguments) in enumerate(
        [("ladder cat dog", "ladder", "cat", "dog"), ("run examples/mixed.jsonl", "run", mixed), ("prepare", "prepare")]
    ):
        with patch.dict(os.environ, LEXMILL_HOME=str(bench.folder / str(number))):
            yield Figure(
                f"`lexmill {work}`, the very first time",
                "",
                duration(timed(partial(run, *LEXMILL, *arguments))),
                "",
                "",
                "",
            )
