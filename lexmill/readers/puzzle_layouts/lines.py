"""The sorts of line in a word-search file: sizes, counts, flags, rows and words."""

import re
from dataclasses import dataclass

SIZE = re.compile(r"(\d{1,7})\s*(?:[\s,;]|[xX×])\s*(\d{1,7})")
COUNT = re.compile(r"\d{1,9}")
FLAG = re.compile(r"(NO[ _-]?)?WRAP", re.IGNORECASE)
RULE = re.compile(r"[-=_]*")
LABEL = re.compile(r"[^\W\d][\w ]*:\s*")
CELL_SEPARATOR = re.compile(r"\s*[,;|]\s*|\s+")
WORD_SEPARATOR = re.compile(r"\s*[,;\t]\s*|\s{2,}")


@dataclass(frozen=True)
class Line:
    number: int
    text: str

    @property
    def is_gap(self) -> bool:
        return bool(RULE.fullmatch(self.text))

    @property
    def size(self) -> tuple[int, int] | None:
        match = SIZE.fullmatch(self.text)
        return (int(match[1]), int(match[2])) if match else None

    @property
    def count(self) -> int | None:
        return int(self.text) if COUNT.fullmatch(self.text) else None

    @property
    def wrap(self) -> bool | None:
        """What a `WRAP` or `NO_WRAP` line says."""
        match = FLAG.fullmatch(self.text)
        return not match[1] if match else None

    @property
    def is_separated(self) -> bool:
        """Whether it is single cells with spaces, commas or the like between them."""
        cells = CELL_SEPARATOR.split(self.text.strip("|").strip())
        return len(cells) > 1 and all(len(cell) == 1 for cell in cells)

    @property
    def row(self) -> str:
        return CELL_SEPARATOR.sub("", self.text) if self.is_separated else self.text


def lines_of(text: str) -> list[Line]:
    """Trimmed, and without what a spreadsheet adds: quotes around cells, and empty cells at the ends."""
    lines = [
        re.sub(r'(?<![^\s,;])"([^"]*)"(?![^\s,;])', r"\1", line).strip().strip(",;").strip()
        for line in text.split("\n")
    ]
    is_double_spaced = len(lines) > 4 and not any(lines[1::2])
    return [Line(number, line) for number, line in enumerate(lines, 1) if not (is_double_spaced and number % 2 == 0)]


def words_in(lines: list[Line], longest: int) -> list[str]:
    """A line is one word or phrase, unless it has commas, is the only one, or is too long for the grid."""
    texts = [
        text
        for line in lines
        if not line.is_gap and (text := LABEL.sub("", line.text, count=1) if LABEL.match(line.text) else line.text)
    ]
    words: list[str] = []
    for text in texts:
        items = [item for item in WORD_SEPARATOR.split(text) if item]
        is_several = len(items) == 1 and (
            len(texts) == 1 or (text.count(" ") > 1 and len(text.replace(" ", "")) > longest)
        )
        words += text.split() if is_several else items
    return words


def is_like(line: Line, row: Line) -> bool:
    return not line.is_gap and line.is_separated == row.is_separated and len(line.row) == len(row.row)


@dataclass(frozen=True)
class Puzzle:
    """Case is kept. Each row of the grid has one character for each cell."""

    grid: list[str]
    words: list[str]
    wrap: bool = False


class MalformedError(Exception):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")
