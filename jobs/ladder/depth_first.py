"""The kind `ladder.any`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from jobs.answers import STINT, Answer, in_stints
from jobs.ladder.graph import NeighborGraph, neighbor_graph
from jobs.ladder.questions import JOINED, Questions, pose, put_ladder_result, questions_of
from jobs.ladder.search import BASE, EFFORT, Search, search_space
from jobs.lexicon.indexes import Index
from jobs.lexicon.shelf import Lexicon
from jobs.lexicon.table import word_table
from jobs.native.arrays import Bytes, Int32Array
from jobs.native.compiling import helper, kernel
from lexmill.models.ladder import AnyLadderJob


class TargetsByPlace(NamedTuple):
    """The graph's `targets`, with each node's in order of the changed place and then the letter."""

    targets: Int32Array


@Index
def targets_by_place(lexicon: Lexicon) -> TargetsByPlace:
    graph, (points, starts) = neighbor_graph(lexicon), word_table(lexicon).letters
    sources = np.repeat(np.arange(len(graph.word_of)), np.diff(graph.offsets))
    here, there = starts[graph.word_of[sources]], starts[graph.word_of[graph.targets]]
    changed, edges = np.zeros(len(sources), np.int32), np.arange(len(sources))
    while len(edges := edges[points[here[edges] + changed[edges]] == points[there[edges] + changed[edges]]]):
        changed[edges] += 1
    return TargetsByPlace(graph.targets[np.lexsort((changed, sources))])


def solve_any_ladders(jobs: Sequence[AnyLadderJob], lexicon: Lexicon) -> Iterator[Answer]:
    table, graph = word_table(lexicon), neighbor_graph(lexicon)
    graph = graph._replace(targets=targets_by_place(lexicon).targets)
    search = search_space(len(graph.word_of))
    return in_stints(write_any_ladders, len(jobs), graph, search, questions_of(jobs, table))


@kernel
def write_any_ladders(
    out: Bytes, job: int, graph: NeighborGraph, search: Search, questions: Questions
) -> tuple[int, int]:
    at = search.counters[EFFORT] = 0
    while job < len(questions.same_length) and at + search.counters[EFFORT] < STINT:
        obstacle, start, end = pose(graph, search, questions, job)
        length = find_any(graph, search, start, end) if obstacle == JOINED else 0
        at = put_ladder_result(out, at, graph, questions, job, obstacle, search.path[:length])
        job += 1
    return job, at


@helper
def find_any(graph: NeighborGraph, search: Search, start: int, end: int) -> int:
    """Put the ladder in `search.path`, and return its length, or 0. It can be too long to recurse."""
    path, next_edge, base = search.path, search.came_from, search.counters[BASE]
    path[0], next_edge[0], search.marks[start], length = start, graph.offsets[start], base, 1
    while length and path[length - 1] != end:
        edge = next_edge[length - 1]
        search.counters[EFFORT] += 1
        if edge == graph.offsets[path[length - 1] + 1]:
            length -= 1
            continue
        node, next_edge[length - 1] = graph.targets[edge], edge + 1
        if search.marks[node] < base or node == end:
            path[length], next_edge[length], search.marks[node] = node, graph.offsets[node], base
            length += 1
    return length
