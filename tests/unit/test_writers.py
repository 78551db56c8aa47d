import csv
import io
import json

from lexmill.writers import Format, render
from tests.support.solving import outcomes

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
    (row,) = csv_rows(
        [{"kind": "ladder", "start": "=1+1", "end": "@x", "id": "-2", "meta": {"+a": " =b", "n": -1}}]
    )
    assert [row[name] for name in ("start", "end", "id", "'+a", "n")] == ["'=1+1", "'@x", "'-2", "' =b", "-1"]


def test_a_csv_with_accents_has_the_mark_that_excel_needs():
    assert written([{"kind": "ladder", "start": "été", "end": "cat"}], Format.CSV).startswith(
        b"\xef\xbb\xbfjob,"
    )


def test_a_table_shows_control_characters_and_does_not_send_them():
    table = written(
        [{"kind": "ladder", "start": "\x1b[2J", "end": "a\u202eb", "id": "\x9b\n"}], Format.TABLE
    ).decode()
    assert all(line.isprintable() for line in table.splitlines())
    assert len(table.splitlines()) == 2
    assert "\\x1b[2j" in table
