"""A plain script with no queue, on every core:  python -m benchmarks.peers.script KIND WORDS JOBS OUT PROCESSES

It prints the seconds that the jobs took. Its start-up and its index are off the clock, as a warm worker's are.
"""

import gc
import multiprocessing
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import orjson

BLOCK_BYTES = 1 << 18

solve: Callable[[dict], dict]


def load_solver(kind: str, words_path: str) -> Callable[[dict], dict]:
    words = Path(words_path).read_text().split()
    if kind == "ladder":
        from benchmarks.peers.ladders import WordGraph

        return WordGraph(words).with_graphs_built().solve
    from benchmarks.peers.racks import Anagrams

    return Anagrams(words).solve


def solve_block(block: bytes) -> bytes:
    return b"".join([orjson.dumps({"result": solve(orjson.loads(line))}) + b"\n" for line in block.splitlines()])


def main(kind: str, words_path: str, jobs_path: str, out_path: str, processes: str) -> None:
    global solve
    solve = load_solver(kind, words_path)
    gc.freeze()
    with multiprocessing.get_context("fork").Pool(int(processes)) as pool:
        started = time.perf_counter()
        with Path(jobs_path).open("rb") as jobs, Path(out_path).open("wb") as out:
            blocks = map(b"".join, iter(partial(jobs.readlines, BLOCK_BYTES), []))
            out.writelines(pool.imap(solve_block, blocks))
        print(time.perf_counter() - started)


if __name__ == "__main__":
    main(*sys.argv[1:])
