"""The kind `ladder`."""

from collections.abc import Iterator, Sequence

from jobs.answers import STINT, Answer, in_stints
from jobs.ladder.graph import NeighborGraph, neighbor_graph
from jobs.ladder.questions import JOINED, Questions, pose, put_ladder_result, questions_of
from jobs.ladder.search import EFFORT, Search, find_shortest, search_space
from jobs.lexicon.shelf import Lexicon
from jobs.lexicon.table import WordTable, word_table
from jobs.native.arrays import Bytes
from jobs.native.compiling import kernel
from lexmill.models.ladder import LadderJob


def solve_ladders(jobs: Sequence[LadderJob], lexicon: Lexicon) -> Iterator[Answer]:
    table, graph = word_table(lexicon), neighbor_graph(lexicon)
    search = search_space(len(graph.word_of))
    return in_stints(write_ladders, len(jobs), table, graph, search, questions_of(jobs, table))


@kernel
def write_ladders(
    out: Bytes, job: int, table: WordTable, graph: NeighborGraph, search: Search, questions: Questions
) -> tuple[int, int]:
    at = search.counters[EFFORT] = 0
    while job < len(questions.same_length) and at + search.counters[EFFORT] < STINT:
        obstacle, start, end = pose(graph, search, questions, job)
        length = find_shortest(graph, search, start, end) if obstacle == JOINED else 0
        at = put_ladder_result(out, at, table, graph, questions, job, obstacle, search.path[:length])
        job += 1
    return job, at
