"""Equity, the best move, and leaves."""

import json
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from lexmill import InputError, read_leaves
from lexmill.games.scrabble.rules.board import rows_of, write_cgp
from lexmill.games.scrabble.rules.tiles import tile_set
from lexmill.lexicons.leaves import BUILT_IN_LEAVES, Leaves, built_in_leaves
from lexmill_jobs.scrabble.leave_fitting import LeaveFitter
from tests.solvers.reference.boards import all_moves
from tests.solvers.reference.games import TILES, by_equity, in_order, late_position
from tests.solvers.strategies import board_positions
from tests.support.environment import shared
from tests.support.solving import error_of, outcomes, results, solve


def random_leaves(rack, chance):
    kept = {in_order(tiles) for size in range(1, 7) for tiles in combinations(rack, size)}
    values = {leave: chance.randint(-40_000, 40_000) / 1000 for leave in sorted(kept) if chance.random() < 0.9}
    return values, Leaves(
        "random", "".join(f"{leave},{value}\n" for leave, value in {"A": 0, **values}.items()).encode()
    )


@settings(max_examples=150)
@given(board_positions(), st.integers(0, 5))
def test_the_best_by_score_is_the_first_listed(position, blanks):
    name, words, rows, rack = position
    job = {"tiles": name, "board": rows, "rack": (rack + "?" * blanks)[:7], "rank": "score"}
    first = solve("scrabble.moves", words, **job, limit=1)["moves"]
    assert solve("scrabble.best", words, **job) == {"move": first[0] if first else None}


@settings(max_examples=60)
@given(
    st.sampled_from(["english", "wwf", "polish"]), st.text("AAEEINST?", min_size=1, max_size=7), st.randoms(), st.data()
)
def test_equity_agrees_with_the_slow_version(name, rack, chance, data):
    tiles, rows = (
        tile_set(name),
        ["." * 15] * 7 + [data.draw(st.sampled_from(["", ".....TEa", "..NO.I"])).ljust(15, ".")],
    )
    rows += ["." * 15] * 7
    unseen = Counter({letter.upper(): count for letter, count in tiles.counts.items()}, **{"?": 2})
    unseen.subtract(rack + "".join(rows).replace(".", "").replace("a", "?"))
    assume(min(unseen.values()) >= 0)
    words = data.draw(
        st.sets(
            st.text("aeinst", min_size=2, max_size=4) | st.text("aeinst", min_size=5, max_size=8),
            min_size=8,
            max_size=14,
        )
    )
    values, leaves = random_leaves(rack, chance)
    expected = by_equity(all_moves(rows, rack, words, tiles), rack, list(unseen.elements()), values, tiles)
    job = {"tiles": name, "board": rows, "rack": rack, "rank": "equity"}
    jobs = [{"kind": "scrabble.moves", **job, "limit": limit} for limit in (None, 3)] + [
        {"kind": "scrabble.best", **job}
    ]
    every, three, best = results(jobs, words, leaves=leaves)
    assert every == {"count": len(expected), "moves": expected}
    assert (three, best) == ({"count": len(expected), "moves": expected[:3]}, {"move": expected[0]})


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.sampled_from([8, 14, 15, 20, 21, 22, 60, 90]), st.randoms())
def test_on_real_boards_the_best_is_the_first_listed_and_the_bag_decides_what_counts(seed, tiles_left, chance):
    board, rack, other, bag = late_position(seed, tiles_left)
    values, leaves = random_leaves(rack, chance)
    job = {"cgp": write_cgp(board, rack)}
    listing = {"kind": "scrabble.moves", **job, "limit": None}
    jobs = [listing, {**listing, "rank": "equity"}, {"kind": "scrabble.best", **job}]
    by_score, listed, best = results(jobs, leaves=leaves, check_models=False)
    assert listed["moves"] == by_equity(by_score["moves"], rack, [*other, *bag], values, TILES)
    assert best == {"move": listed["moves"][0]}
    for move in chance.sample(listed["moves"], min(len(listed["moves"]), 3)):
        played = {"kind": "scrabble.best", **job, "played": f"{move['at'] or 'exchange'} {move['word']}"}
        assert results([played], leaves=leaves)[0]["played_move"] == move


