"""Tables of every distance within a component, with which a ladder is walked down and not searched for.

Neighbours' distances from a word differ by at most one, so a distance modulo 3, in two bits, tells which
neighbours are nearer. A table is quadratic in its component, so it is made only once the searches there have
cost about as much as making it would. It changes no answer.
"""

import math
from contextlib import suppress
from functools import lru_cache
from itertools import compress, count
from operator import gt
from typing import NamedTuple

import numpy as np

from lexmill.errors import JobError
from lexmill_jobs.ladder.graph import NeighborGraph, neighbor_graph, neighbors
from lexmill_jobs.lexicon.finder import Lexicon
from lexmill_jobs.lexicon.indexes import Index
from lexmill_jobs.native.arrays import Flags, Int32Array, Int64Array, frozen
from lexmill_jobs.native.compiling import helper, inlined, kernel
from lexmill_jobs.native.intrinsics import prefetch

TABLED_COMPONENTS = 16
"""Only this many of the largest can have a table."""
SMALLEST, LARGEST = 256, 32_768
PAIRS_A_VISIT_TO_BUILD, PAIRS_A_VISIT_TO_OPEN = 16, 512
"""A search's visit to one node costs about as much as this many entries of a table."""
SWEEP_WORDS = 32
"""Sources are searched from this many 64-bit words at a time, one bit each."""

NO_TABLE = frozen(np.empty((0, 0, 2), np.int64))


class DistanceTable(NamedTuple):
    bits: Int64Array  # [node, other // 64, low or high bit], with nodes counted from the component's first


@Index
def distance_table(lexicon: Lexicon, component: int) -> DistanceTable:
    graph = neighbor_graph(lexicon)
    first, stop = graph.component_starts[component : component + 2].tolist()
    bits = np.zeros((stop - first, -(-(stop - first) // 64), 2), np.int64)
    fill_distances(
        graph, first, bits, np.empty((3, stop - first, SWEEP_WORDS), np.int64), np.empty((2, stop - first), np.bool_)
    )
    return DistanceTable(bits)


class Tables:
    """The tables that one process has open for a lexicon, and what it has spent on searching without them."""

    def __init__(self) -> None:
        self.bits = (NO_TABLE,) * TABLED_COMPONENTS
        self.visits = np.zeros(TABLED_COMPONENTS + 1, np.int64)  # the last is for all other components
        self.due = [0.0] * TABLED_COMPONENTS  # the visits after which to think again about each table

    def open_those_that_repay(self, lexicon: Lexicon, graph: NeighborGraph) -> tuple[Int64Array, ...]:
        visits = self.visits.tolist()
        for component in compress(count(), map(gt, visits, self.due, strict=False)):
            self._consider(lexicon, graph, component, visits[component])
        return self.bits

    def _consider(self, lexicon: Lexicon, graph: NeighborGraph, component: int, visits: int) -> None:
        size = int(graph.component_starts[component + 1] - graph.component_starts[component])
        to_open, to_build = size**2 / PAIRS_A_VISIT_TO_OPEN, size**2 / PAIRS_A_VISIT_TO_BUILD
        self.due[component] = math.inf
        if not SMALLEST <= size <= LARGEST:
            return
        with suppress(JobError):  # with no memory for a table, the searching goes on
            find = distance_table if visits > to_build else distance_table.if_built
            if visits > to_open and (table := find(lexicon, component)):
                self.bits = (*self.bits[:component], table.bits, *self.bits[component + 1 :])
                self.visits[component] = 0
            else:  # another process may yet build it
                self.due[component] = min(max(to_open, 1.5 * visits), to_build)


@lru_cache(maxsize=8)
def tables_for(sha256: str) -> Tables:
    return Tables()


def build_all_tables(lexicon: Lexicon) -> None:
    sizes = np.diff(neighbor_graph(lexicon).component_starts[: TABLED_COMPONENTS + 1])
    for component in np.flatnonzero((sizes >= SMALLEST) & (sizes <= LARGEST)).tolist():
        distance_table(lexicon, component)


@kernel
def fill_distances(graph: NeighborGraph, first: int, bits: Int64Array, sets: Int64Array, is_active: Flags) -> None:
    """Breadth-first search from many sources at once. `sets` holds, for each node, sets of sources."""
    for start in range(0, bits.shape[1], SWEEP_WORDS):
        spread_from_many(graph, first, bits, start, sets, is_active)


@helper
def spread_from_many(
    graph: NeighborGraph, first: int, bits: Int64Array, start: int, sets: Int64Array, is_active: Flags
) -> None:
    seen = sets[0]
    front = sets[1]
    next_front = sets[2]
    active = is_active[0]
    next_active = is_active[1]
    for node in range(len(bits)):
        for word in range(SWEEP_WORDS):
            seen[node, word] = front[node, word] = ((node >> 6) == start + word) << (node & 63)
        active[node] = 0 <= (node >> 6) - start < SWEEP_WORDS
    distance, is_spreading = 0, True
    while is_spreading:
        distance += 1
        is_spreading = False
        for node in range(len(bits)):
            reached = next_front[node]
            is_touched = False
            for other in neighbors(graph, first + node):
                if active[other - first]:
                    arriving = front[other - first]
                    for word in range(len(reached)):
                        reached[word] = arriving[word] | (reached[word] if is_touched else 0)
                    is_touched = True
            next_active[node] = is_touched and keep_new(reached, seen[node], bits[node], start, distance % 3)
            is_spreading |= next_active[node]
        front, next_front, active, next_active = next_front, front, next_active, active


@inlined
def keep_new(reached: Int64Array, seen: Int64Array, row: Int64Array, start: int, remainder: int) -> bool:
    """Leave in `reached` only the sources that have just arrived, note their distance, and say if there are any."""
    anything = 0
    for word in range(len(reached)):
        reached[word] &= ~seen[word]
        seen[word] |= reached[word]
        anything |= reached[word]
    if anything and remainder:
        for word in range(min(len(reached), len(row) - start)):
            row[start + word, remainder - 1] |= reached[word]
    return anything != 0


@inlined
def remainder_at(row: Int64Array, node: int) -> int:
    word = np.uint64(node >> 6)
    return int(((row[word, 0] >> (node & 63)) & 1) | (((row[word, 1] >> (node & 63)) & 1) << 1))


@inlined
def prefetch_distances(graph: NeighborGraph, tables: tuple[Int64Array, ...], word: int) -> None:
    """Fetch the row that a later ladder to this word will read. Waiting for memory is most of a walk."""
    node = graph.node_of[max(word, 0)]
    component = graph.component[node]
    if component < TABLED_COMPONENTS:
        size = 2 * tables[component].shape[1]
        start = (node - graph.component_starts[component]) * size
        for item in range(start, start + size, 8):
            prefetch(tables[component], item)


@inlined
def walk_down(graph: NeighborGraph, bits: Int64Array, start: int, end: int, path: Int32Array) -> int:
    """Put the alphabetically first shortest ladder in `path`, and return its length."""
    first = graph.component_starts[graph.component[end]]
    row = bits[end - first]
    node = start
    length = 1
    path[0] = start
    remainder = remainder_at(row, start - first)
    while node != end:
        remainder = remainder - 1 if remainder else 2
        edge = graph.offsets[node]
        while remainder_at(row, graph.targets[edge] - first) != remainder:
            edge += 1
        node = path[length] = graph.targets[edge]
        length += 1
    return length
