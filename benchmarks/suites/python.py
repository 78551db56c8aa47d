"""One warm call of `lexmill.solve`, against a bare call of a peer that neither checks its job nor types its result."""

from collections import deque
from functools import partial

import lexmill
from benchmarks import workloads
from benchmarks.harness import Bench, in_turn
from benchmarks.peers.ladders import WordGraph
from benchmarks.peers.racks import Anagrams
from benchmarks.results import Ratio


def measure(bench: Bench):
    solve, words = partial(lexmill.solve, lexicon=bench.lexicon), bench.words.words
    for work, jobs, against, peer in (
        ("one ladder", workloads.ladders(bench, bench.count(10_000)), "networkit", WordGraph(words).solve),
        ("one rack", workloads.racks(bench, bench.count(10_000)), "a dict of sorted letters", Anagrams(words).solve),
    ):
        ours, theirs = in_turn(*(lambda call=call, jobs=jobs: deque(map(call, jobs), 0) for call in (solve, peer)))
        yield Ratio(f"`solve`, {work}", against, ours / len(jobs), theirs / len(jobs), 1 / 3)
