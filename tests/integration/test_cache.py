"""A cache that is damaged, old, full, read-only or locked by a frozen process."""

import json
import os
import re
import secrets
import shutil
import subprocess
import time
from functools import partial
from pathlib import Path

import psutil
import pytest

from lexmill.games.kinds import KINDS
from lexmill.lexicons.word_list import WordList, built_in
from lexmill.system.processors import families_here
from lexmill_jobs.cache import fingerprint
from tests.support.environment import in_own_mounts, wait_until
from tests.support.processes import LEXMILL, has_ended, json_lines, lexmill

LADDER = {"kind": "ladder", "start": "cat", "end": "dog"}
ANSWER = "cat to dog in 3 steps"
LADDER_INDEXES = ("word_table", "neighbor_index", "cost_index-built-in")
MONTHS_AGO = time.time() - 60 * 24 * 3600


@pytest.fixture
def release(tmp_path, monkeypatch):
    """This release's folder in a copy of the cache, with every kernel so far and the indexes for ladders."""
    lexmill("ladder", "cat", "dog")
    warm, own = (home / "cache" / "releases" / fingerprint() for home in (Path(os.environ["LEXMILL_HOME"]), tmp_path))
    shutil.copytree(warm / "kernels", own / "kernels")
    for index in LADDER_INDEXES:
        entry = Path("indexes", built_in("english").sha256, index)
        shutil.copytree(warm / entry, own / entry)
    monkeypatch.setenv("LEXMILL_HOME", str(tmp_path))
    return own


def new_words(many=()):
    return WordList.of(
        "new", ["cat", "cot", "dot", "dog", "".join(secrets.choice("abcdefgh") for _ in range(20)), *many]
    )


def flip_a_bit(data):
    return data[: len(data) // 2] + bytes([data[len(data) // 2] ^ 1]) + data[len(data) // 2 + 1 :]


@pytest.mark.parametrize(
    "damage", [flip_a_bit, lambda data: data[:1000] + bytes(4096) + data[5096:], lambda data: data[:10]]
)
def test_damaged_indexes_and_kernels_are_made_again(release, damage):
    for path in [*release.rglob("*targets.npy"), *release.rglob("*look_up*.nbc")]:
        path.write_bytes(damage(path.read_bytes()))
    done = lexmill("ladder", "cat", "dog")
    assert (done.stdout.startswith(ANSWER), "Indexing" in done.stderr, "Compiling" in done.stderr) == (True, True, True)
    assert lexmill("ladder", "cat", "dog").stderr == ""


def test_a_folder_in_use_is_never_too_old_and_an_idle_one_is(release, server, client, start_worker):
    start_worker(server.url)
    idle = release.with_name("idle")
    idle.mkdir()
    for path in (idle, release, *release.rglob("*")):
        os.utime(path, (MONTHS_AGO, MONTHS_AGO))
    before = {*release.glob("kernels/*"), *release.glob("indexes/*/*")}
    assert client.solve(LADDER, lexicon=new_words()).result.steps == 3
    assert (all(path.exists() for path in before), idle.exists()) == (True, False)


def test_the_cache_is_held_to_its_cap_by_dropping_what_was_used_longest_ago(release, tmp_path):
    (tmp_path / "words.txt").write_bytes(new_words().text)
    kernels = sum(path.stat().st_size for path in release.glob("kernels/*"))
    done = lexmill(
        "ladder", "cat", "dog", "--lexicon", tmp_path / "words.txt", LEXMILL_CACHE_MB=str(kernels // 2**20 + 2)
    )
    assert done.stdout.startswith(ANSWER)
    assert [path.name for path in release.glob("indexes/*/*") if path.parent.name == built_in("english").sha256] == []
    assert len(list(release.glob("indexes/*/*"))) == len(LADDER_INDEXES)


@pytest.mark.parametrize("frozen", ["solver", "worker"])
def test_a_frozen_process_that_is_indexing_holds_up_no_other(release, server, client, start_worker, frozen):
    worker = start_worker(server.url)
    (solver,) = worker.children()
    words = new_words(word + ending for word in built_in("english").words for ending in "xz")
    batch = client.submit([LADDER], lexicon=words)
    wait_until(lambda: list(release.glob("locks/*")))
    for process in [solver, psutil.Process(worker.process.pid)][: 1 + (frozen == "worker")]:
        process.suspend()
    if frozen == "worker":
        start_worker(server.url)
    assert client.outcome(f"{batch.id}.1", wait=True, timeout=90).result.steps == 3


def run_in(script, *arguments):
    done = subprocess.run(in_own_mounts(f'{script}; shift; exec "$@"', *arguments), capture_output=True, text=True)
    assert "Traceback" not in done.stderr
    return done


def test_a_prepared_cache_is_used_on_a_read_only_disk(release, tmp_path):
    done = run_in('mount --bind -o ro "$1" "$1"; export TMPDIR="$1"', tmp_path, *LEXMILL, "ladder", "cat", "dog")
    assert (done.stdout.startswith(ANSWER), done.stderr) == (True, "")


@pytest.mark.parametrize("size", ["size=4k,nr_inodes=1", "size=64k"])
def test_a_full_disk_fails_no_job(tmp_path, size):
    (tmp_path / "jobs.jsonl").write_text(json.dumps({"kind": "lexicon.contains", "word": "cat", "lexicon": "common"}))
    (tmp_path / "disk").mkdir()
    script = f'mount -t tmpfs -o {size} tmpfs "$1"; export LEXMILL_HOME="$1" TMPDIR="$1"'
    done = run_in(script, tmp_path / "disk", *LEXMILL, "run", tmp_path / "jobs.jsonl")
    assert json.loads(done.stdout)["result"]["is_word"]


def test_a_first_run_says_what_it_compiles_and_shares_the_work(tmp_path):
    kinds = ["ladder.hamming", "lexicon.contains", "ladder.neighbors", "puzzle.boggle"]
    jobs = "".join(json.dumps(KINDS[kind].example | {"lexicon": "common"}) + "\n" for kind in kinds)
    (tmp_path / "jobs.jsonl").write_text(jobs)
    command = [*LEXMILL, "run", tmp_path / "jobs.jsonl", "--processes", "1"]
    environment = os.environ | {"LEXMILL_HOME": str(tmp_path), "LEXMILL_PROCESSES": "2"}
    with psutil.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as first:
        helpers = wait_until(
            lambda: [child for child in first.children(recursive=True) if child.ppid() != first.pid], 120
        )
        out, err = first.communicate()
    assert [line["status"] for line in json_lines(out)] == ["done"] * len(kinds)
    assert re.search(r"Compiling the solver of \S+ jobs \([12] of 4\)", err)
    wait_until(lambda: all(map(has_ended, helpers)))


def test_kernels_made_for_a_family_of_processors_are_used_as_they_are(tmp_path):
    job = json.dumps({"kind": "lexicon.contains", "word": "cat", "lexicon": "common"})
    run = partial(lexmill, "run", "-", input=job, LEXMILL_HOME=str(tmp_path))
    assert "Compiling" in run(NUMBA_CPU_NAME=families_here()[0], NUMBA_CPU_FEATURES="").stderr
    done = run()
    assert (done.stderr, json.loads(done.stdout)["result"]["is_word"]) == ("", True)
