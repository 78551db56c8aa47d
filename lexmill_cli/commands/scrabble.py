from typing import Annotated

from typer import Argument, Option

from lexmill_cli import options
from lexmill_cli.asking import Asker
from lexmill_cli.drawing.racks import draw_rack
from lexmill_cli.exits import leave


def command(
    letters: Annotated[str, Argument(help="Your tiles. ?, * or _ is a blank.")],
    limit: Annotated[int | None, Option(min=0, metavar="N", help="Show only the best N.")] = None,
    format: options.AnswerFormat = None,
    lexicon: options.Lexicon = None,
    encoding: options.Encoding = None,
    timeout: options.Timeout = None,
    redis: options.RedisUrl = None,
) -> None:
    """Words are grouped by length, the best first in each."""
    job = {"kind": "scrabble", "letters": letters, "limit": limit}
    leave(Asker(format, lexicon, encoding, timeout, redis).ask([job], draw_rack))