def test_the_built_in_leaves_find_good_moves(enable):
    published = [json.loads(line) for line in shared("scrabble/good-moves.jsonl").read_text().splitlines()]
    found = results([{"kind": "scrabble.best", "cgp": position["cgp"]} for position in published], enable)
    chosen = [[result["move"]["score"], "".join(sorted(result["move"]["leave"]))] for result in found]
    assert sum(move in position["good"] for move, position in zip(chosen, published, strict=True)) >= 0.92 * 300


def test_too_many_of_a_tile_matters_only_where_the_bag_does():
    job = {"board": rows_of("." * 112 + "QI" + "." * 111), "rack": "QAT"}
    message = "the board and rack have 2 of the tile Q, but the english set has only 1"
    for kind in ("scrabble.best", "scrabble.simulate", "scrabble.endgame"):
        assert error_of(kind, **job) == ("invalid_job", message)
    lines = outcomes([{"kind": "scrabble.moves", **job, "rank": rank} for rank in ("equity", "score")])
    assert [line["status"] for line in lines] == ["failed", "done"]
    assert "3 blanks" in error_of("scrabble.best", rack="???")[1]


def test_tiles_without_leaves_name_the_command_and_fail_no_other_job():
    french, english = outcomes([{"kind": "scrabble.best", "rack": "ETE", "tiles": name} for name in ("french", "wwf")])
    assert "`lexmill leaves train --tiles french" in french["error"]["message"]
    assert english["status"] == "done"
    (line,) = outcomes([{"kind": "scrabble.best", "rack": "A"}], leaves=Leaves("pl", "Ż,1.0\n".encode()))
    assert line["error"]["message"] == "the leaves pl are for other tiles: 'Ż' is not a tile of the english set"


@pytest.mark.parametrize("tiles", BUILT_IN_LEAVES)
def test_the_built_in_leaves_are_in_the_stored_form(tiles):
    text = built_in_leaves(tiles).text.decode()
    values = dict(line.split(",") for line in text[:2000].splitlines()[:27])
    assert float(values["?"]) > float(values["S"]) > 0 > float(values["U"])


def test_fitting_recovers_what_a_tile_adds():
    (sampled,) = results([{"kind": "scrabble.sample", "games": 150, "rank": "score"}], check_models=False)
    fitter = LeaveFitter(TILES)
    fitter.add(sampled["racks"], [20 * rack.count("Z") for rack in sampled["racks"]])
    values = dict(line.split(",") for line in fitter.take_leaves().decode().splitlines())
    assert len(values) == 914_624
    assert [float(values[leave]) for leave in ("Z", "?EINZ", "E")] == pytest.approx([18.6, 18.6, 0], abs=2.5)


@pytest.mark.parametrize(
    "text",
    [
        "?S,30.5\nQ,-7\n",
        ",leave,,value\n,?S,,30.5\n,Q,,-7\n,Total,,23.5\n",
        'My leaves\nleave;value\n\n"s_";"30,5";;\r\nq;-7,0\nABCDEFG;1\n',
        "# superleaves\nS? 3.05e1\nQ\t−7\n?S 30.5",
    ],
)
def test_leaves_are_read_as_engines_and_spreadsheets_write_them(tmp_path, text):
    (tmp_path / "leaves.csv").write_text(text)
    leaves = read_leaves(tmp_path / "leaves.csv")
    (found,) = results(
        [{"kind": "scrabble.moves", "rack": "QS?", "rank": "equity", "limit": None}], ["zz"], leaves=leaves
    )
    assert {move["leave"]: move["equity"] for move in found["moves"] if move["equity"]} == {"S?": 30.5, "Q": -7}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A,1\nB\n", "line 2: expected a leave"),
        ("AB,1\nBA,2\n", "line 2: the leave BA has a second"),
        ("leave,value\nA,n/a\nB,1\n", "line 2: expected a leave"),
        ("value,leave\n1,A\n", "line 2: expected a leave"),
        ("A,1e9", "past the limit"),
        ("cat\n", "no leaves"),
    ],
)
def test_a_bad_file_of_leaves_names_its_fault(tmp_path, text, message):
    (tmp_path / "leaves.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        read_leaves(tmp_path / "leaves.csv")
