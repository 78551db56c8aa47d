"""Endgames, simulation and self-play."""

import json
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lexmill
from lexmill.games.scrabble.rules.board import write_cgp
from lexmill.games.scrabble.rules.played import move_text
from lexmill.games.scrabble.simulate import in_parts, merged
from lexmill_jobs.native.randomness import seeded
from tests.solvers.reference.games import WORDS, Game, best_value, face, in_order, laid, late_position, moves_of
from tests.support.environment import shared
from tests.support.solving import error_of, results, solve

seeds = st.integers(0, 10**6)


def answer(kind, **fields):
    outcome = lexmill.solve({"kind": kind, **fields}, lexicon=WORDS)
    assert outcome.error is None
    return outcome.result


def spread_along(line, rack, other, after_pass):
    """What the first player gains, if the line ends the game."""
    move, *rest = line
    if not move.leave:
        return move.score + 2 * face(other)
    if after_pass and not move.at:
        return face(other) - face(rack)
    return move.score - spread_along(rest, other, move.leave, not move.at)


@settings(max_examples=40)
@given(seeds, st.booleans(), st.randoms())
def test_small_endgames_agree_with_brute_force(seed, after_pass, chance):
    board, rack, other, _ = late_position(seed, 6)
    move = chance.choice(moves_of(board, rack))
    cgp = write_cgp(board, rack, passes=int(after_pass))
    result = answer("scrabble.endgame", cgp=cgp, played=move_text(move.model_dump()))
    assert (result.value, result.exact) == (best_value(board, rack, other, after_pass), True)
    assert spread_along(result.line, rack, other, after_pass) == result.value
    rest = -best_value(laid(board, move), other, move.leave) if move.leave else 2 * face(other)
    assert result.played_value == move.score + rest


def test_published_endgames(enable):
    published = [json.loads(line) for line in shared("scrabble/endgames.jsonl").read_text().splitlines()]
    published = [position for position in published if position["value"] is not None]
    found = results([{"kind": "scrabble.endgame", "cgp": position["cgp"]} for position in published], enable)
    assert [(result["value"], result["exact"]) for result in found] == [(one["value"], True) for one in published]


def test_an_endgame_that_runs_out_of_effort_says_so_and_does_not_depend_on_earlier_jobs():
    board, rack, _, _ = late_position(1, 14)
    job = {"cgp": write_cgp(board, rack), "effort": 50}
    first = answer("scrabble.endgame", **job)
    assert (first.exact, bool(first.line)) == (False, True)
    answer("scrabble.endgame", **job | {"effort": 2000})
    assert answer("scrabble.endgame", **job) == first


@pytest.mark.parametrize(
    ("kind", "job", "code", "message"),
    [
        ("scrabble.endgame", {"rack": "A"}, "invalid_job", "the bag is not empty: it holds 92 tiles"),
        ("scrabble.endgame", {"rack": "A", "effort": 10**9}, "too_large", "effort: is over the limit"),
        ("scrabble.simulate", {"rack": "A", "iterations": 10**6}, "too_large", "make it several jobs"),
        ("scrabble.simulate", {"rack": "A", "played": "8H AT"}, "invalid_job", "played: the rack lacks T"),
        ("scrabble.selfplay", {"games": 10**6}, "too_large", "games: is over the limit"),
        ("scrabble.selfplay", {"games": 9, "ranks": ["simulation", "score"]}, "too_large", "would simulate about"),
        ("scrabble.selfplay", {"ranks": ["score"]}, "invalid_job", "ranks"),
    ],
)
def test_what_cannot_be_done_is_refused_at_once(kind, job, code, message):
    found_code, found = error_of(kind, **job)
    assert (found_code, message in found) == (code, True), found


