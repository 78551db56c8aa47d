import csv
import hashlib
import itertools
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexmill import read_word_list
from tests.solvers.reference import ladders as reference
from tests.solvers.strategies import ladder_lexicons, ladder_questions, ladder_words
from tests.support.environment import shared
from tests.support.solving import error_of, results, solve

limits = st.none() | st.integers(0, 4)


@given(ladder_lexicons, st.data())
def test_any_agrees_with_the_slow_version(words, data):
    questions = data.draw(ladder_questions(words))
    answers = results([{"kind": "ladder.any", **question} for question in questions], words)
    for question, answer in zip(questions, answers, strict=True):
        ladder = reference.first_ladder(words, **question)
        assert answer == reference.ladder_result(words, question["start"], question["end"], ladder)


@given(ladder_lexicons, st.data(), limits)
def test_all_agrees_with_the_slow_version(words, data, limit):
    questions = data.draw(ladder_questions(words))
    answers = results([{"kind": "ladder.all", "limit": limit, **question} for question in questions], words)
    for question, answer in zip(questions, answers, strict=True):
        ladders = reference.shortest_ladders(words, **question)
        expected = reference.ladder_result(words, question["start"], question["end"], [*ladders, []][0])
        del expected["ladder"]
        assert answer == {**expected, "count": len(ladders), "ladders": ladders[:limit]}


def test_a_count_past_64_bits_is_exact_and_listing_it_is_refused():
    """Each of three places passes through its letters in any interleaving, but cannot skip one."""
    steps = ["".join(chr(0x4E00 + (n + 1 - place) // 2) for place in range(2)) for n in range(21)]
    words = ["".join(parts) for parts in itertools.product(steps, repeat=3)]
    ends = {"start": steps[0] * 3, "end": steps[-1] * 3}
    assert solve("ladder.all", words, **ends, limit=1)["count"] == math.factorial(60) // math.factorial(20) ** 3
    assert error_of("ladder.all", words, **ends, limit=None)[0] == "too_large"


@given(ladder_lexicons, st.lists(ladder_words | st.text(max_size=3).map(str.upper).filter(str.isascii), min_size=2))
def test_neighbors_hamming_and_contains_agree_with_the_slow_versions(words, typed):
    for one, other in itertools.pairwise(typed):
        near, hamming, contains = results(
            [
                {"kind": "ladder.neighbors", "word": one},
                {"kind": "ladder.hamming", "a": one, "b": other},
                {"kind": "lexicon.contains", "word": one},
            ],
            words,
        )
        one, other = one.strip().lower(), other.strip().lower()
        assert near["neighbors"] == reference.neighbors(words, one)
        assert hamming["distance"] == (sum(map(str.__ne__, one, other, strict=False)) if len(one) == len(other) else -1)
        assert contains["is_word"] == (one in words)


@given(ladder_lexicons, st.data())
def test_check_agrees_with_the_slow_version(words, data):
    jobs = []
    for question in data.draw(ladder_questions(words)):
        ladder = reference.first_ladder(words, question["start"], question["end"]) + question["avoid"][3:]
        start, end = (data.draw(st.sampled_from([None, question["start"], question["end"]])) for _ in range(2))
        jobs.append({"ladder": ladder or question["avoid"], "start": start, "end": end})
    answers = results([{"kind": "ladder.check", **job} for job in jobs], words)
    assert answers == [reference.first_fault(words, **job) for job in jobs]


@given(ladder_lexicons, st.data())
def test_a_tree_is_breadth_first(words, data):
    root = data.draw(st.sampled_from(sorted(words)))
    tree, distances = solve("ladder.tree", words, word=root), reference.distances(words, root)
    assert tree["nodes"] == sorted(word for word in words if len(word) == len(root))
    for word, parent in zip(tree["nodes"], tree["parents"], strict=True):
        if word == root or word not in distances:
            assert parent == (tree["nodes"].index(root) if word == root else -1)
        else:
            assert reference.are_neighbors(word, tree["nodes"][parent])
            assert distances[tree["nodes"][parent]] == distances[word] - 1


def test_a_tree_needs_a_word():
    assert error_of("ladder.tree", ["cat"], word="dog") == ("invalid_job", "word: 'dog' is not in the lexicon test")


@given(ladder_lexicons, st.sampled_from([None, 1, 2, 3, 4, 64, 65]), limits)
def test_components_agree_with_the_slow_version(words, length, limit):
    chosen = [word for word in words if length in (None, len(word))]
    groups = reference.components(chosen)
    assert solve("ladder.components", words, length=length, limit=limit) == {
        "connected": len(groups) == 1,
        "count": len(groups),
        "edges": sum(reference.are_neighbors(*pair) for pair in itertools.combinations(chosen, 2)),
        "components": groups[:limit],
    }


def test_info():
    assert solve("lexicon.info", ["at", "cat", "été"]) == {
        "name": "test",
        "count": 3,
        "by_length": {"2": 1, "3": 2},
        "sha256": hashlib.sha256("at\ncat\nété\n".encode()).hexdigest(),
    }


@pytest.mark.parametrize(
    ("kind", "job", "field", "expected"),
    [
        ("lexicon.info", {}, "count", 267_751),
        ("lexicon.contains", {"word": "tiger"}, "is_word", True),
        ("lexicon.contains", {"word": "eagle"}, "is_word", True),
        ("lexicon.contains", {"word": "aubie"}, "is_word", False),
        ("ladder.hamming", {"a": "tiger", "b": "tiger"}, "distance", 0),
        ("ladder.hamming", {"a": "tiger", "b": "eagle"}, "distance", 4),
        ("ladder.hamming", {"a": "war", "b": "eagle"}, "distance", -1),
        ("ladder.hamming", {"a": "barner", "b": "bammer"}, "distance", 2),
        ("ladder.check", {"ladder": ["cat", "cot", "zot", "dot"]}, "index", 2),
        ("ladder.check", {"ladder": ["cat", "cot", "pot", "dot"]}, "valid", True),
        ("ladder.neighbors", {"word": "tiger"}, "neighbors", ["liger", "niger", "tiler", "timer", "titer", "tiges"]),
        ("ladder.any", {"start": "cat", "end": "hat"}, "ladder", ["cat", "bat", "eat", "fat", "gat", "hat"]),
        ("ladder.any", {"start": "clash", "end": "clown"}, "steps", 5584),
        ("ladder.all", {"start": "cat", "end": "dog"}, "count", 4),
    ],
)
def test_known_answers_on_sowpods(sowpods, kind, job, field, expected):
    assert solve(kind, sowpods, **job)[field] == expected


def test_all_published_counts_on_sowpods(sowpods):
    pairs = list(csv.DictReader(shared("ladders/sowpods-pairs.tsv").read_text().splitlines(), delimiter="\t"))
    answers = results([{"kind": "ladder.all", "start": pair["start"], "end": pair["end"]} for pair in pairs], sowpods)
    assert [answer["count"] for answer in answers] == [int(pair["count"]) for pair in pairs]


def test_knuths_figures():
    words = read_word_list(shared("lexicons/words.dat"))
    graph = solve("ladder.components", words, limit=None)
    sizes = list(map(len, graph["components"]))
    assert (sum(sizes), graph["edges"], graph["count"], sizes[0], sizes.count(1)) == (5757, 14_135, 853, 4493, 671)
    chaos = solve("ladder.all", words, start="chaos", end="order")
    assert (chaos["steps"], chaos["count"]) == (12, 37)
    assert solve("ladder", words, start="pound", end="marks")["reason"] == "not_connected"
