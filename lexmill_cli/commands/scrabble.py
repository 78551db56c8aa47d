from typing import Annotated

from typer import Argument, Option

from lexmill import InputError
from lexmill.readers.board_file import read_board_file
from lexmill.tiles import tile_set
from lexmill_cli import options
from lexmill_cli.asking import Asker
from lexmill_cli.drawing.boards import draw_moves
from lexmill_cli.drawing.racks import draw_rack
from lexmill_cli.exits import leave

MOVES_SHOWN = 10


def command(
    letters: Annotated[str, Argument(help="Your tiles. ?, * or _ is a blank.")],
    board: Annotated[
        str | None, Option(metavar="FILE", help="Find moves on this board: 15 rows, or a CGP string.")
    ] = None,
    tiles: options.Tiles = None,
    limit: Annotated[int | None, Option(min=0, metavar="N", help="Show only the best N.")] = None,
    use_all: Annotated[bool, Option("--use-all", help="Only words that take every tile.")] = False,
    min_length: Annotated[int | None, Option(min=0, metavar="N")] = None,
    max_length: Annotated[int | None, Option(min=0, metavar="N")] = None,
    starts_with: Annotated[str | None, Option(metavar="TEXT")] = None,
    ends_with: Annotated[str | None, Option(metavar="TEXT")] = None,
    contains: Annotated[str | None, Option(metavar="TEXT")] = None,
    pattern: Annotated[
        str | None, Option(metavar="TEXT", help="The whole word: ? a letter, * any run, [abc] one of.")
    ] = None,
    format: options.AnswerFormat = None,
    lexicon: options.Lexicon = None,
    encoding: options.Encoding = None,
    timeout: options.Timeout = None,
    redis: options.RedisUrl = None,
) -> None:
    """Words are grouped by length, the best first in each. With --board, the best move is drawn in place."""
    filters = {
        "min_length": min_length,
        "max_length": max_length,
        "starts_with": starts_with,
        "ends_with": ends_with,
        "contains": contains,
        "pattern": pattern,
    }
    filters = {name: value for name, value in filters.items() if value is not None}
    job, asker = ({"tiles": tiles or "english", "use_all": use_all}, Asker(format, lexicon, encoding, timeout, redis))
    if board is None:
        leave(asker.ask([{"kind": "scrabble", "letters": letters, "limit": limit, **job, **filters}], draw_rack))
    if filters:
        raise InputError(f"--{next(iter(filters)).replace('_', '-')} filters words, and does not apply with --board")
    rows = read_board_file(board, tile_set(tiles or "english"), encoding=encoding)
    job |= {"board": rows, "rack": letters, "limit": MOVES_SHOWN if limit is None else limit}
    leave(asker.ask([{"kind": "scrabble.moves", **job}], draw_moves))
