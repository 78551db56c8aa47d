"""Each solver against its peer, on one core, from a job as JSON to its result as JSON."""

import json
import secrets
from collections import deque
from collections.abc import Callable
from functools import partial
from operator import itemgetter
from unittest.mock import patch

import msgspec

from benchmarks import workloads
from benchmarks.harness import RUNS, Bench, in_turn
from benchmarks.peers import grids
from benchmarks.peers.graphs import Graphs
from benchmarks.peers.ladders import WordGraph
from benchmarks.peers.moves import Referee
from benchmarks.peers.racks import Anagrams
from benchmarks.peers.words import JoinedWords, Wildcards
from benchmarks.results import Ratio
from benchmarks.solving import results_of, solver_for
from lexmill.lexicons.word_list import WordList
from lexmill.text.phrasing import counted
from lexmill_jobs.ladder.distances import Tables

TARGET = 2


def as_json(solve: Callable[[dict], dict], jobs: list[dict]) -> Callable[[], object]:
    """Peers get the same fast JSON library that Lexmill depends on."""
    texts = list(map(msgspec.json.encode, jobs))
    return lambda: deque(map(msgspec.json.encode, map(solve, map(msgspec.json.decode, texts))), 0)


def compare(bench: Bench, work: str, jobs: list[dict], peers: dict, essence: Callable, peer_share: float = 1) -> Ratio:
    """Against the fastest of the peers."""
    sample = jobs[: max(int(len(jobs) * peer_share), 1)]
    for solve in peers.values():
        for job, answer in zip(sample[:500], results_of(bench.words, sample), strict=False):
            assert essence(json.loads(answer)) == essence(json.loads(json.dumps(solve(job)))), job
    ours, *times = in_turn(solver_for(bench.words, jobs), *(as_json(solve, sample) for solve in peers.values()))
    theirs, fastest = min(zip(times, peers, strict=True))
    return Ratio(work, fastest, ours / len(jobs), theirs / len(sample), TARGET)


def with_indexing(bench: Bench, jobs: list[dict]) -> Ratio:
    """A word more makes a list that no cache has seen."""
    extra = ("".join(secrets.choice("qxzj") for _ in range(24)) for _ in range(RUNS))
    solvers = [solver_for(WordList.of("new", [*bench.words.words, word]), jobs) for word in extra]
    ours, theirs = in_turn(lambda: solvers.pop()(), lambda: as_json(WordGraph(bench.words.words).solve, jobs)())
    return Ratio("the same, with the indexing of a new list", "networkit", ours / len(jobs), theirs / len(jobs), TARGET)


def hit_cells(result: dict) -> set:
    return {(hit["word"], *sorted([tuple(hit["start"]), tuple(hit["end"])])) for hit in result["found"]}


def ladders(bench: Bench):
    words, count, against = bench.words.words, bench.count, partial(compare, bench)
    pairs = workloads.ladders(bench, max(count(300_000), 1000))
    networkit = {"networkit": WordGraph(words).with_graphs_built().solve}
    yield against("`ladder`, with distance tables", pairs, networkit, itemgetter("steps"), 0.1)
    with patch.object(Tables, "open_those_that_repay", lambda *_: Tables().bits):
        yield against("`ladder`, 1,000 with no tables", pairs[:1000], networkit, itemgetter("steps"))
    yield with_indexing(bench, pairs[:1000])

    graphs = Graphs(words, workloads.LADDER_LENGTHS)
    every = workloads.ladders(bench, count(10_000), "ladder.all")
    yield against("`ladder.all`", every, {"igraph": graphs.all_ladders}, itemgetter("count", "ladders"), 0.02)
    trees = [{"kind": "ladder.tree", "word": job["start"]} for job in pairs[: count(200)]]
    yield against(
        "`ladder.tree`", trees, {"igraph": graphs.tree}, lambda tree: [parent >= 0 for parent in tree["parents"]]
    )
    lengths = [{"kind": "ladder.components", "length": length} for length in workloads.LADDER_LENGTHS] * count(20)
    yield against(
        "`ladder.components`", lengths, {"igraph": graphs.components}, itemgetter("count", "edges", "components")
    )
    near = workloads.of_kind(bench, "ladder.neighbors", count(100_000))
    yield against("`ladder.neighbors`", near, {"a dict of wildcard patterns": Wildcards(words).neighbors}, dict)


def word_games(bench: Bench):
    words, count, against = bench.words.words, bench.count, partial(compare, bench)
    queries = workloads.of_kind(bench, "lexicon.search", count(1000))
    yield against("`lexicon.search`", queries, {"`str.find`": JoinedWords(words).search}, dict)
    anagrams = {"a dict of sorted letters": Anagrams(words).solve}
    for blanks, jobs in enumerate((30_000, 5000, 1000)):
        racks = workloads.racks(bench, count(jobs), blanks)
        yield against(f"`scrabble`, {counted(blanks, 'blank')}", racks, anagrams, dict, 0.3 / 3**blanks)
    moves = workloads.of_kind(bench, "scrabble.check", count(30_000))
    yield against("`scrabble.check`", moves, {"plain Python": Referee(words).check}, itemgetter("valid", "score"))


def puzzles(bench: Bench):
    words, count, against = bench.words.words, bench.count, partial(compare, bench)
    automaton = {"ahocorasick_rs": grids.search_with_automaton}
    searches = {"`str.find`": grids.search_with_find} | automaton
    yield against(
        "`puzzle`, 15×15, 20 words", workloads.grids(bench, count(5000), "puzzle", 15, 20), searches, hit_cells
    )
    for sought, peers in ((20, searches), (1000, automaton)):
        jobs = workloads.grids(bench, count(3), "puzzle", 1000, sought)
        yield against(f"`puzzle`, 1000×1000, {sought:,} words", jobs, peers, hit_cells)
    scanner = {"ahocorasick_rs": grids.Scanner(words).solve}
    for side, number in ((15, 2000), (700, 1)):
        jobs = workloads.grids(bench, count(number), "puzzle.scan", side)
        yield against(f"`puzzle.scan`, {side}×{side}", jobs, scanner, hit_cells)
    boards = workloads.grids(bench, count(3000), "puzzle.boggle", 4)
    yield against("`puzzle.boggle`, 4×4", boards, {"a Python trie": grids.BoggleTrie(words).solve}, dict, 0.1)


def measure(bench: Bench):
    for group in (ladders, word_games, puzzles):
        yield from group(bench)
