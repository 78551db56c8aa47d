"""A word search's page, and its key."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from lexmill.book.fonts import width_of
from lexmill.book.marks import RING_WIDTH, Block, Box, DoesNotFitError, Letters, Lines, Mark, Ring, Text
from lexmill.book.options import BookOptions
from lexmill.book.paragraphs import LEADING, baseline, heading, one_line, paragraph
from lexmill.book.stacking import GAP, column_width, stacked
from lexmill.games.kind import PrintedPuzzle
from lexmill.games.puzzle.grid import DIRECTIONS, STEPS, cells_between
from lexmill.text.letters import as_capital, read_word
from lexmill.text.phrasing import counted, listed
from lexmill.wire.result_line import Fields

LARGEST_CELL, LARGEST_KEY_CELL = 42, 20
LETTER_SHARE, KEY_LETTER_SHARE, TIGHTEST_SHARE = 0.62, 0.68, 0.88
"""The size of a letter, as a share of its cell."""
FRAME = 0.15
"""The space between the cells and the line round them, as a share of a cell."""
LIST_SIZES = (13, 12, 11, 10, 9, 8, 7)
MOST_COLUMNS, USUAL_COLUMNS = 10, 4
KEYS_ON_A_PAGE = ((2, 3), (2, 2), (1, 2), (1, 1))

STRAIGHT = {"E": "across", "S": "down", "W": "backwards", "N": "up"}
DIAGONAL = {"SE": "down to the right", "NE": "up to the right", "SW": "down to the left", "NW": "up to the left"}


def instruction(puzzle: PrintedPuzzle) -> str:
    used = {hit["direction"] for hit in puzzle.hits if hit["start"] != hit["end"]}
    ways = [name for direction, name in STRAIGHT.items() if direction in used]
    if diagonals := [name for direction, name in DIAGONAL.items() if direction in used]:
        ways.append("diagonally" + ("" if len(diagonals) == len(DIAGONAL) else f" ({', '.join(diagonals)})"))
    sentence = f"Find the words. They run {listed(ways)}." if ways else "Find the words."
    if any(len(list(strokes_of(hit, puzzle))) > 1 for hit in puzzle.hits):
        sentence += " Some go on at the opposite edge."
    return sentence + (" The first letters left over spell a message." if puzzle.message else "")


def puzzle_page(label: str, puzzle: PrintedPuzzle, book: BookOptions) -> Block:
    """The list of words takes the largest type that leaves the grid's letters at least as large."""
    top = stacked(
        heading(label, book.width, 22 if book.width > 400 else 18, book.size(11)),
        3,
        paragraph(instruction(puzzle), book.width, book.size(10)),
    )
    blanks = message_blanks(puzzle.message, book) if puzzle.message else Block(0, 0, [])
    words = sorted(map(one_line, puzzle.words), key=lambda word: (read_word(word), word.casefold(), word))
    room, gap = book.height - top.height - blanks.height, GAP / 2
    if len(words) * LEADING * book.least_size > MOST_COLUMNS * room:
        raise too_large(puzzle)
    for size in dict.fromkeys(map(book.size, LIST_SIZES)):
        for most_columns in (USUAL_COLUMNS, MOST_COLUMNS):
            word_list = in_columns(words, book.width, size, most_columns)
            side = cell_side(puzzle, book.width, room - word_list.height - 2 * gap, LARGEST_CELL)
            is_last = size == book.least_size and most_columns == MOST_COLUMNS
            is_roomy = side * LETTER_SHARE >= size or side == cell_side(puzzle, book.width, math.inf, LARGEST_CELL)
            if word_list.width <= book.width and (is_roomy or is_last) and side * TIGHTEST_SHARE >= book.least_size:
                grid = grid_block(puzzle, book.width, side, book.size(side * LETTER_SHARE))
                gap = min((room - word_list.height - grid.height) / 2, 1.5 * GAP)
                return stacked(top, gap, grid, gap, word_list, blanks)
    raise too_large(puzzle)


def too_large(puzzle: PrintedPuzzle) -> DoesNotFitError:
    grid = f"{len(puzzle.grid)}×{len(puzzle.grid[0])} grid"
    return DoesNotFitError(f"its {grid} and {counted(len(puzzle.words), 'word')} do not fit on a page")


