import csv
import io
import json
import zipfile

import pdfplumber
import pytest
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from lexmill.games.kinds import KINDS
from lexmill.writers import Format, flat, render, xlsx_format
from lexmill.writers.csv_format import defused, encode_rows
from tests.support.solving import outcomes, results

WORDS = ["at", "hat", "cat", "été"]


def written(jobs, format):
    lines = [json.dumps(line, ensure_ascii=False).encode() + b"\n" for line in outcomes(jobs, WORDS)]
    return b"".join(render(lines, format))


def csv_rows(jobs):
    return list(csv.DictReader(io.StringIO(written(jobs, Format.CSV).decode("utf-8-sig"), newline="")))


def test_csv_has_a_row_for_each_job_or_item_and_only_the_columns_in_use():
    rows = csv_rows(
        [
            {"kind": "ladder", "start": "cat", "end": "hat", "meta": {"level": 2, "score": [1]}},
            {"kind": "scrabble", "letters": "hat"},
            {"kind": "scrabble", "letters": "q"},
            {"kind": "lader"},
        ]
    )
    assert [(row["job"], row["ladder"], row["word"], row["error_line"]) for row in rows] == [
        ("test.1", "cat hat", "", ""),
        ("test.2", "", "hat", ""),
        ("test.2", "", "at", ""),
        ("test.3", "", "", ""),
        ("test.4", "", "", "4"),
    ]
    assert (rows[0]["level"], rows[0]["meta.score"]) == ("2", "[1]")
    assert "direction" not in rows[0]


def test_no_text_in_a_csv_becomes_a_formula():
    (row,) = csv_rows([{"kind": "ladder", "start": "=1+1", "end": "@x", "id": "-2", "meta": {"+a": " =b", "n": -1}}])
    assert [row[name] for name in ("start", "end", "id", "'+a", "n")] == ["'=1+1", "'@x", "'-2", "' =b", "-1"]


def test_a_csv_with_accents_has_the_mark_that_excel_needs():
    assert written([{"kind": "ladder", "start": "été", "end": "cat"}], Format.CSV).startswith(b"\xef\xbb\xbfjob,")


def test_a_table_shows_control_characters_and_does_not_send_them():
    table = written([{"kind": "ladder", "start": "\x1b[2J", "end": "a\u202eb", "id": "\x9b\n"}], Format.TABLE).decode()
    assert all(line.isprintable() for line in table.splitlines())
    assert len(table.splitlines()) == 2
    assert "\\x1b[2j" in table


def test_a_workbook_holds_text_as_text():
    ids = ["=1+1", "007", "<r><t>x</t></r></is></c><c><f>1+1</f></c><c><is><r></r>", "été", 10**20]
    data = written([{"kind": "ladder", "start": "cat", "end": "hat", "id": id} for id in ids], Format.XLSX)
    header, *rows = (
        CalamineWorkbook.from_filelike(io.BytesIO(data)).get_sheet_by_index(0, load_merged_cells=False).to_python()
    )
    assert [row[header.index("id")] for row in rows] == list(map(str, ids))
    assert rows[0][header.index("steps")] == 1
    assert b"<f>" not in zipfile.ZipFile(io.BytesIO(data)).read("xl/worksheets/sheet1.xml")


def test_rows_past_a_sheets_limit_go_on_in_the_next(monkeypatch):
    monkeypatch.setattr(xlsx_format, "SHEET_ROWS", 3)
    book = CalamineWorkbook.from_filelike(io.BytesIO(written([{"kind": "lexicon.info"}] * 3, Format.XLSX)))
    assert [len(book.get_sheet_by_name(name, load_merged_cells=False).to_python()) for name in book.sheet_names] == [
        3,
        2,
    ]


@pytest.mark.parametrize("format", Format)
def test_every_kind_can_be_written_in_every_format(format):
    lines = outcomes([*(kind.example for kind in KINDS.values()), {"kind": "nope"}])
    data = b"".join(render([json.dumps(line).encode() + b"\n" for line in lines], format))
    if format is Format.XLSX:
        data = zipfile.ZipFile(io.BytesIO(data)).read("xl/worksheets/sheet1.xml")
    if format is Format.PDF:
        data = " ".join(page.extract_text() for page in pdfplumber.open(io.BytesIO(data)).pages).encode()
    assert all(text in data for text in (b"scrabble.check", b"lexicon.search", b"unknown kind"))


@pytest.mark.parametrize("delimiter", ",;\t")
def test_no_formula_appears_whichever_mark_excel_splits_at(delimiter):
    notes = ["x;=1+1;y", 'x; "@a', "x\t+1", "x,=1", "a\n=1"]
    text = written([{"kind": "lexicon.info", "meta": {"note": note}} for note in notes], Format.CSV).decode()
    cells = [cell for row in csv.reader(io.StringIO(text, newline=""), delimiter=delimiter) for cell in row]
    assert [cell for cell in cells if cell.lstrip(' "').startswith(tuple("=+@"))] == []


def test_a_failed_row_shows_its_own_cells():
    job = {"kind": "ladder", "start": "cat", "avoid": ["cot", "cog"], "meta": {"by": "Year 4"}}
    (row,) = csv_rows([job])
    assert (row["start"], row["avoid"], row["by"], json.loads(row["error_input"])) == ("cat", "cot, cog", "Year 4", job)
    assert json.dumps(job) in written([job], Format.TABLE).decode()


def test_rows_that_came_before_a_column_was_needed_have_it_too():
    jobs = [{"kind": "ladder.hamming", "a": "x", "b": "y"}] * 2 + [{"kind": "scrabble", "letters": "hat"}] * 2
    jobs += [{**jobs[0], "meta": {"level": 1}}, {"kind": "ladder", "start": 5}, jobs[0], jobs[2]]
    lines = [json.dumps(line).encode() + b"\n" for line in outcomes(jobs, WORDS)]
    assert b"".join(render(lines, Format.CSV)) == b"".join(render([b"".join(lines)], Format.CSV))


def test_a_result_of_many_rows_keeps_its_labels_and_its_order(monkeypatch):
    jobs = [{"kind": "scrabble", "letters": letters, "id": letters} for letters in ("chat", "q", "hat")]
    whole = csv_rows(jobs)
    monkeypatch.setattr(flat, "ROWS_AT_ONCE", 2)
    assert csv_rows(jobs) == whole
    assert [row["id"] for row in whole] == [row["letters"] for row in whole] == [*["chat"] * 3, "q", "hat", "hat"]


cells = st.none() | st.booleans() | st.integers() | st.floats() | st.text('ab ,";é\n\r=-\t', max_size=4)


@given(st.lists(st.tuples(cells, cells, cells), min_size=1))
def test_cells_are_written_as_the_standard_library_writes_them(rows):
    text = io.StringIO()
    csv.writer(text).writerows([defused(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    assert encode_rows(rows).decode() == text.getvalue()


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_no_row_is_longer_than_its_kinds_columns(kind):
    for result in results([kind.example | changes for changes in ({}, *kind.variants)]):
        assert max(map(len, kind.rows(result))) <= len(kind.columns.split())
