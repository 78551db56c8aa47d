"""What `--lexicon` and `--leaves` mean."""

from pathlib import Path

import lexmill
from lexmill.lexicons.word_list import WordList
from lexmill.readers.par_lexicons import names_a_file


def choose_lexicon(typed: str | None, encoding: str | None) -> str | WordList | None:
    """A built-in name, else a file if there is one, else a name."""
    return lexmill.read_word_list(Path(typed), encoding=encoding) if typed and names_a_file(typed) else typed


def choose_leaves(typed: str | None, encoding: str | None) -> WordList | None:
    return None if typed is None else lexmill.read_leaves(typed, encoding=encoding)
