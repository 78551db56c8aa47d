from typing import Annotated

from typer import Argument

from lexmill import InputError, read_puzzle
from lexmill.readers.source import source_name
from lexmill_cli import options
from lexmill_cli.asking import ask
from lexmill_cli.drawing.grids import draw_puzzle
from lexmill_cli.exits import Exit, leave
from lexmill_cli.messages import say


def command(
    sources: Annotated[list[str], Argument(metavar="FILE|URL...", help="Puzzle files, or http(s) URLs.")],
    format: options.AnswerFormat = None,
    encoding: options.Encoding = None,
    timeout: options.Timeout = None,
    redis: options.RedisUrl = None,
) -> None:
    """A file holds a line `rows cols`, the rows, the number of words, and the words."""
    jobs, reading = [], Exit.DONE
    for source in sources:
        try:
            grid, words = read_puzzle(source, encoding=encoding)
        except InputError as error:
            say(f"lexmill: {error}")
            reading = Exit.BAD_INPUT
        else:
            jobs.append(
                {"kind": "puzzle", "id": source_name(source), "grid": list(map(list, grid)), "words": words}
            )
    if not jobs:
        leave(reading)
    leave(
        reading,
        ask(jobs, draw_puzzle, format=format, lexicon=None, encoding=encoding, timeout=timeout, redis=redis),
    )
