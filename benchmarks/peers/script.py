"""A plain script with no queue:  python -m benchmarks.peers.script KIND WORDS JOBS OUT"""

import json
import sys
from collections.abc import Callable
from pathlib import Path


def load_solver(kind: str, words_path: str) -> Callable[[dict], dict]:
    words = Path(words_path).read_text().split()
    if kind == "ladder":
        from benchmarks.peers.ladders import WordGraph

        return WordGraph(words).solve
    from benchmarks.peers.racks import Anagrams

    return Anagrams(words).solve


def main(kind: str, words_path: str, jobs_path: str, out_path: str) -> None:
    solve = load_solver(kind, words_path)
    with Path(jobs_path).open() as jobs, Path(out_path).open("w") as out:
        for line in jobs:
            out.write(json.dumps({"result": solve(json.loads(line))}) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
