"""The answers of `GET /words`, kept for a while."""

import hashlib
from typing import NamedTuple

import msgspec
from cachetools import TTLCache

from lexmill.errors import ErrorCode, JobError
from lexmill.games.scrabble.anagrams import ScrabbleJob
from lexmill.games.scrabble.rules.tiles import BLANK
from lexmill.web.job_groups import JobGroups
from lexmill.wire.result_line import line_reader

CACHE_BYTES = 32 << 20
ENTRY_BYTES = 500
TILES_A_BLANK, MOST_CHEAP_TILES = 3, 21
"""Up to this a rack makes some thousands of words at most: 15 tiles with two blanks, or 7 with four."""
FRESH_SECONDS = 60
"""Short, because a lexicon's name can be given to other words."""


class Words(NamedTuple):
    body: bytes
    etag: str


class OnlyWord(msgspec.Struct, gc=False):
    word: str


class OnlyWords(msgspec.Struct):
    """As much of a `scrabble` result as is needed here."""

    words: list[OnlyWord]


class WordCache:
    def __init__(self, job_groups: JobGroups) -> None:
        self._job_groups = job_groups
        self._cache: TTLCache[bytes, Words] = TTLCache(CACHE_BYTES, FRESH_SECONDS, getsizeof=size_of)

    def forget(self) -> None:
        self._cache.clear()

    async def words(self, job: ScrabbleJob) -> Words:
        question = {
            "kind": job.kind,
            "letters": "".join(sorted(job.letters)),
            "tiles": job.tiles,
            "lexicon": job.lexicon,
        }
        text = msgspec.json.encode(question)
        if (words := self._cache.get(text)) is None:
            is_costly = len(job.letters) + TILES_A_BLANK * job.letters.count(BLANK) > MOST_CHEAP_TILES
            (line,) = line_reader(OnlyWords | None)(await self._job_groups.ask(text, is_costly=is_costly))
            if error := line.error:
                raise JobError(error.code, error.message)
            if line.result is None:
                raise JobError(ErrorCode.INTERNAL, "the job was cancelled")
            body = msgspec.json.encode([entry.word for entry in line.result.words])
            words = Words(body, f'"{hashlib.blake2b(body, digest_size=12).hexdigest()}"')
            if size_of(words) < CACHE_BYTES // 4:
                self._cache[text] = words
        return words


def size_of(words: Words) -> int:
    return len(words.body) + ENTRY_BYTES
