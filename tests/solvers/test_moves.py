import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from lexmill.games.kinds import KINDS
from lexmill.games.scrabble.rules.board import PLACES, parse_place, play, play_whole_word, rows_of, write_cgp
from lexmill.games.scrabble.rules.tiles import TILE_SET_NAMES, tile_set
from lexmill.models import MovesJob
from tests.solvers.reference.boards import all_moves
from tests.solvers.strategies import board_positions
from tests.support.environment import shared
from tests.support.solving import error_of, outcomes, results, solve

EMPTY_CGP = "/".join(["15"] * 15)


def board(**rows):
    """board(r8=".....CAT") is a board with just that row 8."""
    return [rows.get(f"r{number}", "").ljust(15, ".") for number in range(1, 16)]


def moves(words, rack, **rows):
    listed = solve("scrabble.moves", words, board=board(**rows), rack=rack, limit=None)["moves"]
    return [(move["at"], move["word"], move["score"]) for move in listed]


@settings(max_examples=150)
@given(board_positions(), st.integers(0, 30))
def test_agrees_with_the_slow_version_and_with_check(position, limit):
    name, words, rows, rack = position
    expected, job = all_moves(rows, rack, words, tile_set(name)), {"tiles": name, "board": rows, "rack": rack}
    assert solve("scrabble.moves", words, **job, limit=None) == {"count": len(expected), "moves": expected}
    assert solve("scrabble.moves", words, **job, limit=limit) == {"count": len(expected), "moves": expected[:limit]}
    assert solve("scrabble.moves", words, **job, limit=None, use_all=True)["moves"] == [
        move for move in expected if not move["leave"]
    ]
    sample = expected[:: len(expected) // 40 + 1]
    checks = results(
        [{"kind": "scrabble.check", **job, "at": move["at"], "word": move["word"]} for move in sample], words
    )
    assert [check["score"] for check in checks] == [move["score"] for move in sample]


def test_published_positions(enable):
    published = [json.loads(line) for line in shared("scrabble/positions.jsonl").read_text().splitlines()]
    assert len(published) == 400
    for position in published:
        job = {"board": position["board"], "rack": position["rack"]}
        (every,) = results([{"kind": "scrabble.moves", **job, "limit": None}], enable, check_models=False)
        scores = [move["score"] for move in every["moves"]]
        assert (every["count"], max(scores, default=0), sum(scores)) == (
            position["move_count"],
            position["best_score"],
            position["score_sum"],
        )
        sample = every["moves"][:: len(scores) // 25 + 1]
        checks = [{"kind": "scrabble.check", **job, "at": move["at"], "word": move["word"]} for move in sample]
        best, *checked = results([{"kind": "scrabble.moves", **job}, *checks], enable)
        assert best == {"count": every["count"], "moves": every["moves"][:20]}
        assert [check["score"] for check in checked] == [move["score"] for move in sample]


def test_a_word_may_end_at_the_edge_of_the_board():
    rows = ["." * 15] * 7 + ["." * 12 + "C.."] + ["." * 15] * 7
    found = solve("scrabble.moves", ["cat", "cats"], board=rows, rack="AT")["moves"]
    assert sorted((move["at"], move["word"]) for move in found) == [("8M", "CAT"), ("M8", "CAT")]


def test_a_tile_set_that_the_kernels_cannot_hold_is_refused():
    letters = "abcdefghijklmnopqrstuvwxyzαβγδεζηθικλμν"
    with pytest.raises(ValueError, match="over the limit of 34 letters"):
        replace(tile_set("english"), values=dict.fromkeys(letters, 1))


def test_every_placement_of_a_blank_is_tried():
    assert moves(["zoo"], "ZO?")[:2] == [("8F", "ZOo", 22), ("8F", "ZoO", 22)]


def test_a_one_tile_move_is_listed_once():
    assert moves(["at"], "T", r7=".......A", r8="......A").count(("8G", "AT", 8)) == 1
    assert "H7" not in [at for at, _, _ in moves(["at"], "T", r7=".......A", r8="......A")]


def test_cross_words_are_checked():
    places = [at for at, _, _ in moves(["at", "ta"], "AT", r8=".......AT")]
    assert "9I" in places  # its A goes under the T
    assert "9F" not in places


def test_a_letter_premium_counts_under_a_word_premium():
    assert ("8D", "ZEBRA", 2 * (20 + 1 + 3 + 1 + 1)) in moves(["zebra"], "ZEBRA")


def test_two_word_premiums_multiply():
    assert ("1A", "AARDVARK", 9 * (1 + 1 + 1 + 4 + 4 + 1 + 1 + 5) + 50) in moves(["aardvark"], "AADVARK", r1="..R")


def test_a_premium_under_an_old_tile_does_not_count_again():
    assert moves(["cats"], "S", r8=".....CAT") == [("8F", "CATS", 6)]


def test_a_bingo_with_a_blank_gets_its_bonus():
    assert moves(["retains"], "RETAIN?")[0] == ("8B", "RETAINs", 2 * 7 + 50)


def test_a_board_with_no_upper_case_is_plain_tiles():
    assert moves(["cats"], "S", r8="- _  cat") == [("8F", "CATS", 6)]


def test_a_cgp_gives_the_board_the_rack_and_the_tile_set():
    cgp = "15/15/15/15/15/15/15/6ża7/15/15/15/15/15/15/15 R/AB 10/-5 0 lex OSPS49; ld polish;"
    assert solve("scrabble.moves", ["żar"], cgp=cgp)["moves"] == [{"at": "8G", "word": "żaR", "score": 1, "leave": ""}]


def test_a_rack_of_blanks_is_answered():
    assert solve("scrabble.moves", board=board(r8=".....QUIZ"), rack="???????", limit=1)["count"] > 100_000


@pytest.mark.parametrize(
    ("job", "reason"),
    [
        ({"at": "8N", "word": "CAT"}, "off_board"),
        ({"at": "P8", "word": "AT"}, "off_board"),
        ({"at": "8F", "word": "COTS"}, "conflict"),
        ({"at": "8I", "word": "AT"}, "conflict"),
        ({"at": "8F", "word": "CAT"}, "no_tiles"),
        ({"at": "8F", "word": "CATS", "rack": "AB?"}, "not_in_rack"),
        ({"at": "1A", "word": "CAT"}, "not_connected"),
        ({"at": "1A", "word": "CAT", "board": None}, "not_connected"),
        ({"at": "9F", "word": "AT"}, "not_a_word"),
        ({"at": "8f", "word": "...S"}, None),
    ],
)
def test_check_gives_the_reason(job, reason):
    result = solve("scrabble.check", ["at", "cat", "cats"], **{"board": board(r8=".....CAT"), **job})
    assert (result["valid"], result["reason"], bool(result["detail"])) == (not reason, reason, bool(reason))


@pytest.mark.parametrize(("rack", "score"), [(None, 4), ("AT", 4), ("AT?", 4), ("AT??", 0)])
def test_a_lower_case_word_is_plain_tiles_unless_it_reads_as_blanks(rack, score):
    assert solve("scrabble.check", ["at"], at="8H", word="at", rack=rack)["score"] == score


@pytest.mark.parametrize(
    ("job", "message"),
    [
        ({"board": [*board()[:3], "." * 14, *board()[4:]], "rack": "A"}, "board: row 4 has 14 squares, not 15"),
        ({"board": board()[1:], "rack": "A"}, "board: has 14 rows, not 15"),
        ({"board": board(r2="..3"), "rack": "A"}, "board: at C2, '3' is not a tile of the english set"),
        ({"board": board(r2="Cats"), "rack": "A"}, "board: has 3 lower-case letters, which mean blanks"),
        ({"rack": "ABCDEFGH"}, "the rack has 8 tiles, over the limit of 7"),
        ({"rack": "Q", "tiles": "polish"}, "rack: 'q' is not a tile of the polish set"),
        ({"rack": "[CH]A"}, "rack: tiles of several letters, such as [CH], are not supported"),
        ({"rack": "A", "tiles": "spanish"}, "tiles: the spanish set has tiles of several letters"),
        ({"cgp": f"{EMPTY_CGP[:-1]}6 A/ 0/0 0"}, "cgp: row 15 has 16 squares, not 15"),
        ({"cgp": EMPTY_CGP}, "cgp: needs the rows and then the racks"),
        ({"cgp": f"{EMPTY_CGP} A/ 0/0 0", "rack": "A"}, "give either 'cgp', or 'board' and 'rack'"),
        ({}, "a scrabble.moves job needs the field 'rack' or 'cgp'"),
    ],
)
def test_bad_positions_name_the_place(job, message):
    assert error_of("scrabble.moves", **job)[1].startswith(message)


def test_a_malformed_place_is_named():
    assert error_of("scrabble.check", at="88", word="AT")[1].startswith("at: '88' is no place")


def test_each_tile_set_has_its_published_size_and_a_symmetric_board():
    sizes = {name: sum(tile_set(name).counts.values()) + tile_set(name).blanks for name in TILE_SET_NAMES}
    assert sizes == {"english": 100, "french": 102, "german": 102, "polish": 100, "wwf": 104}
    for rows in (tile_set(name).premiums for name in TILE_SET_NAMES):
        assert rows == rows[::-1] == list(map("".join, zip(*rows, strict=True)))


@settings(max_examples=300)
@given(st.sampled_from(["english", "polish"]), st.data())
def test_the_kernel_reads_a_cgp_as_its_model_does(tiles, data):
    cgp = f"{'15/' * 7}6At7{'/15' * 7} Ta?/B 0/0 0"
    for _ in range(data.draw(st.integers(0, 2))):
        at, length = data.draw(st.integers(0, len(cgp))), data.draw(st.integers(0, 2))
        cgp = cgp[:at] + data.draw(st.text("0159Aż./ _\n[€", max_size=2) | st.just(" bb 9;")) + cgp[at + length :]
    job = {"kind": "scrabble.moves", "tiles": tiles, "cgp": cgp}
    _, line = outcomes([{**job, "cgp": f"{EMPTY_CGP} A/ 0/0 0"}, job], ["at", "ta", "tat"])
    try:
        position = MovesJob(**job).position
    except ValidationError as error:
        assert error.errors()[0]["msg"].removeprefix("Value error, ") == line["error"]["message"]  # noqa: PT017
    else:
        plain = {**job, "cgp": write_cgp(position.board, position.rack), "bingo_bonus": position.tiles.bingo_bonus}
        assert [line["result"]] == results([plain], ["at", "ta", "tat"])


@settings(max_examples=300)
@given(st.sampled_from(["scrabble.moves", "scrabble.check"]), st.data())
def test_the_kernel_reads_typed_rows_as_its_model_does(kind, data):
    text = "\n".join([*board(r8="......At"), "Ta?"])
    for _ in range(data.draw(st.integers(0, 3))):
        at, length = data.draw(st.integers(0, len(text))), data.draw(st.integers(0, 1))
        text = text[:at] + data.draw(st.text("Aaż./ _\n?€", max_size=1)) + text[at + length :]
    *rows, rack = text.split("\n")
    job = {"kind": kind, "board": rows, "rack": rack} | ({"at": "8F", "word": "T.."} if "check" in kind else {})
    (line,) = outcomes([job], ["at", "ta", "tat"])
    try:
        position = KINDS[kind].job(**job).position
    except ValidationError as error:
        assert error.errors()[0]["msg"].removeprefix("Value error, ") == line["error"]["message"]  # noqa: PT017
    else:
        plain = {**job, "board": rows_of(position.board), "rack": position.rack}
        assert [line["result"]] == results([plain], ["at", "ta", "tat"])


@settings(max_examples=100)
@given(board_positions(), st.data())
def test_check_accepts_just_the_moves_of_the_slow_version_and_names_faults_as_the_rules_do(position, data):
    name, words, rows, rack = position
    tiles, squares = tile_set(name), "".join(rows)
    legal = {
        play(squares, parse_place(move["at"]), move["word"]): move["score"]
        for move in all_moves(rows, rack, words, tiles)
    }
    tried = st.tuples(st.sampled_from(sorted(PLACES)), st.sampled_from(sorted(words)).map(str.upper))
    plays = data.draw(st.lists(tried, min_size=40, max_size=40))
    job = {"kind": "scrabble.check", "tiles": name, "board": rows, "rack": rack}
    checks = results([job | {"at": at, "word": word} for at, word in plays], words)
    for (at, word), check in zip(plays, checks, strict=True):
        assert (check["reason"] == "off_board") != parse_place(at).fits(len(word))
        try:
            after = play_whole_word(squares, parse_place(at), word)
        except ValueError as error:
            assert check["reason"] == "off_board" or check["detail"] == str(error)  # noqa: PT017
        else:
            assert check["score"] == legal.get(after) or len(word) == 1
