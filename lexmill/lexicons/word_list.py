"""Words, and the one stored form of a list of them."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path

import zstandard

from lexmill.limits import WORD_LETTERS
from lexmill.text.letters import bare_letters

DEFAULT_LEXICON = "english"
BUILT_IN_LEXICONS = ("english", "common", "offensive")
BARRED_FROM_FILLER = "barred-from-filler"
"""A built-in list that is no lexicon: most of it is not words, or not rude ones."""
WORD_COUNTS = "word-counts"
"""Another: how often English words are used."""
COUNTS_MARK = "+"


def normalize_word(word: str) -> str:
    return word.strip().lower() if word.isascii() else bare_letters(bare_letters(word).lower()).strip()


def are_normalized(words: Iterable[str]) -> bool:
    """A quick check of many words at once, which says no unless they are all plain letters."""
    joined = "".join(words)
    return joined.isascii() and joined.encode().isalpha() and normalize_word(joined) == joined


@dataclass(frozen=True)
class WordList:
    """Distinct words in code point order, as UTF-8 with a newline after each."""

    name: str
    text: bytes = field(repr=False)
    notes: tuple[str, ...] = field(default=(), compare=False)
    """What its reader left out or assumed."""
    counts: bytes = field(default=b"", repr=False)
    """How often each word is used, if the list says: a line for each."""

    @classmethod
    def of(cls, name: str, words: Iterable[str]) -> WordList:
        """Make a list of words that are already normalised."""
        return cls(name, "\n".join([*sorted(dict.fromkeys(words)), ""]).encode())

    @classmethod
    def with_counts(cls, name: str, counts: Mapping[str, float]) -> WordList:
        """Counts that are all the same say nothing, and are not kept."""
        listed = cls.of(name, counts)
        if len(set(counts.values())) < 2:
            return listed
        return replace(listed, counts="".join([f"{counts[word]:.15g}\n" for word in listed.words]).encode())

    @classmethod
    def unpack(cls, name: str, packed: bytes) -> WordList:
        words, parting, counts = zstandard.decompress(packed).partition(b"\n\n")
        return cls(name, words + parting[:1], counts=counts)

    def normalized(self) -> WordList:
        """Format 1 stored ligatures and full-width letters as they came, and no job could ask for those now."""
        if self.text.isascii() or bare_letters(text := self.text.decode()) == text:
            return self
        words = ((normalize_word(word), word) for word in text.split())
        return WordList.of(self.name, (new if 0 < len(new) <= WORD_LETTERS else old for new, old in words))

    def pack(self, level: int = 3) -> bytes:
        """An empty line parts the words from any counts."""
        return zstandard.compress(self.text + b"\n" + self.counts if self.counts else self.text, level)

    @cached_property
    def sha256(self) -> str:
        return hashlib.sha256(self.text).hexdigest()

    @cached_property
    def key(self) -> str:
        """What it is stored under: the hash of its words, and after it that of any counts."""
        return self.sha256 + COUNTS_MARK + hashlib.sha256(self.counts).hexdigest() if self.counts else self.sha256

    @property
    def words(self) -> list[str]:
        return self.text.decode().split()

    def __len__(self) -> int:
        return self.text.count(b"\n")


def sha256_in(key: str) -> str:
    return key.partition(COUNTS_MARK)[0]


def built_in_path(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.txt.zst")


@cache
def built_in(name: str) -> WordList:
    return WordList.unpack(name, built_in_path(name).read_bytes())
