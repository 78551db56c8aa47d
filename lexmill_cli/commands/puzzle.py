from typing import Any

import click

from lexmill import InputError, read_puzzles
from lexmill.games.puzzle.grid import cells_of, write_grid
from lexmill.readers.puzzle_file import read_sought_words
from lexmill.readers.source import source_name
from lexmill_cli import options
from lexmill_cli.drawing.grids import draw_puzzle
from lexmill_cli.exits import Exit, leave
from lexmill_cli.messages import say
from lexmill_cli.solving.asking import Asker


@click.command()
@click.argument("sources", metavar="FILE|URL...", nargs=-1, required=True)
@click.option("--words", metavar="FILE", help="Take the words from this file.")
@options.flag("--wrap", "Let words go on at the opposite edge.")
@options.flag("--scan", "Find every word of the lexicon, not the listed ones.")
@options.number("--min-length", "With --scan, the shortest word to list.", least=1, default=3)
@options.output
@options.book
@options.strict
@options.asking
def command(
    sources: tuple[str, ...], words: str | None, wrap: bool, scan: bool, min_length: int, **asking: Any
) -> None:
    """A file holds a grid and its words, in any of the usual layouts; or several such."""
    asker = Asker(**asking)
    files, reading = [], Exit.DONE
    for source in sources:
        try:
            puzzles = read_puzzles(source, encoding=asker.encoding)
            if not (scan or words or any(puzzle.words for puzzle in puzzles)):
                raise InputError(f"{source_name(source)} lists no words; give --words FILE, or --scan")
            files.append((source_name(source), puzzles))
        except InputError as error:
            say(f"lexmill: {error}")
            reading = Exit.BAD_INPUT
    every_puzzle = [puzzle for _, puzzles in files for puzzle in puzzles]
    listed = read_sought_words(words, every_puzzle, encoding=asker.encoding) if words else None
    jobs = []
    for name, puzzles in files:
        for number, puzzle in enumerate(puzzles, 1):
            id = name + (f" #{number}" if len(puzzles) > 1 else "")
            if puzzle.words and (scan or listed):
                say(f"{id}: left out its own list of words, since {'--scan' if scan else '--words'} was given.")
            asked = (
                {"kind": "puzzle.scan", "min_length": min_length}
                if scan
                else {"kind": "puzzle", "words": listed or puzzle.words}
            )
            jobs.append({**asked, "id": id, "grid": write_grid(cells_of(puzzle.grid)), "wrap": wrap or puzzle.wrap})
    leave(reading, asker.ask(jobs, draw_puzzle) if jobs else Exit.DONE)
