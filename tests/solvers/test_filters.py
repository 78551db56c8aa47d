from collections import Counter
from fnmatch import fnmatchcase
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexmill.games.scrabble.rules.tiles import tile_set
from tests.solvers.reference.racks import rack_words
from tests.support.solving import error_of, solve

lexicons = st.sets(st.text("abz", min_size=1, max_size=5), min_size=30, max_size=80)
filters = st.fixed_dictionaries(
    {},
    optional={
        "min_length": st.integers(0, 4),
        "max_length": st.integers(2, 6),
        "starts_with": st.text("abz", max_size=1),
        "ends_with": st.text("abz", max_size=2),
        "contains": st.text("abz", max_size=2),
        "pattern": st.lists(
            st.sampled_from(["a", "b", "?", "*", "*", ".", "[az]", "[^a]", "[a-c]", "[^b-z]"]), min_size=1, max_size=5
        ).map("".join),
    },
)


def passes(word, min_length=2, max_length=99, starts_with="", ends_with="", contains="", pattern="*"):
    is_in_range = min_length <= len(word) <= max_length
    return (
        is_in_range
        and word.startswith(starts_with)
        and word.endswith(ends_with)
        and contains in word
        and fnmatchcase(word, pattern.replace(".", "?").replace("^", "!"))
    )


@settings(max_examples=200)
@given(lexicons, filters, st.text("aabz?", min_size=2, max_size=6), st.booleans(), st.none() | st.integers(0, 5))
def test_filters_combine_as_in_the_slow_version(words, filters, letters, use_all, limit):
    passing = sorted(word for word in words if passes(word, **filters))
    hooked = [
        {
            "word": word,
            "front_hooks": "".join(hook for hook in "abz" if hook + word in words),
            "back_hooks": "".join(hook for hook in "abz" if word + hook in words),
        }
        for word in passing
    ]
    assert solve("lexicon.search", words, **filters, limit=limit) == {"count": len(hooked), "words": hooked[:limit]}
    made = rack_words(
        [word for word in passing if len(word) == len(letters) or not use_all], letters, tile_set("english").values
    )
    result = solve("scrabble", words, letters=letters, use_all=use_all, **filters, limit=limit)
    assert (result["count"], result["words"]) == (len(made), made[:limit])


@pytest.mark.parametrize("text", ["[", "(", "*", "?", ".", "^", "a\\"])
def test_a_text_filter_is_plain_text(text):
    assert solve("scrabble", letters="hat", contains=text)["count"] == 0


def test_a_text_filter_may_hold_vowel_marks():
    assert solve("lexicon.search", ["किताब", "कलम"], starts_with="कि")["count"] == 1


def test_an_unclosed_bracket_in_a_pattern_is_named():
    assert error_of("lexicon.search", pattern="a[bc") == (
        "invalid_job",
        "pattern: the '[' at character 2 is never closed",
    )


def test_a_pattern_of_many_stars_is_answered():
    assert solve("lexicon.search", ["a" * 64], pattern="***a" * 40 + "*b")["count"] == 0


@pytest.mark.parametrize(
    ("tiles", "letters", "expected"),
    [
        ("french", "Été", ["ete"]),
        ("french", "coeur", ["coeur"]),
        ("german", "bar", ["bar"]),
        ("german", "BÄR", ["bär"]),
        ("german", "fuss", ["fuss"]),
        ("polish", "żar", ["żar"]),
        ("polish", "???????", ["bar", "coeur", "ete", "fuss", "żar"]),  # it has no Q
    ],
)
def test_the_tile_set_decides_how_accents_fold(tiles, letters, expected):
    words = ["été", "ete", "cœur", "bar", "bär", "fuß", "żar", "quiz", "мир"]
    assert [word["word"] for word in solve("scrabble", words, tiles=tiles, letters=letters)["words"]] == expected


def test_a_lexicon_that_the_tiles_cannot_spell_gives_no_words():
    assert solve("scrabble", ["мир"], letters="???")["count"] == 0
    assert solve("scrabble.moves", ["мир"], rack="???")["count"] == 0


def ways_to_draw(word, tiles):
    """Every hand of the word's letters and blanks is tried."""
    bag = [*(letter for letter in set(word) for _ in range(tiles.counts[letter])), *"?" * tiles.blanks]
    return sum(not Counter(hand) - Counter(word + "??") for hand in combinations(bag, len(word)))


@settings(max_examples=40)
@given(st.sets(st.text("bdkz", min_size=2, max_size=5), min_size=1, max_size=25), st.sampled_from(["english", "wwf"]))
def test_probability_order_agrees_with_the_slow_version(words, tiles):
    alphagrams = {word: "".join(sorted(word)) for word in words}
    expected = sorted(
        (-ways_to_draw(word, tile_set(tiles)), alphagram, word, list(alphagrams.values()).count(alphagram))
        for word, alphagram in alphagrams.items()
        if word.startswith("b")
    )
    found = solve("lexicon.search", words, order="probability", tiles=tiles, pattern="b*")["words"]
    assert [(-word["draws"], word["alphagram"], word["word"], word["anagrams"]) for word in found] == expected


@pytest.mark.parametrize("pattern", ["[z-a]", "[^]", "[a-]", "[a^]", "[a-龥]"])
def test_bad_brackets_are_refused(pattern):
    assert "at character 1" in error_of("lexicon.search", pattern=pattern)[1]
