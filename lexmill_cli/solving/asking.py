"""Asking the queue a few questions, for the commands that draw their answers."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from lexmill.wire.result_line import Fields, ResultLine, read_lines
from lexmill.writers import Format
from lexmill_cli.exits import Exit
from lexmill_cli.messages import say
from lexmill_cli.output import Destination
from lexmill_cli.solving.game_lexicon import GameLexicons
from lexmill_cli.solving.lexicon_option import choose_lexicon
from lexmill_cli.solving.strictness import Strictness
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

    def ask(self, jobs: Sequence[Fields], draw: Draw, recorded: tuple[str, str | None] | None = None) -> Exit:
        """Solve the jobs, and draw each answer unless a format is given. `recorded` is a file and its lexicon."""
        words, strictness = choose_lexicon(self.lexicon, self.encoding), Strictness(self.strict)
        with open_client(self.redis) as client:
            own = recorded and GameLexicons(client, words).choose(*recorded)
            batch = client.submit(jobs, lexicon=own or words)
            block = b"".join(strictness.watching(client.result_blocks(batch.id, wait=True, timeout=self.timeout)))
            client.delete(batch.id)
        lines = read_lines(block)
        if self.format:
            Destination(None, self.format).write([block])
        else:
            for job, line in zip(jobs, lines, strict=True):
                show_answer(job, line, draw)
        return strictness.conclude() if all(line.result for line in lines) else Exit.JOB_FAILED


def show_answer(job: Fields, line: ResultLine[Fields | None], draw: Draw) -> None:
    if line.result:
        draw(job, line.result)
    else:
        where = f"{line.id}: " if line.id else ""
        say(f"lexmill: {where}{line.error.message if line.error else line.status}")
