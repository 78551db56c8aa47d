"""Drawing ladder puzzles at random: for one end, the starts that make a fair puzzle with it."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lexmill_jobs.ladder.breadth_first import Search, begin_search, search_space
from lexmill_jobs.ladder.familiarity import OFFENSIVE
from lexmill_jobs.ladder.graph import NeighborGraph, neighbors
from lexmill_jobs.ladder.rivals import Players, begin_ball, has_rival
from lexmill_jobs.ladder.spread import distance_of, spread
from lexmill_jobs.native.arrays import Flags, Int32Array, Int64Array
from lexmill_jobs.native.compiling import helper, inlined
from lexmill_jobs.native.randomness import RandomState, random_below, scramble

NO_NODE = -1


class Rules(NamedTuple):
    least_steps: int
    most_steps: int
    unique: bool
    part: int  # from 0
    parts: int
    start: int  # the only one that will do, or NO_NODE


class Words(NamedTuple):
    """The lexicon that puzzles are made of."""

    graph: NeighborGraph
    search: Search
    costs: Int64Array  # a word that players may not use costs as much as an offensive one
    is_too_central: Flags  # no node is far enough from it
    met_by: Int64Array  # by node: the latest search for starts that met it; and at last the number of that search
    starts: Int32Array  # those of d steps that are yet to be drawn are starts[firsts[d] : stops[d]]
    firsts: Int32Array
    stops: Int32Array


def words_of(graph: NeighborGraph, costs: Int64Array) -> Words:
    count = len(costs)
    return Words(graph, search_space(count), costs, np.zeros(count, np.bool_), *drawing_space(count))


@lru_cache(maxsize=4)
def drawing_space(node_count: int) -> tuple[Int64Array, Int32Array, Int32Array, Int32Array]:
    starts, firsts, stops = np.empty((3, node_count + 1), np.int32)
    return np.zeros(node_count + 1, np.int64), starts, firsts, stops


@inlined
def begin_at(own: Words, players: Players, end: int) -> None:
    begin_ball(players, end)
    own.met_by[-1] += 1
    own.met_by[end] = own.met_by[-1]


@helper
def leads_on(own: Words, players: Players, rules: Rules, node: int, parent: int, steps: int) -> bool:
    """Whether a fair ladder from `parent` stays fair with this node before it. Each node gets one chance."""
    if own.met_by[node] == own.met_by[-1] or (own.costs[node] >= OFFENSIVE and node != rules.start):
        return False
    own.met_by[node] = own.met_by[-1]
    return not has_rival(players, node, parent, steps if rules.unique else steps - 1)


@helper
def walk_out(own: Words, players: Players, rules: Rules, end: int, steps: int, rng: RandomState) -> int:
    """One start, by a random walk; or NO_NODE at a dead end. Where puzzles are many, this is the quick way to one."""
    begin_at(own, players, end)
    node = end
    for step in range(1, steps + 1):
        parent = node
        choices = neighbors(own.graph, parent)
        first = random_below(rng, max(len(choices), 1))
        for place in range(len(choices)):
            other = int(choices[(first + place) % len(choices)])
            if leads_on(own, players, rules, other, parent, step):
                node = other
                break
        if node == parent:
            return NO_NODE
    return node


@helper
def gather_starts(own: Words, players: Players, rules: Rules, end: int) -> int:
    """List every start by its steps, and return the most steps that any has."""
    begin_at(own, players, end)
    own.starts[0] = end
    own.firsts[0] = steps = 0
    own.stops[0] = count = 1
    while steps < rules.most_steps:
        for parent in own.starts[own.firsts[steps] : count]:
            for node in neighbors(own.graph, parent):
                own.starts[count] = node
                count += leads_on(own, players, rules, int(node), int(parent), steps + 1)
        if count == own.stops[steps]:
            break
        steps += 1
        own.firsts[steps] = own.stops[steps - 1]
        own.stops[steps] = count
    return steps


@helper
def draw_start(own: Words, steps: int, rng: RandomState) -> int:
    """One that has not been drawn yet."""
    first = own.firsts[steps]
    place = first + random_below(rng, own.stops[steps] - first)
    node = own.starts[place]
    own.starts[place] = own.starts[first]
    own.firsts[steps] += 1
    return int(node)


@helper
def rule_out_central(own: Words, end: int, least_steps: int) -> int:
    """Return how far the farthest node is, up to `least_steps`. If that is too near, mark all others like it."""
    begin_search(own.search)
    reached = own.search.backward[: spread(own.graph, own.search, end, least_steps)]
    radius = distance_of(own.search, reached[-1])
    for node in reached:
        own.is_too_central[node] |= distance_of(own.search, node) + radius < least_steps
    return radius


@helper
def is_in_part(graph: NeighborGraph, rules: Rules, start: int, end: int) -> bool:
    """A puzzle's part depends on its two words alone: not on their order, nor on the seed or the lexicon."""
    if rules.parts == 1:
        return True
    digest = scramble(digest_of(graph, start) + digest_of(graph, end))
    return bool(np.int64(digest >> np.uint64(1)) % rules.parts == rules.part)


@inlined
def digest_of(graph: NeighborGraph, node: int) -> np.uint64:
    digest = np.uint64(0)
    for at in range(graph.texts.starts[node], graph.texts.starts[node + 1]):
        digest = scramble(digest + np.uint64(graph.texts.data[at]))
    return digest
