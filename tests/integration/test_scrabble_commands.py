"""A player's commands, and long jobs beside small ones."""

import csv
import io
import shutil

from lexmill.games.kinds import KINDS
from lexmill.games.scrabble.rules.board import rows_of, write_cgp
from tests.solvers.reference.games import late_position
from tests.support.environment import EXAMPLES, wait_until
from tests.support.processes import json_lines, lexmill

LADDER = {"kind": "ladder", "start": "cat", "end": "dog"}
ON_BOARD = ["scrabble", "quiz?es", "--board", EXAMPLES / "board.txt"]


def test_a_folder_is_reviewed_and_each_player_summed_up(tmp_path):
    (tmp_path / "old").mkdir()
    for name in ("one.gcg", "old/TWO.GCG"):
        shutil.copy(EXAMPLES / "game.gcg", tmp_path / name)
    done = lexmill("review", tmp_path, "--min-loss", 20)
    mistakes = json_lines(done.stdout)
    assert min(turn["equity_lost"] for turn in mistakes) >= 20
    assert (mistakes[0]["played"], mistakes[0]["best_play"][3:], "South" in done.stderr) == (
        "F6 FLEECE",
        "CHEERFUL",
        True,
    )
    players = json_lines(lexmill("review", tmp_path, "--summary", "--iterations", 20).stdout)
    assert [(player["player"], player["games"], player["judged_turns"]) for player in players] == [
        ("North", 2, 6),
        ("South", 2, 6),
    ]


def test_trained_leaves_travel_with_a_batch_and_leave_nothing(tmp_path, server, start_worker):
    start_worker(server.url)
    (tmp_path / "game.gcg").write_text("#lexicon FRA24\n>a: IIKWAEE 8E KIWI +44 44\n")
    on_server = ["--redis", server.url, "--lexicon", "common"]
    without = lexmill("review", "game.gcg", *on_server, cwd=tmp_path)
    assert "judged by score: the french tiles have no leaves" in without.stderr
    assert [(turn["equity_lost"], turn["points_lost"] is None) for turn in json_lines(without.stdout)] == [
        (None, False)
    ]
    trained = lexmill("leaves", "train", "--tiles", "french", "--games", 50, "-o", "fr.csv", *on_server, cwd=tmp_path)
    assert trained.returncode == 0
    (turn,) = json_lines(lexmill("review", "game.gcg", "--leaves", "fr.csv", *on_server, cwd=tmp_path).stdout)
    assert turn["judged_by"] == "equity"
    wait_until(lambda: server.batch_keys() == [])


def test_a_board_is_ranked_by_equity_where_it_can_be(tmp_path):
    assert " equity " in lexmill(*ON_BOARD).stdout
    done = lexmill("scrabble", "qq", *ON_BOARD[2:])
    assert (done.returncode, "equity" in done.stdout, "2 of the tile Q" in done.stderr) == (0, False, True)
    (line,) = json_lines(lexmill(*ON_BOARD, "--iterations", 1500, "--format", "jsonl").stdout)
    assert (line["kind"], len(line["result"]["moves"])) == ("scrabble.simulate", 10)
    board, rack, _, _ = late_position(1, 6)
    (tmp_path / "end.txt").write_text("\n".join(rows_of(board)))
    assert "with best play" in lexmill("scrabble", rack, "--board", tmp_path / "end.txt").stdout


def test_the_likeliest_sevens_are_one_command():
    done = lexmill("words", "--length", 7, "--order", "probability", "--limit", 1000, "--format", "csv")
    rows = list(csv.DictReader(io.StringIO(done.stdout)))
    assert (len(rows), rows[0]["alphagram"]) == (1000, "aeinort")


def test_a_ladder_is_answered_while_every_solver_has_a_long_job(server, client, start_worker):
    start_worker(server.url, solver="Endless", LEXMILL_JOB_TIMEOUT="600")
    long = client.submit([{**KINDS["scrabble.endgame"].example, "id": "endless"}])
    wait_until(lambda: client.batch(long.id).status == "running")
    board, rack, _, _ = late_position(1, 6)
    waiting = client.submit([LADDER, {"kind": "scrabble.endgame", "cgp": write_cgp(board, rack)}])
    assert client.solve(LADDER, timeout=100).result.steps == 3
    assert client.outcome(f"{waiting.id}.1", wait=True, timeout=100).status == "done"
    assert [client.batch(batch.id).finished for batch in (long, waiting)] == [0, 1]
