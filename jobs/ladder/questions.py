"""What all questions about a pair of words share: looking them up, and saying why there is no ladder."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from jobs.ladder.graph import NeighborGraph
from jobs.ladder.search import Search, begin_search
from jobs.lexicon.table import NO_WORD, WordTable, look_up
from jobs.native.arrays import Bytes, Int32Array, offsets_of
from jobs.native.compiling import helper, inlined
from jobs.native.intrinsics import put
from jobs.native.json_writer import close_list, put_int, put_text
from jobs.native.texts import Texts, texts_of
from lexmill.models.ladder import LadderQuestion

JOINED, DIFFERENT_LENGTHS, START_NOT_A_WORD, END_NOT_A_WORD, NOT_CONNECTED = range(5)


class Questions(NamedTuple):
    """The words of some jobs. Job j's begin at `firsts[j]`: its start, its end, then those to avoid."""

    texts: Texts
    words: Int32Array
    firsts: Int32Array
    same_length: Bytes


def questions_of(jobs: Sequence[LadderQuestion], table: WordTable) -> Questions:
    asked = [(job.start, job.end, *job.avoid) for job in jobs]
    texts = texts_of([word for words in asked for word in words])
    same_length = np.frombuffer(bytes([len(words[0]) == len(words[1]) for words in asked]), np.uint8)
    return Questions(texts, look_up(table, texts), offsets_of(list(map(len, asked))), same_length)


@inlined
def pose(graph: NeighborGraph, search: Search, questions: Questions, job: int) -> tuple[int, int, int]:
    """Begin a search with the job's avoided words marked. Return any plain obstacle, and the two nodes."""
    first = questions.firsts[job]
    if not questions.same_length[job]:
        return DIFFERENT_LENGTHS, 0, 0
    if questions.words[first] == NO_WORD:
        return START_NOT_A_WORD, 0, 0
    if questions.words[first + 1] == NO_WORD:
        return END_NOT_A_WORD, 0, 0
    start, end = int(graph.node_of[questions.words[first]]), int(graph.node_of[questions.words[first + 1]])
    base = begin_search(search)
    for word in questions.words[first + 2 : questions.firsts[job + 1]]:
        if word != NO_WORD:
            search.marks[graph.node_of[word]] = base
    return JOINED if graph.component[start] == graph.component[end] else NOT_CONNECTED, start, end


@inlined
def avoids_nothing(questions: Questions, job: int) -> bool:
    return bool(questions.firsts[job + 1] - questions.firsts[job] == 2)


@inlined
def put_ends(out: Bytes, at: int, questions: Questions, job: int) -> int:
    at = put_text(out, put(out, at, '{"start":'), questions.texts, questions.firsts[job])
    return put_text(out, put(out, at, ',"end":'), questions.texts, questions.firsts[job] + 1)


@inlined
def put_nodes(out: Bytes, at: int, graph: NeighborGraph, nodes: Iterable[int]) -> int:
    at = put(out, at, "[")
    for node in nodes:
        at = put(out, put_text(out, at, graph.texts, node), ",")
    return close_list(out, at)


@helper
def put_steps_and_reason(out: Bytes, at: int, obstacle: int, length: int) -> int:
    if length:
        return put(out, put_int(out, put(out, at, ',"steps":'), length - 1), ',"reason":null')
    at = put(out, at, ',"steps":null,"reason":')
    if obstacle == DIFFERENT_LENGTHS:
        return put(out, at, '"different_lengths"')
    if obstacle == START_NOT_A_WORD:
        return put(out, at, '"start_not_a_word"')
    if obstacle == END_NOT_A_WORD:
        return put(out, at, '"end_not_a_word"')
    return put(out, at, '"not_connected"')


@inlined
def put_ladder_result(
    out: Bytes,
    at: int,
    graph: NeighborGraph,
    questions: Questions,
    job: int,
    obstacle: int,
    ladder: Int32Array,
) -> int:
    at = put(out, put_ends(out, at, questions, job), ',"ladder":')
    at = put_nodes(out, at, graph, ladder)
    return put(out, put_steps_and_reason(out, at, obstacle, len(ladder)), "}\n")