def key_block(label: str, puzzle: PrintedPuzzle, book: BookOptions, height: float) -> Block:
    """As small as can be read, so that several share a page of this height."""
    for across, down in KEYS_ON_A_PAGE:
        width, is_last = column_width(book.width, across), across == down == 1
        top = paragraph(label, width, book.size(9), is_bold=True)
        message = paragraph(one_line(puzzle.message), width, book.size(8)) if puzzle.message else Block(0, 0, [])
        room = column_width(height, down) - top.height - message.height - 4
        side = cell_side(puzzle, width, room, LARGEST_CELL if book.large_print else LARGEST_KEY_CELL)
        if side * (TIGHTEST_SHARE if is_last else KEY_LETTER_SHARE) >= book.least_size:
            grid = grid_block(puzzle, width, side, book.size(side * KEY_LETTER_SHARE), has_rings=True)
            return stacked(top, 2, grid, 2, message)
    raise too_large(puzzle)


def cell_side(puzzle: PrintedPuzzle, width: float, height: float, largest: float) -> float:
    return min(width / (len(puzzle.grid[0]) + 2 * FRAME), height / (len(puzzle.grid) + 2 * FRAME), largest)


def grid_block(puzzle: PrintedPuzzle, width: float, side: float, size: float, has_rings: bool = False) -> Block:
    rows, cols = len(puzzle.grid), len(puzzle.grid[0])
    left, top = (width - cols * side) / 2, FRAME * side
    marks: list[Mark] = [Letters(left, top, [list(map(as_capital, row)) for row in puzzle.grid], side, size)]
    if any(" " in row for row in puzzle.grid):
        edges = outline_of(puzzle.grid)
        marks.append(
            Lines([(left + a * side, top + b * side, left + c * side, top + d * side) for a, b, c, d in edges])
        )
    else:
        marks.append(Box(left - top, 0, cols * side + 2 * top, rows * side + 2 * top, radius=side / 4))
    for hit in puzzle.hits if has_rings else ():
        for row, col, end_row, end_col in strokes_of(hit, puzzle):
            length, angle = math.hypot(end_row - row, end_col - col), math.atan2(end_row - row, end_col - col)
            x, y = left + (col + 0.5) * side, top + (row + 0.5) * side
            marks.append(Ring(x, y, length * side, math.degrees(angle), RING_WIDTH * side))
    return Block(width, (rows + 2 * FRAME) * side, marks)


def outline_of(grid: Sequence[Sequence[str]]) -> Iterator[tuple[int, int, int, int]]:
    """The edges between a shape's cells and the blank ones, as two corners each."""
    inside = {(row, col) for row, cells in enumerate(grid) for col, cell in enumerate(cells) if cell != " "}
    for row in range(len(grid) + 1):
        for col in range(len(grid[0]) + 1):
            if ((row, col) in inside) != ((row - 1, col) in inside):
                yield col, row, col + 1, row
            if ((row, col) in inside) != ((row, col - 1) in inside):
                yield col, row, col, row + 1


def strokes_of(hit: Fields, puzzle: PrintedPuzzle) -> Iterator[tuple[int, int, int, int]]:
    """The straight stretches of a hit, as two cells each: one, unless it wraps."""
    down, right = STEPS[DIRECTIONS.index(hit["direction"])]
    cells = cells_between(hit["start"], hit["end"], hit["direction"], len(puzzle.grid), len(puzzle.grid[0]))
    start = cells[0]
    for cell, following in pairwise(cells):
        if following != (cell[0] + down, cell[1] + right):
            yield (*start, *cell)
            start = following
    yield (*start, *cells[-1])


def in_columns(words: list[str], width: float, size: float, most_columns: int) -> Block:
    """In as many columns as fit, read downward. It is wider than `width` only if a single word is."""
    widths = [width_of(word, size) for word in words] or [0]
    for depth in range(-(-len(widths) // most_columns), len(widths) + 1):
        columns = [max(widths[start : start + depth]) for start in range(0, len(widths), depth)]
        if (spare := width - sum(columns)) >= size * (len(columns) - 1):
            break
    gap = min(spare / max(len(columns) - 1, 1), 3 * size)
    marks: list[Mark] = []
    x = (spare - gap * (len(columns) - 1)) / 2
    for number, column in enumerate(columns):
        part = words[number * depth : (number + 1) * depth]
        marks += [Text(x, baseline(line, size), word, size) for line, word in enumerate(part)]
        x += column + gap
    return Block(max(width, *columns), depth * LEADING * size, marks)


def message_blanks(message: str, book: BookOptions) -> Block:
    """A line to write each letter on, so that the solver knows where the words part and the message ends."""
    words = ["\u00a0".join("_" * len(reading)) for word in message.split() if (reading := read_word(word))]
    return stacked(GAP / 2, paragraph("\u00a0\u00a0\u00a0 ".join(words), book.width, 18))
