"""The lines of a word list: where an entry ends, and which lines are a title or a header."""

import csv
import logging
import re
from collections import Counter
from functools import partial
from itertools import islice

from lexmill.phrasing import quote

ENTRY = re.compile(r"""(?:"([^"]*+)"|'([^']*+)'(?!\w)|“([^”]*+)”|([^\s,;/]*+))(.*)""")
SCORED_ENTRY = re.compile(r"([^\d,;\t]++)[,;\t][\s\"]*-?\d[\d.eE+-]*[\s\"]*(?:[,;\t].*)?")
CELL_SEPARATOR = re.compile(r"[,;\t]")
KNUTH_MARK = re.compile(r"[*+]\d*$")
RULE = re.compile(r"[-=_]{3,}")
HEADER_NAMES = ("word", "words", "entry", "headword", "lemma", "term")
NAME = re.compile(r"(?:[^\W\d]\w*(?: \w+)?|#)?")
HEADER_SEARCH_LINES, LONGEST_PREAMBLE, SAMPLE_LINES, LONGEST_ROW = 6, 100, 300, 10_000

log = logging.getLogger("lexmill")


def split_entry(line: str) -> tuple[str, str]:
    """The first entry, without its quotes or marks, and the rest of the line."""
    match = ENTRY.match(line)
    assert match
    *entries, rest = match.groups("")
    return KNUTH_MARK.sub("", "".join(entries).strip()), rest


def words_column(lines: list[str]) -> list[str] | None:
    """If it is a table whose header has a column such as `word`, that column."""
    for number, line in enumerate(islice(lines, HEADER_SEARCH_LINES)):
        if separator := CELL_SEPARATOR.search(line):
            names = [cell.strip(' "').lower() for cell in line.split(separator[0])]
            column = next((column for column, name in enumerate(names) if name in HEADER_NAMES), None)
            is_header = sum(map(bool, names)) > 1 and all(NAME.fullmatch(name) for name in names)
            follows_a_row = any(
                above.count(separator[0]) == len(names) - 1 for above in lines[:number] if above[:4] != "sep="
            )
            if column is not None and is_header and not (follows_a_row and column == 0):
                read = partial(csv.reader, delimiter=separator[0], skipinitialspace=True)
                rows = (next(read([line[:LONGEST_ROW]])) for line in lines[number + 1 :] if line)
                return [cells[column].strip() for cells in rows if len(cells) > column and cells[column].strip()]
    return None


def shape_of(line: str) -> tuple[str, str]:
    """The case of a line's entry, and whether words follow it."""
    scored = SCORED_ENTRY.fullmatch(line)
    entry, rest = (scored[1], "") if scored else split_entry(line)
    case = "upper" if entry.isupper() else "title" if entry[:1].isupper() else "lower"
    return case, "words" if re.search(r"[\s,;]\W*[^\W\d]", rest[:200]) else "none"


def count_title_lines(lines: list[str], name: str) -> int:
    """The first lines are a title or header if they are not shaped like those below."""
    filled = [line for line in lines if line]
    if len(filled) < 2:
        return 0
    shapes = [shape_of(line) for line in filled[1:] if not RULE.fullmatch(line)] or [("", "")]
    (usual_case, cases), (usual_rest, rests) = (Counter(parts).most_common(1)[0] for parts in zip(*shapes, strict=True))
    is_one_case, is_bare = 3 * cases > 2 * len(shapes), usual_rest == "none" or 2 * rests <= len(shapes)

    def is_odd_case(line: str) -> bool:
        return is_one_case and shape_of(line)[0] != usual_case

    def is_sentence(line: str) -> bool:
        return shape_of(line)[1] == "words" and (is_bare or is_odd_case(line))

    # One plain word at the top is a title only on further evidence, since dropping a real word is worse.
    first, (entry, rest) = filled[0], split_entry(filled[0])
    others = [split_entry(line)[0].lower() for line in filled[1:]]
    is_out_of_order = len(others) > 2 and others == sorted(others) and entry.lower() > others[0]
    is_set_apart = not lines[1] and all(lines[2:4])
    is_alone_in_case = is_odd_case(first) and cases == len(shapes) > 2
    is_odd_length = is_alone_in_case and len(entry) > max(map(len, others))
    is_header = entry.lower() in HEADER_NAMES and (
        shape_of(first)[1] == "words" or is_odd_case(first) or is_out_of_order or is_set_apart
    )
    is_title = RULE.fullmatch(lines[1]) or (is_odd_case(first) and (is_out_of_order or is_set_apart or is_odd_length))
    if not (is_header or is_title or (is_set_apart and rest) or is_sentence(first)):
        if is_alone_in_case:
            log.warning("%s: took %s for a word; if it is a title, put a blank line under it.", name, quote(first))
        return 0
    rule = next((number for number, line in enumerate(lines[:LONGEST_PREAMBLE]) if RULE.fullmatch(line)), 0)
    count = rule + 1 if sum(map(is_sentence, lines[1:rule])) * 2 >= sum(map(bool, lines[1:rule])) else 1
    while count < len(lines) - 1 and (not lines[count] or is_sentence(lines[count]) or is_header_alone(lines, count)):
        count += 1
    return count


def is_header_alone(lines: list[str], number: int) -> bool:
    """A header under a title, such as `Word` or `word,definition`."""
    entry, rest = split_entry(lines[number])
    return entry.lower() in HEADER_NAMES and (
        shape_of(lines[number])[1] == "words" or (not rest and entry.istitle() != lines[-1].istitle())
    )
