"""The kind `ladder.all`."""

from collections.abc import Sequence

from lexmill.games.ladder.all_shortest import AllLaddersJob
from lexmill_jobs.answers import CALL_BUDGET, Answers, limits_of, written_in_calls
from lexmill_jobs.ladder.breadth_first import EFFORT, Search, search_space
from lexmill_jobs.ladder.crowding import unless_crowded
from lexmill_jobs.ladder.every_shortest import count_ladders, mark_shortest, put_limbs
from lexmill_jobs.ladder.graph import NeighborGraph, neighbor_graph
from lexmill_jobs.ladder.questions import (
    JOINED,
    Questions,
    begin_question,
    put_ends,
    put_nodes,
    put_steps_and_reason,
    questions_of,
)
from lexmill_jobs.ladder.spread import ANY_DISTANCE, distance_of, is_nearer
from lexmill_jobs.lexicon.finder import Lexicon
from lexmill_jobs.lexicon.table import word_table
from lexmill_jobs.native.arrays import Bytes, Int64Array
from lexmill_jobs.native.compiling import helper, kernel
from lexmill_jobs.native.intrinsics import put
from lexmill_jobs.native.json_writer import close_list


@unless_crowded(lambda job: len(job.start))
def solve(jobs: Sequence[AllLaddersJob], lexicon: Lexicon) -> Answers:
    table, graph = word_table(lexicon), neighbor_graph(lexicon)
    search, questions = search_space(len(graph.word_of)), questions_of(jobs, table)
    return written_in_calls(write_all_ladders, len(jobs), graph, search, questions, limits_of(jobs))


@kernel
def write_all_ladders(
    out: Bytes,
    job: int,
    graph: NeighborGraph,
    search: Search,
    questions: Questions,
    limits: Int64Array,
) -> tuple[int, int]:
    at = search.counters[EFFORT] = 0
    while job < len(limits) and at + search.counters[EFFORT] < CALL_BUDGET:
        obstacle, start, end = begin_question(graph, search, questions, job)
        length = 0
        if obstacle == JOINED:
            length = mark_shortest(graph, search, start, end, ANY_DISTANCE) + 1
        at = put_ends(out, at, questions, job)
        at = put(out, at, ',"count":')
        at = put_limbs(out, at, count_ladders(graph, search, start)) if length else put(out, at, "0")
        at = put(out, at, ',"ladders":[')
        at = put_ladders(out, at, graph, search, start, limits[job] if length else 0)
        at = put_steps_and_reason(out, at, obstacle, length)
        at = put(out, at, "}\n")
        job += 1
    return job, at


@helper
def put_ladders(out: Bytes, at: int, graph: NeighborGraph, search: Search, start: int, limit: int) -> int:
    """List ladders in order. Every step to a nearer word leads on to the end, so nothing is tried in vain."""
    length = distance_of(search, start) + 1
    path = search.path
    next_edge = search.came_from
    depth = 0
    path[0] = start
    next_edge[0] = graph.offsets[start]
    while depth >= 0 and limit and at <= len(out):
        edge = next_edge[depth]
        if depth == length - 1:
            at = put_nodes(out, at, graph, path[:length])
            at = put(out, at, ",")
            depth -= 1
            limit -= 1
        elif edge == graph.offsets[path[depth] + 1]:
            depth -= 1
        else:
            node = graph.targets[edge]
            next_edge[depth] = edge + 1
            if is_nearer(search, node, path[depth]):
                depth += 1
                path[depth] = node
                next_edge[depth] = graph.offsets[node]
    return close_list(out, at)
