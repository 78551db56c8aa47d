"""How unfamiliar each word is, and the shortest ladder in the best-known words.

A word costs the square of its rank by use, so that a ladder's rarest word weighs most.
"""

from typing import NamedTuple

import numpy as np

from lexmill.lexicons.word_list import WORD_COUNTS, built_in
from lexmill_jobs.ladder.breadth_first import Search
from lexmill_jobs.ladder.every_shortest import list_nodes
from lexmill_jobs.ladder.graph import NeighborGraph, neighbor_graph, neighbors
from lexmill_jobs.ladder.spread import distance_of, is_nearer
from lexmill_jobs.lexicon.finder import Lexicon
from lexmill_jobs.lexicon.indexes import Index
from lexmill_jobs.lexicon.table import NO_WORD, look_up, word_table
from lexmill_jobs.native.arrays import FloatArray, Int32Array, Int64Array
from lexmill_jobs.native.compiling import helper
from lexmill_jobs.native.texts import texts_of

LAST_RANK = 1 << 20
UNCOMMON_RANK = 1 << 19
"""By the built-in counts, the ranks of the words that are not in `common` begin here."""
OFFENSIVE = 1 << 52
"""More than all the other words of a ladder cost."""
MOST_COST = 1 << 62


class Costs(NamedTuple):
    by_node: Int64Array


def word_costs(lexicon: Lexicon) -> Int64Array:
    return cost_index(lexicon, lexicon.key or "built-in").by_node


@Index
def cost_index(lexicon: Lexicon, _counts: str) -> Costs:
    word_of = neighbor_graph(lexicon).word_of
    if lexicon.key:
        ranks = ranks_of(np.array(lexicon.read().counts.split(), np.float64))
    else:
        counts = np.zeros(len(word_of))
        words = numbers_in(lexicon, WORD_COUNTS)
        counts[words[words != NO_WORD]] = np.array(built_in(WORD_COUNTS).counts.split(), np.float64)[words != NO_WORD]
        ranks = ranks_of(counts) + UNCOMMON_RANK * ~np.isin(np.arange(len(counts)), numbers_in(lexicon, "common"))
    costs = np.minimum(ranks, LAST_RANK) ** 2
    costs[np.isin(np.arange(len(costs)), numbers_in(lexicon, "offensive"))] += OFFENSIVE
    return Costs(costs[word_of])


def numbers_in(lexicon: Lexicon, built_in_name: str) -> Int32Array:
    return look_up(word_table(lexicon), texts_of(built_in(built_in_name).words))


def ranks_of(counts: FloatArray) -> Int64Array:
    """For each word, how many are used at least as often, itself included."""
    return len(counts) - np.searchsorted(np.sort(counts), counts).astype(np.int64)


@helper
def keep_cheapest(graph: NeighborGraph, search: Search, costs: Int64Array, start: int) -> int:
    """Put the first of the cheapest marked ladders in `search.path`, and return how many nodes they all have."""
    totals = search.totals
    next_node = search.forward
    count = list_nodes(graph, search, start)
    totals[search.path[count - 1]] = 0
    for node in search.path[: count - 1][::-1]:
        best = -1
        for other in neighbors(graph, node):
            if is_nearer(search, other, node) and (best < 0 or totals[other] < totals[best]):
                best = other
        next_node[node] = best
        totals[node] = min(totals[best] + costs[node], MOST_COST)
    for step in range(distance_of(search, start)):
        search.path[step + 1] = next_node[search.path[step]]
    return count
