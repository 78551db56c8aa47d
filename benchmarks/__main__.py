"""Time Lexmill against its peers, and print the tables of docs/performance.md."""

import argparse
import platform
import signal
import tempfile
from importlib import import_module
from pathlib import Path

from benchmarks.harness import CORES, Bench, Figure
from lexmill import read_word_list
from lexmill.games.kinds import KINDS
from lexmill.lexicons.word_list import BUILT_IN_LEXICONS, built_in

SUITES = [
    "files",
    "solvers",
    "puzzles",
    "magpie",
    "strength",
    "processes",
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
RATIO_HEADER = ("work", "against", "Lexmill", "peer", "speed-up", "target")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"any of {', '.join(SUITES)}; else all")
    parser.add_argument("--lexicon", action="append", metavar="NAME|FILE", help="may be given more than once")
    parser.add_argument("--kind", action="append", choices=KINDS, help="for the suites that go through every kind")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1, help="a share of the full number of jobs")
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that servers and workers are stopped

    print(f"{CORES} cores, {platform.machine()}, Python {platform.python_version()}, seed {options.seed}")
    for lexicon in options.lexicon or ["english"]:
        words = built_in(lexicon) if lexicon in BUILT_IN_LEXICONS else read_word_list(lexicon)
        for name in options.suites or SUITES:
            suite = import_module(f"benchmarks.suites.{name}")
            header = getattr(suite, "HEADER", RATIO_HEADER)
            print(
                f"\n## {name}, on {words.name}\n\n{suite.__doc__}\n",
                Figure(*header),
                "|---" * len(header) + "|",
                sep="\n",
            )
            with tempfile.TemporaryDirectory() as folder:
                words_path = Path(folder) / f"{words.name}.txt"
                words_path.write_bytes(words.text)
                bench = Bench(
                    words, words_path, options.seed, options.scale, Path(folder), tuple(options.kind or KINDS)
                )
                for row in suite.measure(bench):
                    print(row, flush=True)


if __name__ == "__main__":
    main()
