"""Word lists with an entry on each line: where it stands, and which lines are a title."""

import re
from collections.abc import Container
from itertools import pairwise
from typing import NamedTuple

from lexmill.errors import InputError
from lexmill.readers.notes import Notes
from lexmill.readers.text import NumberedLine
from lexmill.text.list_marks import BULLET, NUMBER
from lexmill.text.phrasing import quote

BEFORE_ENTRY = re.compile(rf"(?:(?:{BULLET}|{NUMBER}|\"?-?\d[\d.]*+(?:[eE][-+]?\d++)?\"?[\s,;|])[\s,;|]*+){{0,4}}")
ENTRY = re.compile(r"""(?:"([^"]*+)"|'([^']*+)'(?!\w)|“([^”]*+)”|([^\s,;/|]*+))(.*)""")
KNUTH_MARK = re.compile(r"(?:[*+]\d*|:)$")
PHRASE_END = re.compile(r"[,;\t/|]|\s[\s\d]|$")
BETWEEN_WORDS = re.compile(r"[\s,;|\"“”]+")
RULE = re.compile(r"[-=_]{3,}")
HEADER_NAMES = ("word", "words", "entry", "headword", "lemma", "term")
PROSE_WORDS = {"a", "an", "the", "of", "to"}
LONGEST_PREAMBLE, SAMPLE_LINES = 100, 300


class Parts(NamedTuple):
    before: str  # a count, a rank or a bullet
    entry: str
    after: str

    @property
    def is_phrase(self) -> bool:
        """Whether the entry runs on into more words, where a definition would be set off by a mark or by its case."""
        if self.after[:1] != " " or not self.after[1:2].isalpha():
            return False
        return len(self.entry) == 1 or not self.entry.isupper() or self.after.isupper()

    @property
    def phrase(self) -> str:
        return self.entry + PHRASE_END.split(self.after, maxsplit=1)[0]


def split_line(text: str) -> Parts:
    before = BEFORE_ENTRY.match(text)
    match = ENTRY.match(text, before.end() if before else 0)
    assert before
    assert match
    *entries, after = match.groups("")
    return Parts(before[0], KNUTH_MARK.sub("", "".join(entries).strip()), after.rstrip(",;"))


def entries_of(lines: list[NumberedLine], counted: Container[int], notes: Notes) -> list[NumberedLine]:
    """`lines` are trimmed, and blank ones are still among them. On the `counted` ones, the number is used too."""
    lines = [line for line in without_title(lines, notes) if line[1]]
    sample = [text for _, text in lines[:SAMPLE_LINES]]
    if is_all_words(sample, lines[0][0] if lines else 1, notes):
        notes.add("took every word on a line for a word of the list")
        return [(number, word) for number, text in lines for word in words_on(text)]
    has_definitions = is_defined(sample)
    entries = []
    for number, text in lines:
        if text.isalpha():
            entries.append((number, text))
            continue
        before, entry, after = parts = split_line(text)
        if not entry or (parts.is_phrase and not has_definitions):
            entry = parts.phrase or text
        elif (before or after) and number not in counted:
            notes.about(number, text, "took only the word from {}")
        entries.append((number, entry))
    return entries


def words_on(text: str) -> list[str]:
    return [word for item in BETWEEN_WORDS.split(text) if (word := item.strip("'"))]


def is_defined(sample: list[str]) -> bool:
    """Whether most lines have prose after the word. In a list of `phrase,score` lines, a number ends each."""
    parts = [split_line(text) for text in sample]
    return 2 * sum(part.is_phrase and not part.after.rstrip('"')[-1].isdigit() for part in parts) > len(parts)


def is_all_words(sample: list[str], first_line: int, notes: Notes) -> bool:
    """Whether the lines are several words each, and not a word and what is said of it. Raises if both may be so."""
    rows = [words_on(text) for text in sample]
    several = [row for row in rows if len(row) > 1 and all(map(str.isalpha, row))]
    if 2 * len(several) < len(rows) or not several or any(split_line(text).before for text in sample):
        return False
    words = [word.lower() for row in several for word in row]
    if len(set(map(len, words))) == 1 or (len(words) > 4 and all(one < other for one, other in pairwise(words))):
        return True
    remarks = [word for row in several for word in row[1:]]
    is_other_case = all(row[0].isupper() != row[1].isupper() for row in several)
    is_prose = any(word in PROSE_WORDS for word in remarks) or 5 * len(set(remarks)) < 4 * len(remarks)
    if is_other_case or is_prose or (len(several) == 1 < len(rows)):
        return False
    if len(rows) == 1:
        return True
    raise InputError(
        f"{notes.place(first_line)}: lines such as {quote(' '.join(several[0]))} could be several words of the list, "
        "or one word and a remark; put each word on a line of its own, or add a header such as `word,remark`"
    )


def without_title(lines: list[NumberedLine], notes: Notes) -> list[NumberedLine]:
    start = next((place for place, (_, text) in enumerate(lines) if text), len(lines))
    head = [text for _, text in lines[start : start + LONGEST_PREAMBLE + SAMPLE_LINES]]
    end = start + count_title_lines(head)
    for number, text in lines[start:end]:
        if text:
            notes.leave_out(number, text, "a title")
    if end == start < len(lines) and head[0].isalpha() and is_alone_in_case(head):
        notes.about(*lines[start], "took {} for a word; if it is a title, put a blank line under it")
    return lines[end:]


def case_of(text: str) -> tuple[bool, bool]:
    entry = split_line(text).entry
    return entry.isupper(), entry[:1].isupper()


def is_alone_in_case(head: list[str]) -> bool:
    cases = [case_of(text) for text in head if text]
    return len(cases) > 3 and len(set(cases[1:])) == 1 and cases[0] != cases[1]


def count_title_lines(head: list[str]) -> int:
    """Dropping a real word is worse than keeping a title, so one plain word needs two signs of being one."""
    others = [split_line(text).entry.lower() for text in head[1:] if text]
    if not others:
        return 0
    rule = next((place for place, text in enumerate(head[:LONGEST_PREAMBLE]) if RULE.fullmatch(text)), 0)
    if rule and 2 * sum(" " in text for text in head[1:rule]) >= sum(map(bool, head[1:rule])):
        return rule + 1
    _, entry, after = split_line(head[0])
    is_set_apart = not head[1] and all(head[2:4])
    is_out_of_order = len(others) > 2 and others == sorted(others) and entry.lower() > others[0]
    is_odd_case, is_header = is_alone_in_case(head), entry.lower() in HEADER_NAMES
    is_title = (
        (is_header and is_odd_case)
        or ((is_header or is_odd_case) and (is_set_apart or is_out_of_order))
        or (is_odd_case and (after[:1] == " " or len(entry) > max(map(len, others))))
        or (is_set_apart and after[:1] == " ")
    )
    if not is_title:
        return 0
    below = next(place for place, text in enumerate(head[1:], 1) if text)
    is_header_below = split_line(head[below]).entry.lower() in HEADER_NAMES and is_alone_in_case(head[below:])
    return below + 1 if is_header_below else 1
