"""Questions about the lexicon itself."""

from typing import ClassVar, Literal

from lexmill.models.base import Job, Result, Word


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
