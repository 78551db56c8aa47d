"""The bullets and numbers that people put before the items of a list."""

import re
from itertools import pairwise

BULLET = r"[•◦‣⁃∙·●○■□▪▫☐☑☒✓✔➢➤►❑❏◻★☆\uf0a7\uf0b7\uf0d8\uf0fc]\ufe0f?|\[[ xX]?\]|_{2,}|[-–—*+>](?=\s)"
NUMBER = r"\(?\d{1,6}[.):](?!\d)"
MARKS = re.compile(rf"(?:(?:{BULLET})\s*)+")
NUMBERED = re.compile(rf"(?:{NUMBER}|[A-Za-z]\)|[a-z]\.(?=\s))\s*")
COUNTED = re.compile(r"(\d{1,6})\s+(?:[-–]\s+)?")
MARK_IN_LINE = re.compile(rf"\s+(?=(?:{NUMBER}|{BULLET})\s*\S)")


def split_at_marks(text: str) -> list[str]:
    """`1. red kite 2. owl` as two items. Text that does not begin with a mark gives none."""
    text = " ".join(text.split())
    if not (MARKS.match(text) or NUMBERED.match(text)):
        return []
    items = [""]
    for part in MARK_IN_LINE.split(text):
        has_item = NUMBERED.sub("", MARKS.sub("", items[-1], count=1), count=1).strip()
        items += [part] if has_item else [f"{items.pop()} {part}".strip()]
    return items


def without_list_marks(items: list[str]) -> list[str]:
    """Numbers are marks where most items have one or they count up, so `1. FC Köln` or `101 Dalmatians` stays whole."""
    if "".join(items).isalpha():
        return items
    items = [without(MARKS, item) for item in items]
    marks = [match[0] for item in items if (match := NUMBERED.match(item))]
    numbers = [int(digits) for digits in re.findall(r"\d+", " ".join(marks))]
    if 2 * len(marks) > len(items) or any(after == before + 1 for before, after in pairwise(numbers)):
        return [without(NUMBERED, item) for item in items]
    numbers = sorted(int(match[1]) for item in items if (match := COUNTED.match(item)))
    if len(items) > 1 and numbers == list(range(1, len(items) + 1)):
        return [without(COUNTED, item) for item in items]
    return items


def without_number_cells(items: list[str]) -> list[str]:
    """Less the numbers of a list that has each in a cell of its own, before its item."""
    numbers, rest = items[::2], items[1::2]
    is_numbered = len(items) > 2 and set(numbers) == set(map(str, range(1, len(rest) + 1)))
    return rest if is_numbered and not all(map(str.isdigit, rest)) else items


def without(mark: re.Pattern[str], item: str) -> str:
    match = mark.match(item)
    return item[match.end() :] or item if match else item
