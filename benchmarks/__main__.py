"""Time Lexmill against its peers, and print a table for each suite."""

import argparse
import compileall
import platform
import re
import signal
import tempfile
from importlib import import_module
from pathlib import Path

from benchmarks import results
from benchmarks.harness import CORES, Bench
from benchmarks.results import RATIO_HEADER, Ratio, Table, markdown_head, markdown_row
from lexmill import read_word_list
from lexmill.games.kinds import KINDS
from lexmill.lexicons.word_list import BUILT_IN_LEXICONS, built_in
from tests.support.environment import ROOT

PACKAGES = ["lexmill", "lexmill_cli", "lexmill_local", "jobs", "worker"]
SUITES = [
    "files",
    "solvers",
    "puzzles",
    "magpie",
    "release",
    "image",
    "strength",
    "startup",
    "bulk",
    "python",
    "latency",
    "web",
    "interfaces",
    "growth",
    "memory",
    "fleet",
    "chaos",
]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"any of {', '.join(SUITES)}; else all")
    parser.add_argument("--lexicon", action="append", metavar="NAME|FILE", help="may be given more than once")
    parser.add_argument("--kind", action="append", choices=KINDS, help="for the suites that go through every kind")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1, help="a share of the full number of jobs")
    parser.add_argument("--save", nargs="?", type=Path, const=results.PATH, metavar="FILE", help="keep them as JSON")
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that servers and workers are stopped

    for package in PACKAGES:  # pip has done so for the peers, but not for a checkout
        compileall.compile_dir(ROOT / package, quiet=1)

    print(machine())
    for lexicon in options.lexicon or ["english"]:
        words = built_in(lexicon) if lexicon in BUILT_IN_LEXICONS else read_word_list(lexicon)
        for name in options.suites or SUITES:
            suite = import_module(f"benchmarks.suites.{name}")
            command = f"{name} --seed {options.seed} --scale {options.scale:g} --lexicon {Path(lexicon).name}"
            table = Table(command, machine(), getattr(suite, "HEADER", RATIO_HEADER), [])
            print(f"\n## {name}, on {words.name}\n\n{suite.__doc__}\n\n{markdown_head(table.header)}")
            with tempfile.TemporaryDirectory() as folder:
                words_path = Path(folder) / f"{words.name}.txt"
                words_path.write_bytes(words.text)
                kinds = tuple(options.kind or KINDS)
                for row in suite.measure(Bench(words, words_path, options.seed, options.scale, Path(folder), kinds)):
                    table.rows.append(row)
                    is_missed = isinstance(row, Ratio) and row.is_missed
                    print(markdown_row(row.cells), *[f"missed {row.target:.3g}×"] if is_missed else [], flush=True)
            if options.save:
                results.save(f"{name} on {words.name}", table, options.save)


def machine() -> str:
    processor = re.search(r"model name\s*: (.*)|$", Path("/proc/cpuinfo").read_text())[1] or platform.machine()
    return f"{CORES} cores ({processor}) and Python {platform.python_version()}"


if __name__ == "__main__":
    main()
