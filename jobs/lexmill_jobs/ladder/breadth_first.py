"""The working memory that all searches of the neighbour graph share."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lexmill_jobs.native.arrays import Int32Array, Int64Array
from lexmill_jobs.native.compiling import inlined


class Search(NamedTuple):
    """Scratch space for one search at a time.

    Nothing is cleared between searches. Each has a base above every earlier mark, and a node's mark says:
    below the base, unseen; the base, avoided; `base + 1 + d`, d steps from the start;
    `backward_base + d`, d steps from the end.
    """

    marks: Int64Array
    forward: Int32Array
    came_from: Int32Array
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
