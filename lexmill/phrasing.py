"""Pieces of the messages that users read."""

from collections.abc import Iterable
from difflib import get_close_matches

LONGEST_QUOTE = 60


def quote(text: object) -> str:
    """Show a user's value in a message: short, on one line, with control characters escaped."""
    if isinstance(text, str) and len(text) > LONGEST_QUOTE:
        return repr(text[:LONGEST_QUOTE] + "…")
    shown = repr(text)
    return shown if isinstance(text, str) or len(shown) <= LONGEST_QUOTE else shown[:LONGEST_QUOTE] + "…"


def nearest(name: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    """The known name that `name` is most likely a slip for."""
    matches = get_close_matches(name[:LONGEST_QUOTE].lower(), list(known), n=1, cutoff=likeness)
    return matches[0] if matches else None


def unknown(what: str, name: object, known: Iterable[str]) -> str:
    """Say that a name is unknown, and suggest the nearest one or else list them all."""
    choices = list(known)
    match = nearest(str(name), choices)
    hint = f"did you mean {match!r}?" if match else f"choose from {', '.join(choices)}"
    return f"unknown {what} {quote(name)}; {hint}"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def printable(text: str) -> str:
    """Escape whatever could move a terminal's cursor, recolour it or reorder its line."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)
