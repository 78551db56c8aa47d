"""The last release, installed from this repository's history into `build`, with a cache of its own."""

import sys
from functools import cache
from pathlib import Path

from benchmarks.harness import run
from tests.support.environment import ROOT

COMMIT, NAME = "5e9be61", "Lexmill 0.1.0"
FOLDER = ROOT / "build" / COMMIT


@cache
def installed() -> Path:
    """The folder of its programs."""
    programs = FOLDER / "venv" / "bin"
    if not (programs / "lexmill").exists():
        run(sys.executable, "-m", "venv", programs.parent)
        run("git", "-C", ROOT, "archive", "--prefix", "lexmill/", "--output", FOLDER / "source.tar.gz", COMMIT)
        run(programs / "pip", "install", "--quiet", FOLDER / "source.tar.gz")
        run(programs / "pip", "install", "--quiet", "scipy")  # the peers bring it to our side, and numba imports it
    return programs


def command(program: str = "lexmill", home: Path = FOLDER / "home") -> list[object]:
    return ["env", "-u", "PYTHONPATH", f"LEXMILL_HOME={home}", installed() / program]


def solver_command(words: Path, jobs: Path) -> list[object]:
    return [*command("python"), "-P", Path(__file__).with_name("release_solver.py"), words, jobs]
