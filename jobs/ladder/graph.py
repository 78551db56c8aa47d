"""The wildcard neighbour index: two words are neighbours when they share a pattern such as `c_t`."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from jobs.lexicon.indexes import Index
from jobs.lexicon.shelf import Lexicon
from jobs.lexicon.table import Letters, word_lengths, word_table
from jobs.native.arrays import CodePoints, Int32Array, Int64Array, offsets_of
from jobs.native.compiling import inlined, kernel, substituted
from jobs.native.texts import Texts, texts_of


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


@Index
def neighbor_graph(lexicon: Lexicon) -> NeighborGraph:
    letters = word_table(lexicon).letters
    count = len(letters.starts) - 1
    pairs = np.concatenate([np.empty((2, 0), np.int32), *find_pairs(letters)], axis=1)

    first_word = np.arange(count, dtype=np.int32)
    label_components(np.ascontiguousarray(pairs), first_word)
    sizes = np.bincount(first_word, minlength=count)
    word_of = np.lexsort((first_word, -sizes[first_word])).astype(np.int32)
    node_of = np.argsort(word_of).astype(np.int32)
    is_first = first_word[word_of] == word_of

    ends = node_of[pairs].astype(np.int64)
    edges = np.sort(np.concatenate([ends[0] << 32 | ends[1], ends[1] << 32 | ends[0]]))
    return NeighborGraph(
        offsets=offsets_of(np.bincount(edges >> 32, minlength=count)),
        targets=edges.astype(np.int32),
        component=np.cumsum(is_first, dtype=np.int32) - np.int32(1),
        component_starts=np.append(np.flatnonzero(is_first), count).astype(np.int32),
        word_of=word_of,
        node_of=node_of,
        texts=texts_of(np.array(lexicon.read().words, object)[word_of].tolist()),
    )


def find_pairs(letters: Letters) -> Iterator[Int32Array]:
    """Every two neighbouring words once, as the columns of arrays with two rows."""
    lengths = word_lengths(letters)
    for length in np.unique(lengths):
        words = np.flatnonzero(lengths == length).astype(np.int32)
        columns = [letters.points[letters.starts[words] + place] for place in range(length)]
        for patterns in wildcard_patterns(columns):
            order = np.argsort(patterns)
            in_order = np.append(patterns[order], -1)
            places, gap = np.arange(len(words)), 1
            while len(places := places[in_order[places] == in_order[places + gap]]):
                yield words[order[np.stack([places, places + gap])]]
                gap += 1


def wildcard_patterns(columns: list[CodePoints]) -> Iterator[Int64Array]:
    """For each place, a number for each word: equal for words that differ nowhere else."""
    count = len(columns[0])
    # The words are sorted, so those with one prefix stand together.
    shared = np.zeros(count, np.int64)
    is_same = np.arange(count) > 0
    for column in columns:
        is_same &= column == np.roll(column, 1)
        shared += is_same
    suffix = np.zeros(count, np.int64)
    for place in reversed(range(len(columns))):
        yield np.cumsum(shared < place) * count + suffix
        suffix = np.unique(columns[place].astype(np.int64) * count + suffix, return_inverse=True)[1]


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
        one, other = find_root(first_word, pairs[0, pair]), find_root(first_word, pairs[1, pair])
        first_word[max(one, other)] = min(one, other)
    for word in range(len(first_word)):
        first_word[word] = first_word[first_word[word]]
