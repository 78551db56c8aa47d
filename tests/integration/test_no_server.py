"""`solve`, `run` and `run_frame`, where their users call them."""

import multiprocessing
import os
import pty
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import polars as pl
import psutil
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from jupyter_client.manager import start_new_kernel

import lexmill
from lexmill.games.kinds import KINDS
from lexmill.models import LadderJob
from lexmill.wire.encoding import encode_json
from tests.support import processes
from tests.support.environment import EXAMPLES, wait_until
from tests.support.processes import has_ended
from tests.support.solving import outcomes

LADDER = {"kind": "ladder", "start": "cat", "end": "dog"}
ENDLESS = f"import itertools, lexmill\nfor outcome in lexmill.run(itertools.repeat({LADDER})):\n    "


def python(program, **options):
    return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=200, **options)


def test_solve_gives_what_a_worker_does_and_never_touches_redis(monkeypatch):
    monkeypatch.setenv("LEXMILL_REDIS_URL", "unix:///absent.sock")
    jobs = [*(kind.example for kind in KINDS.values()), {"kind": "ladder"}]
    for job in jobs:
        (line,) = outcomes([encode_json(job)])
        assert lexmill.solve(job).model_dump(mode="json", exclude_unset=True) == {**line, "job": "local.1"}
    assert lexmill.solve(LadderJob(start="cat", end="dog")).result.steps == 3


def test_a_lexicon_is_a_name_a_path_or_words(tmp_path):
    words, path = ["CAT", " dat", "dot", "dog"], tmp_path / "words.txt"
    path.write_text("\n".join(words))
    for lexicon in (path, words, set(words), pd.Series(words)):
        assert lexmill.solve(LADDER, lexicon=lexicon).result.ladder == ["cat", "dat", "dot", "dog"]
    path.write_text("cat\ndog\n")
    words.remove("dot")
    assert [lexmill.solve(LADDER, lexicon=lexicon).result.steps for lexicon in (path, words, "Common")] == [
        None,
        None,
        3,
    ]
    for lexicon, message in (("englsh", "did you mean 'english'"), (["cat", None], "item 2 of"), ([], "no words")):
        with pytest.raises(lexmill.InputError, match=message):
            lexmill.solve(LADDER, lexicon=lexicon)


def test_threads_get_their_own_answers():
    jobs = [{"kind": "scrabble", "letters": letters + "?"} for letters in ("retain", "quiz", "hat", "oxen")] * 200
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lexmill.solve, jobs)) == list(map(lexmill.solve, jobs))


def in_a_child(queue):
    frame = lexmill.run_frame(pa.Table.from_pylist([LADDER]))
    queue.put([lexmill.solve(LADDER).result.steps, next(lexmill.run([LADDER])).result.steps, frame["steps"][0].as_py()])


def test_all_three_work_after_a_fork_which_leaves_the_parents_run_alone():
    lexmill.solve(LADDER)
    results, context = lexmill.run([LADDER] * 50_000), multiprocessing.get_context("fork")
    next(results)
    child = context.Process(target=in_a_child, args=[queue := context.Queue()])
    child.start()
    assert queue.get(timeout=200) == [3, 3, 3]
    child.join()
    assert sum(outcome.result.steps == 3 for outcome in results) == 49_999


async def test_run_reads_a_cursor_on_its_own_thread_inside_an_event_loop():
    cursor = sqlite3.connect(":memory:").execute("select 'cat' union all select 'hat'")
    jobs = ({"start": start} for (start,) in cursor)
    results = lexmill.run(jobs, kind="ladder", defaults={"end": "cot"}, lexicon=["cat", "hat", "cot"])
    assert [outcome.result.steps for outcome in results] == [1, 2]


