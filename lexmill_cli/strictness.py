"""`--strict`: a missing word, no ladder or a failed check fails the command."""

from collections.abc import Iterable, Iterator

import msgspec

from lexmill.phrasing import counted
from lexmill.result_lines import split_lines
from lexmill.writers.prose import tell
from lexmill.writers.records import read_records
from lexmill_cli.exits import Exit
from lexmill_cli.messages import say

MOST_NAMED = 10


class Verdict(msgspec.Struct, gc=False):
    missing: list[str] = []
    reason: str | None = None  # set both for no ladder and for a failed check


class Line(msgspec.Struct, gc=False):
    result: Verdict | None


_read_verdicts = msgspec.json.Decoder(Line).decode_lines


class Strictness:
    def __init__(self, is_on: bool) -> None:
        self._is_on = is_on
        self._count = 0
        self._first: list[bytes] = []

    def watching(self, blocks: Iterable[bytes]) -> Iterator[bytes]:
        for block in blocks:
            if self._is_on:
                verdicts = zip(split_lines(block), _read_verdicts(block), strict=True)
                unmet = [text for text, line in verdicts if line.result and (line.result.missing or line.result.reason)]
                self._count += len(unmet)
                self._first += unmet[: MOST_NAMED - len(self._first)]
            yield block

    def conclude(self) -> Exit:
        for record in read_records(b"\n".join(self._first)):
            missing = (record.result or {}).get("missing")
            fault = f"missing {', '.join(missing)}" if missing else next(iter(tell(record)))
            say(f"Job {record.number}{'' if record.id is None else f' ({record.id})'}: {fault}")
        if self._count:
            say(f"{counted(self._count, 'job')} did not pass --strict.")
        return Exit.JOB_FAILED if self._count else Exit.DONE
