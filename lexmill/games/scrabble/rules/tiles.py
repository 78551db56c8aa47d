"""Tile sets: the letters, values, counts, premium squares and bingo bonus of a game, read from data files."""

import re
import tomllib
import unicodedata
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

from lexmill import limits
from lexmill.text.phrasing import quote, unknown

FOLDER = Path(__file__).with_name("tile_sets")
TILE_SET_NAMES = tuple(sorted(path.stem for path in FOLDER.glob("*.toml")))
DEFAULT_TILES = "english"
BLANK = "?"

RACK_MARKS = str.maketrans({"*": BLANK, "_": BLANK, ",": None})
SEVERAL_LETTER_SETS = ("catalan", "hungarian", "spanish", "welsh")
LIGATURES = {"æ": "ae", "œ": "oe", "ß": "ss"}


@dataclass(frozen=True, eq=False)
class TileSet:
    name: str
    values: dict[str, int]
    counts: dict[str, int]
    blanks: int
    vowels: str
    bingo_bonus: int
    premiums: list[str]
    """A string for each row: `d` and `t` double and triple a letter, `D` and `T` a word."""

    def __post_init__(self) -> None:
        if len(self.values) > limits.TILE_LETTERS or max(self.values.values()) > limits.TILE_VALUE:
            limit = f"{limits.TILE_LETTERS} letters of up to {limits.TILE_VALUE} points"
            raise ValueError(f"the {self.name} set is over the limit of {limit}")

    @cached_property
    def alphabet(self) -> str:
        """The letters, in lower case and code point order."""
        return "".join(sorted(self.values))

    @cached_property
    def board_marks(self) -> frozenset[str]:
        return frozenset(f".{self.alphabet}{self.alphabet.upper()}")

    @cached_property
    def any_blank(self) -> re.Pattern[str]:
        return re.compile(f"[{self.alphabet}]")

    def with_bingo_bonus(self, bonus: int | None) -> TileSet:
        return self if bonus in (None, self.bingo_bonus) else changed_bonus(self.name, bonus)

    def spell(self, letter: str) -> str:
        """The tiles that a lower-case letter is played with, or the letter itself if there are none.

        A letter with a tile of its own stays; any other loses its accent.
        """
        if letter in self.values:
            return letter
        plain = LIGATURES.get(letter) or unicodedata.normalize("NFD", letter)[0]
        return plain if plain[0] in self.values else letter

    def fold(self, text: str) -> str:
        return text if text.isascii() else "".join(map(self.spell, unicodedata.normalize("NFC", text)))

    def fold_keeping_case(self, text: str) -> str:
        marks = unicodedata.normalize("NFC", text)
        return "".join(self.spell(mark) if mark.islower() else self.spell(mark.lower()[0]).upper() for mark in marks)

    def read_play(self, typed: str) -> str:
        """A word as it is laid: blanks in lower case, and tiles played through as letters or dots."""
        if typed and self.board_marks.issuperset(typed):
            return typed
        word = self.fold_keeping_case(typed.strip().replace("(", "").replace(")", ""))
        if not word:
            raise ValueError("is empty")
        if stray := next((mark for mark in word if mark not in self.board_marks), None):
            raise ValueError(self.describe_stray(stray))
        return word

    def read_rack(self, typed: str) -> str:
        """Tiles as people type them, in lower case with `?` for a blank. Raises ValueError."""
        rack = typed.lower()
        if not rack.strip(self.alphabet + BLANK):
            return rack
        rack = self.fold("".join(rack.translate(RACK_MARKS).split()))
        if stray := rack.strip(self.alphabet + BLANK):
            raise ValueError(self.describe_stray(stray[0]))
        return rack

    def describe_stray(self, character: str) -> str:
        if character == "[":
            return "tiles of several letters, such as [CH], are not supported"
        return f"{quote(character)} is not a tile of the {self.name} set"


@cache
def tile_set(name: str) -> TileSet:
    """Raises ValueError for an unknown name."""
    if name not in TILE_SET_NAMES:
        if name in SEVERAL_LETTER_SETS:
            raise ValueError(f"the {name} set has tiles of several letters, such as [CH], which are not supported")
        raise ValueError(unknown("tile set", name, TILE_SET_NAMES))
    data = tomllib.loads((FOLDER / f"{name}.toml").read_text("utf-8"))
    return TileSet(
        name=name,
        values={letter: value for letter, (value, _) in data["tiles"].items()},
        counts={letter: count for letter, (_, count) in data["tiles"].items()},
        blanks=data["blanks"],
        vowels=data["vowels"],
        bingo_bonus=data["bingo_bonus"],
        premiums=data["board"] if "board" in data else tile_set(data["board_of"]).premiums,
    )


@cache
def changed_bonus(name: str, bonus: int) -> TileSet:
    """Cached, since tile sets are compared by identity."""
    return replace(tile_set(name), bingo_bonus=bonus)
