"""Kinds about the whole graph: `ladder.tree` and `ladder.components`."""

from typing import NamedTuple

import numpy as np

from jobs.answers import one_by_one, written_by
from jobs.ladder.graph import NeighborGraph, neighbor_graph
from jobs.ladder.questions import put_nodes
from jobs.ladder.search import Search, begin_search, search_space
from jobs.ladder.spread import ANY_DISTANCE, NO_NODE, spread
from jobs.lexicon.indexes import Index
from jobs.lexicon.lengths import ByLength, group_by_length, words_by_length
from jobs.lexicon.shelf import Lexicon
from jobs.lexicon.table import NO_WORD, WordTable, number_of, word_lengths, word_table
from jobs.native.arrays import Bytes, Int32Array, Int64Array
from jobs.native.compiling import kernel
from jobs.native.intrinsics import put
from jobs.native.json_writer import close_list, put_int, put_text
from lexmill.errors import JobError
from lexmill.limits import WORD_LETTERS
from lexmill.models.ladder import ComponentsJob, TreeJob
from lexmill.phrasing import quote
from lexmill.states import ErrorCode


@one_by_one
def solve_trees(job: TreeJob, lexicon: Lexicon) -> bytes:
    table, graph = word_table(lexicon), neighbor_graph(lexicon)
    root = number_of(table, job.word)
    if root == NO_WORD:
        raise JobError(ErrorCode.INVALID_JOB, f"word: {quote(job.word)} is not in the lexicon {lexicon.name}")
    words = words_by_length(lexicon).of(len(job.word))
    return written_by(write_tree, table, graph, search_space(len(graph.word_of)), words, root)


@kernel
def write_tree(out: Bytes, table: WordTable, graph: NeighborGraph, search: Search, words: Int32Array, root: int) -> int:
    place_of, parents = search.forward, search.path
    at = put(out, 0, '{"nodes":[')
    for place in range(len(words)):
        at = put(out, put_text(out, at, table.texts, words[place]), ",")
        place_of[graph.node_of[words[place]]], parents[place] = place, -1
    begin_search(search)
    for reached in range(spread(graph, search, graph.node_of[root], ANY_DISTANCE, NO_NODE)):
        parents[place_of[search.backward[reached]]] = place_of[search.came_from[reached]]
    at = put(out, close_list(out, at), ',"parents":[')
    for parent in parents[: len(words)]:
        at = put(out, put_int(out, at, parent), ",")
    return put(out, close_list(out, at), "}")


class ComponentsByLength(NamedTuple):
    components: ByLength
    edges: Int64Array


@Index
def components_by_length(lexicon: Lexicon) -> ComponentsByLength:
    graph = neighbor_graph(lexicon)
    lengths = word_lengths(word_table(lexicon).letters)[graph.word_of]
    edges = np.bincount(lengths, weights=np.diff(graph.offsets), minlength=WORD_LETTERS + 1) // 2
    return ComponentsByLength(group_by_length(lengths[graph.component_starts[:-1]]), edges.astype(np.int64))


@one_by_one
def solve_components(job: ComponentsJob, lexicon: Lexicon) -> bytes:
    graph = neighbor_graph(lexicon)
    if job.length is None:
        count, edges = len(graph.component_starts) - 1, len(graph.targets) // 2
        listed = np.arange(count if job.limit is None else min(count, job.limit), dtype=np.int32)
    else:
        by_length = components_by_length(lexicon)
        components = by_length.components.of(job.length)
        count, edges = len(components), int(by_length.edges[job.length]) if len(components) else 0
        listed = components[: job.limit].copy()
    return written_by(write_components, graph, listed, count, edges)


@kernel
def write_components(out: Bytes, graph: NeighborGraph, listed: Int32Array, count: int, edges: int) -> int:
    at = put(out, 0, '{"connected":true') if count == 1 else put(out, 0, '{"connected":false')
    at = put_int(out, put(out, at, ',"count":'), count)
    at = put(out, put_int(out, put(out, at, ',"edges":'), edges), ',"components":[')
    for component in listed:
        nodes = range(graph.component_starts[component], graph.component_starts[component + 1])
        at = put(out, put_nodes(out, at, graph, nodes), ",")
    return put(out, close_list(out, at), "}")
