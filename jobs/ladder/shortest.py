"""The kind `ladder`."""

from collections.abc import Iterator, Sequence

from jobs.answers import STINT, Answer, in_stints
from jobs.ladder.distances import TABLED_COMPONENTS, prefetch_distances, tables_for, walk_down
from jobs.ladder.graph import NeighborGraph, neighbor_graph
from jobs.ladder.questions import JOINED, Questions, avoids_nothing, pose, put_ladder_result, questions_of
from jobs.ladder.search import EFFORT, Search, find_shortest, search_space
from jobs.lexicon.shelf import Lexicon
from jobs.lexicon.table import word_table
from jobs.native.arrays import Bytes, Int64Array
from jobs.native.compiling import kernel
from lexmill.models.ladder import LadderJob


def solve_ladders(jobs: Sequence[LadderJob], lexicon: Lexicon) -> Iterator[Answer]:
    table, graph, tables = word_table(lexicon), neighbor_graph(lexicon), tables_for(lexicon.sha256)
    search, distances = search_space(len(graph.word_of)), tables.open_those_that_repay(lexicon, graph)
    return in_stints(write_ladders, len(jobs), graph, search, questions_of(jobs, table), distances, tables.visits)


@kernel
def write_ladders(
    out: Bytes,
    job: int,
    graph: NeighborGraph,
    search: Search,
    questions: Questions,
    distances: tuple[Int64Array, ...],
    visits: Int64Array,
) -> tuple[int, int]:
    at = search.counters[EFFORT] = 0
    while job < len(questions.same_length) and at + search.counters[EFFORT] < STINT:
        if job + 1 < len(questions.same_length):
            prefetch_distances(graph, distances, questions.words[questions.firsts[job + 1] + 1])
        obstacle, start, end = pose(graph, search, questions, job)
        length = 0
        if obstacle == JOINED:
            component = (
                min(graph.component[start], TABLED_COMPONENTS) if avoids_nothing(questions, job) else TABLED_COMPONENTS
            )
            if component < TABLED_COMPONENTS and len(distances[component]):
                length = walk_down(graph, distances[component], start, end, search.path)
            else:
                effort = search.counters[EFFORT]
                length = find_shortest(graph, search, start, end)
                visits[component] += search.counters[EFFORT] - effort
        at = put_ladder_result(out, at, graph, questions, job, obstacle, search.path[:length])
        job += 1
    return job, at
