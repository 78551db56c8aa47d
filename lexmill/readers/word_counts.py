"""The numbers in a word list that say how often each word is used."""

import re
from collections.abc import Sequence
from itertools import pairwise

from lexmill.readers.notes import Notes
from lexmill.readers.text import NumberedLine

Counts = dict[int, float]
"""By the number of the line."""

AMOUNT = r"\d{1,18}(?:\.\d{1,30})?(?:[eE][-+]?\d{1,2})?"
GROUPED = re.compile(r"[1-9]\d{0,2}([,. \u00a0'])\d{3}(?:\1\d{3}){0,4}")
GAP = r"""[\s,;|:"]"""
COUNTED_LINE = re.compile(rf"""(?:"?({AMOUNT})[.)]?{GAP}++)?"?[^\d\s,;|:"*+]++(?:{GAP}++({AMOUNT}))?{GAP}*+""")
COUNT_NAME = re.compile(r"count|freq|occurrence|zipf")
SAMPLE_LINES = 300
TAKEN = "took the numbers for how often each word is used"


def read_count(cell: str, has_thousands_points: bool = False) -> float | None:
    """As a spreadsheet shows it."""
    cell = cell.strip()
    if (grouped := GROUPED.fullmatch(cell)) and (grouped[1] != "." or has_thousands_points):
        cell = cell.replace(grouped[1], "")
    return float(plain) if re.fullmatch(AMOUNT, plain := cell.replace(",", ".")) else None


def count_column(names: list[str]) -> int | None:
    """Of a header in lower case. A rank will do where there is no count."""
    columns = [column for column, name in enumerate(names) if COUNT_NAME.search(name) and "letter" not in name]
    return columns[0] if columns else names.index("rank") if "rank" in names else None


def counts_in_column(name: str, cells: Sequence[NumberedLine], notes: Notes) -> Counts:
    """`1.200` is a thousand and more only among whole numbers that have no other kind of point."""
    texts = [cell.strip() for _, cell in cells]
    are_thousands = any(map(str.isdigit, texts)) and all(GROUPED.fullmatch(text) for text in texts if "." in text)
    counts = {}
    for number, cell in cells:
        if (count := read_count(cell, are_thousands)) is None:
            notes.about(number, cell, "took the word of {} for a rare one, since its count is no number")
        elif count:
            counts[number] = 1 / count if "rank" in name else count
    return counts


def counts_on_lines(lines: Sequence[NumberedLine], notes: Notes) -> Counts:
    """Where most lines are a word and a number. Numbers that go up by one only number the lines."""
    sample = [COUNTED_LINE.fullmatch(text) for _, text in lines[:SAMPLE_LINES] if text]
    for side in (2, 1):
        amounts = [float(match[side]) for match in sample if match and match[side]]
        is_numbering = 2 * sum(after == before + 1 for before, after in pairwise(amounts)) >= max(len(amounts), 4)
        if 2 * len(amounts) > len(sample) and not is_numbering and len(set(amounts)) > (len(lines) <= SAMPLE_LINES):
            notes.add(TAKEN)
            matches = ((number, COUNTED_LINE.fullmatch(text)) for number, text in lines)
            return {number: float(match[side]) for number, match in matches if match and match[side]}
    return {}
