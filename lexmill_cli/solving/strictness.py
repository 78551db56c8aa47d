"""`--strict`: a missing word, no ladder or a failed check fails the command."""

from collections.abc import Iterable, Iterator

import msgspec

from lexmill.text.phrasing import counted
from lexmill.wire.result_line import number_of, skim_lines
from lexmill.wire.status import Status
from lexmill_cli.exits import Exit
from lexmill_cli.messages import say
lazy from lexmill.games.kinds import KINDS  # slow to load, and most commands do without

MOST_NAMED = 10


class Strictness:
    def __init__(self, is_on: bool) -> None:
        self._is_on = is_on
        self._count = 0
        self._first: list[str] = []

    def watching(self, blocks: Iterable[bytes]) -> Iterator[bytes]:
        for block in blocks:
            if self._is_on:
                self._judge(block)
            yield block

    def conclude(self) -> Exit:
        say(*self._first)
        if self._count:
            say(f"{counted(self._count, 'job')} did not pass --strict.")
        return Exit.JOB_FAILED if self._count else Exit.DONE

    def _judge(self, block: bytes) -> None:
        for line in skim_lines(block):
            verdict = KINDS[line.kind].verdict if line.kind and line.status is Status.DONE else None
            if verdict and (fault := verdict(msgspec.json.decode(line.result))):
                self._count += 1
                if self._count <= MOST_NAMED:
                    self._first.append(f"Job {number_of(line)}{'' if line.id is None else f' ({line.id})'}: {fault}")
