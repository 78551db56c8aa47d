import json

import pytest

from lexmill import InputError, Puzzle, read_puzzle, read_puzzles
from lexmill.readers.puzzle_file import parse_puzzles, read_sought_words
from tests.support.environment import shared

PUZZLE = Puzzle(["CaTs", "ackx", "rtxy"], ["Cat", "act"])


def parse(text):
    return parse_puzzles(text.replace(" / ", "\n").replace("//", "\n\n"), "puzzle")


@pytest.mark.parametrize(
    "text",
    [
        "3 4 / CaTs / ackx / rtxy / 2 / Cat / act / made by hand / 7",
        "3 4   / CaTs  / ackx / rtxy\t / Cat / act",
        "My puzzle//1//3x4//C a T s / a c k x / r t x y / NO_WRAP / 2//Cat//act",
        '3,4,, / "C",a,T,s / a,c,k,x / r,t,x,y / 2,,, / Cat,act,,',
        "CaTs / ackx / rtxy//Cat / act",
        "CaTs / ackx / rtxy / Cat / act",
        "CaTs / ackx / rtxy / --- / Cat act",
        "Animal search / CaTs / ackx / rtxy / Words: / Cat / act",
        "Animals//CaTs / ackx / rtxy//Words: Cat, act",
        "CaTs//ackx//rtxy////Cat//act",
        "CaTs / ackx//rtxy//Cat / act",
        "Cat;act / C;a;T;s / a;c;k;x / r;t;x;y",
        "Cat / act//CaTs / ackx / rtxy",
    ],
)
def test_layouts_of_one_puzzle(text):
    assert parse(text) == [PUZZLE]


@pytest.mark.parametrize(
    "text",
    ["3 4 / CaTs / ackx / rtxy / Cat / act", "CaTs / ackx / rtxy//Cat / act", "Cat,act / C a T s / a c k x / r t x y"],
)
def test_several_puzzles_in_one_file(text):
    assert parse(f"{text}//{text}") == [PUZZLE] * 2


def test_the_smallest_example_and_a_wrap_line():
    assert parse("3 3 / cat / ack / rtx / 2 / cat / act") == [Puzzle(["cat", "ack", "rtx"], ["cat", "act"])]
    assert parse("1 2 / ab / WRAP / 1 / hot dog") == [Puzzle(["ab"], ["hot dog"], wrap=True)]


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("2 3 / cat / ac / 1 / cat", "line 3"),
        ("3 3 / cat / ack", "line 4"),
        ("3 3 / cat / ack / 1 / cat", "line 4"),
        ("2 3 / cat / ack / rtx / 1 / cat", "line 4"),
        ("2 3 / cat / ack / rtx / cart", "line 4"),
        ("3 2 / c a t / a c k / cat", "line 2"),
        ("2 3 / cat / ack / 2 / cat", "line 6"),
        ("2 / 2 3 / cat / ack / 1 / cat", "line 1"),
        ("0 3 / 1 / cat", "line 1"),
        ("cats / ackx / rtx / abcd / efgh//cat", "line 3"),
        ("cats / ackx / rtx//cat", "line 3"),
        ("cat / ackx / rtxy//cat", "line 1"),
        ("c a t / a c k / r t / cat", "line 3"),
        ("", "line 1"),
    ],
)
def test_a_malformed_file_names_the_line(text, place):
    with pytest.raises(InputError, match=f"^puzzle, {place}: "):
        parse(text)


def test_the_words_in_a_second_file(tmp_path):
    (tmp_path / "grid.txt").write_text("CaTs\nackx\nrtxy\n")
    (tmp_path / "words.txt").write_text("Animals\n\n2\nhot dog\nCat\n")
    assert read_puzzle(tmp_path / "grid.txt") == Puzzle(PUZZLE.grid, [])
    assert read_sought_words(tmp_path / "words.txt") == ["hot dog", "Cat"]


def test_published_files():
    for name, entry in json.loads(shared("puzzles/answers.json").read_text()).items():
        expected = [
            Puzzle(one["grid"], one["words"], one["wrap"]) for one in (entry if isinstance(entry, list) else [entry])
        ]
        assert read_puzzles(shared(f"puzzles/{name}")) == expected, name
