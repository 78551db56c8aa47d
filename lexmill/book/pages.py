"""A whole book: its title page, the puzzles, their keys, and any results that are no puzzles."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby
from typing import NamedTuple

from lexmill.book import ladders, word_searches
from lexmill.book.fonts import missing_letter
from lexmill.book.marks import Block, DoesNotFitError, Lines, Page, Placed, Text
from lexmill.book.options import BOTTOM_MARGIN, INNER_MARGIN, OUTER_MARGIN, TOP_MARGIN, BookOptions
from lexmill.book.paragraphs import LEADING, baseline, heading, one_line, paragraph, wrap
from lexmill.book.stacking import GAP, flow, stacked
from lexmill.errors import InputError
from lexmill.games.kind import PrintedPuzzle
from lexmill.games.kinds import KINDS, text_of
from lexmill.text.letters import split_cells
from lexmill.text.phrasing import counted, listed, printable, quote, shorten
from lexmill.wire.result_line import Fields, ResultLine, number_of

Line = ResultLine[Fields | None]

TITLE_KEYS = ("title", "theme", "name", "titles", "themes", "topic", "category", "puzzle")
LONGEST_TITLE, MOST_FAULTS = 1000, 10
FOOT_MARGIN = 30
"""From the foot of the page to the page's number."""


class Entry(NamedTuple):
    """One word search or one ladder."""

    number: int
    title: str
    puzzle: PrintedPuzzle

    @property
    def label(self) -> str:
        return f"{self.number}. {self.title}" if self.title else f"Puzzle {self.number}"


def puzzle_in(line: Line) -> PrintedPuzzle | None:
    page = KINDS[line.kind].page if line.kind else None
    return page(line.result) if page and line.result else None


def title_of(line: Line) -> str:
    meta = {key.strip().lower(): value for key, value in (line.meta or {}).items()}
    titles = (one_line(str(title)) for title in (*map(meta.get, TITLE_KEYS), line.id) if title is not None)
    return shorten(next(filter(None, titles), ""), LONGEST_TITLE)