def test_a_run_that_is_left_early_leaves_no_process_and_nothing_in_redis(server, start_worker):
    before = psutil.Process().children()
    assert next(lexmill.run(EXAMPLES / "mixed.jsonl")).result.steps == 4
    assert psutil.Process().children() == before
    start_worker(server.url)
    assert next(lexmill.run([LADDER] * 50_000, redis=server.url)).result.steps == 3
    wait_until(lambda: server.batch_keys() == [])


def test_an_error_in_the_callers_jobs_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        list(lexmill.run({**LADDER, "id": 1 // n} for n in (1, 0)))


def test_a_program_may_end_with_a_run_still_open_beside_its_own_worker_and_jobs(tmp_path):
    (tmp_path / "jobs").mkdir()
    for name in ("worker.py", "jobs/__init__.py"):
        (tmp_path / name).write_text("raise SystemExit('the application was imported')")
    program = f"import lexmill; run = lexmill.run([{LADDER}] * 99_999)\n"
    program += f"print(next(run).result == lexmill.solve({LADDER}).result)"
    done = python(program, cwd=tmp_path)
    assert (done.stdout, done.stderr, done.returncode) == ("True\n", "", 0)


def test_ctrl_c_leaves_no_process_and_a_terminal_shows_a_bar():
    ours, terminal = pty.openpty()
    program = "try:\n" + "".join(f"  {line}\n" for line in f"{ENDLESS}pass".splitlines())
    program += "except KeyboardInterrupt:\n  print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": terminal}
    with subprocess.Popen([sys.executable, "-c", program], env={**os.environ, "TERM": "xterm"}, **pipes) as caller:
        wait_until(lambda: b"Solving" in os.read(ours, 4096), seconds=120)
        solvers = psutil.Process(caller.pid).children()
        caller.send_signal(signal.SIGINT)
        caller.stdout.readline()
        assert solvers
        assert all(map(has_ended, solvers))
        caller.communicate(b"\n")


def test_a_notebook_shows_a_bar_and_goes_on_after_an_interrupt():
    manager, kernel = start_new_kernel()
    solvers, shown = [], []

    def interrupt_at_the_bar(message):
        if "<progress" in message["content"].get("data", {}).get("text/html", "") and not solvers:
            solvers.extend(psutil.Process(manager.provisioner.pid).children())
            manager.interrupt_kernel()

    try:
        reply = kernel.execute_interactive(f"{ENDLESS}pass", output_hook=interrupt_at_the_bar, stop_on_error=False)
        assert reply["content"]["ename"] == "KeyboardInterrupt"
        assert solvers
        assert all(map(has_ended, solvers))
        cell = f"import pandas; solved = lexmill.run_frame(pandas.DataFrame([{LADDER}]))\n"
        cell += f"print(solved.steps[0], lexmill.solve({LADDER}).status)"
        kernel.execute_interactive(cell, output_hook=lambda message: shown.append(message["content"].get("text", "")))
        assert "".join(shown) == "3 done\n"
    finally:
        kernel.stop_channels()
        manager.shutdown_kernel(now=True)


def test_without_pyarrow_frames_and_parquet_say_so_in_one_line(tmp_path):
    pq.write_table(pa.Table.from_pylist([LADDER]), tmp_path / "jobs.parquet")
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['pyarrow'] = None")
    for arguments in (["jobs.parquet"], [EXAMPLES / "mixed.jsonl", "-o", "out.parquet"]):
        done = processes.lexmill("run", *arguments, cwd=tmp_path, PYTHONPATH=str(tmp_path))
        assert (done.returncode, done.stderr.count("\n"), "needs pyarrow" in done.stderr) == (2, 1, True)
    done = python("import lexmill; lexmill.run_frame(None)", env={**os.environ, "PYTHONPATH": str(tmp_path)})
    assert "InputError: run_frame needs pyarrow" in done.stderr


def test_parquet_goes_in_and_out_of_the_command(tmp_path):
    pq.write_table(pa.table({"start": ["cat", "hat"], "day": [1, 2]}), tmp_path / "jobs.parquet")
    assert (
        processes.lexmill("run", "jobs.parquet", "--set", "end=cot", "-o", "out.parquet", cwd=tmp_path).returncode == 0
    )
    rows = pq.read_table(tmp_path / "out.parquet").to_pylist()
    assert [(row["meta"], row["result"]["steps"]) for row in rows] == [('{"day":1}', 1), ('{"day":2}', 2)]


@pytest.fixture(scope="module")
def run_frame(tmp_path_factory):
    """On one server and worker, which is quicker than an embedded queue for each call."""
    folder = tmp_path_factory.mktemp("redis")
    server = processes.RedisServer(folder)
    worker = processes.Service([*processes.LEXMILL, "worker", "--redis", server.url, "--processes", 1], folder / "log")
    worker.wait_for_log("Ready for work")
    yield lambda frame, **options: lexmill.run_frame(frame, redis=server.url, **options)
    worker.kill()
    server.kill()


@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame, pa.table, pa.record_batch])
def test_a_frame_comes_back_as_its_own_type_with_a_row_for_each(run_frame, make):
    given = {"start": ["CAT", None, "cat"], "end": ["cot", "dog", "zzzz"], "steps": ["mine"] * 3}
    solved = run_frame(frame := make(given))
    assert type(solved) is type(frame)
    assert pa.table(solved).to_pydict() == {
        **given,
        "status": ["done", "failed", "done"],
        "error": [None, "a ladder job needs the field 'start'", None],
        "ladder": [["cat", "cot"], None, []],
        "result_steps": [1, None, None],
        "reason": [None, None, "different_lengths"],
    }
    assert pa.table(run_frame(frame[:0])).schema.types[-5:] == pa.table(solved).schema.types[-5:]


