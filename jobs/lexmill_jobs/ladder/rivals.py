"""Whether players have another way to a puzzle's end that is too short.

A ladder is fair only if each part of it is. So ladders are grown from the end outward, and each new word is tested by a
short search toward a ball of known distances round the end. The ball grows whenever those searches have cost as much
as growing it would.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lexmill_jobs.ladder.breadth_first import Search, backward_base, begin_search, search_space
from lexmill_jobs.ladder.every_shortest import take_level
from lexmill_jobs.ladder.graph import NeighborGraph, neighbors
from lexmill_jobs.native.arrays import Int32Array, Int64Array
from lexmill_jobs.native.compiling import helper

HEAD, TAIL, RADIUS, VISITS, LATEST = range(5)


class Players(NamedTuple):
    """The lexicon that players may use. The ball is `search.backward[:tail]`, and its rim begins at `head`."""

    graph: NeighborGraph
    search: Search
    nodes: Int32Array  # each node of the puzzles' lexicon in this one, if it is there
    seen_by: Int64Array  # by node: the latest test that reached it
    state: Int64Array


def players_of(graph: NeighborGraph, nodes: Int32Array) -> Players:
    count = len(graph.word_of)
    return Players(graph, search_space(count), nodes, *rival_space(count))


@lru_cache(maxsize=4)
def rival_space(node_count: int) -> tuple[Int64Array, Int64Array]:
    """Tests are numbered on from one job to the next, so nothing needs clearing."""
    return np.zeros(node_count, np.int64), np.zeros(5, np.int64)


@helper
def begin_ball(players: Players, end: int) -> None:
    begin_search(players.search)
    players.search.backward[0] = players.nodes[end]
    players.search.marks[players.nodes[end]] = backward_base(players.search)
    players.state[HEAD] = players.state[RADIUS] = players.state[VISITS] = 0
    players.state[TAIL] = 1


@helper
def has_rival(players: Players, node: int, parent: int, most_steps: int) -> bool:
    """Whether a ladder of at most so many steps leads from a node to the end without its parent."""
    graph, search, nodes, seen_by, state = players
    if state[RADIUS] + 1 < most_steps and 0 < state[TAIL] - state[HEAD] <= state[VISITS] + 1:
        rim_end = state[TAIL]
        state[TAIL] = take_level(graph, search, search.backward, state[HEAD], rim_end)[0]
        state[HEAD] = rim_end
        state[RADIUS] += 1
        state[VISITS] = 0
    state[LATEST] += 1
    latest = seen_by[nodes[node]] = seen_by[nodes[parent]] = state[LATEST]
    back = backward_base(search)
    queue = search.forward
    queue[0] = nodes[node]
    head = 0
    tail = 1
    reach = 1 if state[HEAD] == state[TAIL] else max(most_steps - state[RADIUS], 1)
    for depth in range(1, reach + 1):
        level = range(head, tail)
        head = tail
        for place in level:
            state[VISITS] += 1
            for other in neighbors(graph, queue[place]):
                if 0 <= search.marks[other] - back <= most_steps - depth and seen_by[other] != latest:
                    return True
                if depth < reach:
                    queue[tail] = other
                    tail += seen_by[other] != latest
                    seen_by[other] = latest
    return False
