"""Questions about the lexicon itself."""

from typing import ClassVar, Literal

from lexmill.models.base import Count, Job, Result, Word
from lexmill.models.filters import FilteredJob


class ContainsResult(Result):
    word: str
    is_word: bool


class ContainsJob(Job):
    """Whether a string is a word."""

    result_type: ClassVar[type[ContainsResult]] = ContainsResult
    example = {"kind": "lexicon.contains", "word": "tiger"}
    kind: Literal["lexicon.contains"] = "lexicon.contains"
    word: Word


class InfoResult(Result):
    name: str
    count: int
    by_length: dict[int, int]
    sha256: str


class InfoJob(Job):
    """A lexicon's size, and the hash that tells it from any other."""

    result_type: ClassVar[type[InfoResult]] = InfoResult
    example = {"kind": "lexicon.info"}
    kind: Literal["lexicon.info"] = "lexicon.info"


class HookedWord(Result):
    word: str
    front_hooks: str
    back_hooks: str


class SearchResult(Result):
    count: int
    words: list[HookedWord]


class SearchJob(FilteredJob):
    """The words that pass some filters, with the letters that extend each."""

    result_type: ClassVar[type[SearchResult]] = SearchResult
    example = {"kind": "lexicon.search", "pattern": "q[ai]*", "max_length": 3}
    kind: Literal["lexicon.search"] = "lexicon.search"
    limit: Count | None = 1000
