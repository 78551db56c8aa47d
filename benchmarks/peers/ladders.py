"""Ladders as a user would find them without Lexmill: on networkit, the fastest graph library at this."""

import itertools
from collections import defaultdict
from collections.abc import Iterator

import networkit

LADDER_LENGTHS = range(4, 9)


def neighbor_pairs(words: list[str]) -> Iterator[tuple[int, int]]:
    buckets = defaultdict(list)
    for number, word in enumerate(words):
        for place in range(len(word)):
            buckets[word[:place], word[place + 1 :]].append(number)
    for bucket in buckets.values():
        yield from itertools.combinations(bucket, 2)


class WordGraph:
    """A graph for each length, made when first needed, since a search's set-up grows with the graph."""

    def __init__(self, words: list[str]) -> None:
        networkit.setNumberOfThreads(1)
        self._words = defaultdict(list)
        for word in words:
            self._words[len(word)].append(word)
        self._graphs = {}

    def _of_length(self, length: int):
        if length not in self._graphs:
            words = self._words[length]
            graph = networkit.Graph(len(words))
            for one, other in neighbor_pairs(words):
                graph.addEdge(one, other)
            self._graphs[length] = graph, words, {word: number for number, word in enumerate(words)}
        return self._graphs[length]

    def with_graphs_built(self) -> WordGraph:
        for length in LADDER_LENGTHS:
            self._of_length(length)
        return self

    def largest_component(self, length: int) -> list[str]:
        graph, words, _ = self._of_length(length)
        components = networkit.components.ConnectedComponents(graph).run().getComponents()
        return [words[node] for node in max(components, key=len)]

    def solve(self, job: dict) -> dict:
        """Any shortest ladder, which is less work than the alphabetically first."""
        start, end = job["start"], job["end"]
        ladder = [start]
        if start != end:
            graph, words, numbers = self._of_length(len(start))
            search = networkit.distance.BidirectionalBFS(graph, numbers[start], numbers[end], True)
            ladder = [start, *(words[node] for node in search.run().getPath()), end]
        return {"start": start, "end": end, "ladder": ladder, "steps": len(ladder) - 1, "reason": None}
