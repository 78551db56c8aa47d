from typing import Annotated

from typer import Argument, Option

from lexmill import InputError, read_puzzle
from lexmill.models.grid import write_grid
from lexmill.readers.source import source_name
from lexmill_cli import options
from lexmill_cli.asking import Asker
from lexmill_cli.drawing.grids import draw_puzzle
from lexmill_cli.exits import Exit, leave
from lexmill_cli.messages import say


def command(
    sources: Annotated[list[str], Argument(metavar="FILE|URL...", help="Puzzle files, or http(s) URLs.")],
    wrap: Annotated[bool, Option("--wrap", help="Let words go on at the opposite edge.")] = False,
    scan: Annotated[
        bool, Option("--scan", help="Find every word of the lexicon, not the listed ones.")
    ] = False,
    min_length: Annotated[
        int, Option(min=1, metavar="N", help="With --scan, the shortest word to list.")
    ] = 3,
    strict: options.Strict = False,
    format: options.AnswerFormat = None,
    lexicon: options.Lexicon = None,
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
            job = {"id": source_name(source), "grid": write_grid(grid), "wrap": wrap}
            jobs.append(
                {"kind": "puzzle.scan", **job, "min_length": min_length}
                if scan
                else {"kind": "puzzle", **job, "words": words}
            )
    asker = Asker(format, lexicon, encoding, timeout, redis, strict)
    leave(reading, asker.ask(jobs, draw_puzzle) if jobs else Exit.DONE)
