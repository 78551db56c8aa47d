"""What matching ignores: case, and the gaps inside a sought word."""

from lexmill.models.puzzle import WORD_GAPS

NO_GAPS = dict.fromkeys(map(ord, WORD_GAPS))


class CaseFolding(dict[int, str]):
    """One character for one, since a cell must stay a cell: `str.casefold` would turn ß into ss."""

    def __missing__(self, point: int) -> str:
        folded = chr(point).casefold()
        self[point] = folded if len(folded) == 1 else chr(point).lower()[0]
        return self[point]


FOLDING = CaseFolding()


def fold_case(text: str) -> str:
    return text.lower() if text.isascii() else text.translate(FOLDING)


def sought_words(words: list[str], case_sensitive: bool) -> tuple[list[str], str]:
    """The words that match differently, as first spelt, and their letters with a newline after each."""
    letters = "\n".join([*words, ""])
    if not "".join(words).isalpha():
        letters = letters.translate(NO_GAPS)
    if not case_sensitive:
        letters = fold_case(letters)
    keys = letters.split("\n")
    if len(set(keys)) == len(keys):
        return words, letters
    first_spelt: dict[str, str] = {}
    for key, word in zip(keys, words, strict=False):
        first_spelt.setdefault(key, word)
    return list(first_spelt.values()), "\n".join([*first_spelt, ""])