def test_pandas_keeps_its_index_and_any_column_and_can_save_the_results(run_frame, tmp_path):
    frame = pd.DataFrame({"letters": ["hat", "at"], 5: [object(), {1}], "id": [0.5, None]}, index=["x", "x"])
    solved = run_frame(frame, defaults={"limit": 1})
    pd.testing.assert_frame_equal(solved.iloc[:, :3], frame)
    assert solved["words"].tolist() == [
        [{"word": word, "score": score, "blanks": ""}] for word, score in (("hat", 6), ("at", 2))
    ]
    solved.drop(columns=5).to_parquet(tmp_path / "solved.parquet")
    assert pd.read_parquet(tmp_path / "solved.parquet", dtype_backend="pyarrow")["count"].tolist() == [5, 2]


@pytest.mark.parametrize(
    ("given", "kind", "mend"),
    [
        ({"start": ["cat", None], "end": ["dog"] * 2, "status": ["draft"] * 2}, None, {"start": "cot"}),
        ({"word": ["cat", None]}, "lexicon.contains", {"word": "cot"}),
        (
            {"kind": ["scrabble", "ladr"], "letters": ["at", None], "start": "cat", "end": "dog"},
            None,
            {"kind": "ladder"},
        ),
    ],
)
def test_a_failed_row_is_mended_and_run_again_from_the_results_alone(run_frame, given, kind, mend):
    solved = run_frame(pd.DataFrame(given), kind=kind)
    again = run_frame(solved[solved["error"].notna()].assign(**mend))
    fresh = run_frame(pd.DataFrame(given)[1:].assign(**mend), kind=kind)
    pd.testing.assert_frame_equal(again, fresh)
    assert again["error"].isna().tolist() == [True]


def test_a_column_that_is_added_to_results_outlasts_another_run(run_frame):
    solved = run_frame(pd.DataFrame([LADDER])).assign(score=7)
    assert run_frame(solved)["score"].tolist() == [7]


def test_results_can_be_the_jobs_of_another_kind(run_frame):
    checked = run_frame(run_frame(pl.DataFrame([{"start": "cat", "end": "dog"}])), kind="ladder.check")
    assert checked.select("status", "steps", "result_status", "valid").row(0) == ("done", 3, "done", True)
