"""The alphabetically first shortest ladder, from a distance table where there is one and else by a search."""

from typing import NamedTuple

from lexmill_jobs.ladder.breadth_first import EFFORT, Search
from lexmill_jobs.ladder.distances import TABLED_COMPONENTS, tables_for, walk_down
from lexmill_jobs.ladder.every_shortest import mark_shortest
from lexmill_jobs.ladder.graph import NeighborGraph
from lexmill_jobs.ladder.spread import ANY_DISTANCE, is_nearer
from lexmill_jobs.lexicon.finder import Lexicon
from lexmill_jobs.native.arrays import Int64Array
from lexmill_jobs.native.compiling import inlined


class Shortcuts(NamedTuple):
    """By component: its distance table, which may be empty, and the work that searches without one have taken."""

    distances: tuple[Int64Array, ...]
    visits: Int64Array


def shortcuts_for(lexicon: Lexicon, graph: NeighborGraph) -> Shortcuts:
    tables = tables_for(lexicon.sha256)
    return Shortcuts(tables.open_those_that_repay(lexicon, graph), tables.visits)


@inlined
def find_first(
    graph: NeighborGraph, search: Search, shortcuts: Shortcuts, start: int, end: int, avoids_nothing: bool
) -> int:
    """Put the ladder in `search.path`, and return its length, or 0. The two nodes are in one component."""
    distances, visits = shortcuts
    component = min(graph.component[start], TABLED_COMPONENTS) if avoids_nothing else TABLED_COMPONENTS
    if component < TABLED_COMPONENTS and len(distances[component]):
        return walk_down(graph, distances[component], start, end, search.path)
    effort = search.counters[EFFORT]
    steps = mark_shortest(graph, search, start, end, ANY_DISTANCE)
    visits[component] += search.counters[EFFORT] - effort
    search.path[0] = start
    for step in range(steps):
        edge = graph.offsets[search.path[step]]
        while not is_nearer(search, graph.targets[edge], search.path[step]):
            edge += 1
        search.path[step + 1] = graph.targets[edge]
    return steps + 1
