"""Jobs that are read and answered many at a time give what each gives alone."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexmill.errors import JobError
from lexmill.games.job import Job
from lexmill.games.kinds import KINDS
from lexmill.games.validation import parse_jobs
from lexmill.wire.chunks import Refusal
from lexmill_jobs.bulk_reading import FEW_JOBS, Record, read_in_bulk
from tests.support.solving import outcomes

WORDS = ["at", "cat", "cot", "dot", "dog", "hat", "été"]
QUICK_KINDS = [kind for kind in KINDS.values() if not kind.job.may_take_seconds]

texts = st.text('aÉ %"\\\n?', max_size=4) | st.sampled_from(
    ["cat", " Cat", "e\u0301te\u0301", "5", "polish", "a" * 300]
)
scalars = st.none() | st.booleans() | st.sampled_from([0, 1, -1, 2.0, 0.5, 1e300, 2**63, 10**30]) | texts
values = st.recursive(scalars, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(texts, inner, max_size=2))
junk = st.sampled_from([b"", b"{", b"[1]", b'{"kind":"\xff"}', b"[" * 5000, Refusal.of_text("refused", "text")])


def changed(kind):
    fields = st.sampled_from([*kind.job.model_fields, "other"])
    changes = st.dictionaries(fields, values, max_size=2) | st.builds(dict, meta=st.dictionaries(texts, values))
    return changes.map(lambda change: json.dumps(kind.example | change).encode())


def essence(job):
    if isinstance(job, JobError):
        return job.code, str(job)
    return {name: repr(getattr(job, name)) for name in KINDS[job.kind].job.model_fields}


@pytest.mark.parametrize("kind", QUICK_KINDS, ids=lambda kind: kind.name)
@settings(max_examples=60)
@given(data=st.data())
def test_columns_are_validated_as_models_are(kind, data):
    others = data.draw(st.lists(changed(kind) | changed(KINDS["ladder"]) | junk, max_size=12))
    entries = [json.dumps(kind.example).encode()] * FEW_JOBS + others
    assert list(map(essence, read_in_bulk(entries))) == list(map(essence, parse_jobs(entries)))


def test_only_odd_lines_need_a_model():
    plain, odd = (json.dumps({"kind": "ladder", "start": " Cat", "end": end}).encode() for end in ("dog", 5))
    repeated = b'{"kind":"ladder","start":"a","start":"b","end":"c","meta":{"a":[[[[[1]]]]]}}'
    *records, failed, deep = read_in_bulk([plain] * FEW_JOBS + [odd, repeated])
    assert {(isinstance(job, Record), job.start) for job in records} == {(True, "cat")}
    assert (str(failed), isinstance(deep, Job), deep.start) == ("end: should be a valid string (got 5)", True, "b")


@settings(max_examples=40)
@given(st.lists(st.tuples(st.sampled_from(["ladder", "ladder.hamming"]), texts, st.none() | texts, values), min_size=1))
def test_lines_that_are_written_together_are_those_of_each_job_alone(rows):
    jobs = [
        {"kind": kind, **dict.fromkeys(KINDS[kind].required, word), "id": id, "meta": (meta and {"%d": meta}) or None}
        for kind, word, id, meta in rows
    ]
    together = outcomes(jobs * FEW_JOBS, WORDS, check_models=False)
    assert [line["job"] for line in together] == [f"test.{number + 1}" for number in range(len(together))]
    for job, line in zip(jobs, together, strict=False):
        (alone,) = outcomes([job], WORDS)
        for field in ("id", "meta", "kind", "status", "result"):
            assert line[field] == alone[field]
