"""Words, and the one stored form of a list of them."""

import hashlib
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import zstandard

DEFAULT_LEXICON = "english"
BUILT_IN_LEXICONS = ("english", "common", "offensive")


def normalize_word(word: str) -> str:
    return unicodedata.normalize("NFC", word.strip().lower())


@dataclass(frozen=True)
class WordList:
    """Distinct words in code point order, as UTF-8 with a newline after each."""

    name: str
    text: bytes = field(repr=False)

    @classmethod
    def of(cls, name: str, words: Iterable[str]) -> "WordList":
        """Make a list of words that are already normalised."""
        return cls(name, "\n".join([*sorted(dict.fromkeys(words)), ""]).encode())

    @classmethod
    def unpack(cls, name: str, packed: bytes) -> "WordList":
        return cls(name, zstandard.decompress(packed))

    def pack(self, level: int = 3) -> bytes:
        return zstandard.compress(self.text, level)

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.text).hexdigest()

    @property
    def words(self) -> list[str]:
        return self.text.decode().split()

    def __len__(self) -> int:
        return self.text.count(b"\n")


def built_in_path(name: str) -> Path:
    return Path(__file__).with_name("lexicons") / f"{name}.txt.zst"


@cache
def built_in(name: str) -> WordList:
    return WordList.unpack(name, built_in_path(name).read_bytes())
