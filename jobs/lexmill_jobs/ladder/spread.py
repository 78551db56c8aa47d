"""Breadth-first search outward from one word."""

from lexmill_jobs.ladder.breadth_first import BASE, EFFORT, Search, backward_base
from lexmill_jobs.ladder.graph import NeighborGraph, neighbors
from lexmill_jobs.native.compiling import helper, inlined

ANY_DISTANCE = 1 << 30


@helper
def spread(graph: NeighborGraph, search: Search, source: int, farthest: int) -> int:
    """Mark distances from `source`, out to `farthest`.

    The nodes go in `search.backward` in order of distance, with their parents in `search.came_from`.
    Returns how many there are.
    """
    marks = search.marks
    queue = search.backward
    base = search.counters[BASE]
    back = backward_base(search)
    queue[0] = source
    search.came_from[0] = source
    marks[source] = back
    head, tail = 0, 1
    while head < tail and marks[queue[head]] - back < farthest:
        parent = queue[head]
        mark = marks[parent] + 1
        for node in neighbors(graph, parent):
            # Written for every neighbour and kept only for a new one, which is cheaper than a branch.
            is_new = marks[node] < base
            queue[tail] = node
            search.came_from[tail] = parent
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
