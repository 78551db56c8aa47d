"""Breadth-first search from both ends of a ladder."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lexmill_jobs.ladder.graph import NeighborGraph, neighbors
from lexmill_jobs.native.arrays import Int32Array, Int64Array
from lexmill_jobs.native.compiling import helper, inlined


class Search(NamedTuple):
    """Scratch space for one search at a time.

    Nothing is cleared between searches. Each has a base above every earlier mark, and a node's mark says:
    below the base, unseen; the base, avoided; `base + 1 + i`, at place i of the forward queue;
    `backward_base + d`, d steps from the end.
    """

    marks: Int64Array
    forward: Int32Array
    came_from: Int32Array  # for each place in `forward`, the place of the node before it
    backward: Int32Array
    path: Int32Array
    totals: Int64Array  # by node: what the cheapest ladder from it to the end costs
    counters: Int64Array


BASE, EFFORT = range(2)


@lru_cache(maxsize=4)
def search_space(node_count: int) -> Search:
    forward, came_from, backward, path = np.empty((4, node_count + 1), np.int32)
    marks, totals = np.zeros((2, node_count), np.int64)
    return Search(marks, forward, came_from, backward, path, totals, np.zeros(2, np.int64))


@inlined
def begin_search(search: Search) -> int:
    search.counters[BASE] += 2 * len(search.marks) + 2
    return int(search.counters[BASE])


@inlined
def backward_base(search: Search) -> int:
    return int(search.counters[BASE] + len(search.marks) + 1)


@helper
def find_shortest(graph: NeighborGraph, search: Search, start: int, end: int) -> int:
    """Put the alphabetically first shortest ladder in `search.path`, and return its length, or 0.

    Neighbours are in order, so each level of the forward queue is in the order of the first ladders to its
    nodes. The answer goes through the earliest of them that touches the other side.
    """
    if start == end:
        search.path[0] = start
        return 1
    marks = search.marks
    forward = search.forward
    backward = search.backward
    base = search.counters[BASE]
    back = backward_base(search)
    forward[0] = start
    backward[0] = end
    marks[start] = base + 1
    marks[end] = back
    head = 0
    tail = 1
    back_head = 0
    back_tail = 1
    depth = back_depth = 0
    meeting = back  # the lowest forward mark that touches the backward side
    while meeting == back and head < tail and back_head < back_tail:
        if tail - head <= back_tail - back_head:
            level = range(head, tail)
            head = tail
            for place in level:
                for node in neighbors(graph, forward[place]):
                    if marks[node] < base:
                        marks[node] = base + 1 + tail
                        forward[tail] = node
                        search.came_from[tail] = place
                        tail += 1
                    elif marks[node] >= back:
                        meeting = base + 1 + place
                if meeting != back:
                    break
            depth += meeting == back
        else:
            level = range(back_head, back_tail)
            back_head = back_tail
            for place in level:
                for node in neighbors(graph, backward[place]):
                    if marks[node] < base:
                        marks[node] = back + back_depth + 1
                        backward[back_tail] = node
                        back_tail += 1
                    elif base < marks[node] < meeting:
                        meeting = marks[node]
            back_depth += meeting == back
    search.counters[EFFORT] += tail + back_tail
    return 0 if meeting == back else trace_path(graph, search, meeting - base - 1, depth, back_depth)


@helper
def trace_path(graph: NeighborGraph, search: Search, place: int, depth: int, back_depth: int) -> int:
    for step in range(depth, -1, -1):
        search.path[step] = search.forward[place]
        place = search.came_from[place]
    length = depth + 1
    for wanted in range(backward_base(search) + back_depth, backward_base(search) - 1, -1):
        for node in neighbors(graph, search.path[length - 1]):
            if search.marks[node] == wanted:
                search.path[length] = node
                break
        length += 1
    return length
