from typing import Annotated

from typer import Argument

from lexmill_cli import options
from lexmill_cli.asking import ask
from lexmill_cli.drawing.ladders import draw_ladder
from lexmill_cli.exits import leave


def command(
    start: Annotated[str, Argument(help="The first word.")],
    end: Annotated[str, Argument(help="The last word.")],
    format: options.AnswerFormat = None,
    lexicon: options.Lexicon = None,
    encoding: options.Encoding = None,
    timeout: options.Timeout = None,
    redis: options.RedisUrl = None,
) -> None:
    """Each step changes one letter and makes a word."""
    job = {"kind": "ladder", "start": start, "end": end}
    leave(
        ask(
            [job],
            draw_ladder,
            format=format,
            lexicon=lexicon,
            encoding=encoding,
            timeout=timeout,
            redis=redis,
        )
    )
