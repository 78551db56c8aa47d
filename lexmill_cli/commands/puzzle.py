from typing import Annotated

from typer import Argument, Option

from lexmill import InputError, read_puzzles
from lexmill.models.grid import write_grid
from lexmill.readers.puzzle_file import read_sought_words
from lexmill.readers.source import source_name
from lexmill_cli import options
from lexmill_cli.asking import Asker
from lexmill_cli.drawing.grids import draw_puzzle
from lexmill_cli.exits import Exit, leave
from lexmill_cli.messages import say


def command(
    sources: Annotated[list[str], Argument(metavar="FILE|URL...", help="Puzzle files, or http(s) URLs.")],
    words: Annotated[str | None, Option(metavar="FILE", help="Take the words from this file.")] = None,
    wrap: Annotated[bool, Option("--wrap", help="Let words go on at the opposite edge.")] = False,
    scan: Annotated[bool, Option("--scan", help="Find every word of the lexicon, not the listed ones.")] = False,
    min_length: Annotated[int, Option(min=1, metavar="N", help="With --scan, the shortest word to list.")] = 3,
    strict: options.Strict = False,
    format: options.AnswerFormat = None,
    lexicon: options.Lexicon = None,
    encoding: options.Encoding = None,
    timeout: options.Timeout = None,
    redis: options.RedisUrl = None,
) -> None:
    """A file holds a grid and its words, in any of the usual layouts; or several such."""
    listed = read_sought_words(words, encoding=encoding) if words else None
    jobs, reading = [], Exit.DONE
    for source in sources:
        try:
            puzzles = read_puzzles(source, encoding=encoding)
            if not (scan or listed or any(puzzle.words for puzzle in puzzles)):
                raise InputError(f"{source_name(source)} lists no words; give --words FILE, or --scan")
        except InputError as error:
            say(f"lexmill: {error}")
            reading = Exit.BAD_INPUT
            continue
        for number, puzzle in enumerate(puzzles, 1):
            id = source_name(source) + (f" #{number}" if len(puzzles) > 1 else "")
            asked = (
                {"kind": "puzzle.scan", "min_length": min_length}
                if scan
                else {"kind": "puzzle", "words": listed or puzzle.words}
            )
            jobs.append({**asked, "id": id, "grid": write_grid(puzzle.grid), "wrap": wrap or puzzle.wrap})
    asker = Asker(format, lexicon, encoding, timeout, redis, strict)
    leave(reading, asker.ask(jobs, draw_puzzle) if jobs else Exit.DONE)
