import csv
import random
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexmill.lexicons.word_list import WordList, built_in
from lexmill_jobs.ladder import distances
from tests.solvers.reference import ladders as reference
from tests.solvers.strategies import ladder_lexicons, ladder_questions
from tests.support.environment import shared
from tests.support.solving import results, solve

WORDS = ["cat", "cot", "cog", "dog", "dot", "emu", "cats"]


@given(ladder_lexicons, st.data())
def test_agrees_with_the_slow_version(words, data):
    questions = data.draw(ladder_questions(words))
    answers = results([{"kind": "ladder", **question} for question in questions], words)
    for question, answer in zip(questions, answers, strict=True):
        first, *_ = reference.shortest_ladders(words, **question) or [[]]
        assert answer == reference.ladder_result(words, question["start"], question["end"], first)


@given(ladder_lexicons, st.data())
def test_the_familiar_ladder_agrees_with_the_slow_version(words, data):
    counts = {word: data.draw(st.integers(0, 4)) for word in sorted(words)} | {"other": 5, "rare": 0}
    questions = data.draw(ladder_questions(words))
    jobs = [
        {"kind": "ladder", "prefer": prefer, **asked} for asked in questions for prefer in ("familiar", "alphabetical")
    ]
    for question, answer in zip(questions, results(jobs, WordList.with_counts("own", counts))[::2], strict=True):
        best = reference.most_familiar(reference.shortest_ladders(words, **question), counts)
        assert answer == reference.ladder_result(words, question["start"], question["end"], best)


def test_a_familiar_ladder_avoids_an_offensive_word_however_well_known():
    counts = {"ask": 1, "ass": 900, "abk": 1, "abs": 1, "bss": 5}
    assert solve("ladder", WordList.with_counts("own", counts), start="ask", end="abs", prefer="familiar")[
        "ladder"
    ] == ["ask", "abk", "abs"]
    assert "chink" not in solve("ladder", start="black", end="white", prefer="Familiar")["ladder"]


def test_a_ladder_in_common_words_is_never_passed_over():
    made = solve("ladder.generate", length=5, steps=5, number=365, par_lexicon="english")["puzzles"]
    hints = results(
        [{"kind": "ladder", "start": one["start"], "end": one["end"], "prefer": "familiar"} for one in made]
    )
    assert {word for hint in hints for word in hint["ladder"]} <= set(built_in("common").words)


@pytest.mark.parametrize(
    "written",
    [
        "COLD, CORD -> CARD",
        "cold cord card",
        "1. cold\n2) cord\nStep 3: **card**.",
        "['cold', 'cord', 'card']",
        "Cold → Cord ⇒ Card",
        r"$cold \rightarrow cord \to card$",
        "- cold\n- cord\n- card",
        "cold-cord-card",
    ],
)
def test_a_ladder_to_check_may_be_one_string(written):
    graded = solve("ladder.check", ladder=written, start="cold", end="card")
    assert (graded["valid"], graded["steps"], graded["par"]) == (True, 2, 2)


@pytest.mark.parametrize("written", ["cold, c0rd, card", "cold, 12, cord", "Answer: cold, cord", "cold, ???, cord"])
def test_nothing_else_in_a_written_ladder_is_overlooked(written):
    assert not solve("ladder.check", ladder=written)["valid"]


def test_of_two_shortest_ladders_the_alphabetically_first_stands():
    assert solve("ladder", WORDS, start="cat", end="dog")["ladder"] == ["cat", "cot", "cog", "dog"]


def test_start_equal_to_end_is_one_word_and_no_steps():
    result = solve("ladder", WORDS, start="emu", end="emu")
    assert (result["ladder"], result["steps"], result["reason"]) == (["emu"], 0, None)


@pytest.mark.parametrize(
    ("start", "end", "reason"),
    [
        ("xyz", "cats", "different_lengths"),
        ("xyz", "zyx", "start_not_a_word"),
        ("xyz", "xyz", "start_not_a_word"),
        ("cat", 'x"z', "end_not_a_word"),
        ("cat", "emu", "not_connected"),
    ],
)
def test_no_ladder_is_an_answer_with_the_first_reason_that_applies(start, end, reason):
    result = solve("ladder", WORDS, start=start, end=end)
    assert result == {"start": start, "end": end, "ladder": [], "steps": None, "reason": reason}


def test_words_are_trimmed_composed_and_lower_cased():
    assert solve("ladder", ["été", "ôté"], start=" E\u0301TE\u0301 ", end="Ôté")["ladder"] == ["été", "ôté"]


def test_avoid_bars_only_the_words_between_the_ends():
    result = solve("ladder", WORDS, start="cat", end="dog", avoid=["COG", "cat", "dog", "unknown"])
    assert result["ladder"] == ["cat", "cot", "dot", "dog"]


def test_known_ladders_on_sowpods(sowpods):
    assert solve("ladder", sowpods, start="clash", end="clown")["ladder"] == [
        "clash",
        "class",
        "claws",
        "clows",
        "clown",
    ]
    assert len(solve("ladder", sowpods, start="cat", end="dog")["ladder"]) == 4
    assert len(solve("ladder", sowpods, start="cat", end="hat")["ladder"]) == 2


def test_all_published_distances_on_sowpods(sowpods):
    pairs = list(csv.DictReader(shared("ladders/sowpods-pairs.tsv").read_text().splitlines(), delimiter="\t"))
    answers = results([{"kind": "ladder", "start": pair["start"], "end": pair["end"]} for pair in pairs], sowpods)
    assert len(pairs) == 2000
    assert [answer["steps"] for answer in answers] == [int(pair["steps"]) if pair["steps"] else None for pair in pairs]


@given(ladder_lexicons, st.data())
def test_distance_tables_change_no_answer(words, data):
    jobs = [{"kind": "ladder", **question} for question in data.draw(ladder_questions(words))]
    jobs += [{**job, "avoid": []} for job in jobs]
    distances.tables_for.cache_clear()
    searched = results(jobs, words)
    distances.tables_for(WordList.of("test", words).sha256).due = [0] * distances.TABLED_COMPONENTS
    with patch.multiple(distances, SMALLEST=1, PAIRS_A_VISIT_TO_BUILD=10**6, PAIRS_A_VISIT_TO_OPEN=10**6):
        assert results(jobs, words) == searched
    tables = distances.tables_for(WordList.of("test", words).sha256)
    # Each question that a table could serve was searched the first time. No visit since means that it was not again.
    assert not tables.visits[: distances.TABLED_COMPONENTS].any()
    was_searched = any(result["steps"] and not job["avoid"] for job, result in zip(jobs, searched, strict=True))
    assert any(map(len, tables.bits)) or not was_searched


def test_a_table_is_made_only_when_the_work_repays_it_and_gives_the_same_ladders():
    chance, lexicon = random.Random(1), built_in("english")
    words = [word for word in lexicon.words if len(word) == 4]
    jobs = [{"kind": "ladder", "start": chance.choice(words), "end": chance.choice(words)} for _ in range(1000)]
    distances.tables_for.cache_clear()
    searched, tables = results([{**job, "avoid": ["x"]} for job in jobs]), distances.tables_for(lexicon.sha256)
    results(jobs[:20])
    assert not any(map(len, tables.bits))
    results(jobs * 10, check_models=False)
    assert any(map(len, tables.bits))
    assert results(jobs) == searched
