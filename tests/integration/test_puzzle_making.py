"""Books and daily games, made as their users make them."""

import io
import json

import pandas as pd
import pdfplumber
import pytest
import redis

import lexmill as library
from lexmill.models import GenerateLaddersJob
from tests.support.processes import json_lines, lexmill

OWN = ["cat", "cot", "cog", "dog"]
ORDER = {"kind": "ladder.generate", "start": "cat", "end": "dog", "steps": 3}
THEMES = "Theme,Difficulty,Word 1,Word 2\nBirds,Easy,owl,wren\nFruit,Hard,fig,plum\n"


@pytest.fixture
def players_words(tmp_path):
    (tmp_path / "Players.txt").write_text("\n".join([*OWN, "dot", "cag", "dag"]))
    return tmp_path / "Players.txt"


def solutions(outcome):
    return outcome.result.puzzles[0].solutions


def test_a_par_lexicon_may_be_a_file_on_the_command_line(players_words):
    jobs = players_words.with_name("jobs.jsonl")
    pars = [{"par_lexicon": "Players.txt"}, {}, {"par_lexicon": "missing.txt"}]
    jobs.write_text("\n".join(json.dumps(ORDER | par) for par in pars))
    done = lexmill("run", jobs, "--set", f"par_lexicon={players_words}")
    *made, failed = json_lines(done.stdout)
    assert [line["result"]["puzzles"][0]["solutions"] for line in made] == [4, 4]
    assert failed["error"]["code"] == "unknown_lexicon"
    assert "there is no file 'missing.txt'" in done.stderr


def test_a_par_lexicon_may_be_a_path_in_python_but_never_a_string(players_words):
    assert solutions(library.solve({**ORDER, "par_lexicon": players_words}, lexicon=OWN)) == 4
    assert solutions(library.solve(GenerateLaddersJob(**ORDER, par_lexicon=players_words))) == 4
    assert library.solve({**ORDER, "par_lexicon": str(players_words)}).error.code == "unknown_lexicon"
    assert list(map(solutions, library.run([ORDER], defaults={"par_lexicon": players_words}))) == [4]
    frame = library.run_frame(pd.DataFrame([ORDER]), defaults={"par_lexicon": players_words})
    assert frame["puzzles"][0][0]["solutions"] == 4


def test_a_par_lexicon_leaves_redis_with_its_batch_and_http_opens_no_file(
    server, client, start_worker, start_web, players_words
):
    start_worker(server.url)
    assert solutions(client.solve({**ORDER, "par_lexicon": players_words})) == 4
    assert not redis.Redis.from_url(server.url).keys("*lexicon*")
    web, job = start_web(server.url), {**ORDER, "par_lexicon": str(players_words)}
    batch = web.post("/batches", json=job).json()["batch"]
    assert web.get(f"/batches/{batch}/results?wait=60").json()["error"]["code"] == "unknown_lexicon"


@pytest.mark.parametrize("best", ["cog", "dot"])
def test_a_lists_counts_choose_the_ladder_that_the_command_draws(tmp_path, best):
    counts = {"cat": 50, "cot": 9, "cog": 5, "dot": 5, "dog": 40, best: 30}
    (tmp_path / "words.txt").write_text("".join(f"{word} {count}\n" for word, count in counts.items()))
    assert best in lexmill("ladder", "cat", "dog", "--lexicon", tmp_path / "words.txt").stdout
    job = {"kind": "ladder", "start": "cat", "end": "dog", "prefer": "familiar"}
    assert best in library.solve(job, lexicon=counts).result.ladder


def test_a_sheet_of_themes_becomes_a_book(tmp_path):
    lexmill("run", "-", input=THEMES)  # so that no word of compiling comes below, whichever test runs first
    book = tmp_path / "book.pdf"
    done = lexmill("run", "-", "-o", book, "--paper", "6x9", "--title", "Two", "--large-print", input=THEMES)
    assert (done.returncode, done.stderr) == (0, "")
    with pdfplumber.open(book) as pdf:
        assert [page.extract_text().split("\n")[0] for page in pdf.pages[:4]] == [
            "Two",
            "1. Birds",
            "2. Fruit",
            "Answers",
        ]
        assert pdf.pages[0].width == 432
    assert "are for a book" in lexmill("run", "-", "--paper", "a4", input=THEMES).stderr
    done = lexmill("run", "-", "-o", tmp_path / "vast.pdf", "--set", "size=90", input=THEMES)
    assert (done.returncode, "puzzle 2 ('Fruit')" in done.stderr, (tmp_path / "vast.pdf").exists()) == (2, True, False)


def test_a_batch_downloads_as_a_book_or_says_why_not(server, start_worker, start_web):
    start_worker(server.url)
    web = start_web(server.url)
    for job in (
        {**ORDER, "steps": [3, 4], "share": [1, 1]},
        {"kind": "puzzle.generate", "words": ["owl"], "size": [4, 5]},
    ):
        assert web.post("/jobs?wait=200", json=job).json()["status"] == "done"
    small, vast = (web.post("/batches", content=text).json()["batch"] for text in (THEMES, "words,size\nowl,90\n"))
    response = web.get(f"/batches/{small}/results?wait=200&format=pdf&paper=a4&title=Two&large_print=true")
    assert pdfplumber.open(io.BytesIO(response.content)).pages[0].extract_text().startswith("Two")
    response = web.get(f"/batches/{vast}/results?wait=200&format=pdf")
    assert (response.status_code, "puzzle 1" in response.json()["error"]["message"]) == (422, True)
