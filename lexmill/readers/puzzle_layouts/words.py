"""The words of a word-search file. Where a line could be read in two ways, what stands in the grid decides."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, islice

from lexmill.readers.notes import Notes
from lexmill.readers.puzzle_layouts.lines import LABEL, Line
from lexmill.text.letters import read_word
from lexmill.text.list_marks import split_at_marks, without_list_marks, without_number_cells

WORD_SEPARATOR = re.compile(r"\s*[,;\t|]\s*|\s{2,}")
HEADING = re.compile(r"(find )?(the |these )?(hidden )?words?( list| bank| to find)?:?", re.IGNORECASE)
MOST_SEARCHED_CELLS, MOST_SAMPLED = 50_000_000, 200


class GridText:
    """The straight lines of some grids as one string, to tell roughly whether a word stands in them."""

    def __init__(self, *grids: Sequence[Sequence[str]]) -> None:
        lines = []
        for rows in grids:
            plain = {cell: "".join(read_word(cell))[:1] or " " for cell in set(chain.from_iterable(rows))}
            text, width = "".join("".join(map(plain.__getitem__, row)) + "\n" for row in rows), len(rows[0])
            lines += [text, *(text[start::step] for step in (width, width + 1, width + 2) for start in range(step))]
        self._text = "\n".join(lines)
        self.most_searches = max(MOST_SEARCHED_CELLS // (len(self._text) + 1), 10)

    def holds(self, word: str) -> bool:
        letters = "".join(key[0] for key in read_word(word))
        return bool(letters) and (letters in self._text or letters[::-1] in self._text)

    def count_held(self, lines: Iterable[Line]) -> int:
        """How many of the first lines' words it holds. A phrase counts whole, or if all its words do."""
        items = without_list_marks(
            list(islice(chain.from_iterable(map(items_on, lines)), min(self.most_searches, MOST_SAMPLED)))
        )
        return sum(self.holds(item) or len(self.parts_of(item)) for item in items if len(item) > 1)

    def parts_of(self, item: str) -> list[str]:
        """Its words, if they mostly stand in the grid, though not as one phrase."""
        parts = item.split()
        held = sum(len(part) > 1 and self.holds(part) for part in parts[: self.most_searches])
        return (
            parts if len(parts) > 1 and 2 * held > min(len(parts), self.most_searches) and not self.holds(item) else []
        )


def items_on(line: Line) -> list[str]:
    label = LABEL.match(line.text)
    text = line.text[label.end() if label else 0 :]
    # A mark and its word may be in different cells.
    if len(marked := split_at_marks(text)) > 1 or (marked and not re.search("[,;]", text)):
        return [item.strip(",; ") for item in marked]
    return [item for item in WORD_SEPARATOR.split(text) if item]


def words_in(lines: list[Line], grid: GridText, notes: Notes) -> list[str]:
    """A line is one word or phrase, unless it has commas or wide gaps, or the list is in columns."""
    lines = [line for line in lines if not line.is_gap]
    items: list[str] = []
    for line in lines:
        label = LABEL.match(line.text)
        if HEADING.fullmatch(line.text) and (
            label or " " in line.text or (line is lines[0] and not grid.holds(line.text))
        ):
            notes.leave_out(line.number, line.text, "a heading")
        elif line is lines[0] and line.count is not None and not all(other.count is not None for other in lines):
            notes.leave_out(line.number, line.text, "the number of words")
        else:
            if label and not HEADING.fullmatch(label[0].strip()):
                notes.about(line.number, line.text, "left out the label before the colon in {}")
            items += items_on(line)
    items = without_list_marks(without_number_cells(items))
    phrases = [item for item in items if " " in item]
    sample = phrases[: min(grid.most_searches, MOST_SAMPLED)]
    if len(items) == 1 or sum(bool(grid.parts_of(item)) for item in sample) > sum(map(grid.holds, sample)):
        whole = {item for item in sample if (len(items) > 1 and grid.holds(item)) or item[1::2].isspace()}
        return [word for item in items for word in ([item] if item in whole else item.split())]
    return items
