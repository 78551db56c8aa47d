"""What `--lexicon` and `--leaves` mean."""

from pathlib import Path

import lexmill
from lexmill.lexicons.word_list import BUILT_IN_LEXICONS, WordList


def choose_lexicon(typed: str | None, encoding: str | None) -> str | WordList | None:
    """A built-in name, else a file if there is one, else a name."""
    if typed is None or typed.lower() in BUILT_IN_LEXICONS:
        return typed
    path = Path(typed)
    if "/" in typed or path.suffix or (path.exists() and not path.is_dir()):
        return lexmill.read_word_list(path, encoding=encoding)
    return typed


def choose_leaves(typed: str | None, encoding: str | None) -> WordList | None:
    return None if typed is None else lexmill.read_leaves(typed, encoding=encoding)