class Book:
    """`lines` gives all the results, anew each time. With `needs_fonts`, each letter must be in a font here."""

    def __init__(self, lines: Callable[[], Iterable[Line]], options: BookOptions, *, needs_fonts: bool) -> None:
        self._lines, self.options, self._needs_fonts = lines, options, needs_fonts
        self._faults: dict[int, str] = {}
        counts: Counter[bool] = Counter(bool(entry.puzzle.grid) for entry in self._entries())
        self.word_searches = counts[True]
        self._contents = [counted(counts[True], "word search", "word searches")] * bool(counts[True])
        self._contents += [counted(counts[False], "word ladder")] * bool(counts[False])
        usual = "Word Puzzles" if len(counts) != 1 else "Word Searches" if counts[True] else "Word Ladders"
        self.title = one_line(options.title or "")[:LONGEST_TITLE] or usual

    def pages(self) -> Iterator[Page]:
        """Odd pages lie on the right, with their inner margin on the left. Raises InputError for what cannot fit."""
        book = self.options
        for number, page in enumerate(chain([self._title_page()], self._puzzles(), self._keys(), self._others()), 1):
            if number > 1:
                y = book.height + BOTTOM_MARGIN - FOOT_MARGIN
                page.append(
                    Placed(0, y, Block(0, 0, [Text(book.width / 2, 0, str(number), book.size(9), is_centred=True)]))
                )
            left = INNER_MARGIN if number % 2 else OUTER_MARGIN
            if not self._faults:
                yield [Placed(left + x, TOP_MARGIN + y, block) for x, y, block in page]
        self._raise_faults()

    def _entries(self) -> Iterator[Entry]:
        number = 0
        for line in self._lines():
            if puzzle := puzzle_in(line):
                title = title_of(line)
                for part in [PrintedPuzzle(ladders=[ladder]) for ladder in puzzle.ladders] or [puzzle]:
                    yield Entry(number := number + 1, title, part)

    def _title_page(self) -> Page:
        book = self.options
        if self._needs_fonts and (letter := missing_letter(self.title)):
            raise InputError(f"the book's title cannot be printed: {no_font(letter)}")
        try:
            title = heading(self.title, book.width, 40 if book.width > 400 else 30, 16, most_lines=8)
        except DoesNotFitError:
            raise InputError("the book's title is too long for its page") from None
        rule = Block(book.width, 0, [Lines([(0.3 * book.width, 0, 0.7 * book.width, 0)])])
        contents = paragraph(listed(self._contents), book.width, book.size(14))
        block = stacked(title, 1.5 * GAP, rule, 1.5 * GAP, contents)
        return [Placed(0, 0.36 * (book.height - block.height), block)]

    def _header(self, title: str, sentence: str = "") -> Block:
        book = self.options
        below = [3, paragraph(sentence, book.width, book.size(10))] if sentence else []
        return stacked(heading(title, book.width, 18, book.least_size), *below, GAP)  # type: ignore[arg-type]

    def _puzzles(self) -> Iterator[Page]:
        book, header = self.options, self._header(ladders.HEADING, ladders.INSTRUCTION)

        def draw(entry: Entry) -> Block:
            if entry.puzzle.grid:
                return word_searches.puzzle_page(entry.label, entry.puzzle, book)
            return ladders.ladder_block(entry.label, entry.puzzle.ladders[0], book, book.height - header.height)

        for are_searches, entries in groupby(self._entries(), key=lambda entry: bool(entry.puzzle.grid)):
            blocks = self._drawn(entries, draw)
            yield from (
                ([Placed(0, 0, block)] for block in blocks)
                if are_searches
                else flow(header, blocks, book.height, 1.5 * GAP)
            )

    def _keys(self) -> Iterator[Page]:
        book, header = self.options, self._header("Answers")

        def draw(entry: Entry) -> Block:
            if entry.puzzle.grid:
                return word_searches.key_block(entry.label, entry.puzzle, book, book.height - header.height)
            return ladders.key_block(entry.label, entry.puzzle.ladders[0], book, book.height - header.height)

        return flow(header, self._drawn(self._entries(), draw), book.height)

    def _drawn(self, entries: Iterable[Entry], draw: Callable[[Entry], Block]) -> Iterator[Block]:
        """It goes on past a fault, so that one run names several."""
        for entry in entries:
            try:
                if self._needs_fonts and (letter := missing_letter(text_in(entry))):
                    raise DoesNotFitError(no_font(letter))
                yield draw(entry)
            except DoesNotFitError as error:
                name = f"puzzle {entry.number}" + (f" ({quote(entry.title)})" if entry.title else "")
                self._faults.setdefault(entry.number, f"{name}: {error}")
                if len(self._faults) > MOST_FAULTS:
                    self._raise_faults()

    def _raise_faults(self) -> None:
        if faults := [self._faults[number] for number in sorted(self._faults)]:
            more = ["and there are more"] * (len(faults) > MOST_FAULTS)
            paper = f"{self.options.paper} paper" + (" in large print" if self.options.large_print else "")
            raise InputError(f"the book cannot be printed on {paper}: {'; '.join(faults[:MOST_FAULTS] + more)}")

    def _others(self) -> Iterator[Page]:
        """So that no job goes missing: those that failed, or are of other kinds."""
        book, size = self.options, self.options.size(9)

        def blocks() -> Iterator[Block]:
            for line in self._lines():
                if not puzzle_in(line):
                    label = ", ".join(filter(None, [f"Job {number_of(line)}", title_of(line), line.kind]))
                    for place, text in enumerate(chain([label], text_of(line))):
                        for part in wrap(self._legible(text), book.width, size, not place):
                            yield Block(book.width, LEADING * size, [Text(0, baseline(0, size), part, size, not place)])

        return iter(()) if self._faults else flow(self._header("Other results"), blocks(), book.height, gap=0)

    def _legible(self, text: str) -> str:
        text = printable(text)
        if not (self._needs_fonts and missing_letter(text)):
            return text
        return "".join(ascii(cell)[1:-1] if missing_letter(cell) else cell for cell in split_cells(text))


def text_in(entry: Entry) -> str:
    puzzle = entry.puzzle
    cells = {cell for row in puzzle.grid for cell in row}
    return one_line(
        " ".join([entry.title, *puzzle.words, *sorted(cells), *chain(*puzzle.ladders), puzzle.message or ""])
    )


def no_font(letter: str) -> str:
    return (
        f"no font on this machine holds {quote(letter)} (U+{ord(letter[0]):04X}), so install a TrueType font that does"
    )
