import pytest

from lexmill import InputError, Puzzle, read_puzzle


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "puzzle.txt").write_text(text.replace(" / ", "\n"), newline="")
        return read_puzzle(tmp_path / "puzzle.txt")

    return read


def test_case_is_kept_and_later_lines_are_ignored(read):
    assert read("2 3 / CaT / ack / 1 / Cat / made by hand / 7") == Puzzle(["CaT", "ack"], ["Cat"])


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("2 3 / cat / ac / 1 / cat", "line 3"),
        ("3 3 / cat / ack", "line 4"),
        ("2 3 / cat / ack / 2 / cat", "line 6"),
        ("0 3 / 1 / cat", "line 1"),
        ("", "line 1"),
    ],
)
def test_a_malformed_file_names_the_line(read, text, place):
    with pytest.raises(InputError, match=f"puzzle.txt, {place}: "):
        read(text)
