"""All the shortest ladders between two words at once: marking their nodes, listing those, and counting the ladders."""

import math

import numpy as np

from lexmill_jobs.ladder.breadth_first import BASE, EFFORT, Search, backward_base
from lexmill_jobs.ladder.graph import NeighborGraph, neighbors
from lexmill_jobs.ladder.spread import distance_of, is_nearer
from lexmill_jobs.native.arrays import Bytes, Int32Array, Int64Array
from lexmill_jobs.native.compiling import builder, helper, inlined
from lexmill_jobs.native.intrinsics import prefetch
from lexmill_jobs.native.json_writer import ZERO, put_byte, put_int

NO_LADDER = -1
LOOK_AHEAD = 3
LIMB = 10**9
"""Counts can pass 64 bits, so they are kept in limbs of nine digits, the lowest first."""


@helper
def mark_shortest(graph: NeighborGraph, search: Search, start: int, end: int, most_steps: int) -> int:
    """Search from both ends, and return the steps between them, or NO_LADDER if that is over `most_steps`.

    Every node of a shortest ladder is left marked with its distance from the end, as by a spread from there.
    """
    marks = search.marks
    forward = search.forward
    backward = search.backward
    back = backward_base(search)
    marks[start] = search.counters[BASE] + 1
    marks[end] = back
    forward[0] = start
    backward[0] = end
    head = back_head = steps = 0
    tail = back_tail = 1
    met = int(start == end)
    search.path[0] = end
    while met == 0:
        if head == tail or back_head == back_tail or steps == most_steps:
            steps = NO_LADDER
            break
        steps += 1
        if tail - head <= back_tail - back_head:
            level_end = tail
            tail, met = take_level(graph, search, forward, head, tail)
            head = level_end
        else:
            level_end = back_tail
            back_tail, met = take_level(graph, search, backward, back_head, back_tail)
            back_head = level_end
    search.counters[EFFORT] += tail + back_tail
    if steps > 0:
        mark_back_to_start(graph, search, met, steps)
    return steps


@helper
def take_level(graph: NeighborGraph, search: Search, queue: Int32Array, head: int, tail: int) -> tuple[int, int]:
    """Queue the next level of one side. Return the new tail, and the number of nodes where the sides meet.

    Those are the nodes on the end's side that touch the start's side. They go in `search.path`.
    """
    marks = search.marks
    base = search.counters[BASE]
    back = backward_base(search)
    mark = marks[queue[head]] + 1
    is_forward = mark < back
    other_side = back if is_forward else base + 1
    met = 0
    for place in range(head, tail):
        parent = queue[np.uint64(place)]
        # Waiting for memory is most of a search, and the queue says what will be read next.
        prefetch(graph.offsets, queue[np.uint64(min(place + 2 * LOOK_AHEAD, tail - 1))])
        prefetch(graph.targets, graph.offsets[np.uint32(queue[np.uint64(min(place + LOOK_AHEAD, tail - 1))])])
        for edge in range(graph.offsets[np.uint32(parent)], graph.offsets[np.uint32(parent + 1)]):
            # Written for every neighbour and kept only for a new one, which is cheaper than a branch.
            node = graph.targets[np.uint64(edge)]
            seen = marks[np.uint32(node)]
            queue[np.uint64(tail)] = node
            marks[np.uint32(node)] = seen + (mark - seen) * (seen < base)
            tail += seen < base
            if np.uint64(seen - other_side) < np.uint64(len(marks)):
                met = add_once(search, node if is_forward else parent, met)
    return tail, met


@inlined
def add_once(search: Search, node: int, count: int) -> int:
    """`search.path[:count]` is a set of nodes, and `search.came_from` holds the place of each in it."""
    place = search.came_from[node]
    if 0 <= place < count and search.path[place] == node:
        return count
    search.path[count] = node
    search.came_from[node] = count
    return count + 1


@helper
def mark_back_to_start(graph: NeighborGraph, search: Search, count: int, steps: int) -> None:
    """From the nodes where the sides met, which `search.path` lists."""
    marks = search.marks
    place = 0
    while place < count and distance_of(search, search.path[place]) < steps:
        mark = marks[search.path[place]] + 1
        before = search.counters[BASE] + 1 + steps - (mark - backward_base(search))
        for node in neighbors(graph, search.path[place]):
            if marks[node] == before:
                marks[node] = mark
                search.path[count] = node
                count += 1
        place += 1


@helper
def list_nodes(graph: NeighborGraph, search: Search, start: int) -> int:
    """Put the nodes of the marked ladders in `search.path`, from the start to the end, and return how many."""
    count = add_once(search, start, 0)
    place = 0
    while distance_of(search, search.path[place]):
        for node in neighbors(graph, search.path[place]):
            if is_nearer(search, node, search.path[place]):
                count = add_once(search, node, count)
        place += 1
    return count


@builder
def count_ladders(graph: NeighborGraph, search: Search, start: int) -> Int64Array:
    """Count the marked ladders without listing them."""
    count = list_nodes(graph, search, start)
    # A ladder takes one node of each level, and levels of equal size would allow the most.
    levels = distance_of(search, start) + 1
    ways = np.zeros((count, int(levels * math.log10(count / levels) / 9) + 2), np.int64)
    ways[0, 0] = 1
    for place in range(count):
        for limb in range(ways.shape[1] - 1):
            ways[place, limb + 1] += ways[place, limb] // LIMB
            ways[place, limb] %= LIMB
        for node in neighbors(graph, search.path[place]):
            if place < count - 1 and is_nearer(search, node, search.path[place]):
                for limb in range(ways.shape[1]):
                    ways[search.came_from[node], limb] += ways[place, limb]
    return ways[count - 1, :]


@helper
def put_limbs(out: Bytes, at: int, limbs: Int64Array) -> int:
    top = len(limbs) - 1
    while limbs[top] == 0:
        top -= 1
    at = put_int(out, at, limbs[top])
    for limb in range(top - 1, -1, -1):
        unit = LIMB // 10
        while unit:
            at = put_byte(out, at, ZERO + limbs[limb] // unit % 10)
            unit = unit // 10
    return at
