from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexmill.games.puzzle.grid import cells_between
from lexmill.lexicons.word_list import built_in
from tests.solvers.reference import puzzles
from tests.solvers.strategies import directions
from tests.support.solving import error_of, results, solve

JUDGE = Path(__file__).with_name("rude_words.txt").read_text()
RUDE, UNWELCOME = (section.partition("\n")[2].split() for section in JUDGE.split("\n#")[1:])
ANIMALS = ["badger", "beaver", "deer", "elk", "fox", "hare", "heron", "otter", "red kite", "stoat", "vole"]


def strays(grid, words, allowed):
    """Hits of `words` that lie inside no other word among `allowed`."""

    def lines(sought):
        found = solve("puzzle", grid=grid, words=sought)["found"]
        return [
            (hit["word"], set(cells_between(hit["start"], hit["end"], hit["direction"], len(grid), len(grid[0]))))
            for hit in found
        ]

    hosts = lines(allowed)
    return [word for word, cells in lines(words) if not any(host != word and cells <= inside for host, inside in hosts)]


@given(st.sets(st.text("abcdé", min_size=1, max_size=6), min_size=1, max_size=8), directions, st.integers())
def test_each_word_stands_once_outside_the_others(words, directions, seed):
    words = sorted(word for word in words if word == word[::-1] or word[::-1] not in words) or ["a"]
    made = solve("puzzle.generate", words=words, directions=directions, seed=seed, accents="keep")
    assert made["found"] == puzzles.search(made["grid"], words, directions)["found"]
    assert {hit["word"] for hit in made["found"]} == set(words)
    assert sorted(strays(made["grid"], words, words)) == words


def test_no_grid_holds_a_rude_word_by_accident():
    words = [*ANIMALS, "grass"]
    jobs = [{"kind": "puzzle.generate", "words": words, "rows": 15, "cols": 15, "seed": seed} for seed in range(300)]
    grids = [made["grid"] for made in results(jobs)]
    judge = [*RUDE, *UNWELCOME, *built_in("offensive").words]
    assert [stray for grid in grids for stray in strays(grid, judge, words)] == []
    assert len(set(map(tuple, grids))) == 300


def test_filler_makes_no_rude_word_of_a_puzzles_own():
    jobs = [{"kind": "puzzle.generate", "words": ["drug", "sass"], "seed": seed} for seed in range(100)]
    assert [stray for made in results(jobs) for stray in strays(made["grid"], ["drugs"], ["drug", "sass"])] == []


def test_words_that_spell_a_stray_and_fit_nowhere_else_are_all_laid_anew():
    words = [
        "lichens",
        "chained",
        "monarchies",
        "witching",
        "portal",
        "lifeboat",
        "boulevards",
        "narrator",
        "courtyards",
        "rejections",
        "zigzags",
        "remembered",
        "croaking",
        "acquitted",
        "secretions",
    ]
    assert len(solve("puzzle.generate", words=words, rows=15, cols=15)["found"]) == 15


def test_accents_do_not_hide_a_rude_word():
    words = ["ás", "sé", "éxí", "tí", "ní"]
    grid = solve("puzzle.generate", words=words, rows=150, cols=150)["grid"]
    plain = [row.translate(str.maketrans("ÁÉÍ", "AEI")) for row in grid]
    assert plain != grid
    assert solve("puzzle", grid=plain, words=RUDE)["found"] == []


def test_common_has_ordinary_words_and_no_rude_ones():
    common = set(built_in("common").words)
    assert {"pawn", "black", "kill", "pudding", "tested", "butter", "spices", "grape", "class"} <= common
    assert common.isdisjoint(RUDE)


def test_puzzles_with_one_seed_do_not_share_a_layout():
    longest = [word for word in built_in("common").words if len(word) == 8][:100]
    made = results([{"kind": "puzzle.generate", "words": [word, "cat", "dog"]} for word in longest])
    directions = Counter(puzzle["found"][0]["direction"] for puzzle in made)
    assert len(directions) == 8
    assert max(directions.values()) < 30


def test_words_that_read_alike_each_have_a_place_of_their_own():
    words = ["were", "we're", "well", "we'll", "its", "it's", "re-sign", "resign", "eye", "e.y.e."]
    for made in results([{"kind": "puzzle.generate", "words": words, "seed": seed} for seed in range(20)]):
        assert [hit["word"] for hit in made["found"]] == words
        assert len({frozenset(map(tuple, (hit["start"], hit["end"]))) for hit in made["found"]}) == len(words)


def test_a_word_that_made_a_stray_is_laid_somewhere_else():
    words = "madcaps inductions pseudonyms infancy gamma brunettes suctioning rebinding narrating crossbows willow"
    words += " reactors erected mythology godfathers"
    assert len(solve("puzzle.generate", words=words.split(), rows=15, cols=15)["found"]) == 15


def test_words_that_fill_the_grid_exactly_are_placed():
    assert len(solve("puzzle.generate", words=["fern", "moss", "pine", "kelp"], rows=4, cols=4)["found"]) == 4


