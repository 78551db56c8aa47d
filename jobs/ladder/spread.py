"""Breadth-first search outward from one word."""

from jobs.ladder.graph import NeighborGraph, neighbors
from jobs.ladder.search import BASE, EFFORT, Search, backward_base
from jobs.native.compiling import helper, inlined

NO_NODE = -1
ANY_DISTANCE = 1 << 30


@helper
def spread(graph: NeighborGraph, search: Search, source: int, farthest: int, goal: int) -> int:
    """Mark distances from `source`, out to `farthest` or until `goal` is reached, avoided or not.

    The nodes go in `search.backward` in order of distance, with their parents in `search.came_from`.
    Returns how many there are.
    """
    marks, queue, base, back = search.marks, search.backward, search.counters[BASE], backward_base(search)
    if goal != NO_NODE:
        marks[goal] = 0
    queue[0], search.came_from[0], marks[source] = source, source, back
    head, tail = 0, 1
    while head < tail and marks[queue[head]] - back < farthest and (goal == NO_NODE or marks[goal] < base):
        parent = queue[head]
        mark = marks[parent] + 1
        for node in neighbors(graph, parent):
            # Written for every neighbour and kept only for a new one, which is cheaper than a branch.
            is_new = marks[node] < base
            queue[tail], search.came_from[tail] = node, parent
            marks[node] = mark if is_new else marks[node]
            tail += is_new
        head += 1
    search.counters[EFFORT] += tail
    return tail


@inlined
def distance_of(search: Search, node: int) -> int:
    """From the source of the last spread; negative if it was not reached."""
    return int(search.marks[node] - backward_base(search))


@helper
def is_nearer(search: Search, node: int, other: int) -> bool:
    return bool(search.marks[node] == search.marks[other] - 1)
