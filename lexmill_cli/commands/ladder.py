from typing import Annotated

from typer import Argument, Option

from lexmill.writers.records import Fields
from lexmill_cli import options
from lexmill_cli.asking import Asker
from lexmill_cli.drawing.ladders import draw_all_ladders, draw_ladder
from lexmill_cli.exits import leave


def command(
    start: Annotated[str, Argument(help="The first word.")],
    end: Annotated[str, Argument(help="The last word.")],
    show_all: Annotated[bool, Option("--all", help="Count the shortest ladders, and list them.")] = False,
    limit: Annotated[int, Option(min=0, metavar="N", help="With --all, list only the first N.")] = 100,
    avoid: Annotated[
        list[str] | None, Option(metavar="WORDS", help="Words not to pass through, with commas between.")
    ] = None,
    strict: options.Strict = False,
    format: options.AnswerFormat = None,
    lexicon: options.Lexicon = None,
    encoding: options.Encoding = None,
    timeout: options.Timeout = None,
    redis: options.RedisUrl = None,
) -> None:
    """Each step changes one letter and makes a word."""
    barred = " ".join(avoid or ()).replace(",", " ").split()
    job: Fields = {"kind": "ladder", "start": start, "end": end, "avoid": barred}
    job |= {"kind": "ladder.all", "limit": limit} if show_all else {}
    asker = Asker(format, lexicon, encoding, timeout, redis, strict)
    leave(asker.ask([job], draw_all_ladders if show_all else draw_ladder))
