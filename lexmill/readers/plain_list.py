"""Jobs of one kind with no header: one on each line, or one in each block of lines."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from lexmill import limits
from lexmill.errors import InputError, TooLargeError
from lexmill.games.job import CellForm
from lexmill.games.kinds import KINDS
from lexmill.readers.cells import SEPARATORS, column_for, describe_error, is_array, split_items
from lexmill.readers.notes import Notes
from lexmill.readers.puzzle_layouts.lines import SIZE
from lexmill.readers.rows import encode_fields
from lexmill.text.letters import as_seen, split_cells
from lexmill.text.list_marks import without_list_marks
from lexmill.text.phrasing import counted, quote
from lexmill.wire.chunks import Entry, Numbered, Refusal

BETWEEN_WORDS = re.compile(r"(?:->|[\s,;|→\"])+")
BETWEEN_ROWS = re.compile(r"[\s,;|/\"]+")
LONG_WORD = re.compile(r"\w{4}")
GRID_FORMS = (CellForm.ROWS, CellForm.DICE)
SAMPLE_LINES = 50
BOARD_SIDES = {16: 4, 25: 5}


class ListLine(NamedTuple):
    number: int
    text: str  # empty for a blank line


def read_plain_list(groups: Iterable[list[str]], kind: str, given: frozenset[str], notes: Notes) -> Iterator[Numbered]:
    """A line may leave out the fields that are `given` a default."""
    fields = KINDS[kind].fields_on("")
    if not fields:
        raise InputError(f"{notes.name} has no header row, and a {kind} job cannot be written as a plain line")
    lines = without_comments(groups, notes)
    if (column := column_for(kind, fields[0])).is_list:
        sample: list[ListLine | None] = []
        for line in lines:
            sample.append(line)
            if len(sample) >= SAMPLE_LINES or (line is None and is_one_job_a_line(sample, column.form)):
                break
        lines = chain(sample, lines)
        if not is_one_job_a_line(sample, column.form):
            yield from read_blocks(filter(None, lines), kind, fields[0], notes)
            return
    is_first = True
    for line in lines:
        if line is None:
            yield None
        elif line.text:
            if (
                is_first
                and len(fields) > 1
                and tuple(BETWEEN_WORDS.split(line.text.lower())) in (fields, tuple(KINDS[kind].other_names))
            ):
                notes.leave_out(*line, "a header")
            else:
                yield line.number, line_job(line.text, kind, given)
            is_first = False


def without_comments(groups: Iterable[list[str]], notes: Notes) -> Iterator[ListLine | None]:
    """With None wherever the input that has arrived runs out."""
    number = 0
    for group in groups:
        for text in map(str.strip, group):
            number += 1
            if text.startswith("#") and not describe_error(BETWEEN_WORDS.split(text, maxsplit=1)[0]):
                notes.leave_out(number, text, "a comment")
            else:
                yield ListLine(number, text if text.strip(",;") else "")
        yield None


def line_job(text: str, kind: str, given: frozenset[str]) -> Entry:
    fields = KINDS[kind].fields_on(text)
    known_fields = b'{"kind":"%b"}' % kind.encode()
    if "#" in text and (error := next(filter(None, map(describe_error, BETWEEN_WORDS.split(text))), None)):
        return Refusal.of_text(f"a cell {error}", text, known_fields)
    if len(fields) == 1:
        read = column_for(kind, fields[0]).read or str
        return encode_fields({"kind": kind, fields[0]: read(text.strip('",;').strip())})
    words = list(filter(None, BETWEEN_WORDS.split(text)))
    if len(words) == len(set(fields) - given):
        fields = tuple(field for field in fields if field not in given)
    if len(words) != len(fields):
        message = f"expected {' and '.join(fields)}, but {quote(text)} has {counted(len(words), 'word')}"
        return Refusal.of_text(message, text, known_fields)
    return encode_fields({"kind": kind, **dict(zip(fields, words, strict=True))})


def is_one_job_a_line(sample: list[ListLine | None], form: CellForm | None) -> bool:
    """Whether at least half of the lines hold a whole list, and not one item of it."""
    texts = [line.text.strip('",;') for line in sample if line and line.text]
    return 2 * sum(is_array(text) or is_whole_list(text, form) for text in texts) >= max(len(texts), 1)


def is_whole_list(text: str, form: CellForm | None) -> bool:
    if form in GRID_FORMS:
        widths = {len(split_cells(row)) for row in BETWEEN_ROWS.split(text)}
        return "/" in text or (
            bool(BETWEEN_ROWS.search(text)) and len(widths) == 1 and widths != {1} and not SIZE.fullmatch(text)
        )
    # Two words with only a space between them are one item, in a list that may hold phrases.
    return len(split_items(text)) >= (2 if form is not CellForm.PHRASES or SEPARATORS.search(text) else 3)


def read_blocks(lines: Iterable[ListLine], kind: str, field: str, notes: Notes) -> Iterator[Numbered]:
    """Blank lines part the jobs. A line that stands alone is a title, unless all do."""
    alone: list[ListLine] = []
    has_blocks = False
    for block in blocks_of(lines, column_for(kind, field).form in GRID_FORMS, notes):
        if len(block) == 1:
            alone += block
            if len(alone) > limits.PUZZLE_WORDS:
                raise too_long(alone[0], notes)
        else:
            has_blocks = True
            for title in alone:
                notes.leave_out(*title, "a title")
            alone.clear()
            yield block_job(block, kind, field, notes)
    if alone and not has_blocks:
        yield block_job(alone, kind, field, notes)
    for line in alone if has_blocks else ():
        notes.leave_out(*line, "a footer")


def blocks_of(lines: Iterable[ListLine], has_sizes: bool, notes: Notes) -> Iterator[list[ListLine]]:
    block: list[ListLine] = []
    size = 0
    for line in chain(lines, [ListLine(0, "")]):
        if block and (not line.text or (has_sizes and SIZE.fullmatch(line.text))):
            yield block
            block, size = [], 0
        if line.text:
            block.append(line)
            if (size := size + len(line.text)) > limits.JOB_BYTES:
                raise too_long(block[0], notes)


def too_long(first: ListLine, notes: Notes) -> TooLargeError:
    return TooLargeError(f"{notes.place(first.number)}: the job that begins here is far too long")


def block_job(block: list[ListLine], kind: str, field: str, notes: Notes) -> tuple[int, Entry]:
    first = block[0].number
    if column_for(kind, field).form in GRID_FORMS:
        job = grid_job(block, kind, field, notes)
    else:
        items = [item.strip('" ') for line in block for item in SEPARATORS.split(line.text) if item.strip('" ')]
        if error := next(filter(None, map(describe_error, items)), None):
            return first, Refusal.of_text(f"a cell {error}", "\n".join(items))
        job = encode_fields({"kind": kind, field: without_list_marks(items)})
    notes.add("took each block of lines for one job")
    return first, job


def grid_job(block: list[ListLine], kind: str, field: str, notes: Notes) -> Entry:
    """Rows, perhaps under their size or a title. The model checks that they are even."""
    rows = [as_seen(line.text).replace('"', "").strip(",;") for line in block]
    widths = [len(cells if len(cells := BETWEEN_ROWS.split(row)) > 1 else split_cells(row)) for row in rows]
    is_spaced = [bool(BETWEEN_ROWS.search(row)) for row in rows]
    text = "\n".join(rows)
    if size := SIZE.fullmatch(rows[0]):
        if widths[1:] != [int(size[2])] * min(int(size[1]), len(rows)):
            return Refusal.of_text(f"the rows below do not have the size {quote(rows[0])}", text)
        del rows[0]
    elif len(rows) > 2 and (is_spaced[0] != is_spaced[1] or (is_spaced[0] and LONG_WORD.search(rows[0]))):
        notes.leave_out(*block[0], "a title")
        del rows[0]
    elif column_for(kind, field).form is CellForm.DICE and not any(is_spaced) and (side := BOARD_SIDES.get(widths[0])):
        raise InputError(
            f"{notes.place(block[0].number)}: this could be a {side}×{side} board, or one row of a larger one; "
            f"for a board put / between its rows, and for a row put the size, as in {len(rows)}x{widths[0]}, above"
        )
    return encode_fields({"kind": kind, field: rows})