def test_a_word_and_its_reverse_are_both_placed():
    assert len(solve("puzzle.generate", words=["live", "evil"], directions=["E"])["found"]) == 2


def covered(made):
    size = len(made["grid"]), len(made["grid"][0])
    return {cell for hit in made["found"] for cell in cells_between(hit["start"], hit["end"], hit["direction"], *size)}


@pytest.mark.parametrize(
    ("level", "allowed"), [("Easy", "E S"), ("medium", "E S SE NE"), ("hard", " ".join(puzzles.COMPASS))]
)
def test_words_take_every_direction_of_their_level_about_equally(level, allowed):
    for made in results([{"kind": "puzzle.generate", "words": ANIMALS, "level": level, "seed": n} for n in range(20)]):
        uses = Counter(hit["direction"] for hit in made["found"])
        assert set(uses) == set(allowed.split())
        assert max(uses.values()) - min(uses.values()) <= 2


def test_words_cover_the_rim_of_a_grid_about_as_thickly_as_its_middle():
    jobs = [{"kind": "puzzle.generate", "words": ANIMALS, "size": 15, "seed": seed} for seed in range(100)]
    cells = [cell for made in results(jobs) for cell in covered(made)]
    in_middle = sum(3 <= row < 12 and 3 <= col < 12 for row, col in cells)
    assert 0.8 < (in_middle / len(cells)) / (81 / 225) < 1.2


@pytest.mark.parametrize(
    ("fields", "size"),
    [
        ({"size": 9}, (9, 9)),
        ({"size": "8 x 12"}, (8, 12)),
        ({"size": [12, 8]}, (12, 8)),
        ({"size": 9, "cols": 11}, (9, 11)),
    ],
)
def test_a_size_gives_the_rows_and_columns(fields, size):
    grid = solve("puzzle.generate", words=["otter"], **fields)["grid"]
    assert (len(grid), len(grid[0])) == size


@given(
    st.sampled_from(["circle", "Heart", "star", "diamond", None, ["..#########", *["###.#######"] * 9, "########..."]]),
    st.sampled_from([None, "Well done, class!", "An otter's FOX", "x"]),
    st.integers(),
)
def test_a_shape_and_a_message_leave_each_word_standing_once(shape, message, seed):
    made = solve("puzzle.generate", words=ANIMALS, shape=shape, message=message, seed=seed)
    grid, taken = made["grid"], covered(made)
    assert sorted(strays([list(row) for row in grid], ANIMALS, ANIMALS)) == ANIMALS
    leftover = "".join(cell for r, row in enumerate(grid) for c, cell in enumerate(row) if (r, c) not in taken)
    assert leftover.replace(" ", "").startswith("".join(filter(str.isalpha, message or "")).upper())
    assert made.get("message") == message
    outline = ["".join("." if cell == " " else "#" for cell in row) for row in grid]
    if isinstance(shape, list):
        assert outline == shape
    else:
        assert (outline[0][0] == ".", outline) == (bool(shape), [row[::-1] for row in outline])


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"shape": "hart"}, "shape: unknown shape 'hart'; did you mean 'heart'?"),
        ({"shape": "##/#x"}, "shape: row 1 holds 'x'"),
        ({"shape": "# # #/# # #", "size": 9}, "shape: is 2×3"),
        ({"shape": "###/##"}, "shape: row 1 has 2 cells"),
        ({"shape": "###/###", "size": 9}, "shape: is 2×3, but the size is 9×9"),
        ({"size": "big"}, "size: should be a whole number from 1, or rows and columns"),
        ({"level": "tricky"}, "level: should be 'easy', 'medium' or 'hard'"),
        ({"message": "?!"}, "message: '?!' has no letters"),
    ],
)
def test_a_bad_setting_is_named(fields, why):
    assert error_of("puzzle.generate", words=["owl"], **fields)[1].startswith(why)


def test_a_seed_gives_the_same_on_every_machine():
    assert solve("puzzle.generate", words=["owl", "fox"], rows=4, cols=4, seed=1)["grid"] == [
        "YXFR",
        "EMOL",
        "OMWF",
        "AOTF",
    ]


@pytest.mark.parametrize(
    ("kind", "job", "why"),
    [
        (
            "puzzle.generate",
            {"words": ANIMALS, "rows": 5, "cols": 5},
            "'red kite' has 7 letters, more than any allowed line of a 5×5 grid",
        ),
        ("puzzle.generate", {"words": ["otter"], "rows": 3, "directions": ["S", "NE"]}, "'otter' has 5 letters"),
        (
            "puzzle.generate",
            {"words": built_in("common").words[::14], "rows": 20, "cols": 20},
            "found no way to hide 1,004 words",
        ),
        ("puzzle.generate", {"words": ["hedgehogs"], "shape": "diamond", "size": 7}, "'hedgehogs' has 9 letters"),
        (
            "puzzle.generate",
            {"words": ["owl"], "size": 3, "message": "Good night"},
            "found no way to hide 1 word once each and the message",
        ),
    ],
)
def test_an_impossible_request_fails_and_says_why(kind, job, why):
    code, message = error_of(kind, **job)
    assert code == "unsatisfiable"
    assert message.startswith(why)
