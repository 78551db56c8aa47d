"""Asking the queue a few questions, for the commands that draw their answers."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from lexmill.book.options import BookOptions
from lexmill.wire.result_line import Fields, ResultLine, read_lines
from lexmill.writers import Format
from lexmill_cli.exits import Exit
from lexmill_cli.messages import say
from lexmill_cli.output import Destination
from lexmill_cli.solving.game_lexicon import GameLexicons
from lexmill_cli.solving.lexicon_option import choose_leaves, choose_lexicon
from lexmill_cli.solving.strictness import Strictness
from lexmill_local.progress import progress_bar
from lexmill_local.session import open_client

Draw = Callable[[Fields, Fields], None]
"""Takes a job and its result."""


class Asker(NamedTuple):
    format: Format | None
    lexicon: str | None
    encoding: str | None
    timeout: float | None
    redis: str | None
    strict: bool = False
    leaves: str | None = None
    output: Path | None = None
    book: BookOptions | None = None

    def ask(
        self,
        jobs: Sequence[Fields],
        draw: Draw,
        recorded: tuple[str, str | None] | None = None,
        merge: Callable[[list[Fields]], Fields] | None = None,
    ) -> Exit:
        """Solve the jobs, and draw each answer unless a format or a file is given.

        `recorded` is a file and its lexicon. `merge` makes one result of those of jobs that are parts of a whole.
        """
        destination = (self.format or self.output or self.book) and Destination(
            self.output, self.format, [self.lexicon, self.leaves], self.book
        )
        words, strictness = choose_lexicon(self.lexicon, self.encoding), Strictness(self.strict)
        leaves = choose_leaves(self.leaves, self.encoding)
        with open_client(self.redis) as client, progress_bar("Solving", wanted=len(jobs) > 1) as advance:
            own = recorded and GameLexicons(client, words).choose(*recorded)
            batch = client.submit(jobs, lexicon=own or words, leaves=leaves)
            blocks = client.result_blocks(
                batch.id, wait=True, timeout=self.timeout, on_progress=lambda seen: advance(seen.finished, seen.total)
            )
            block = b"".join(strictness.watching(blocks))
            client.delete(batch.id)
        lines = read_lines(block)
        if merge:
            jobs, lines = jobs[:1], [as_one(lines, merge)]
            block = msgspec.json.encode(lines[0]) + b"\n"
        if destination:
            destination.write([block])
        else:
            for job, line in zip(jobs, lines, strict=True):
                show_answer(job, line, draw)
        return strictness.conclude() if all(line.result for line in lines) else Exit.JOB_FAILED


def as_one(
    lines: list[ResultLine[Fields | None]], merge: Callable[[list[Fields]], Fields]
) -> ResultLine[Fields | None]:
    if failed := next((line for line in lines if not line.result), None):
        return failed
    lines[0].result = merge([line.result for line in lines if line.result])
    return lines[0]


def show_answer(job: Fields, line: ResultLine[Fields | None], draw: Draw) -> None:
    if line.result:
        draw(job, line.result)
    else:
        where = f"{line.id}: " if line.id else ""
        say(f"lexmill: {where}{line.error.message if line.error else line.status}")
