"""Questions about the word graph, answered with igraph."""

import igraph

from benchmarks.peers.ladders import neighbor_pairs


class Graphs:
    def __init__(self, words: list[str], lengths: range) -> None:
        self._words = {length: [word for word in words if len(word) == length] for length in lengths}
        self._graphs = {
            length: igraph.Graph(len(listed), list(neighbor_pairs(listed))) for length, listed in self._words.items()
        }
        self._numbers = {word: number for listed in self._words.values() for number, word in enumerate(listed)}

    def all_ladders(self, job: dict) -> dict:
        words, graph = self._words[len(job["start"])], self._graphs[len(job["start"])]
        paths = graph.get_all_shortest_paths(self._numbers[job["start"]], self._numbers[job["end"]])
        return {"count": len(paths), "ladders": [[words[node] for node in path] for path in sorted(paths)[:100]]}

    def tree(self, job: dict) -> dict:
        _, _, parents = self._graphs[len(job["word"])].bfs(self._numbers[job["word"]])
        parents[self._numbers[job["word"]]] = self._numbers[job["word"]]
        return {"nodes": self._words[len(job["word"])], "parents": parents}

    def components(self, job: dict) -> dict:
        words, graph = self._words[job["length"]], self._graphs[job["length"]]
        groups = graph.connected_components()
        largest = sorted(groups, key=len, reverse=True)[:10]
        return {
            "count": len(groups),
            "edges": graph.ecount(),
            "components": [[words[node] for node in group] for group in largest],
        }
