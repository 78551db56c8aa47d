"""Each kind's result as rows: one for the job, or one for each item where the result is a list."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from lexmill.writers.records import Fields

Row = tuple[object, ...]
Flatten = Callable[[Fields], Iterable[Row]]


class Layout(NamedTuple):
    columns: list[str]
    flatten: Flatten


LAYOUTS: dict[str, Layout] = {}


def layout(*kinds: str, columns: str) -> Callable[[Flatten], Flatten]:
    """A row may stop short; the columns that it leaves out are empty."""

    def register(flatten: Flatten) -> Flatten:
        LAYOUTS.update(dict.fromkeys(kinds, Layout(columns.split(), flatten)))
        return flatten

    return register


def each(shared: Row, items: Iterable[Row]) -> list[Row]:
    """An empty list still gets a row, so that no job goes missing."""
    return [shared + item for item in items] or [shared]


def hit_cells(hit: Fields) -> Row:
    return (hit["word"], *hit["start"], *hit["end"], hit["direction"])


HIT_COLUMNS = "word start_row start_col end_row end_col direction"


@layout("ladder", columns="start end steps ladder reason")
def ladder_rows(result: Fields) -> list[Row]:
    return [(result["start"], result["end"], result["steps"], " ".join(result["ladder"]), result["reason"])]


@layout("puzzle", columns=f"found {HIT_COLUMNS} leftover")
def puzzle_rows(result: Fields) -> Iterator[Row]:
    rows = [(True, *hit_cells(hit)) for hit in result["found"]]
    rows += [(False, word, *[None] * 5) for word in result["missing"]]
    first, *others = rows or [(None,) * 7]
    yield (*first, result["leftover"])  # once: it can be as long as the grid
    yield from others


@layout("scrabble", columns="letters count word score blanks")
def rack_rows(result: Fields) -> list[Row]:
    words = ((word["word"], word["score"], word["blanks"]) for word in result["words"])
    return each((result["letters"], result["count"]), words)
