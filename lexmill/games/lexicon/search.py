"""The kind `lexicon.search`."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator

from lexmill.games.job import Limit, Result, lower_case
from lexmill.games.kind import Kind, TableRow, each
from lexmill.games.lexicon.filters import FilteredJob
from lexmill.games.scrabble.position import TileJob
from lexmill.games.wording import first_of, width_of
from lexmill.text.phrasing import counted
from lexmill.wire.result_line import Fields


class HookedWord(Result):
    word: str
    front_hooks: str
    back_hooks: str
    alphagram: str | None = None
    anagrams: int | None = None
    draws: int | None = None


class SearchResult(Result):
    count: int
    words: list[HookedWord]


class SearchJob(FilteredJob, TileJob):
    """The words that pass some filters, with the letters that extend each."""

    result_type: ClassVar[type[SearchResult]] = SearchResult
    kind: Literal["lexicon.search"] = "lexicon.search"
    limit: Limit = 1000
    """The most words to list."""
    order: Annotated[Literal["alphabetical", "probability"], BeforeValidator(lower_case)] = "alphabetical"
    """By probability, the words that are likeliest to be drawn from a full bag of `tiles` come first."""


def rows(result: Fields) -> list[TableRow]:
    return each((result["count"],), (tuple(word.values()) for word in result["words"]))


def text(result: Fields) -> Iterator[str]:
    yield counted(result["count"], "word") + first_of(len(result["words"]), result["count"])
    front, width = width_of(result["words"], "front_hooks"), width_of(result["words"])
    back = width_of(result["words"], "back_hooks")
    for word in result["words"]:
        line = f"{word['front_hooks']:>{front}} {word['word'].upper():{width}} {word['back_hooks']:{back}}"
        if "draws" in word:
            anagrams, draws = counted(word["anagrams"], "word"), counted(word["draws"], "draw")
            line += f"  {word['alphagram'].upper():{width}}  {anagrams:8}  {draws}"
        yield line.rstrip()


KIND = Kind(
    job=SearchJob,
    example={"kind": "lexicon.search", "pattern": "q[ai]*", "max_length": 3},
    example_result={
        "count": 4,
        "words": [
            {"word": "qat", "front_hooks": "", "back_hooks": "s"},
            {"word": "qi", "front_hooks": "", "back_hooks": "ns"},
            {"word": "qin", "front_hooks": "", "back_hooks": "s"},
            {"word": "qis", "front_hooks": "", "back_hooks": ""},
        ],
    },
    columns="count word front_hooks back_hooks alphagram anagrams draws",
    rows=rows,
    text=text,
    variants=({"order": "probability"},),
    line_fields=lambda _: ("pattern",),
)
