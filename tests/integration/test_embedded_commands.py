"""The commands that need no server, run as a user runs them."""

import gzip
import json
import os
import subprocess

import pytest

from tests.support.environment import EXAMPLES
from tests.support.processes import LEXMILL, json_lines, lexmill, write_jobs

LADDER = {"kind": "ladder", "start": "cat", "end": "dog"}


def test_the_example_file_is_solved_beside_a_users_own_worker_module(tmp_path):
    for name in ("worker.py", "jobs.py"):
        (tmp_path / name).write_text("raise SystemExit('the wrong module')")
    done = lexmill("run", EXAMPLES / "mixed.jsonl", cwd=tmp_path)
    lines = json_lines(done.stdout)
    assert done.returncode == 0
    assert {line["kind"] for line in lines} == {"ladder", "puzzle", "scrabble"}
    assert lines[0]["result"]["ladder"] == ["cold", "cord", "card", "ward", "warm"]


def test_a_broken_line_fails_alone_with_its_line_number():
    done = lexmill("run", "-", input=f"{json.dumps(LADDER)}\n\n  \n{{oops\n{json.dumps(LADDER)}")
    lines = json_lines(done.stdout)
    assert [(line["job"].split(".")[1], line["status"]) for line in lines] == [
        ("1", "done"),
        ("2", "failed"),
        ("3", "done"),
    ]
    assert lines[1]["error"]["line"] == 4
    assert done.returncode == 1


def test_many_chunks_come_out_whole_and_in_order(tmp_path):
    jobs = write_jobs(tmp_path / "jobs.jsonl", ({**LADDER, "id": n} for n in range(60_000)))
    assert lexmill("run", jobs, "-o", tmp_path / "out.jsonl").returncode == 0
    assert [line["id"] for line in json_lines((tmp_path / "out.jsonl").read_text())] == list(range(60_000))


def test_results_appear_while_the_input_is_still_open():
    with subprocess.Popen([*LEXMILL, "run", "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as run:
        for n in range(3):
            print(json.dumps({**LADDER, "id": n}), file=run.stdin, flush=True)
            assert json.loads(run.stdout.readline())["id"] == n
    assert run.returncode == 0


def test_a_reader_that_stops_early_ends_the_run_quietly(tmp_path):
    jobs = write_jobs(tmp_path / "jobs.jsonl", [LADDER] * 100_000)
    lexmill("run", jobs, "-o", os.devnull)  # so that no note about compiling or indexing is due
    with subprocess.Popen([*LEXMILL, "run", jobs], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        run.stdout.readline()
        run.stdout.close()
        assert run.stderr.read() == b""
    assert run.returncode == 0


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["run", "absent.jsonl"], 2, "cannot read absent.jsonl: No such file or directory"),
        (["run", EXAMPLES / "mixed.jsonl", "-o", "absent/out.jsonl"], 2, "cannot write absent/out.jsonl"),
        (["ladder", "cat", "dog", "--lexicon", "absent.txt"], 2, "cannot read absent.txt"),
        (["ladder", "cat", "dog", "--lexicon", "englsh"], 2, "did you mean 'english'?"),
        (["ladder", "cat", "dog", "--redis", "unix:///absent.sock"], 4, "Redis at /absent.sock does not answer"),
        (["--redis", "unix:///absent.sock", "worker"], 4, "does not answer"),
        (["poll", "abc", "--redis", "localhost"], 2, "the Redis URL cannot be read"),
        (["submit", EXAMPLES / "mixed.jsonl"], 4, "start one with `lexmill up`"),
        (["scrabble", "a1"], 1, "'1' is not a tile"),
    ],
)
def test_each_failure_is_one_line_and_its_exit_status(tmp_path, arguments, status, message):
    done = lexmill(*arguments, cwd=tmp_path)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (status, "")
    assert message in line


def test_the_output_never_replaces_the_input(tmp_path):
    jobs = write_jobs(tmp_path / "jobs.jsonl", [LADDER])
    os.link(jobs, tmp_path / "same.jsonl")
    assert lexmill("run", jobs, "-o", tmp_path / "same.jsonl").returncode == 2
    assert json_lines(jobs.read_text()) == [LADDER]


def test_ladder_with_a_word_list_of_ones_own(tmp_path):
    (tmp_path / "words").write_text("CAT\ndat\ndot\ndog\n")
    done = lexmill("ladder", "cat", "dog", "--lexicon", "words", cwd=tmp_path)
    assert done.stdout.splitlines() == [
        "cat to dog in 3 steps",
        "  cat",
        "  dat  c → d",
        "  dot  a → o",
        "  dog  t → g",
    ]


def test_scrabble_prints_result_lines_on_request():
    (line,) = json_lines(lexmill("scrabble", "hat", "--format", "jsonl").stdout)
    assert line["result"]["words"][0] == {"word": "hat", "score": 6, "blanks": ""}


