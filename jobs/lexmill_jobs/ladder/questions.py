"""What all questions about a pair of words share: looking them up, and saying why there is no ladder."""

from collections.abc import Iterable, Sequence
from itertools import chain
from operator import eq
from typing import NamedTuple

import numpy as np

from lexmill.games.ladder.pairs import LadderQuestion
from lexmill_jobs.job_columns import column_of
from lexmill_jobs.ladder.breadth_first import Search, begin_search
from lexmill_jobs.ladder.graph import NeighborGraph
from lexmill_jobs.lexicon.table import NO_WORD, WordTable, look_up
from lexmill_jobs.native.arrays import Bytes, Int32Array, frozen, offsets_of
from lexmill_jobs.native.compiling import helper, inlined
from lexmill_jobs.native.intrinsics import put
from lexmill_jobs.native.json_writer import close_list, put_int, put_text
from lexmill_jobs.native.texts import Texts, texts_of

JOINED, DIFFERENT_LENGTHS, START_NOT_A_WORD, END_NOT_A_WORD, NOT_CONNECTED = range(5)


class Questions(NamedTuple):
    """The words of some jobs: every start, then every end, then those to avoid."""

    texts: Texts
    words: Int32Array
    first_avoided: Int32Array  # by job, counted among those to avoid
    same_length: Bytes


def questions_of(jobs: Sequence[LadderQuestion], table: WordTable) -> Questions:
    starts, ends, avoided = column_of(jobs, "start"), column_of(jobs, "end"), column_of(jobs, "avoid")
    texts = texts_of([*starts, *ends, *chain.from_iterable(filter(None, avoided))])
    same_length = np.frombuffer(bytes(map(eq, map(len, starts), map(len, ends), strict=True)), np.uint8)
    first_avoided = offsets_of(list(map(len, avoided))) if any(avoided) else frozen(np.zeros(len(jobs) + 1, np.int32))
    return Questions(texts, look_up(table, texts), first_avoided, same_length)


@inlined
def end_of(questions: Questions, job: int) -> int:
    return len(questions.same_length) + job


@inlined
def begin_question(graph: NeighborGraph, search: Search, questions: Questions, job: int) -> tuple[int, int, int]:
    """Begin a search with the job's avoided words marked. Return any plain obstacle, and the two nodes."""
    if not questions.same_length[job]:
        return DIFFERENT_LENGTHS, 0, 0
    if questions.words[job] == NO_WORD:
        return START_NOT_A_WORD, 0, 0
    if questions.words[end_of(questions, job)] == NO_WORD:
        return END_NOT_A_WORD, 0, 0
    start = int(graph.node_of[questions.words[job]])
    end = int(graph.node_of[questions.words[end_of(questions, job)]])
    base = begin_search(search)
    for avoided in range(questions.first_avoided[job], questions.first_avoided[job + 1]):
        word = questions.words[2 * len(questions.same_length) + avoided]
        if word != NO_WORD:
            search.marks[graph.node_of[word]] = base
    return JOINED if graph.component[start] == graph.component[end] else NOT_CONNECTED, start, end


@inlined
def avoids_nothing(questions: Questions, job: int) -> bool:
    return bool(questions.first_avoided[job] == questions.first_avoided[job + 1])


@inlined
def put_ends(out: Bytes, at: int, questions: Questions, job: int) -> int:
    at = put(out, at, '{"start":')
    at = put_text(out, at, questions.texts, job)
    at = put(out, at, ',"end":')
    return put_text(out, at, questions.texts, end_of(questions, job))


@inlined
def put_nodes(out: Bytes, at: int, graph: NeighborGraph, nodes: Iterable[int]) -> int:
    at = put(out, at, "[")
    for node in nodes:
        at = put_text(out, at, graph.texts, node)
        at = put(out, at, ",")
    return close_list(out, at)


@helper
def put_steps_and_reason(out: Bytes, at: int, obstacle: int, length: int) -> int:
    if length:
        at = put(out, at, ',"steps":')
        at = put_int(out, at, length - 1)
        return put(out, at, ',"reason":null')
    at = put(out, at, ',"steps":null,"reason":')
    if obstacle == DIFFERENT_LENGTHS:
        return put(out, at, '"different_lengths"')
    if obstacle == START_NOT_A_WORD:
        return put(out, at, '"start_not_a_word"')
    if obstacle == END_NOT_A_WORD:
        return put(out, at, '"end_not_a_word"')
    return put(out, at, '"not_connected"')


@inlined
def put_ladder(out: Bytes, at: int, graph: NeighborGraph, obstacle: int, ladder: Int32Array) -> int:
    """The rest of a result, after its ends."""
    at = put(out, at, ',"ladder":')
    at = put_nodes(out, at, graph, ladder)
    at = put_steps_and_reason(out, at, obstacle, len(ladder))
    return put(out, at, "}\n")
