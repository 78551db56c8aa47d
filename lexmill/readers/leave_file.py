"""Files of leaves, as Lexmill and other engines write them: a leave and its value on each line."""

import re
from dataclasses import replace
from pathlib import Path

from lexmill import limits
from lexmill.errors import InputError
from lexmill.lexicons.leaves import Leaves
from lexmill.readers.notes import Notes
from lexmill.readers.source import Source, read_bytes, source_name
from lexmill.readers.text import decode
from lexmill.text.letters import bare_letters
from lexmill.text.phrasing import quote

LONGEST = limits.RACK_TILES - 1
AS_STORED = re.compile(rf"(?:[^\W\d_]|\?){{1,{LONGEST}}}+,-?[0-9]{{1,3}}+(?:\.[0-9]{{1,3}}+)?")
LEAVE_AND_VALUE = re.compile(
    r"""["']?((?:[^\W\d]|[?*])*+)["']?\s*[,;|:\s]\s*["']?([-+−]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][-+]?[0-9]{1,3})?)["']?"""
)
LIKE_A_LEAVE = re.compile(rf"(?!LEAVE)[A-Z?]{{1,{LONGEST}}}(?:[,;|\t]|$)|.*[,;|\t][-+]?[0-9]|[-+]?[0-9.]+[,;|\t]")
"""A line that is no title, though it cannot be read."""
BLANKS = str.maketrans("_*", "??")


def read_leaves(source: Source, *, encoding: str | None = None) -> Leaves:
    notes = Notes(name := source_name(source))
    text = bare_letters(decode(read_bytes(source, limits.WORD_LIST_BYTES), name, encoding))
    stored: dict[str, str] = {}
    for number, line in enumerate(text.split("\n"), 1):
        is_tidy = AS_STORED.fullmatch(line) and line == line.upper()
        if not is_tidy and not (line := tidied(line, number, notes, is_first=not stored)):
            continue
        leave, _, value = line.partition(",")
        if (first := stored.setdefault("".join(sorted(leave)), line)) is not line and float(value) != float(
            first.partition(",")[2]
        ):
            raise InputError(
                f"{notes.place(number)}: the leave {leave} has a second value; the first is in {quote(first)}"
            )
    drop_total(stored, notes)
    if not stored:
        raise InputError(f"{name} holds no leaves; each line is a leave and its value, as in `?ERS,38.5`")
    leaves = Leaves(Path(name).name.partition(".")[0] or name, "\n".join([*stored.values(), ""]).encode())
    return replace(leaves, notes=tuple(notes.publish()))


def drop_total(stored: dict[str, str], notes: Notes) -> None:
    """TOTAL is also a leave, unless it is the last line and the sum of the others."""
    if len(stored) > 1 and next(reversed(stored.values())).startswith("TOTAL,"):
        *values, total = (float(line.partition(",")[2]) for line in stored.values())
        if abs(sum(values) - total) < 0.01:
            stored.popitem()
            notes.add("left out the last line as a total")


def tidied(line: str, number: int, notes: Notes, *, is_first: bool) -> str:
    """The line in its stored form, or nothing if it holds no leave."""
    if not (text := re.sub(r"([,;|])\1+", r"\1", line.strip(",;| \t").strip())):
        return ""
    found = LEAVE_AND_VALUE.fullmatch(text)
    if text.startswith("#") or (is_first and not found and not LIKE_A_LEAVE.match(text)):
        notes.leave_out(number, text, "a comment" if text.startswith("#") else "a title or header")
        return ""
    if not found:
        raise InputError(f"{notes.place(number)}: expected a leave and its value, as in `?ERS,38.5`, not {quote(text)}")
    leave, value = found[1].upper().translate(BLANKS), float(found[2].replace(",", ".").replace("−", "-"))
    if not 0 < len(leave) <= LONGEST:
        notes.about(number, text, f"left out {{}}, since a leave has 1 to {LONGEST} tiles")
        return ""
    if abs(round(value, 3)) >= limits.LEAVE_VALUE:
        raise InputError(
            f"{notes.place(number)}: {found[2]} is past the limit of {limits.LEAVE_VALUE:,} points for a leave"
        )
    return f"{leave},{value:.3f}"