def test_puzzle_draws_a_summary_and_colours_the_hits(tmp_path):
    (tmp_path / "p.txt").write_text("3 3\nCat\nack\nrtx\n2\ncat\n[red]\n")
    plain = lexmill("puzzle", "p.txt", cwd=tmp_path).stdout
    assert plain.splitlines()[:5] == ["p.txt: 3×3 grid, 1 of 2 words found", "", "  C a t", "  a c k", "  r t x"]
    assert "Missing: [red]" in plain
    coloured = lexmill("puzzle", "p.txt", cwd=tmp_path, FORCE_COLOR="1", TERM="xterm").stdout.splitlines()
    assert (coloured[2].count("\x1b[1;30;42m"), coloured[3]) == (3, "  a c k")


def test_play_answers_until_quit():
    done = lexmill("play", input="cat hat\nxyz\ndog\na b c\ncat emu cow\nQuit\ncat dog\n")
    assert done.stdout.split("\n\n") == [
        "cat to hat in 1 step\n  cat\n  hat  c → h",
        "There is no ladder from xyz to dog: 'xyz' is not a word.",
        "",
    ]
    assert (done.returncode, done.stderr.count("give just two")) == (0, 2)


def test_strict_fails_a_file_of_checks_and_names_the_jobs(tmp_path):
    (tmp_path / "checks.csv").write_text("id,ladder,grid,words\ngood,cat cot,,\nbent,cat dog,,\nshort,,cat,cat dog\n")
    assert lexmill("run", tmp_path / "checks.csv").returncode == 0
    done = lexmill("run", tmp_path / "checks.csv", "--strict")
    assert (done.returncode, len(json_lines(done.stdout))) == (1, 3)
    assert "Job 3 (short): missing dog\n2 jobs did not pass --strict." in done.stderr


def test_puzzle_takes_words_from_a_second_file_wraps_and_scans(tmp_path):
    (tmp_path / "grid.txt").write_text("tca\nxxx\n")
    (tmp_path / "words.txt").write_text("cat\n")
    arguments = ["puzzle", "grid.txt", "--words", "words.txt", "--strict"]
    assert [lexmill(*arguments, *more, cwd=tmp_path).returncode for more in ([], ["--wrap"], ["absent.txt"])] == [
        1,
        0,
        2,
    ]
    assert "act  W  from [0, 2] to [0, 0]" in lexmill("puzzle", "grid.txt", "--scan", cwd=tmp_path).stdout


def test_scrabble_takes_filters_and_draws_a_board():
    assert lexmill("scrabble", "hat", "--starts-with", "a", "--pattern", "?[ht]").stdout.split()[-4:] == [
        "ah",
        "5",
        "at",
        "2",
    ]
    assert "S [Q][U][I][z][Z][E][S]" in lexmill("scrabble", "quiz?es", "--board", EXAMPLES / "board.txt").stdout


def test_review_goes_on_past_a_bad_file(tmp_path):
    (tmp_path / "bad.gcg").write_text(">a: ABC 8G\n")
    done = lexmill("review", tmp_path / "bad.gcg", EXAMPLES / "game.gcg")
    assert (done.returncode, "bad.gcg, line 1" in done.stderr) == (2, True)
    assert [turn["not_in_lexicon"] for turn in json_lines(done.stdout)] == [[], [], [], ["EARLZ"], [], []]
    assert lexmill("review", EXAMPLES / "game.gcg", "--format", "csv").stdout.startswith(
        "file,turn,player,rack,played,"
    )


def test_the_outputs_ending_chooses_its_format_and_compression(tmp_path):
    assert lexmill("run", EXAMPLES / "mixed.jsonl", "-o", tmp_path / "out.csv.gz").returncode == 0
    assert gzip.decompress((tmp_path / "out.csv.gz").read_bytes()).startswith(b"job,id,kind,status,")
    assert lexmill("run", EXAMPLES / "mixed.jsonl", "-o", tmp_path / "out.ods").returncode == 2


def test_a_file_that_breaks_off_ends_the_run_with_its_cause_and_no_output_file(tmp_path):
    whole = gzip.compress("".join(json.dumps({**LADDER, "id": n}) + "\n" for n in range(50_000)).encode())
    (tmp_path / "jobs.gz").write_bytes(whole[:-100])
    done = lexmill("run", tmp_path / "jobs.gz", "-o", tmp_path / "out.jsonl")
    assert (done.returncode, "jobs.gz is cut off" in done.stderr) == (2, True)
    assert [path.name for path in tmp_path.iterdir()] == ["jobs.gz"]


def test_an_applications_own_modules_are_not_taken_for_ours(tmp_path):
    for name in ("worker", "jobs"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('the application was imported')")
    path = os.pathsep.join([str(tmp_path), *filter(None, [os.environ.get("PYTHONPATH")])])
    assert "in 3 steps" in lexmill("ladder", "cat", "dog", cwd=tmp_path, PYTHONPATH=path).stdout
