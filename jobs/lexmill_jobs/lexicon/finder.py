"""Finding the lexicon that a job names."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from lexmill.errors import ErrorCode, JobError
from lexmill.lexicons.leaves import BUILT_IN_LEAVES, Leaves, built_in_leaves, no_leaves
from lexmill.lexicons.word_list import BUILT_IN_LEXICONS, WordList, built_in, sha256_in
from lexmill.text.phrasing import unknown
from lexmill.wire.solving import BatchLexicons


@dataclass(frozen=True)
class Lexicon:
    """A list of words, or of leaves, known by its hash. It is read only if an index has to be built."""

    name: str
    sha256: str
    read: Callable[[], WordList]
    finder: LexiconFinder
    noun: str = "lexicon"
    key: str | None = None
    """If it was stored with counts. Lists with the same words share every index that needs none."""


class LexiconFinder:
    """The lexicons that one batch can use."""

    def __init__(self, stored: BatchLexicons, fetch: Callable[[str], bytes]) -> None:
        self._stored = stored
        self._fetch = fetch

    def choose(self, asked: str | None, usual: str) -> Lexicon:
        """The lexicon that a job asked for, or else its batch's, or else the usual one for its kind."""
        name, sha256 = self._stored.default_name, self._stored.default_sha256
        if asked is None and name and sha256:
            return self._from_store(name, sha256)
        return self.named(asked if asked is not None else name or usual)

    def has(self, name: str) -> bool:
        return name in BUILT_IN_LEXICONS or name in self._stored.named

    def named(self, name: str) -> Lexicon:
        if name in BUILT_IN_LEXICONS:
            return Lexicon(name, built_in_sha256(name), lambda: built_in(name), self)
        if name in self._stored.named:
            return self._from_store(name, self._stored.named[name])
        known = [*BUILT_IN_LEXICONS, *sorted(self._stored.named)]
        raise JobError(ErrorCode.UNKNOWN_LEXICON, unknown("lexicon", name, known))

    def leaves(self, tiles: str) -> Lexicon:
        """The batch's, or else those that are built in."""
        name, sha256 = self._stored.leaves_name, self._stored.leaves_sha256
        if name and sha256:
            return Lexicon(name, sha256, lambda: Leaves.unpack(name, self._fetch(sha256)), self, "leaves")
        if tiles not in BUILT_IN_LEAVES:
            raise JobError(ErrorCode.INVALID_JOB, no_leaves(tiles))
        return Lexicon(tiles, f"{tiles}-leaves", lambda: built_in_leaves(tiles), self, "leaves")

    def _from_store(self, name: str, key: str) -> Lexicon:
        def read() -> WordList:
            return WordList.unpack(name, self._fetch(key)).normalized()

        return Lexicon(name, sha256 := sha256_in(key), read, self, key=None if key == sha256 else key)


@cache
def built_in_sha256(name: str) -> str:
    return built_in(name).sha256
