"""Frames and Parquet as jobs, and result lines as columns."""

import datetime
import decimal
import io
import json

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexmill import InputError, TooLargeError
from lexmill.frames.json_text import json_of
from lexmill.frames.results import ResultColumns, read_json
from lexmill.frames.schema import result_schema
from lexmill.games.kinds import KINDS
from lexmill.readers.job_file import Reading, parse_jobs
from lexmill.readers.job_source import job_source
from lexmill.readers.notes import Notes
from lexmill.wire.chunks import Refusal
from lexmill.wire.encoding import encode_json
from lexmill.writers import Format, render
from lexmill_local import result_reader
from lexmill_local.result_reader import ResultReader
from tests.support.solving import outcomes

LADDER = {"kind": "ladder", "start": "cat", "end": "dog"}


def jobs_in(chunks):
    entries = [entry for chunk in chunks for entry in chunk.entries]
    return [entry.message if isinstance(entry, Refusal) else json.loads(entry) for entry in entries]


def jobs_of(frame, **options):
    return jobs_in(job_source(frame, **options).chunks())


def parquet_of(table, **options):
    pq.write_table(table, file := io.BytesIO(), **options)
    return file.getvalue()


def block_of(lines):
    return b"".join(encode_json(line) + b"\n" for line in lines)


TYPED_VALUES = st.recursive(
    st.sampled_from(
        [
            (pa.string(), st.text()),
            (pa.int64(), st.integers(-(2**63), 2**63 - 1)),
            (pa.float64(), st.floats(allow_nan=False, allow_infinity=False)),
            (pa.bool_(), st.booleans()),
        ]
    ),
    lambda inner: (
        inner.map(lambda pair: (pa.list_(pair[0]), st.lists(st.none() | pair[1], max_size=3)))
        | st.tuples(inner, inner).map(
            lambda two: (
                pa.struct({"a": two[0][0], "ab": two[1][0]}),
                st.fixed_dictionaries({"a": two[0][1], "ab": two[1][1]}),
            )
        )
    ),
    max_leaves=4,
)


@given(TYPED_VALUES, st.data())
def test_a_column_as_json_reads_back_as_its_values(typed, data):
    values = data.draw(st.lists(st.none() | typed[1], max_size=6))
    texts = json_of(pa.array(values, typed[0])[1:]).to_pylist()
    assert [text and json.loads(text) for text in texts] == values[1:]


@given(TYPED_VALUES, st.data())
def test_the_kernel_reads_lines_as_arrow_does(typed, data):
    schema, reader = pa.schema({"value": typed[0], "absent": pa.list_(pa.string())}), ResultReader()
    for _ in range(2):
        values = data.draw(st.lists(st.none() | typed[1], min_size=1, max_size=6))
        table = reader.read(block_of({"other": {'"}': [value]}, "value": value} for value in values), schema)
        table.validate(full=True)
        assert table == pa.table({"value": values, "absent": [None] * len(values)}, schema)


def test_the_kernel_itself_takes_every_kinds_results(monkeypatch):
    block = block_of(outcomes([*(kind.example for kind in KINDS.values()), {"kind": "ladder", "start": "cat"}]))
    line, result = pa.schema({"status": pa.string()}), result_schema(KINDS)
    monkeypatch.setattr(result_reader, "read_json", None)
    table = ResultColumns(line, result, ResultReader().read).table_of(block)
    assert table == ResultColumns(line, result, read_json).table_of(block)
    for kind, row in zip(KINDS.values(), table["result"].to_pylist(maps_as_pydicts="strict"), strict=False):
        model = kind.job.result_type
        assert model.model_validate(row) == model.model_validate(kind.example_result)


def test_a_result_field_named_as_a_job_field_is_only_ever_an_echo():
    """`run_frame` leaves such fields out."""
    shared = {
        name for kind in KINDS.values() for name in kind.job.result_type.model_fields if name in kind.job.model_fields
    }
    assert shared == {"start", "end", "a", "b", "word", "letters", "grid", "message"}


@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame, pa.table, lambda data: duckdb.from_arrow(pa.table(data))])
def test_a_frame_is_read_as_a_table_is(make):
    frame = make(
        {"From": [" cat ", None], "To": ["dog", ""], "Avoid": ["cot; cog", None], "n": [1.0, None], "id": [7, 8]}
    )
    assert jobs_of(frame) == [
        {**LADDER, "avoid": ["cot", "cog"], "id": 7, "meta": {"n": 1}},
        {"kind": "ladder", "id": 8},
    ]


