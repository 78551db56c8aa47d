"""The kind `ladder.any`."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexmill.games.ladder.depth_first import AnyLadderJob
from lexmill_jobs.answers import CALL_BUDGET, Answers, written_in_calls
from lexmill_jobs.ladder.breadth_first import BASE, EFFORT, Search, search_space
from lexmill_jobs.ladder.crowding import unless_crowded
from lexmill_jobs.ladder.graph import NeighborGraph, neighbor_graph, neighbors
from lexmill_jobs.ladder.questions import JOINED, Questions, begin_question, put_ends, put_ladder, questions_of
from lexmill_jobs.ladder.step import compare
from lexmill_jobs.lexicon.finder import Lexicon
from lexmill_jobs.lexicon.indexes import Index
from lexmill_jobs.lexicon.table import Letters, points_of, word_table
from lexmill_jobs.native.arrays import Bytes, Int32Array
from lexmill_jobs.native.compiling import helper, kernel


class TargetsByPlace(NamedTuple):
    """The graph's `targets`, with each node's in order of the changed place and then the letter."""

    targets: Int32Array


@Index
def targets_by_place(lexicon: Lexicon) -> TargetsByPlace:
    graph = neighbor_graph(lexicon)
    targets = np.empty_like(graph.targets)
    sort_by_place(graph, word_table(lexicon).letters, targets)
    return TargetsByPlace(targets)


@kernel
def sort_by_place(graph: NeighborGraph, words: Letters, targets: Int32Array) -> None:
    """A row is in alphabetical order, so the neighbours of each place are already in order of their letters."""
    edge = 0
    for node in range(len(graph.word_of)):
        word = points_of(words, graph.word_of[node])
        for place in range(len(word)):
            for other in neighbors(graph, node):
                if compare(word, points_of(words, graph.word_of[other]))[1] == place:
                    targets[edge] = other
                    edge += 1


@unless_crowded(lambda job: len(job.start))
def solve(jobs: Sequence[AnyLadderJob], lexicon: Lexicon) -> Answers:
    table, graph = word_table(lexicon), neighbor_graph(lexicon)
    graph = graph._replace(targets=targets_by_place(lexicon).targets)
    search = search_space(len(graph.word_of))
    return written_in_calls(write_any_ladders, len(jobs), graph, search, questions_of(jobs, table))


@kernel
def write_any_ladders(
    out: Bytes, job: int, graph: NeighborGraph, search: Search, questions: Questions
) -> tuple[int, int]:
    at = search.counters[EFFORT] = 0
    while job < len(questions.same_length) and at + search.counters[EFFORT] < CALL_BUDGET:
        obstacle, start, end = begin_question(graph, search, questions, job)
        length = find_any(graph, search, start, end) if obstacle == JOINED else 0
        at = put_ends(out, at, questions, job)
        at = put_ladder(out, at, graph, obstacle, search.path[:length])
        job += 1
    return job, at


@helper
def find_any(graph: NeighborGraph, search: Search, start: int, end: int) -> int:
    """Put the ladder in `search.path`, and return its length, or 0. It can be too long to recurse."""
    path = search.path
    next_edge = search.came_from
    base = search.counters[BASE]
    path[0] = start
    next_edge[0] = graph.offsets[start]
    search.marks[start] = base
    length = 1
    while length and path[length - 1] != end:
        edge = next_edge[length - 1]
        search.counters[EFFORT] += 1
        if edge == graph.offsets[path[length - 1] + 1]:
            length -= 1
            continue
        node = graph.targets[edge]
        next_edge[length - 1] = edge + 1
        if search.marks[node] < base or node == end:
            path[length] = node
            next_edge[length] = graph.offsets[node]
            search.marks[node] = base
            length += 1
    return length
