"""The wildcard neighbour index: words that are one step apart are those that share a pattern such as `c_t`."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexmill import limits
from lexmill_jobs.lexicon.finder import Lexicon
from lexmill_jobs.lexicon.indexes import Index
from lexmill_jobs.lexicon.table import Letters, word_lengths, word_table
from lexmill_jobs.native.arrays import CodePoints, Int32Array, Int64Array, offsets_of
from lexmill_jobs.native.compiling import inlined, kernel, substituted
from lexmill_jobs.native.texts import Texts, reordered

ALWAYS_ALLOWED_EDGES = 10_000_000


class NeighborGraph(NamedTuple):
    """Words one letter apart, in compressed sparse rows.

    Nodes are numbered component by component, the largest first and then by first word, and alphabetically
    within each. So a search stays in one stretch of memory, and comparing nodes compares their words.
    """

    offsets: Int32Array  # node n's neighbours are targets[offsets[n] : offsets[n + 1]], in order
    targets: Int32Array
    component: Int32Array  # equal for two nodes exactly when a ladder joins them
    component_starts: Int32Array
    word_of: Int32Array
    node_of: Int32Array
    texts: Texts  # by node, so that a ladder's words too lie close together


@substituted
def neighbors(graph: NeighborGraph, node: int) -> Int32Array:
    return graph.targets[graph.offsets[node] : graph.offsets[node + 1]]


class Groups(NamedTuple):
    """Words that share a pattern, and so are all each other's neighbours. Unlike the pairs, these are linear."""

    words: Int32Array
    sizes: Int32Array

    @property
    def edges(self) -> int:
        return int(self.sizes.astype(np.int64) @ (self.sizes.astype(np.int64) - 1))


class NeighborIndex(NamedTuple):
    graph: NeighborGraph
    crowded_lengths: Int32Array  # words of these have too many neighbours, and none in the graph


def neighbor_graph(lexicon: Lexicon) -> NeighborGraph:
    return neighbor_index(lexicon).graph


@Index
def neighbor_index(lexicon: Lexicon) -> NeighborIndex:
    letters = word_table(lexicon).letters
    lengths = word_lengths(letters)
    by_length = {
        length: find_groups(letters, np.flatnonzero(lengths == length)) for length in np.unique(lengths).tolist()
    }
    crowded, edges = [], 0
    for length in sorted(by_length, key=lambda length: by_length[length].edges):
        most = max(limits.MEAN_NEIGHBORS * int(np.count_nonzero(lengths == length)), ALWAYS_ALLOWED_EDGES)
        if by_length[length].edges > min(most, limits.NEIGHBORS - edges):
            crowded.append(length)
            del by_length[length]
        else:
            edges += by_length[length].edges
    return NeighborIndex(build_graph(lexicon, joined(list(by_length.values()))), np.array(crowded, np.int32))


def build_graph(lexicon: Lexicon, groups: Groups) -> NeighborGraph:
    texts = word_table(lexicon).texts
    count = len(texts.starts) - 1
    group_of = np.repeat(np.arange(len(groups.sizes), dtype=np.int32), groups.sizes)
    group_starts = offsets_of(groups.sizes)

    first_word = np.arange(count, dtype=np.int32)
    label_components(np.stack([groups.words, groups.words[group_starts[group_of]]]), first_word)
    sizes = np.bincount(first_word, minlength=count)
    word_of = np.lexsort((first_word, -sizes[first_word])).astype(np.int32)
    node_of = np.empty_like(word_of)
    node_of[word_of] = np.arange(count)
    is_first = first_word[word_of] == word_of

    members = node_of[groups.words]
    offsets = offsets_of(np.bincount(members, groups.sizes[group_of] - 1, count).astype(np.int64))
    targets = np.empty(offsets[-1], np.int32)
    fill_targets(members, group_of, group_starts, np.argsort(members), offsets.copy(), targets)
    return NeighborGraph(
        offsets=offsets,
        targets=targets,
        component=np.cumsum(is_first, dtype=np.int32) - np.int32(1),
        component_starts=np.append(np.flatnonzero(is_first), count).astype(np.int32),
        word_of=word_of,
        node_of=node_of,
        texts=reordered(texts, word_of),
    )


@kernel
def fill_targets(
    members: Int32Array,
    group_of: Int32Array,
    group_starts: Int32Array,
    by_node: Int64Array,
    next_edge: Int32Array,
    targets: Int32Array,
) -> None:
    """Each node in turn joins the rows of its neighbours, which leaves every row in order."""
    for place in by_node:
        node = members[place]
        group = group_of[place]
        for other in members[group_starts[group] : group_starts[group + 1]]:
            if other != node:
                targets[next_edge[other]] = node
                next_edge[other] += 1


def find_groups(letters: Letters, words: Int64Array) -> Groups:
    """Of words of one length."""
    starts = letters.starts[words]
    columns = [letters.points[starts + place] for place in range(letters.starts[words[0] + 1] - starts[0] - 1)]
    found = []
    for rows, patterns in wildcard_patterns(columns):
        order = np.argsort(patterns)
        sizes = np.diff(np.flatnonzero(np.diff(patterns[order], prepend=-1, append=-1)))
        found.append(
            Groups(words[rows[order[np.repeat(sizes > 1, sizes)]]].astype(np.int32), sizes[sizes > 1].astype(np.int32))
        )
    return joined(found)


def joined(parts: list[Groups]) -> Groups:
    none = np.empty(0, np.int32)
    return Groups(*map(np.concatenate, zip(Groups(none, none), *parts, strict=True)))


def wildcard_patterns(columns: list[CodePoints]) -> Iterator[tuple[Int64Array, Int64Array]]:
    """For each place, some of the words and a number for each: equal for words that differ nowhere else.

    Those left out are alone in what they have before that place, or after it.
    """
    count = len(columns[0])
    # The words are sorted, so those with one prefix stand together.
    shared = np.zeros(count, np.int64)
    is_same = np.arange(count) > 0
    for column in columns:
        is_same &= column == np.roll(column, 1)
        shared += is_same
    most_shared = np.maximum(shared, np.roll(shared, -1))
    rows, suffix = np.arange(count), np.zeros(count, np.int64)
    for place in reversed(range(len(columns))):
        has_company = most_shared[rows] >= place
        yield rows[has_company], np.cumsum(shared < place)[rows[has_company]] * count + suffix[has_company]
        longer = columns[place][rows].astype(np.int64) * count + suffix
        _, suffix, sizes = np.unique(longer, return_inverse=True, return_counts=True)
        rows, suffix = rows[sizes[suffix] > 1], suffix[sizes[suffix] > 1]


@inlined
def find_root(parent: Int32Array, word: int) -> int:
    while parent[word] != word:
        parent[word] = parent[parent[word]]
        word = parent[word]
    return word


@kernel
def label_components(pairs: Int32Array, first_word: Int32Array) -> None:
    """Union-find that leaves each word pointing at the first word of its component."""
    for pair in range(pairs.shape[1]):
        one = find_root(first_word, pairs[0, pair])
        other = find_root(first_word, pairs[1, pair])
        first_word[max(one, other)] = min(one, other)
    for word in range(len(first_word)):
        first_word[word] = first_word[first_word[word]]
