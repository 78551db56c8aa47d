"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from lexmill import InputError
from lexmill.writers import Format


def check_tiles(name: str | None) -> str | None:
    from lexmill.tiles import tile_set

    try:
        return name and tile_set(name.lower()).name
    except ValueError as error:
        raise InputError(str(error)) from None


JobSource = Annotated[str, Argument(metavar="FILE", help="The job file, or - for standard input.")]
BatchId = Annotated[str, Argument(metavar="BATCH", help="A batch id, as `submit` printed it.")]

RedisUrl = Annotated[
    str | None,
    Option("--redis", metavar="URL", help="The Redis to use. Else LEXMILL_REDIS_URL, else that of `lexmill up`."),
]
Lexicon = Annotated[str | None, Option("--lexicon", metavar="NAME|FILE", help="The lexicon for jobs that name none.")]
Kind = Annotated[str | None, Option("--kind", metavar="KIND", help="The kind of the jobs that name none.")]
Tiles = Annotated[
    str | None, Option(metavar="NAME", callback=check_tiles, help="english, wwf, french, german or polish.")
]
Encoding = Annotated[str | None, Option(metavar="NAME", help="The encoding of the files read, such as cp1250.")]
Output = Annotated[
    Path | None, Option("--output", "-o", metavar="OUT", help="Write to this file, which appears only when whole.")
]
OutputFormat = Annotated[
    Format | None, Option("--format", help="Else by OUT's ending; else a table on a terminal and JSON Lines in a pipe.")
]
AnswerFormat = Annotated[Format | None, Option("--format", help="Print results in this format, not drawn.")]
Strict = Annotated[bool, Option("--strict", help="Exit with 1 for a missing word, no ladder or a failed check.")]
Wait = Annotated[bool, Option("--wait", help="Wait until it is finished.")]
Timeout = Annotated[float | None, Option(min=0, metavar="SECONDS", help="Stop waiting, with exit status 3.")]
Port = Annotated[int, Option(min=0, max=65535, help="The port of the HTTP API; 0 takes any free one.")]
Processes = Annotated[int | None, Option(min=1, metavar="N", help="Solver processes. By default, one a core.")]
