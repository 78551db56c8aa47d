"""The stated limits, with every process under a cap on memory; and caches that cannot be trusted."""

import json
import os
import resource
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.processes import LEXMILL, json_lines, lexmill, write_jobs

LADDER = {"kind": "ladder", "start": "cat", "end": "dog"}
CAP_BYTES = 1200 << 20


def run_capped(path, *options):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (CAP_BYTES, CAP_BYTES))

    return subprocess.run(
        [*LEXMILL, "run", path, *options], capture_output=True, text=True, preexec_fn=cap, timeout=120
    )


def test_each_oversized_job_fails_alone(tmp_path):
    jobs = [
        json.dumps({"id": "long", **LADDER, "meta": {"x": "x" * 100_000_000}}),
        '{"kind": "ladder", "meta": ' + '{"a":' * 100_000 + "1" + "}" * 100_001,
        json.dumps({"kind": "puzzle", "grid": ["a" * 1001] * 1000, "words": []}),
        json.dumps({"kind": "puzzle", "grid": ["a"], "words": ["a"] * 100_001}),
        json.dumps({"kind": "puzzle", "grid": ["a" * 1000] * 1000, "words": ["a" * 400]}),
        json.dumps(LADDER),
    ]
    (tmp_path / "jobs.jsonl").write_text("\n".join(jobs))
    lines = json_lines(run_capped(tmp_path / "jobs.jsonl").stdout)
    assert [line["error"] and line["error"]["code"] for line in lines] == [
        "too_large",
        "invalid_job",
        *["too_large"] * 3,
        None,
    ]
    assert (lines[0]["id"], lines[0]["error"]["message"]) == ("long", "the job's text is over the limit of 4 MiB")


def test_a_chunk_of_huge_results_is_more_than_the_cap_and_still_goes_through(tmp_path):
    path = write_jobs(tmp_path / "jobs.jsonl", [{"kind": "scrabble", "letters": "?" * 15}] * 120)
    done = run_capped(path, "-o", os.devnull)
    assert (done.returncode, "Traceback" in done.stderr) == (0, False)


@pytest.fixture
def own_home(tmp_path):
    """A copy of the cache, warm for ladders."""
    lexmill("ladder", "cat", "dog")
    newest = max(
        (Path(os.environ["LEXMILL_HOME"]) / "cache" / "releases").iterdir(), key=lambda folder: folder.stat().st_mtime
    )
    ignore = shutil.ignore_patterns("*trie*", "gaddag*", "*automaton*", "jobs.puzzle*", "jobs.scrabble*")
    shutil.copytree(newest, tmp_path / "cache" / "releases" / newest.name, ignore=ignore)
    return tmp_path


def test_damaged_indexes_and_kernels_are_made_again(own_home):
    for path in [
        *own_home.rglob("targets.npy"),
        *own_home.rglob("*look_up*.nbc"),
        *own_home.rglob("*write_ladders*.nbi"),
    ]:
        path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    done = lexmill("ladder", "cat", "dog", LEXMILL_HOME=str(own_home))
    assert done.stdout.startswith("cat to dog in 3 steps")
    assert "Indexing" in done.stderr
    assert "Compiling" in done.stderr
    assert lexmill("ladder", "cat", "dog", LEXMILL_HOME=str(own_home)).stderr == ""


def test_a_home_that_cannot_be_written_still_works(tmp_path):
    (tmp_path / "home").write_text("a file, which not even root can make folders in")
    job = json.dumps({"kind": "lexicon.contains", "word": "cat", "lexicon": "common"})
    done = lexmill(
        "run", "-", input=job, LEXMILL_HOME="", HOME=str(tmp_path / "home"), XDG_CACHE_HOME="", TMPDIR=str(tmp_path)
    )
    assert json.loads(done.stdout)["result"]["is_word"]
