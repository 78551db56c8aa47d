import itertools
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexmill.lexicons.word_list import built_in
from lexmill_jobs.ladder.matching import disjoint_pairs
from tests.solvers.reference import ladders
from tests.solvers.strategies import ladder_lexicons
from tests.support.solving import error_of, outcomes, results, solve


def pairs_of(made):
    return [frozenset((puzzle["start"], puzzle["end"])) for puzzle in made]


def fair_puzzles(words, par, least, most, unique):
    """By their ends: the ladders that could be shown, and the number that players have."""
    fair = {}
    for start, end in itertools.permutations([word for word in words if len(word) == 3], 2):
        own, players = ladders.shortest_ladders(words, start, end), ladders.shortest_ladders(par, start, end)
        playable = [ladder for ladder in own if ladder in players]
        if playable and least <= len(own[0]) - 1 <= most and (len(own) == len(players) == 1 or not unique):
            fair[start, end] = playable, len(players)
    return fair


@given(ladder_lexicons, ladder_lexicons, st.integers(1, 4), st.integers(0, 2), st.booleans(), st.integers(), st.data())
def test_it_finds_exactly_the_puzzles_that_exist(words, more_words, least, more_steps, unique, seed, data):
    par = words - data.draw(st.sets(st.sampled_from(sorted(words)), max_size=2)) | more_words
    fair = fair_puzzles(words, par, least, least + more_steps, unique)
    job = {"kind": "ladder.generate", "length": 3, "steps": [least, least + more_steps], "unique": unique}
    job |= {"seed": seed, "par_lexicon": "par"}
    if fair:
        start, end = data.draw(st.sampled_from(sorted(fair)))
        job |= data.draw(st.sampled_from([{}, {}, {"start": start}, {"end": end}, {"start": start, "end": end}]))
    wanted = {frozenset(ends) for ends in fair if (job.get("start", ends[0]), job.get("end", ends[1])) == ends}
    numbers = (len(wanted) + 1, max(len(wanted), 1), max(len(wanted) // 10, 1))
    too_many, every, some = outcomes([{**job, "number": number} for number in numbers], words, par=par)
    assert too_many["error"]["code"] == "unsatisfiable"
    if wanted:
        assert set(pairs_of(every["result"]["puzzles"])) == wanted
        for puzzle in every["result"]["puzzles"] + some["result"]["puzzles"]:
            playable, solutions = fair[puzzle["start"], puzzle["end"]]
            assert (puzzle["ladder"] in playable, puzzle["solutions"]) == (True, solutions)
            assert puzzle.items() >= {field: job[field] for field in ("start", "end") if field in job}.items()


@given(st.sets(st.text("abc", min_size=3, max_size=3), min_size=4, max_size=11), st.integers(1, 3), st.integers())
def test_fresh_ends_give_as_many_puzzles_as_can_be(words, steps, seed):
    most = ladders.most_disjoint(
        [pair for pair in fair_puzzles(words, words, steps, steps, False) if pair[0] < pair[1]]
    )
    job = {"kind": "ladder.generate", "length": 3, "steps": steps, "seed": seed, "fresh_ends": True}
    too_many, every = outcomes([{**job, "number": most + 1}, {**job, "number": max(most, 1)}], words)
    assert too_many["error"]["code"] == "unsatisfiable"
    assert len(set().union(*pairs_of(every["result"]["puzzles"] if most else []))) == 2 * most


def test_the_matching_is_a_largest_one():
    chance = random.Random(1)
    for _ in range(1000):
        pairs = chance.sample(list(itertools.combinations(range(12), 2)), chance.randint(1, 20))
        chosen = [pairs[place] for place in disjoint_pairs(np.array(pairs))]
        assert len(set(itertools.chain(*chosen))) == 2 * len(chosen) == 2 * ladders.most_disjoint(pairs)


def test_a_year_of_daily_ladders_is_fair_to_players():
    controls = {"unique": True, "fresh_ends": True, "par_lexicon": "english"}
    made = solve("ladder.generate", length=4, steps="4-6", number=365, **controls)["puzzles"]
    found = results([{"kind": "ladder.all", "start": puzzle["start"], "end": puzzle["end"]} for puzzle in made])
    assert [answer["ladders"] for answer in found] == [[puzzle["ladder"]] for puzzle in made]
    assert {answer["steps"] for answer in found} == {4, 5, 6}
    assert len(set().union(*pairs_of(made))) == 730
    assert {word for puzzle in made for word in puzzle["ladder"]} <= set(built_in("common").words)


def test_parts_have_no_puzzle_in_common_whatever_their_seeds():
    job = {"kind": "ladder.generate", "length": 4, "steps": 3, "number": 5000}
    parts = results([{**job, "share": [part, 3], "seed": part * 7} for part in (1, 2, 3)])
    assert len({pair for part in parts for pair in pairs_of(part["puzzles"])}) == 15_000


def test_no_ladder_holds_an_offensive_word_but_the_users_own():
    made = solve("ladder.generate", lexicon="english", length=4, steps=4, number=3000)["puzzles"]
    assert not {word for puzzle in made for word in puzzle["ladder"]} & set(built_in("offensive").words)
    assert solve("ladder.generate", ["ass", "ask"], end="ass", steps=1)["puzzles"][0]["ladder"] == ["ask", "ass"]
    assert solve("ladder.generate", ["ass", "ask"], start="ass", end="ask", steps=1)["puzzles"][0]["start"] == "ass"


def test_common_has_no_rare_words():
    assert {"weest", "sades", "haler", "hes"}.isdisjoint(built_in("common").words)


def test_a_seed_gives_the_same_on_every_machine():
    assert solve("ladder.generate", length=4, steps=3, seed=1)["puzzles"][0]["ladder"] == [
        "seed",
        "sled",
        "slid",
        "skid",
    ]


@pytest.mark.parametrize(
    ("job", "why"),
    [
        ({"length": 7, "steps": 90, "lexicon": "english"}, "no two words of 7 letters are 90 steps apart"),
        ({"end": "cake", "steps": [40, 2**62]}, "no word is 40 to "),
        ({"start": "cakx", "steps": 2}, "'cakx' is not in the lexicon common"),
        ({"end": "cake", "steps": 1, "number": 99}, "99 asked for, but only"),
        ({"length": 4, "steps": [5, 3]}, "steps: should be the least and then the most"),
        ({"length": 4, "steps": [5]}, "steps: should be a whole number from 1, or [least, most]"),
        ({"length": 4, "steps": 3, "share": [3, 2]}, "share: there is no part 3 of 2"),
        ({"length": 4, "steps": 3, "share": [0, 2]}, "share[0]: should be [k, n]"),
        ({"start": "cat", "end": "cake", "steps": 3}, "end: 'cake' does not have the length 3"),
    ],
)
def test_an_impossible_request_fails_and_says_why(job, why):
    assert error_of("ladder.generate", **job)[1].startswith(why)
