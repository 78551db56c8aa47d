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


@layout("ladder", "ladder.any", columns="start end steps ladder reason")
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


@layout("ladder.all", columns="start end steps count ladder reason")
def all_ladders_rows(result: Fields) -> list[Row]:
    shared = (result["start"], result["end"], result["steps"], result["count"])
    return [(*shared, " ".join(ladder), result["reason"]) for ladder in result["ladders"] or [[]]]


@layout("ladder.neighbors", columns="word neighbor")
def neighbor_rows(result: Fields) -> list[Row]:
    return each((result["word"],), zip(result["neighbors"]))


@layout("ladder.tree", columns="word parent")
def tree_rows(result: Fields) -> list[Row]:
    nodes = result["nodes"]
    return [
        (word, nodes[parent] if parent >= 0 else None) for word, parent in zip(nodes, result["parents"], strict=True)
    ]


@layout("ladder.components", columns="connected count edges component size word")
def component_rows(result: Fields) -> list[Row]:
    words = ((number, len(group), word) for number, group in enumerate(result["components"], 1) for word in group)
    return each((result["connected"], result["count"], result["edges"]), words)


@layout("ladder.generate", columns="start end steps ladder")
def ladder_puzzle_rows(result: Fields) -> list[Row]:
    ladders = [puzzle["ladder"] for puzzle in result["puzzles"]]
    return [(ladder[0], ladder[-1], len(ladder) - 1, " ".join(ladder)) for ladder in ladders]


@layout("lexicon.info", columns="name count sha256 by_length")
def info_rows(result: Fields) -> list[Row]:
    by_length = ", ".join(f"{length} letters: {count}" for length, count in result["by_length"].items())
    return [(result["name"], result["count"], result["sha256"], by_length)]


@layout("puzzle.scan", columns=HIT_COLUMNS)
def scan_rows(result: Fields) -> list[Row]:
    return each((), map(hit_cells, result["found"]))


@layout("puzzle.boggle", columns="count total_score word score path")
def boggle_rows(result: Fields) -> list[Row]:
    words = ((word["word"], word["score"], " ".join(map(str, word["path"]))) for word in result["words"])
    return each((result["count"], result["score"]), words)


@layout("puzzle.generate", columns=f"{HIT_COLUMNS} grid")
def generated_puzzle_rows(result: Fields) -> list[Row]:
    first, *others = map(hit_cells, result["found"])
    return [(*first, " ".join(result["grid"])), *others]


@layout("lexicon.search", columns="count word front_hooks back_hooks")
def search_rows(result: Fields) -> list[Row]:
    return each(
        (result["count"],), ((word["word"], word["front_hooks"], word["back_hooks"]) for word in result["words"])
    )


@layout("scrabble.moves", columns="count at word score leave")
def move_rows(result: Fields) -> list[Row]:
    return each(
        (result["count"],), ((move["at"], move["word"], move["score"], move["leave"]) for move in result["moves"])
    )


@layout("scrabble.check", columns="valid score formed reason detail")
def move_check_rows(result: Fields) -> list[Row]:
    return [(result["valid"], result["score"], " ".join(result["formed"] or ()), result["reason"], result["detail"])]


def one_row(columns: str) -> Layout:
    """For a result whose fields are its columns."""
    return Layout(columns.split(), lambda result: [tuple(result[name] for name in columns.split())])


LAYOUTS["ladder.check"] = one_row("valid index reason")
LAYOUTS["ladder.hamming"] = one_row("a b distance")
LAYOUTS["lexicon.contains"] = one_row("word is_word")
