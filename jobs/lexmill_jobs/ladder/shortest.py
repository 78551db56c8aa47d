"""The kind `ladder`."""

from collections.abc import Sequence

from lexmill.games.ladder.shortest import LadderJob
from lexmill_jobs.answers import CALL_BUDGET, Answers, in_groups, written_in_calls
from lexmill_jobs.job_columns import column_of
from lexmill_jobs.ladder.breadth_first import EFFORT, Search, search_space
from lexmill_jobs.ladder.crowding import unless_crowded
from lexmill_jobs.ladder.distances import prefetch_distances
from lexmill_jobs.ladder.every_shortest import mark_shortest
from lexmill_jobs.ladder.familiarity import keep_cheapest, word_costs
from lexmill_jobs.ladder.first_shortest import Shortcuts, find_first, shortcuts_for
from lexmill_jobs.ladder.graph import NeighborGraph, neighbor_graph
from lexmill_jobs.ladder.questions import (
    JOINED,
    Questions,
    avoids_nothing,
    begin_question,
    end_of,
    put_ends,
    put_ladder,
    questions_of,
)
from lexmill_jobs.ladder.spread import ANY_DISTANCE
from lexmill_jobs.lexicon.finder import Lexicon
from lexmill_jobs.lexicon.table import word_table
from lexmill_jobs.native.arrays import Bytes, Int64Array
from lexmill_jobs.native.compiling import kernel


@unless_crowded(lambda job: len(job.start))
def solve(jobs: Sequence[LadderJob], lexicon: Lexicon) -> Answers:
    """Each preference has a kernel of its own, so that neither waits for the other's to be compiled."""
    solvers = {"alphabetical": first_ladders, "familiar": familiar_ladders}
    return in_groups(jobs, column_of(jobs, "prefer"), lambda prefer, alike: solvers[prefer](alike, lexicon))


def first_ladders(jobs: Sequence[LadderJob], lexicon: Lexicon) -> Answers:
    graph, questions = neighbor_graph(lexicon), questions_of(jobs, word_table(lexicon))
    search, shortcuts = search_space(len(graph.word_of)), shortcuts_for(lexicon, graph)
    return written_in_calls(write_first_ladders, len(jobs), graph, search, questions, shortcuts)


def familiar_ladders(jobs: Sequence[LadderJob], lexicon: Lexicon) -> Answers:
    graph, questions = neighbor_graph(lexicon), questions_of(jobs, word_table(lexicon))
    search, costs = search_space(len(graph.word_of)), word_costs(lexicon)
    return written_in_calls(write_familiar_ladders, len(jobs), graph, search, questions, costs)


@kernel
def write_first_ladders(
    out: Bytes, job: int, graph: NeighborGraph, search: Search, questions: Questions, shortcuts: Shortcuts
) -> tuple[int, int]:
    at = search.counters[EFFORT] = 0
    while job < len(questions.same_length) and at + search.counters[EFFORT] < CALL_BUDGET:
        if job + 1 < len(questions.same_length):
            prefetch_distances(graph, shortcuts.distances, questions.words[end_of(questions, job + 1)])
        obstacle, start, end = begin_question(graph, search, questions, job)
        length = 0
        if obstacle == JOINED:
            length = find_first(graph, search, shortcuts, start, end, avoids_nothing(questions, job))
        at = put_ends(out, at, questions, job)
        at = put_ladder(out, at, graph, obstacle, search.path[:length])
        job += 1
    return job, at


@kernel
def write_familiar_ladders(
    out: Bytes, job: int, graph: NeighborGraph, search: Search, questions: Questions, costs: Int64Array
) -> tuple[int, int]:
    at = search.counters[EFFORT] = 0
    while job < len(questions.same_length) and at + search.counters[EFFORT] < CALL_BUDGET:
        obstacle, start, end = begin_question(graph, search, questions, job)
        length = mark_shortest(graph, search, start, end, ANY_DISTANCE) + 1 if obstacle == JOINED else 0
        if length:
            keep_cheapest(graph, search, costs, start)
        at = put_ends(out, at, questions, job)
        at = put_ladder(out, at, graph, obstacle, search.path[:length])
        job += 1
    return job, at
