"""The filters that narrow a list of words, as patterns."""

import re
from typing import Annotated

from pydantic import AfterValidator

from lexmill.games.job import Count, Job, Word
from lexmill.text.phrasing import quote

ANY_LETTER = "?"
ANY_RUN = "*"

NONE_OF = "^"
MOST_CHOICES = 1000

Pattern = tuple[str, ...]
"""Matches a whole word. Each part is `ANY_LETTER`, `ANY_RUN`, the letters that may stand there, or `NONE_OF` and
those that may not."""

PART = re.compile(r"\[([^][]*)\]|\*+|.", re.DOTALL)
CHOICE = re.compile(r"(.)(?:-(.))?", re.DOTALL)


def parse_pattern(text: str) -> Pattern:
    """Raises ValueError, naming the place."""
    parts = []
    for match in PART.finditer(text):
        part, choices, place = ANY_LETTER if match[0] == "." else match[0], match[1], match.start() + 1
        if part == "[":
            raise ValueError(f"the '[' at character {place} is never closed")
        if choices is None and part[0] not in (ANY_LETTER, ANY_RUN) and not part.isalpha():
            raise ValueError(f"{quote(part)} at character {place} is no letter, '?', '.', '*' or [abc]")
        parts.append(part[0] if choices is None else read_choices(choices, place))
    return tuple(parts)


def read_choices(text: str, place: int) -> str:
    letters: dict[str, None] = {}
    for first, last in CHOICE.findall(listed := text.removeprefix(NONE_OF)) or [("", "")]:
        if not (first.isalpha() and (first + last).isalpha()):
            raise ValueError(f"the brackets at character {place} must hold letters only, as in [abc], [a-e] or [^u]")
        points = range(ord(first), ord(last or first) + 1)
        if not 0 < len(points) <= MOST_CHOICES - len(letters):
            raise ValueError(f"the range {first}-{last} at character {place} runs backwards, or is far too wide")
        letters |= dict.fromkeys(filter(str.isalpha, map(chr, points)))
    return NONE_OF * (listed != text) + "".join(letters)


def check_pattern(text: str) -> str:
    parse_pattern(text)
    return text


class FilteredJob(Job):
    """A word must pass all the filters that are set."""

    min_length: Count = 2
    """The fewest letters that a word may have."""
    max_length: Count | None = None
    """The most letters that a word may have."""
    starts_with: Word | None = None
    """Plain text with which a word must begin."""
    ends_with: Word | None = None
    """Plain text with which a word must end."""
    contains: Word | None = None
    """Plain text that a word must hold."""
    pattern: Annotated[Word, AfterValidator(check_pattern)] | None = None
    """The whole word: `?` or `.` is a letter, `*` any run of them, `[a-cx]` one of those, and `[^u]` any other."""
