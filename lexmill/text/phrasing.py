"""Pieces of the messages that users read."""

from collections.abc import Iterable, Sequence

LONGEST_QUOTE = 60
MOST_SLIPS = 3


def quote(text: object) -> str:
    """Show a user's value in a message: short, on one line, with control characters escaped."""
    if isinstance(text, str) and len(text) > LONGEST_QUOTE:
        return repr(text[:LONGEST_QUOTE] + "…")
    shown = repr(text)
    return shown if isinstance(text, str) or len(shown) <= LONGEST_QUOTE else shown[:LONGEST_QUOTE] + "…"


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def is_within_slips(typed: str, name: str, slips: int) -> bool:
    """Whether so many letters added, dropped, changed or swapped with the next turn one into the other."""
    if abs(len(typed) - len(name)) > slips:
        return False
    while typed[:1] == name[:1] != "":
        typed, name = typed[1:], name[1:]
    if typed == name or not slips:
        return typed == name
    rests = [(typed[1:], name), (typed, name[1:]), (typed[1:], name[1:])]
    rests += [(typed[2:], name[2:])] * (typed[:2] == name[1::-1])
    return any(is_within_slips(*rest, slips - 1) for rest in rests)


def nearest(typed: str, known: list[str]) -> str | None:
    """The known name that this is most likely a slip for, or else the one that it is a part of."""
    typed = typed[:LONGEST_QUOTE].lower()
    for slips in range(min(1 + len(typed) // 4, MOST_SLIPS) + 1):
        if match := next((name for name in known if is_within_slips(typed, name, slips)), None):
            return match
    return min((name for name in known if len(typed) > 2 and typed in name), key=len, default=None)


def unknown(what: str, name: object, known: Iterable[str]) -> str:
    """Say that a name is unknown, and suggest the nearest one or else list them all."""
    choices = list(known)
    match = nearest(str(name), choices)
    hint = f"did you mean {match!r}?" if match else f"choose from {', '.join(choices)}"
    return f"unknown {what} {quote(name)}; {hint}"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Sequence[str]) -> str:
    """As in `a, b and c`."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def printable(text: str) -> str:
    """Escape whatever could move a terminal's cursor, recolour it or reorder its line."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)