def gain_after(board, move, rack, drawn):
    """A move and one reply by equity, where the move empties the bag."""
    own = move.leave + drawn
    reply = next(iter(moves_of(laid(board, move), rack, 1, "equity")), None)
    if reply and not reply.leave:
        return move.score - reply.score - 2 * face(own)
    return move.equity - (reply.equity if reply else 0)


@settings(max_examples=10)
@given(seeds)
def test_a_simulation_tends_to_the_mean_over_every_deal(seed):
    board, rack, other, bag = next(found for n in range(99) if len((found := late_position(seed + n, 15))[3]) == 1)
    unseen = other + bag[0]
    result = answer("scrabble.simulate", cgp=write_cgp(board, rack), candidates=3, plies=1, iterations=2000, seed=seed)
    assert sorted(move.equity for move in result.moves) == sorted(
        one.equity for one in moves_of(board, rack, 3, "equity")
    )
    assert [move.mean for move in result.moves] == sorted((move.mean for move in result.moves), reverse=True)
    for move in result.moves:
        deals = [(in_order(unseen[:n] + unseen[n + 1 :]), unseen[n]) for n in range(8)]
        expected = fmean(gain_after(board, move, *deal) for deal in deals)
        assert move.mean == pytest.approx(expected, abs=4 * move.standard_error + 0.001)


def test_the_scores_move_the_win_rate_and_nothing_else():
    job = {"rack": "AEEGIST", "candidates": 1, "iterations": 50}
    behind, ahead = (solve("scrabble.simulate", **job, scores=scores)["moves"][0] for scores in ([0, 150], [150, 0]))
    assert (behind["mean"], behind["win_rate"] < 0.3, ahead["win_rate"] > 0.8) == (ahead["mean"], True, True)
    cgp = write_cgp("." * 225, job.pop("rack"), (150, 0))
    assert solve("scrabble.simulate", **job, cgp=cgp)["moves"] == [ahead]


def test_the_parts_of_a_simulation_merge_into_a_surer_whole():
    parts = results([{**job, "iterations": 40} for job in in_parts({"rack": "AEEGIST", "played": "pass"}, 4000)])
    whole = merged(parts)
    assert (len(parts), len(whole["moves"])) == (4, 11)
    assert whole["played_move"]["mean"] == pytest.approx(fmean(part["played_move"]["mean"] for part in parts), abs=1e-3)
    assert whole["played_move"]["standard_error"] < min(part["played_move"]["standard_error"] for part in parts)


@settings(max_examples=15)
@given(seeds, st.sampled_from([["equity", "score"], ["score", "score"], ["equity", "equity"]]))
def test_self_play_agrees_with_the_slow_version(seed, ranks):
    first = int(seeded(seed, "selfplay")[0])
    games = [Game((first + number // len(set(ranks))) % 2**64, number % 2).play_out(ranks) for number in range(2)]
    result = answer("scrabble.selfplay", games=2, seed=seed, ranks=ranks)
    assert result.mean_scores == [fmean(scores) for scores in zip(*games, strict=True)]
    assert result.wins == [sum(one > other for one, other in games), sum(one < other for one, other in games)]


def test_equity_beats_the_top_score_and_a_simulating_player_finishes_a_game():
    assert solve("scrabble.selfplay", games=1000, ranks=["equity", "score"])["wins"][0] > 600
    result = solve("scrabble.selfplay", ranks=["simulation", "equity"], iterations=5)
    assert min(result["mean_scores"]) > 200


def test_a_game_ends_on_a_lexicon_in_which_nothing_can_be_played():
    result = solve("scrabble.selfplay", ["zzzz"], games=2, ranks=["score", "equity"])
    assert max(result["mean_scores"]) < 0


def test_a_sample_gives_each_rack_the_equity_of_its_best_move():
    sampled = solve("scrabble.sample", limit=4, seed=3)  # all from the empty board
    best = results([{"kind": "scrabble.best", "rack": rack} for rack in sampled["racks"]])
    assert sampled["equities"] == [result["move"]["equity"] for result in best]
