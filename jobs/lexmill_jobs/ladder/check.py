"""The kind `ladder.check`."""

from collections.abc import Sequence
from typing import NamedTuple

from lexmill.games.ladder.check import CheckLadderJob
from lexmill_jobs.answers import CALL_BUDGET, Answers, written_in_calls
from lexmill_jobs.ladder.breadth_first import EFFORT, Search, begin_search, search_space
from lexmill_jobs.ladder.first_shortest import Shortcuts, find_first, shortcuts_for
from lexmill_jobs.ladder.graph import NeighborGraph, neighbor_graph
from lexmill_jobs.ladder.step import ONE_STEP, compare
from lexmill_jobs.lexicon.finder import Lexicon
from lexmill_jobs.lexicon.table import NO_WORD, Letters, letters_of, look_up, points_of, word_table
from lexmill_jobs.native.arrays import Bytes, Int32Array, offsets_of
from lexmill_jobs.native.compiling import helper, kernel
from lexmill_jobs.native.intrinsics import put
from lexmill_jobs.native.json_writer import put_int
from lexmill_jobs.native.texts import texts_of

NO_FAULT, EMPTY, WRONG_START, NOT_A_WORD, NOT_ONE_STEP, WRONG_END = range(6)


class Attempts(NamedTuple):
    """The words of some jobs. Job j's begin at `firsts[j]`: the start that it must have, its ladder, and the end."""

    letters: Letters
    words: Int32Array
    firsts: Int32Array


def solve(jobs: Sequence[CheckLadderJob], lexicon: Lexicon) -> Answers:
    asked = list(map(words_of, jobs))
    strings = [word for words in asked for word in words]
    words, firsts = look_up(word_table(lexicon), texts_of(strings)), offsets_of(list(map(len, asked)))
    graph, attempts = neighbor_graph(lexicon), Attempts(letters_of(strings), words, firsts)
    search = search_space(len(graph.word_of))
    return written_in_calls(write_grades, len(jobs), graph, search, attempts, shortcuts_for(lexicon, graph))


def words_of(job: CheckLadderJob) -> tuple[str, ...]:
    given = job.ladder or ("",)
    return given[0] if job.start is None else job.start, *job.ladder, given[-1] if job.end is None else job.end


@kernel
def write_grades(
    out: Bytes, job: int, graph: NeighborGraph, search: Search, attempts: Attempts, shortcuts: Shortcuts
) -> tuple[int, int]:
    at = search.counters[EFFORT] = 0
    while job + 1 < len(attempts.firsts) and at + search.counters[EFFORT] < CALL_BUDGET:
        start = attempts.firsts[job]
        end = attempts.firsts[job + 1] - 1
        index, fault = first_fault(attempts, start, end)
        at = put_verdict(out, at, index, fault)
        at = put(out, at, ',"steps":')
        at = put_int(out, at, max(end - start - 2, 0))
        at = put(out, at, ',"par":')
        length = 0
        if attempts.words[start] != NO_WORD and attempts.words[end] != NO_WORD:
            first_node = int(graph.node_of[attempts.words[start]])
            last_node = int(graph.node_of[attempts.words[end]])
            if graph.component[first_node] == graph.component[last_node]:
                begin_search(search)
                length = find_first(graph, search, shortcuts, first_node, last_node, True)
        at = put_int(out, at, length - 1) if length else put(out, at, "null")
        at = put(out, at, "}\n")
        job += 1
    return job, at


@helper
def first_fault(attempts: Attempts, start: int, end: int) -> tuple[int, int]:
    letters = attempts.letters
    if end == start + 1:
        return 0, EMPTY
    if compare(points_of(letters, start), points_of(letters, start + 1))[0]:
        return 0, WRONG_START
    for index in range(end - start - 1):
        word = start + 1 + index
        if attempts.words[word] == NO_WORD:
            return index, NOT_A_WORD
        if index and compare(points_of(letters, word - 1), points_of(letters, word))[0] != ONE_STEP:
            return index, NOT_ONE_STEP
    if compare(points_of(letters, end - 1), points_of(letters, end))[0]:
        return end - start - 2, WRONG_END
    return 0, NO_FAULT


@helper
def put_verdict(out: Bytes, at: int, index: int, fault: int) -> int:
    if fault == NO_FAULT:
        return put(out, at, '{"valid":true,"index":null,"reason":null')
    at = put(out, at, '{"valid":false,"index":')
    at = put_int(out, at, index)
    if fault == EMPTY:
        return put(out, at, ',"reason":"empty"')
    if fault == WRONG_START:
        return put(out, at, ',"reason":"wrong_start"')
    if fault == NOT_A_WORD:
        return put(out, at, ',"reason":"not_a_word"')
    if fault == NOT_ONE_STEP:
        return put(out, at, ',"reason":"not_one_step"')
    return put(out, at, ',"reason":"wrong_end"')
