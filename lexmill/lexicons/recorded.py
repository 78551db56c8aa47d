"""The lexicon by which a recorded game or position is judged."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from lexmill.lexicons.word_list import DEFAULT_LEXICON


class Judge(NamedTuple):
    name: str | None
    """For the jobs, or None for the batch's."""
    difference: str | None = None
    """A sentence, if that is not the lexicon that the record names."""


def judge_for(
    file: str, recorded: str | None, chosen: str | None, stored: Iterable[str], usual: str | None = None
) -> Judge:
    """The chosen one if there is one; else the one that the record names, if it is stored; else the usual."""
    if not recorded:
        return Judge(None)
    if not chosen and (own := next((name for name in stored if squeezed(name) == squeezed(recorded)), None)):
        return Judge(own)
    if squeezed(in_use := chosen or usual or DEFAULT_LEXICON) == squeezed(recorded):
        return Judge(None)
    return Judge(None, f"{file} was played with the lexicon {recorded}, but is judged by {in_use}")


def squeezed(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())
