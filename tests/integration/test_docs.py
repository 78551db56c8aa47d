"""The examples in the docs are run, and their links followed."""

import json
import re
import shlex
import subprocess
import sys

import pytest

from benchmarks import report
from lexmill.games.kinds import KINDS
from scripts.describe_kinds import BLOCK, with_current_tables
from tests.support.environment import EXAMPLES, ROOT
from tests.support.processes import lexmill
from tests.support.solving import results

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language, pages=PAGES):
    return [block for page in pages for block in re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)]


def test_the_job_reference_has_a_true_example_of_every_kind():
    examples = [block.splitlines() for block in blocks("json", [ROOT / "docs/jobs.md"])]
    jobs = [json.loads(job) for job, _ in examples]
    assert sorted(job["kind"] for job in jobs) == sorted(KINDS)
    for (_, shown), result in zip(examples, results(jobs), strict=True):
        assert re.fullmatch(".*".join(map(re.escape, shown.split("…"))), json.dumps(result))


def test_the_job_reference_has_the_fields_of_every_kind_as_the_models_do():
    page = (ROOT / "docs/jobs.md").read_text()
    assert sorted(block[2] for block in BLOCK.finditer(page)) == sorted(["all", *KINDS])
    assert page == with_current_tables(page), "run scripts/describe_kinds.py"


@pytest.mark.parametrize("page", report.PAGES, ids=lambda page: page.name)
def test_the_figures_are_the_saved_ones(page):
    assert report.BLOCK.search(text := page.read_text())
    assert text == report.with_current_figures(text), "run python -m benchmarks.report"


@pytest.mark.parametrize(
    "session",
    [part for block in blocks("console") for part in block.split("$ lexmill ")[1:]],
    ids=lambda text: text[:20],
)
def test_commands_print_what_the_docs_show(session):
    command, _, shown = session.partition("\n")
    assert lexmill(*shlex.split(command), cwd=ROOT).stdout.strip() == shown.strip()


def test_the_python_examples_run(server, start_worker, monkeypatch, tmp_path):
    (tmp_path / "examples").symlink_to(EXAMPLES)
    start_worker(server.url)
    monkeypatch.setenv("LEXMILL_REDIS_URL", server.url)
    programs = blocks("python")
    assert programs
    for program in programs:
        assert subprocess.run([sys.executable, "-c", program], cwd=tmp_path).returncode == 0


def test_the_puzzle_book_is_made(tmp_path):
    assert lexmill("run", EXAMPLES / "puzzle-book.jsonl", "-o", tmp_path / "book.html", "--strict").returncode == 0
    assert (tmp_path / "book.html").read_text().count('<section class="page">') == 5


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]
