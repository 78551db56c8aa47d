"""Each solver against its peer, on one core, from a job as JSON to its result as JSON."""

import json
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from operator import itemgetter
from unittest.mock import patch

import msgspec

from benchmarks import workloads
from benchmarks.harness import Bench, Ratio, timed
from benchmarks.peers import grids
from benchmarks.peers.graphs import Graphs
from benchmarks.peers.ladders import WordGraph
from benchmarks.peers.racks import Anagrams
from lexmill.games.validation import parse_jobs
from lexmill.lexicons.word_list import WordList
from lexmill.text.phrasing import counted
from lexmill.wire.solving import BatchLexicons
from lexmill_jobs.engine import VALIDATED_AT_ONCE, answer_jobs
from lexmill_jobs.ladder.distances import Tables
from lexmill_jobs.lexicon.finder import LexiconFinder

RUNS = 3


def solver_for(words: WordList, jobs: list[dict]) -> Callable[[], Iterator[bytes]]:
    finder = LexiconFinder(BatchLexicons(words.name, words.sha256), lambda _: words.pack())
    texts = list(map(msgspec.json.encode, jobs))
    slices = [texts[start : start + VALIDATED_AT_ONCE] for start in range(0, len(texts), VALIDATED_AT_ONCE)]
    return lambda: chain.from_iterable(answer_jobs(parse_jobs(part), finder) for part in slices)


def time_solver(words: WordList, jobs: list[dict]) -> float:
    solve = solver_for(words, jobs)
    return timed(lambda: deque(solve(), 0), RUNS) / len(jobs)


def time_peer(solve: Callable[[dict], dict], jobs: list[dict]) -> float:
    texts = list(map(msgspec.json.encode, jobs))
    return timed(lambda: deque(map(msgspec.json.encode, map(solve, map(msgspec.json.decode, texts))), 0), RUNS) / len(
        jobs
    )


def compare(
    bench: Bench, work: str, jobs: list[dict], peers: dict, essence: Callable, target: float, peer_share: float = 1
) -> Ratio:
    """Against the fastest of the peers, which get the same fast JSON library that Lexmill depends on."""
    sample, times = jobs[: max(int(len(jobs) * peer_share), 1)], {}
    ours = time_solver(bench.words, jobs)
    for name, solve in peers.items():
        for job, answer in zip(sample[:500], solver_for(bench.words, sample)(), strict=False):
            assert essence(json.loads(answer)) == essence(json.loads(json.dumps(solve(job)))), job
        times[name] = time_peer(solve, sample)
    fastest = min(times, key=times.get)
    return Ratio(work, fastest, ours, times[fastest], target)


def hit_cells(result: dict) -> set:
    return {(hit["word"], *sorted([tuple(hit["start"]), tuple(hit["end"])])) for hit in result["found"]}


def measure(bench: Bench):
    words, count, against = bench.words.words, bench.count, partial(compare, bench)
    pairs = workloads.ladders(bench, count(300_000))
    networkit = {"networkit": WordGraph(words).with_graphs_built().solve}
    yield against("`ladder`, with distance tables", pairs, networkit, itemgetter("steps"), 2, 0.1)
    with patch.object(Tables, "open_those_that_repay", lambda *_: Tables().bits):
        yield against("`ladder`, with none", pairs[: count(10_000)], networkit, itemgetter("steps"), 2)

    anagrams = {"dict of sorted letters": Anagrams(words).solve}
    for blanks, jobs in enumerate((30_000, 5000, 1000)):
        racks = workloads.racks(bench, count(jobs), blanks)
        yield against(f"`scrabble`, {counted(blanks, 'blank')}", racks, anagrams, dict, 15, 0.3 / 3**blanks)

    searches = {"str.find": grids.search_with_find, "ahocorasick_rs": grids.search_with_automaton}
    yield against(
        "`puzzle`, 15×15, 20 words", workloads.grids(bench, count(5000), "puzzle", 15, 20), searches, hit_cells, 3
    )
    for sought in (20, 1000):
        jobs = workloads.grids(bench, count(3), "puzzle", 1000, sought)
        peers = searches if sought < 100 else {"ahocorasick_rs": grids.search_with_automaton}
        yield against(f"`puzzle`, 1000×1000, {sought:,} words", jobs, peers, hit_cells, 3)
    scanner = {"ahocorasick_rs": grids.Scanner(words).solve}
    for side, jobs in ((15, 2000), (700, 1)):
        yield against(
            f"`puzzle.scan`, {side}×{side}",
            workloads.grids(bench, count(jobs), "puzzle.scan", side),
            scanner,
            hit_cells,
            3,
        )
    boards = workloads.grids(bench, count(3000), "puzzle.boggle", 4)
    yield against("`puzzle.boggle`, 4×4", boards, {"Python trie": grids.BoggleTrie(words).solve}, dict, 30, 0.1)

    graphs = Graphs(words, workloads.LADDER_LENGTHS)
    every = workloads.ladders(bench, count(1000), "ladder.all")
    yield against("`ladder.all`", every, {"igraph": graphs.all_ladders}, itemgetter("count", "ladders"), 2)
    trees = [{"kind": "ladder.tree", "word": job["start"]} for job in pairs[: count(200)]]
    yield against(
        "`ladder.tree`", trees, {"igraph": graphs.tree}, lambda tree: [parent >= 0 for parent in tree["parents"]], 2
    )
    lengths = [{"kind": "ladder.components", "length": length} for length in workloads.LADDER_LENGTHS] * count(20)
    yield against(
        "`ladder.components`", lengths, {"igraph": graphs.components}, itemgetter("count", "edges", "components"), 2
    )
