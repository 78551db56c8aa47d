"""Choosing the lexicon for recorded games, and telling the user."""

from functools import cached_property

import lexmill
from lexmill.lexicons.recorded import judge_for
from lexmill.lexicons.word_list import WordList
from lexmill_cli.messages import say


class GameLexicons:
    def __init__(self, client: lexmill.Client, chosen: str | WordList | None) -> None:
        self._client = client
        self._chosen = chosen.name if isinstance(chosen, WordList) else chosen

    @cached_property
    def _stored(self) -> list[str]:
        return [lexicon.name for lexicon in self._client.lexicons()]

    def choose(self, file: str, recorded: str | None) -> str | None:
        """The name for its jobs, or None for the batch's. It says so if that is not the record's own."""
        name, difference = judge_for(file, recorded, self._chosen, self._stored if recorded else ())
        if difference:
            say(f"{difference}; --lexicon gives another.")
        return name
