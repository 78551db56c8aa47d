"""Whole commands with warm caches, against importing just the libraries that each imports; and the first run."""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.harness import Bench, in_turn, redis_server, run, worker
from benchmarks.peers import release
from benchmarks.results import Ratio
from tests.support.environment import EXAMPLES
from tests.support.processes import LEXMILL

RUNS, FIRST_RUNS = 10, 2
IMPORT_ALL = """
import sys
for name in sys.argv[1:]:
    try:
        __import__(name)
    except ImportError:  # one that the command looked for in vain too
        pass
"""


def libraries_of(command: list) -> list[str]:
    """Every module but Lexmill's own that the command and its solvers import."""
    environment = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    report = subprocess.run(command, env=environment, capture_output=True, text=True, check=True).stderr
    return list(dict.fromkeys(re.findall(r"^import time: +\d+ \| +\d+ \| +(?!lexmill)(\S+)$", report, re.MULTILINE)))


def against_imports(work: str, *arguments: object) -> Ratio:
    command = [*LEXMILL, *arguments]
    run(*command)
    imports = partial(run, sys.executable, "-P", "-c", IMPORT_ALL, *libraries_of(command))
    return Ratio(work, "importing its libraries", *in_turn(partial(run, *command), imports, runs=RUNS))


def first_time(program: Callable[[Path], list], *arguments: object) -> None:
    with tempfile.TemporaryDirectory() as home:
        subprocess.run([*program(Path(home)), *arguments], capture_output=True, check=True)


def against_release(work: str, target: float, *arguments: object) -> Ratio:
    ours = partial(first_time, lambda home: ["env", f"LEXMILL_HOME={home}", *LEXMILL], *arguments)
    theirs = partial(first_time, partial(release.command, "lexmill"), *arguments)
    return Ratio(work, release.NAME, *in_turn(ours, theirs, runs=FIRST_RUNS), target)


def measure(bench: Bench):
    mixed, ladder = EXAMPLES / "mixed.jsonl", ["ladder", "cat", "dog"]
    yield against_imports("`lexmill --help`", "--help")
    with redis_server() as server:
        with worker(server.url):
            batch = run(*LEXMILL, "submit", mixed, "--redis", server.url).decode().strip()
            run(*LEXMILL, "poll", batch, "--wait", "--redis", server.url)
        yield against_imports("`lexmill poll`", "poll", batch, "--redis", server.url)
        yield against_imports("`lexmill submit`", "submit", mixed, "--redis", server.url)
    yield against_imports("`lexmill ladder cat dog`", *ladder)
    times = in_turn(*(partial(run, *program, *ladder) for program in (LEXMILL, release.command())), runs=RUNS)
    yield Ratio("`lexmill ladder cat dog`", release.NAME, *times, 1)
    yield against_release("the same, the very first time", 1, *ladder)
    yield against_release("`lexmill run examples/mixed.jsonl`, the very first time", 1 / 0.55, "run", mixed)
