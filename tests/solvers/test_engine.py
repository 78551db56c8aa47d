import json

import numpy as np
import pytest

from lexmill import models
from lexmill.games.kinds import KINDS
from lexmill.wire.chunks import SEGMENT_BYTES, Chunk, unpack_segment
from lexmill.wire.solving import Assignment, BatchLexicons
from lexmill_jobs.engine import Engine
from lexmill_jobs.native.arrays import new_record, record_type
from tests.support.solving import Host, outcomes, results

LADDER = {"kind": "ladder", "start": "cat", "end": "hat"}


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_every_kinds_example_gives_its_example_result(kind):
    assert results([kind.example]) == [kind.example_result]


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_every_kinds_models_are_public(kind):
    for model in (kind.job, kind.job.result_type):
        assert getattr(models, model.__name__) is model


def test_id_and_meta_come_back_as_they_went():
    meta = {"big": 10**30, "text": 'a"b%s\u2028é', "nested": [1.5, None, {"x": True}]}
    (line,) = outcomes([{**LADDER, "id": "007", "meta": meta}])
    assert list(line) == ["job", "id", "meta", "kind", "status", "result", "error"]
    assert (line["job"], line["id"], line["meta"], line["status"]) == ("test.1", "007", meta, "done")


@pytest.mark.parametrize(
    ("job", "kind", "message"),
    [
        ({"kind": "lader"}, None, "unknown kind 'lader'; did you mean 'ladder'?"),
        ({"start": "cat"}, None, 'the job has no "kind"'),
        ({"kind": "ladder", "strat": "a", "end": "b"}, "ladder", "unknown field 'strat'; did you mean 'start'?"),
        ({"kind": "ladder", "start": "cat"}, "ladder", "a ladder job needs the field 'end'"),
        ({**LADDER, "end": 5}, "ladder", "end: should be a valid string (got 5)"),
        ({**LADDER, "avoid": "cot"}, "ladder", "avoid: should be a list (got 'cot')"),
        (
            {"kind": "scrabble", "letters": "a", "limit": True},
            "scrabble",
            "limit: should be a whole number, not true or false",
        ),
        ({"kind": "puzzle", "grid": ["ab", "c"], "words": []}, "puzzle", "grid: row 1 has 1 cell, but row 0 has 2"),
        ({"kind": "puzzle", "grid": [], "words": []}, "puzzle", "grid: has no cells"),
        (
            {"kind": "puzzle", "grid": ["a"], "words": ["a", " - "]},
            "puzzle",
            "words: word 1 is '-', which cannot be sought",
        ),
    ],
)
def test_an_invalid_job_fails_alone_and_echoes_what_it_can(job, kind, message):
    before, line, after = outcomes([LADDER, {**job, "id": 7}, LADDER])
    assert line["error"] == {
        "code": "invalid_job",
        "message": message,
        "line": 2,
        "sheet": None,
        "input": json.dumps({**job, "id": 7}),
    }
    assert (line["id"], line["kind"], line["status"], line["result"]) == (7, kind, "failed", None)
    assert before["result"] == after["result"]
    assert after["status"] == "done"


@pytest.mark.parametrize(
    "text",
    [
        b"{",
        b"cat dog",
        b"[1]",
        b"null",
        b'{"kind": 3}',
        b'{"kind": "\xff"}',
        b'{"id": "\\ud800"}',
        b"{} {}",
        b"[" * 100_000,
    ],
    ids=lambda text: repr(text[:20]),
)
def test_text_that_is_no_job_fails_alone(text):
    line, after = outcomes([text, LADDER])
    assert (line["error"]["code"], after["status"]) == ("invalid_job", "done")


def test_a_cut_off_line_still_echoes_its_id():
    (line,) = outcomes([b'{"id": "q1", "kind": "ladder", "start": "ca'])
    assert (line["id"], line["kind"]) == ("q1", "ladder")
    assert line["error"]["message"].startswith("not valid JSON")


def test_an_unknown_lexicon_is_its_own_error():
    (line,) = outcomes([{**LADDER, "lexicon": "comon"}])
    assert line["error"]["code"] == "unknown_lexicon"
    assert "did you mean 'common'" in line["error"]["message"]


def test_a_job_may_name_another_lexicon_than_its_batch():
    jobs = [LADDER, {**LADDER, "lexicon": "English"}, {**LADDER, "lexicon": "pets"}]
    reasons = [result["reason"] for result in results(jobs, ["hat"], pets=["cat"])]
    assert reasons == ["start_not_a_word", None, "end_not_a_word"]


def test_a_turn_ends_at_its_output_budget_and_hands_on_the_rest():
    job = json.dumps({"kind": "scrabble", "letters": "?" * 15}).encode()
    chunk = Chunk([job] * 100, list(range(100)))
    solved = Engine(Host([])).solve(Assignment("b", 1, chunk.pack(), BatchLexicons()))
    assert solved.count == 1
    assert [line for piece in solved.rest for line in Chunk.unpack(piece.packed).lines] == list(range(1, 100))


def test_results_are_stored_in_segments_that_are_quick_to_poll():
    chunk = Chunk([b'{"kind": "scrabble", "letters": "retains"}'] * 300, list(range(300)))
    solved = Engine(Host([])).solve(Assignment("b", 1, chunk.pack(), BatchLexicons(), seconds=60))
    blocks = [unpack_segment(segment.packed) for segment in solved.segments]
    assert [block.count(b"\n") for block in blocks] == [segment.count for segment in solved.segments]
    assert sum(segment.count for segment in solved.segments) == solved.count == 300
    assert max(map(len, blocks)) < 2 * SEGMENT_BYTES < sum(map(len, blocks))


def test_a_time_slice_is_as_short_as_its_worker_asks():
    chunk = Chunk([json.dumps(LADDER).encode()] * 5000, list(range(5000)))
    solved = Engine(Host([])).solve(Assignment("b", 1, chunk.pack(), BatchLexicons(), seconds=1e-9))
    assert 0 < solved.count < 5000 == solved.count + sum(piece.count for piece in solved.rest)


def test_a_record_with_a_large_table_is_cheap_to_hand_to_a_kernel():
    entry = record_type(key=np.int64, depth=np.int8)
    assert entry.itemsize == 16
    assert len(memoryview(new_record(record_type(table=(entry, 100_000), age=np.int64))).format) < 100
