"""Each kind's result in words: a line that sums it up, then a line for each item."""

from collections.abc import Callable, Iterator

from lexmill.phrasing import counted
from lexmill.writers.records import Fields

NO_LADDER = {
    "different_lengths": "the words differ in length",
    "start_not_a_word": "{start!r} is not a word",
    "end_not_a_word": "{end!r} is not a word",
    "not_connected": "no chain of words joins them",
}


def no_ladder(result: Fields) -> str:
    return f"no ladder from {result['start']} to {result['end']}: " + NO_LADDER[result["reason"]].format(
        **result
    )


def chain(ladder: list[str]) -> str:
    return " → ".join(ladder)


def first_of(shown: int, count: int) -> str:
    return f", the first {shown:,} shown" if 0 < shown < count else ""


def width_of(items: list[Fields], field: str = "word") -> int:
    return min(max((len(item[field]) for item in items), default=0), 30)


def hit_lines(hits: list[Fields]) -> Iterator[str]:
    width = width_of(hits)
    return (
        f"{hit['word']:{width}}  {hit['direction']:2} from {hit['start']} to {hit['end']}" for hit in hits
    )


def tell_ladder(result: Fields) -> Iterator[str]:
    yield (
        no_ladder(result)
        if result["reason"]
        else f"{chain(result['ladder'])}  ({counted(result['steps'], 'step')})"
    )


def puzzle_summary(result: Fields) -> str:
    found = len({hit["word"] for hit in result["found"]})
    sought = counted(found + len(result["missing"]), "word")
    return f"{result['rows']}×{result['cols']} grid, {found:,} of {sought} found"


def tell_puzzle(result: Fields) -> Iterator[str]:
    yield puzzle_summary(result)
    yield from hit_lines(result["found"])
    width = width_of(result["found"])
    yield from (f"{word:{width}}  missing" for word in result["missing"])


def rack_summary(result: Fields) -> str:
    return f"{result['letters']} makes {counted(result['count'], 'word')}" + first_of(
        len(result["words"]), result["count"]
    )


def tell_rack(result: Fields) -> Iterator[str]:
    yield rack_summary(result)
    width = width_of(result["words"])
    for word in result["words"]:
        yield f"{word['word']:{width}} {word['score']:3}" + (word["blanks"] and f"  ? = {word['blanks']}")


TELLERS: dict[str, Callable[[Fields], Iterator[str]]] = {
    "ladder": tell_ladder,
    "puzzle": tell_puzzle,
    "scrabble": tell_rack,
}
