"""Word lists in Redis. Each is stored once, under its hash, for as long as a name or batch holds it."""

import re

from lexmill.errors import InputError
from lexmill.lexicons.word_list import BUILT_IN_LEXICONS, WordList, built_in, normalize_word, sha256_in
from lexmill.store.connection import Connection
from lexmill.store.scripts import Scripts
from lexmill.text.phrasing import quote, unknown
from lexmill.wire.reports import LexiconReport

NAME = re.compile(r"\w[\w-]{0,63}")


class LexiconStore:
    def __init__(self, connection: Connection) -> None:
        self._scripts = Scripts(connection)

    async def add(self, name: str, words: WordList) -> LexiconReport:
        name = changeable(name)
        await self._scripts.name_lexicon(name, words.key, len(words), words.pack())
        return LexiconReport(name, len(words), words.sha256, built_in=False)

    async def remove(self, name: str) -> None:
        if not await self._scripts.name_lexicon(changeable(name)):
            raise await self.unknown(name)

    async def reports(self) -> list[LexiconReport]:
        shipped, stored = map(built_in, BUILT_IN_LEXICONS), sorted(await self._scripts.list_lexicons())
        return [
            *(LexiconReport(words.name, len(words), words.sha256, built_in=True) for words in shipped),
            *(LexiconReport(name, count, sha256_in(key), built_in=False) for name, count, key in stored),
        ]

    async def fetch(self, sha256: str) -> bytes:
        return await self._scripts.fetch_lexicon(sha256)

    async def unknown(self, name: str) -> InputError:
        return InputError(unknown("lexicon", name, [report.name for report in await self.reports()]))


def changeable(name: str) -> str:
    name = normalize_word(name)
    if name in BUILT_IN_LEXICONS:
        raise InputError(f"{name!r} is a built-in lexicon, which cannot be replaced or removed")
    if not NAME.fullmatch(name):
        raise InputError(f"the name {quote(name)} must be 1 to 64 letters, digits, '_' or '-'")
    return name
