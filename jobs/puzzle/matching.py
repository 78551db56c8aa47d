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


def close_gaps(text: str) -> str:
    return text.translate(NO_GAPS) if any(gap in text for gap in WORD_GAPS) else text