def test_each_row_may_have_its_own_kind():
    named = pa.table({"kind": ["Ladder", None, "x"], "start": ["cat"] * 3, "end": ["dog"] * 3, "limit": [1, 2, None]})
    assert jobs_of(named, kind="ladder.all") == [
        {**LADDER, "meta": {"limit": 1}},
        {**LADDER, "kind": "ladder.all", "limit": 2},
        {"kind": "x", "meta": {"start": "cat", "end": "dog"}},
    ]
    implied = pa.table({"start": ["cat", None], "end": ["dog", None], "letters": [None, "hat"]})
    assert jobs_of(implied) == [LADDER, {"kind": "scrabble", "letters": "hat"}]


def test_a_column_of_mixed_objects_spoils_only_its_odd_rows():
    frame = pd.DataFrame({"ladder": [["cat", "cot"], "cat, cot", float("nan"), object(), 2**70]})
    lines = outcomes(jobs_of(frame))
    assert [line["status"] for line in lines] == ["done", "done", "failed", "failed", "failed"]


def test_other_columns_of_any_type_reach_meta():
    extras = {
        "day": [datetime.date(2027, 1, 2)],
        "price": [decimal.Decimal("1.50")],
        "tags": pa.array([[("a", 1)]], pa.map_(pa.string(), pa.int8())),
        "level": pa.array(["easy"]).dictionary_encode(),
        "big": [float("inf")],
        "meta": [{"own": True}],
    }
    (job,) = jobs_of(pa.table({"letters": ["hat"], **extras}))
    assert job["meta"] == {
        "own": True,
        "day": "2027-01-02",
        "price": "1.50",
        "tags": {"a": 1},
        "level": "easy",
        "big": "inf",
    }


@pytest.mark.parametrize(
    ("frame", "kind", "message"),
    [
        (pd.DataFrame([["cat", "dog"]]), None, "no columns that name a job's fields"),
        (pd.DataFrame({"start": ["cat"]}), "ladder", "it takes start and end"),
        (pd.DataFrame({"word": ["cat"]}), None, "or give `kind=`"),
        (pd.DataFrame({"strat": ["cat"], "end": ["dog"]}), None, "looks like a misspelt 'start'"),
        (pl.LazyFrame({"letters": ["hat"]}), None, "call collect"),
    ],
)
def test_a_frame_that_makes_no_jobs_says_why(frame, kind, message):
    with pytest.raises(InputError, match=message):
        jobs_of(frame, kind=kind)


def test_parquet_is_read_by_its_content_with_rows_as_lines():
    table = pa.table({"start": ["cat", None] * 5000, "end": ["dog", None] * 5000})
    data = parquet_of(table, row_group_size=3000)
    chunks = list(parse_jobs([data[:3], data[3:]], Notes("jobs"), Reading()))
    assert jobs_in(chunks) == [LADDER] * 5000
    assert [line for chunk in chunks for line in chunk.lines] == list(range(1, 10_000, 2))


def test_parquet_that_is_damaged_or_too_large_is_refused():
    data = parquet_of(pa.table({"letters": ["hat" * 1000] * 5000}))
    with pytest.raises(InputError, match="jobs is a damaged Parquet file"):
        list(parse_jobs([data[:-9]], Notes("jobs"), Reading()))
    with pytest.raises(TooLargeError, match="over the limit"):
        list(parse_jobs([data], Notes("jobs"), Reading(most_bytes=2 << 20)))


def parquet_results(*blocks):
    return pq.read_table(io.BytesIO(b"".join(render(map(block_of, blocks), Format.PARQUET))))


def test_parquet_results_have_types_that_no_row_decides():
    none, some, failed = outcomes(
        [{**LADDER, "end": "zzzz", "id": 1}, {**LADDER, "id": "b", "meta": {"n": 1}}, {"kind": "ladder"}]
    )
    table = parquet_results([none], [some, failed])
    assert table.schema == parquet_results([failed]).schema == parquet_results([some]).schema
    assert table.to_pylist() == [
        {**none, "id": "1"},
        {**some, "meta": '{"n":1}'},
        failed,
    ]
    assert parquet_results().column_names == list(some)


def test_parquet_results_of_every_kind_load_in_the_usual_tools(tmp_path):
    path = tmp_path / "results.parquet"
    path.write_bytes(b"".join(render([block_of(outcomes([kind.example for kind in KINDS.values()]))], Format.PARQUET)))
    assert pd.read_parquet(path)["kind"].tolist() == pl.read_parquet(path)["kind"].to_list() == list(KINDS)
    assert duckdb.sql(f"select result.by_length[2] from '{path}' where kind = 'lexicon.info'").fetchall() == [(124,)]


def test_a_count_past_64_bits_fails_only_its_own_row():
    (line,) = outcomes([{**LADDER, "kind": "ladder.all"}])
    table = parquet_results([line, {**line, "result": {**line["result"], "count": 2**70}}])
    assert table["status"].to_pylist() == ["done", "failed"]
