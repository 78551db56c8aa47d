"""Defaults, as `--set` gives them."""

import json

import pytest

from lexmill import InputError
from lexmill.readers.job_file import Reading, parse_jobs
from lexmill.readers.notes import Notes


def read(text, kind=None, notes=None, **defaults):
    chunks = parse_jobs([text.encode()], notes or Notes("jobs"), Reading(kind, defaults=defaults))
    return [json.loads(entry) for chunk in chunks for entry in chunk.entries]


def test_a_default_goes_to_the_jobs_that_have_its_field_and_leave_it_out():
    lines = '{"kind": "scrabble"}\n{"kind": "scrabble", "limit": null}\n{"kind": "ladder"}\n{}\n'
    assert read(lines, "ladder.all", Limit="3", avoid="cot, cog") == [
        {"kind": "scrabble", "limit": "3"},
        {"kind": "scrabble", "limit": None},
        {"kind": "ladder", "avoid": ["cot", "cog"]},
        {"kind": "ladder.all", "limit": "3", "avoid": ["cot", "cog"]},
    ]


@pytest.mark.parametrize(("text", "kind"), [("start\ncat\n", None), ("Start,End\ncat,\n", None), ("cat\n", "ladder")])
def test_a_default_may_stand_for_a_column_that_is_needed(text, kind):
    assert read(text, kind, end="dog") == [{"kind": "ladder", "start": "cat", "end": "dog"}]


def test_a_default_never_changes_the_kind_and_is_noted_if_no_job_takes_it():
    notes = Notes("jobs")
    assert read("start,end\ncat,dog\n", notes=notes, limit="3") == [{"kind": "ladder", "start": "cat", "end": "dog"}]
    assert notes.sentences() == ["jobs: no job has the field 'limit', so its default was not used."]


def test_an_unknown_field_is_refused():
    with pytest.raises(InputError, match="unknown field 'limt'; did you mean 'limit'"):
        read("{}", limt="3")
