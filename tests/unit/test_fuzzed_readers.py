"""Any bytes give a result or one of our errors."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexmill import InputError
from lexmill.games.puzzle.grid import cells_of
from lexmill.games.scrabble.rules.board import SIZE
from lexmill.readers.board_file import parse_board
from lexmill.readers.gcg import parse_game
from lexmill.readers.job_file import Reading, parse_jobs
from lexmill.readers.notes import Notes
from lexmill.readers.puzzle_file import parse_puzzles
from lexmill.readers.text import decode
from lexmill.readers.word_list import parse_word_list
from lexmill.wire.chunks import Chunk
from tests.support.environment import EXAMPLES
from tests.unit.test_job_files import SAVINGS, TEXTS, workbook

PIECES = [
    *'\n\n\n ,;\t"[]{}:/.-?#>*x3',
    "\r",
    "\0",
    "é",
    "İ",
    "ß",
    "cat",
    "start",
    "end",
    "kind",
    "meta",
    "2 2",
    "WRAP",
    "--",
    "+5 5",
    "word",
]
pieces = st.lists(st.sampled_from(PIECES), max_size=30).map("".join).map(str.encode)


@st.composite
def damaged(draw, *samples):
    data = draw(st.sampled_from([*samples, b""]))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(data)))
        data = data[:start] + draw(pieces | st.binary(max_size=6)) + data[start + draw(st.integers(0, 20)) :]
    return data


JOB_FILES = [
    *map(str.encode, TEXTS.values()),
    *(save(TEXTS["csv"]) for save in SAVINGS.values()),
    workbook([["letters"], ["hat"]]),
]


@settings(max_examples=1000)
@given(
    damaged(*JOB_FILES),
    st.sampled_from([None, "ladder", "scrabble", "ladder.check", "lexicon.info"]),
    st.sampled_from([None, None, "utf-8", "utf-16", "hex"]),
)
def test_job_files(data, kind, encoding):
    with suppress(InputError):
        for chunk in parse_jobs([data[:40], data[40:]], Notes("jobs"), Reading(kind, encoding)):
            assert len(Chunk.unpack(chunk.pack()).entries) == len(chunk.lines) > 0


def is_rectangle(rows):
    return len({len(row) for row in cells_of(rows)}) == 1


READERS = {
    "word list": (
        [b"A title\n\nword,score\ncat,5\ndog,6\n", b"cat\ndog\n"],
        lambda text: all(word[0].isalpha() for word in parse_word_list(text, "list").words),
    ),
    "puzzle": (
        [(EXAMPLES / "woodland.txt").read_bytes(), b"a b\nc d\n\nab\n", b"abc\ndef\n\nab\n"],
        lambda text: all(is_rectangle(puzzle.grid) for puzzle in parse_puzzles(text, "puzzle")),
    ),
    "board": (
        [(EXAMPLES / "board.txt").read_bytes()],
        lambda text: len("".join(parse_board(text, "board", "german").rows)) == SIZE**2,
    ),
    "game": ([(EXAMPLES / "game.gcg").read_bytes()], lambda text: len(parse_game(text, "game").board) == SIZE**2),
}


@pytest.mark.parametrize("reader", READERS)
@settings(max_examples=600)
@given(st.data())
def test_text_files(reader, data):
    samples, gives_a_sound_result = READERS[reader]
    with suppress(InputError):
        assert gives_a_sound_result(decode(data.draw(damaged(*samples)), reader, None))
