"""The most pairs that have no word in common: a maximum matching, by Edmonds's blossom algorithm."""

from typing import NamedTuple

import numpy as np

from lexmill_jobs.ladder.graph import find_root
from lexmill_jobs.native.arrays import Int32Array, Int64Array, offsets_of
from lexmill_jobs.native.compiling import helper, kernel

NONE = -1
UNSEEN, OUTER, SPENT = range(3)


class Forest(NamedTuple):
    """The matching, and the alternating tree that is being grown. All but `queue` are by vertex."""

    mate: Int32Array
    parent: Int32Array
    base: Int32Array  # of its blossom, as a union-find
    label: Int32Array
    passed_by: Int32Array
    queue: Int32Array


def disjoint_pairs(pairs: Int64Array) -> list[int]:
    """The places of the chosen rows. No two rows hold the same two numbers."""
    numbers, ends = np.unique(pairs.ravel(), return_inverse=True)
    targets = ends[np.argsort(ends, kind="stable") ^ 1].astype(np.int32)
    forest = Forest(*np.full((6, len(numbers)), NONE, np.int32))
    match_all(offsets_of(np.bincount(ends)), targets, forest)
    return list(np.flatnonzero(forest.mate[ends[::2]] == ends[1::2]).tolist())


@kernel
def match_all(offsets: Int32Array, targets: Int32Array, forest: Forest) -> None:
    for vertex in range(len(forest.mate)):
        forest.base[vertex] = vertex
        forest.label[vertex] = UNSEEN
    for root in range(len(forest.mate)):
        if forest.mate[root] == NONE:
            augment_from(offsets, targets, forest, root)


@helper
def augment_from(offsets: Int32Array, targets: Int32Array, forest: Forest, root: int) -> None:
    """Match the root too, if that can be done. A tree in which it cannot is of no use to any later root."""
    mate, parent, base, label, _, queue = forest
    queue[0] = root
    label[root] = OUTER
    head = 0
    tail = 1
    free = NONE
    while head < tail and free == NONE:
        vertex = queue[head]
        head += 1
        for edge in range(offsets[vertex], offsets[vertex + 1]):
            other = targets[edge]
            if label[other] == OUTER and find_root(base, other) != find_root(base, vertex):
                tail = shrink_blossom(forest, vertex, other, edge, tail)
            elif label[other] == UNSEEN and parent[other] == NONE:
                parent[other] = vertex
                if mate[other] == NONE:
                    free = other
                    break
                label[mate[other]] = OUTER
                queue[tail] = mate[other]
                tail += 1
    vertex = free
    while vertex != NONE:
        following = mate[parent[vertex]]
        mate[vertex] = parent[vertex]
        mate[parent[vertex]] = vertex
        vertex = following
    for outer in queue[:tail]:
        for vertex in (outer, outer if mate[outer] == NONE else mate[outer]):
            label[vertex] = SPENT if free == NONE else UNSEEN
            parent[vertex] = forest.passed_by[vertex] = NONE
            base[vertex] = vertex


@helper
def shrink_blossom(forest: Forest, one: int, other: int, edge: int, tail: int) -> int:
    """An edge between two outer vertices closes an odd cycle, all of which becomes outer. Return the queue's tail."""
    mate, parent, base, label, passed_by, queue = forest
    top = find_root(base, one)
    waiting = find_root(base, other)
    while top == NONE or passed_by[top] != edge:  # climb from each side in turn, until one meets the other's track
        if top != NONE:
            passed_by[top] = edge
            top = NONE if mate[top] == NONE else find_root(base, parent[mate[top]])
        top, waiting = waiting, top
    for vertex, child in ((one, other), (other, one)):
        while find_root(base, vertex) != top:
            parent[vertex] = child
            child = mate[vertex]
            if label[child] != OUTER:
                label[child] = OUTER
                queue[tail] = child
                tail += 1
            base[vertex] = top if base[vertex] == vertex else base[vertex]
            base[child] = top if base[child] == child else base[child]
            vertex = parent[child]
    return tail
