"""Each line that holds anything is used, or fails with its place, or is named in a note.

Every line made here has a word of its own, so the test can tell where each one went.
"""

import re
from contextlib import suppress
from itertools import count, product

from hypothesis import given, settings
from hypothesis import strategies as st

from lexmill import InputError
from lexmill.readers.job_file import Reading, parse_jobs
from lexmill.readers.notes import Notes
from lexmill.readers.puzzle_file import parse_puzzles
from lexmill.readers.word_list import parse_word_list
from lexmill.wire.chunks import Refusal
from tests.unit.test_job_files import workbook

OWN_WORDS = ["z" + "".join(letters) for letters in product("bcdfg", "hjklm", "npqvw")]


def filled(templates):
    """Each `@` becomes a new word, and each `~` the same with spaces between its letters."""
    numbers, lines, words = count(), [], []
    for template in templates:
        own = [OWN_WORDS[next(numbers) * 7 % len(OWN_WORDS)] for _ in re.findall("[@~]", template)]
        rest = iter(own)
        lines.append(re.sub("[@~]", lambda mark, rest=rest: (" " * (mark[0] == "~")).join(next(rest)), template))
        words.append(own)
    return lines, words


def lines_named(notes):
    named = set()
    for note in notes:
        for places in re.findall(r"(?:line|row) (\d+) \(", note) + re.findall(r"(?:lines|rows) \(([^;]*);", note):
            for first, _, last in (span.partition(" to ") for span in places.split(", ")):
                named.update(range(int(first), int(last or first) + 1))
    return named


def unaccounted(words, used, notes):
    named = lines_named(notes)
    return [word for number, own in enumerate(words, 1) for word in own if word not in used and number not in named]


def text_of(chunks):
    entries = (entry for chunk in chunks for entry in chunk.entries)
    return b" ".join(
        entry.text + entry.known_fields if isinstance(entry, Refusal) else entry for entry in entries
    ).decode()


def files(*templates):
    return st.lists(st.sampled_from(["", *templates]), min_size=1, max_size=12).map(filled)


KINDS = st.sampled_from(
    [None, None, "ladder", "scrabble", "lexicon.contains", "ladder.check", "puzzle.generate", "puzzle.boggle"]
)
HEADERS = ("start,end", "From,To", "letters", "word", "id,start,end,by", "start;end")
ROWS = ("@", "@,@", "@,@", "@ @", "@;@", "@,@,@,@", "rack,pins", "# @", "@ of the @", ",@", "#N/A,@")


@settings(max_examples=600)
@given(
    files(*HEADERS, *ROWS, '"@,@', '@,@"', '@,"@"', '@,@,@,"@', '{"id": "@"}', "2 2"), KINDS, st.sampled_from([5, 1000])
)
def test_job_files(file, kind, block):
    (lines, words), notes = file, Notes("jobs")
    data = "\n".join(lines).encode()
    with suppress(InputError):
        chunks = list(parse_jobs((data[at : at + block] for at in range(0, len(data), block)), notes, Reading(kind)))
        assert unaccounted(words, text_of(chunks), notes.sentences()) == []


@settings(max_examples=150)
@given(files(*HEADERS[:-1], *ROWS), st.integers(0, 12), KINDS)
def test_workbooks(file, cut, kind):
    (lines, words), notes = file, Notes("jobs")
    rows = [line.split(",") for line in lines]
    with suppress(InputError):
        used = text_of(list(parse_jobs([workbook(rows[:cut], rows[cut:])], notes, Reading(kind))))
        for title, own in (("Sheet1", words[:cut]), ("Sheet2", words[cut:])):
            on_sheet = [note for note in notes.sentences() if title in note]
            assert "left out the sheet" in "".join(on_sheet) or unaccounted(own, used, on_sheet) == []


@settings(max_examples=600)
@given(
    files(
        "@", "@", "@ @", "@,@", "@ 5", "5 @", "@/X", "\t@", "# @", "@ is a @", '"@", "@",', "x = [", "---", "3", "@'s"
    )
)
def test_word_lists(file):
    lines, words = file
    with suppress(InputError):
        read = parse_word_list("\n".join(lines), "list")
        assert unaccounted(words, read.words, read.notes) == []


@settings(max_examples=1500)
@given(
    files(
        "@",
        "@",
        "@",
        "~",
        "~",
        "~",
        "@ @",
        "@x",
        "• @",
        "~   @",
        "@: @",
        "@:",
        "@ on page 2",
        "---",
        "2 4",
        "2",
        "WRAP",
    )
)
def test_word_searches(file):
    lines, words = file
    with suppress(InputError):
        puzzles = parse_puzzles("\n".join(lines), "puzzle")
        used = "\n".join(text.replace(" ", "") for puzzle in puzzles for text in (*puzzle.grid, *puzzle.words))
        assert unaccounted(words, used, puzzles[0].notes) == []
