"""Grid puzzles."""

import unicodedata
from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator

from lexmill import limits
from lexmill.models.base import Job, Result, too_large
from lexmill.models.grid import DIRECTIONS, Cell, Direction, Directions, Grid
from lexmill.phrasing import quote

WORD_GAPS = " \t\u00a0-\u2010\u2011'’"
"""Spaces, hyphens and apostrophes, which a sought word has and a grid does not."""


def read_sought_words(typed: list[str]) -> list[str]:
    if len(typed) > limits.PUZZLE_WORDS:
        too_large(f"lists {len(typed):,} words, over the limit of {limits.PUZZLE_WORDS:,}")
    if "".join(typed).isalpha() and all(map(str.isascii, typed)) and all(typed):
        return typed
    words = [unicodedata.normalize("NFC", word.strip()) for word in typed]
    for number, word in enumerate(words):
        if not word.strip(WORD_GAPS) or "\n" in word:
            raise ValueError(f"word {number} is {quote(word)}, which cannot be sought")
    return words


SoughtWords = Annotated[list[str], AfterValidator(read_sought_words)]


class Hit(Result):
    word: str
    start: Cell
    end: Cell
    direction: Direction


class PuzzleResult(Result):
    rows: int
    cols: int
    found: list[Hit]
    missing: list[str]
    leftover: str


class GridSearch(Job):
    grid: Grid
    directions: Directions = DIRECTIONS
    wrap: bool = False


class PuzzleJob(GridSearch):
    """Every place where the given words stand in a grid."""

    result_type: ClassVar[type[PuzzleResult]] = PuzzleResult
    example = {"kind": "puzzle", "grid": ["cat", "ack", "rtx"], "words": ["cat", "act"]}
    kind: Literal["puzzle"] = "puzzle"
    words: SoughtWords
    case_sensitive: bool = False
