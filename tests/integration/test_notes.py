"""What a reader left out reaches whoever submitted the file, and whoever reads its results."""

import json

from lexmill import read_jobs
from tests.support.processes import json_lines, lexmill
from tests.unit.test_job_files import workbook


def test_notes_reach_the_terminal_and_python(tmp_path, server, client, start_worker):
    start_worker(server.url)
    book, words = tmp_path / "book.xlsx", tmp_path / "words.txt"
    book.write_bytes(workbook([["Read me"]], [["start", "end"], ["cat", "cot"], ["cat"]]))
    words.write_text("cat\ncot\ndon't\n")
    batch = client.submit(read_jobs(book), lexicon=words)
    assert [note.removeprefix(f"{tmp_path}/") for note in batch.notes] == [
        'words.txt: left out line 3 ("don\'t"), since a word has only letters.',
        "book.xlsx, sheet 'Sheet1': left out the sheet, which has no header row.",
    ]
    error = client.outcome(f"{batch.id}.2", wait=True).error
    assert (error.sheet, error.line, json.loads(error.input)) == ("Sheet2", 3, {"kind": "ladder", "start": "cat"})
    for command in (
        ("run", book, "--lexicon", words),
        ("submit", book, "--lexicon", words),
        ("poll", batch.id),
        ("results", batch.id),
    ):
        assert lexmill(*command, "--redis", server.url).stderr.splitlines()[:2] == batch.notes


def test_a_review_says_when_the_games_lexicon_is_not_the_one_in_use(tmp_path, server, client, start_worker):
    start_worker(server.url)
    (tmp_path / "game.gcg").write_text("#lexicon FRA24\n>a: IIKWAEE 8E KAWI +44 44\n")
    (tmp_path / "words.txt").write_text("kawi\n")
    before = lexmill("review", "game.gcg", "--redis", server.url, cwd=tmp_path)
    assert "game.gcg was played with the lexicon FRA24, but is judged by english" in before.stderr
    client.add_lexicon("fra24", tmp_path / "words.txt")
    after = lexmill("review", "game.gcg", "--redis", server.url, cwd=tmp_path)
    assert [json_lines(done.stdout)[0]["not_in_lexicon"] for done in (before, after)] == [["KAWI"], []]
    assert "was played with" not in after.stderr
