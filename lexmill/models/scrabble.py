"""Scrabble and games like it."""

from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, ValidationInfo

from lexmill import limits
from lexmill.models.base import Count, Job, Result, too_large
from lexmill.tiles import tile_set
from lexmill.words import normalize_word

DEFAULT_TILES = "english"


def known_tile_set(name: str) -> str:
    return tile_set(normalize_word(name)).name


def read_letters(typed: str, info: ValidationInfo) -> str:
    if "tiles" not in info.data:  # it is unknown, and has its own error
        return typed
    letters = tile_set(info.data["tiles"]).read_rack(typed)
    if len(letters) > limits.LETTERS:
        too_large(f"has {len(letters):,} tiles, over the limit of {limits.LETTERS}")
    return letters


class TileJob(Job):
    tiles: Annotated[str, AfterValidator(known_tile_set)] = DEFAULT_TILES


class ScoredWord(Result):
    word: str
    score: int
    blanks: str


class ScrabbleResult(Result):
    letters: str
    count: int
    words: list[ScoredWord]


class ScrabbleJob(TileJob):
    """The words that some letters can make, best first."""

    result_type: ClassVar[type[ScrabbleResult]] = ScrabbleResult
    example = {"kind": "scrabble", "letters": "hat"}
    kind: Literal["scrabble"] = "scrabble"
    letters: Annotated[str, AfterValidator(read_letters)]
    limit: Count | None = None
