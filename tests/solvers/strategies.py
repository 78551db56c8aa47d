"""Small alphabets, so that random words are often neighbours and often stand in random grids."""

from hypothesis import strategies as st

from tests.solvers.reference.puzzles import COMPASS

ladder_words = st.text("abcż", min_size=3, max_size=3) | st.text("abż", min_size=1, max_size=4)
ladder_lexicons = st.sets(ladder_words, min_size=1, max_size=8) | st.sets(ladder_words, min_size=25, max_size=70)


def ladder_questions(words):
    word = st.sampled_from(sorted(words))
    question = {"start": word | word | ladder_words, "end": word, "avoid": st.lists(word | ladder_words, max_size=4)}
    return st.lists(st.fixed_dictionaries(question), min_size=10, max_size=20)


@st.composite
def grids(draw, cells="aaabbAé", largest=6):
    cols = draw(st.integers(1, largest))
    row = st.lists(st.sampled_from(cells), min_size=cols, max_size=cols)
    row = row.map("".join) if isinstance(cells, str) else row
    return draw(st.lists(row, min_size=1, max_size=largest))


directions = st.just(list(COMPASS)) | st.lists(st.sampled_from(list(COMPASS)), min_size=1)
marked_words = st.lists(st.sampled_from([*"seséß.", "q̃"]), min_size=1, max_size=4).map("".join)


@st.composite
def board_positions(draw):
    name, letters = draw(st.sampled_from([("english", "abz"), ("wwf", "abz"), ("polish", "aąż"), ("german", "aäz")]))
    words = draw(
        st.sets(
            st.text(letters, min_size=1, max_size=3) | st.text(letters, min_size=4, max_size=9), min_size=4, max_size=14
        )
    )
    squares = ["."] * 225
    for start, step, word in draw(
        st.lists(st.tuples(st.integers(0, 224), st.sampled_from([1, 15]), st.sampled_from(sorted(words))), max_size=10)
    ):
        for square, letter in zip(range(start, 225, step), word.upper(), strict=False):
            squares[square] = letter
    taken = [square for square in range(225) if squares[square] != "."]
    for square in taken[1:][:: draw(st.integers(1, 5))][:2]:
        squares[square] = squares[square].lower()
    rack = draw(
        st.text(letters.upper() + "?", min_size=1, max_size=7) | st.text(letters.upper() + "?", min_size=7, max_size=7)
    )
    return name, words, ["".join(squares[start : start + 15]) for start in range(0, 225, 15)], rack
