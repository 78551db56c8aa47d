import sys
from collections.abc import Iterator

import click

from lexmill.wire.result_line import read_lines
from lexmill_cli import options
from lexmill_cli.drawing.console import console
from lexmill_cli.drawing.ladders import draw_ladder
from lexmill_cli.messages import say
from lexmill_cli.solving.asking import show_answer
from lexmill_cli.solving.lexicon_option import choose_lexicon
from lexmill_local.session import open_client


@click.command()
@options.lexicon
@options.redis
def command(lexicon: str | None, encoding: str | None, redis: str | None) -> None:
    """Give two words, on one line or two. `quit` on a line of its own, or Ctrl-D, ends the game."""
    words = choose_lexicon(lexicon, encoding)
    with open_client(redis, processes=1) as client:
        client.require_usable(words if isinstance(words, str) else None)
        say("Give two words, and get a shortest ladder between them. Type quit to stop.")
        for start, end in ask_for_pairs():
            job = {"kind": "ladder", "start": start, "end": end, "prefer": "familiar"}
            batch = client.submit([job], lexicon=words)
            (line,) = read_lines(client.result_line(f"{batch.id}.1", wait=True))
            client.delete(batch.id)
            show_answer(job, line, draw_ladder)
            console.print()


def ask_for_pairs() -> Iterator[list[str]]:
    pair: list[str] = []
    while True:
        if sys.stdin.isatty():
            print("Second word: " if pair else "Two words: ", end="", file=sys.stderr, flush=True)
        line = sys.stdin.buffer.readline().decode(sys.stdin.encoding, errors="replace")
        typed = line.replace(",", " ").split()
        if not line or [word.lower() for word in typed] == ["quit"]:
            return
        pair += typed
        if len(pair) == 2:
            yield pair
        elif len(pair) > 2:
            say(f"That makes {len(pair)} words; give just two.")
        pair = pair if len(pair) < 2 else []
