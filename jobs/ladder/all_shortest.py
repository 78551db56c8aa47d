"""The kind `ladder.all`."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from jobs.answers import STINT, Answer, in_stints, limits_of
from jobs.ladder.graph import NeighborGraph, neighbor_graph, neighbors
from jobs.ladder.questions import JOINED, Questions, pose, put_ends, put_nodes, put_steps_and_reason, questions_of
from jobs.ladder.search import EFFORT, Search, search_space
from jobs.ladder.spread import ANY_DISTANCE, distance_of, is_nearer, spread
from jobs.lexicon.shelf import Lexicon
from jobs.lexicon.table import word_table
from jobs.native.arrays import Bytes, Int64Array
from jobs.native.compiling import builder, helper, kernel
from jobs.native.intrinsics import put
from jobs.native.json_writer import ZERO, close_list, put_byte, put_int
from lexmill.models.ladder import AllLaddersJob

LIMB = 10**9
"""Counts can pass 64 bits, so they are kept in limbs of nine digits, the lowest first."""


def solve_all_ladders(jobs: Sequence[AllLaddersJob], lexicon: Lexicon) -> Iterator[Answer]:
    table, graph = word_table(lexicon), neighbor_graph(lexicon)
    search, questions = search_space(len(graph.word_of)), questions_of(jobs, table)
    return in_stints(write_all_ladders, len(jobs), graph, search, questions, limits_of(jobs))


@kernel
def write_all_ladders(
    out: Bytes,
    job: int,
    graph: NeighborGraph,
    search: Search,
    questions: Questions,
    limits: Int64Array,
) -> tuple[int, int]:
    at = search.counters[EFFORT] = 0
    while job < len(limits) and at + search.counters[EFFORT] < STINT:
        obstacle, start, end = pose(graph, search, questions, job)
        length = 0
        if obstacle == JOINED:
            spread(graph, search, end, ANY_DISTANCE, start)
            length = max(distance_of(search, start) + 1, 0)
        at = put(out, put_ends(out, at, questions, job), ',"count":')
        at = put_limbs(out, at, count_ladders(graph, search, start)) if length else put(out, at, "0")
        at = put(out, at, ',"ladders":[')
        at = put_ladders(out, at, graph, search, start, length, limits[job] if length else 0)
        at = put(out, put_steps_and_reason(out, at, obstacle, length), "}\n")
        job += 1
    return job, at


@builder
def count_ladders(graph: NeighborGraph, search: Search, start: int) -> Int64Array:
    """Count the ways down the distances that a spread has marked, without listing them."""
    nodes, place_of = search.forward, search.came_from
    nodes[0], place_of[start] = start, 0
    head, tail, digits = 0, 1, 0.0
    while distance_of(search, nodes[head]):
        head, level = tail, range(head, tail)
        for place in level:
            for node in neighbors(graph, nodes[place]):
                is_listed = 0 <= place_of[node] < tail and nodes[place_of[node]] == node
                if is_nearer(search, node, nodes[place]) and not is_listed:
                    nodes[tail], place_of[node], tail = node, tail, tail + 1
        digits += math.log10(tail - head)  # a ladder takes one node of each level

    ways = np.zeros((tail, int(digits / 9) + 2), np.int64)
    ways[0, 0] = 1
    for place in range(tail):
        for limb in range(ways.shape[1] - 1):
            ways[place, limb + 1] += ways[place, limb] // LIMB
            ways[place, limb] %= LIMB
        for node in neighbors(graph, nodes[place]):
            if place < head and is_nearer(search, node, nodes[place]):
                for limb in range(ways.shape[1]):
                    ways[place_of[node], limb] += ways[place, limb]
    return ways[head, :]


@helper
def put_limbs(out: Bytes, at: int, limbs: Int64Array) -> int:
    top = len(limbs) - 1
    while limbs[top] == 0:
        top -= 1
    at = put_int(out, at, limbs[top])
    for limb in range(top - 1, -1, -1):
        unit = LIMB // 10
        while unit:
            at, unit = put_byte(out, at, ZERO + limbs[limb] // unit % 10), unit // 10
    return at


@helper
def put_ladders(out: Bytes, at: int, graph: NeighborGraph, search: Search, start: int, length: int, limit: int) -> int:
    """List ladders in order. Every step to a nearer word leads on to the end, so nothing is tried in vain."""
    path, next_edge, depth = search.path, search.came_from, 0
    path[0], next_edge[0] = start, graph.offsets[start]
    while depth >= 0 and limit and at <= len(out):
        edge = next_edge[depth]
        if depth == length - 1:
            at = put(out, put_nodes(out, at, graph, path[:length]), ",")
            depth, limit = depth - 1, limit - 1
        elif edge == graph.offsets[path[depth] + 1]:
            depth -= 1
        else:
            node, next_edge[depth] = graph.targets[edge], edge + 1
            if is_nearer(search, node, path[depth]):
                depth += 1
                path[depth], next_edge[depth] = node, graph.offsets[node]
    return close_list(out, at)
