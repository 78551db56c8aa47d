"""Arguments and options that several commands share."""

from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import Any

from click import Choice, Context, FloatRange, IntRange, Parameter, argument, option
from click import Path as PathType

from lexmill import InputError
from lexmill.book.options import BookOptions, Paper
from lexmill.text.phrasing import quote
from lexmill.writers import Format
lazy from lexmill.games.scrabble.rules.tiles import tile_set

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


def together(*decorators: Decorator) -> Decorator:
    return lambda command: reduce(lambda inner, decorate: decorate(inner), reversed(decorators), command)


def flag(name: str, help: str) -> Decorator:
    return option(name, is_flag=True, help=help)


def number(name: str, help: str, least: int = 0, default: int | None = None) -> Decorator:
    return option(name, type=IntRange(least), default=default, metavar="N", help=help)


def format_of(formats: list[Format], help: str) -> Decorator:
    names = Choice([format.value for format in formats], case_sensitive=False)
    return option("--format", type=names, callback=lambda _, __, name: name and Format(name), help=help)


def book_option(name: str, **settings: Any) -> Decorator:
    def take(context: Context, parameter: Parameter, value: Any) -> None:
        chosen = context.params.setdefault("book", None) or BookOptions()
        if value:
            given: dict[str, Any] = {str(parameter.name): Paper(value) if name == "--paper" else value}
            context.params["book"] = chosen._replace(**given)

    return option(name, expose_value=False, callback=take, **settings)


def check_tiles(name: str) -> str:
    try:
        return tile_set(name.lower()).name
    except ValueError as error:
        raise InputError(str(error)) from None


def read_settings(typed: tuple[str, ...]) -> dict[str, str]:
    values: dict[str, str] = {}
    for setting in typed:
        field, _, value = map(str.strip, setting.partition("="))
        if not (field and value):
            raise InputError(f"--set takes FIELD=VALUE, as in --set limit=5, not {quote(setting)}")
        if values.setdefault(field, value) != value:
            raise InputError(f"--set gives {quote(field)} two values")
    return values


def take_filters(given: dict[str, Any]) -> dict[str, Any]:
    """Those of `word_filters` that are set. All are removed from `given`."""
    names = ("min_length", "max_length", "starts_with", "ends_with", "contains", "pattern")
    return {name: value for name in names if (value := given.pop(name)) is not None}


def iterations_for(simulate: bool, iterations: int | None) -> int | None:
    return iterations or (USUAL_ITERATIONS if simulate else None)


USUAL_ITERATIONS, MOST_ITERATIONS = 1000, 10_000_000
USUAL_FORMAT = "Else by OUT's ending; else a table on a terminal and JSON Lines in a pipe."

batch_id = argument("batch_id", metavar="BATCH")
redis = option("--redis", metavar="URL", help="The Redis to use. Else LEXMILL_REDIS_URL, else that of `lexmill up`.")
encoding = option("--encoding", metavar="NAME", help="The encoding of the files read, such as cp1250.")
lexicon = together(option("--lexicon", metavar="NAME|FILE", help="The lexicon for jobs that name none."), encoding)
leaves = option("--leaves", metavar="FILE", help="What Scrabble's leaves are worth, in place of the built-in values.")
simulation = together(
    flag("--simulate", "Judge moves by playing them on with random racks, which takes longer."),
    option(
        "--iterations",
        type=IntRange(1, MOST_ITERATIONS),
        metavar="N",
        help=f"Of that; {USUAL_ITERATIONS:,} by default.",
    ),
)
word_filters = together(
    number("--min-length", "Only words of at least N letters."),
    number("--max-length", "Only words of at most N letters."),
    option("--starts-with", help="Only words that begin so."),
    option("--ends-with", help="Only words that end so."),
    option("--contains", help="Only words that hold this."),
    option("--pattern", help="The whole word: ? or . a letter, * any run, [a-cx] one of those, [^u] any other."),
)
job_file = together(
    argument("source", metavar="FILE"),
    option("--kind", metavar="KIND", help="The kind of the jobs that name none."),
    option(
        "--set",
        "defaults",
        multiple=True,
        callback=lambda _, __, typed: read_settings(typed),
        metavar="FIELD=VALUE",
        help="A default for every job that has this field. It may be given more than once.",
    ),
    lexicon,
    leaves,
)
tiles = option("--tiles", type=check_tiles, metavar="NAME", help="english, wwf, french, german or polish.")
output = option(
    "--output",
    "-o",
    type=PathType(path_type=Path),
    metavar="OUT",
    help="Write to this file, which appears only when whole.",
)
strict = flag("--strict", "Exit with 1 for a missing word, no ladder or a failed check.")
book = together(
    book_option(
        "--paper",
        type=Choice([*map(str, Paper)], case_sensitive=False),
        help="Of a pdf or html book; letter by default.",
    ),
    book_option("--title", help="For the book's title page."),
    book_option("--large-print", is_flag=True, help="Set the book in type of 16 points or more."),
)
"""Together they give the command one argument, `book`, which is None if none of them is used."""
results = together(output, format_of(list(Format), USUAL_FORMAT), book, strict)
wait = flag("--wait", "Wait until it is finished.")
timeout = option("--timeout", type=FloatRange(0), metavar="SECONDS", help="Stop waiting, with exit status 3.")
port = option(
    "--port", type=IntRange(0, 65535), default=8000, show_default=True, help="The HTTP API's; 0 takes any free one."
)
processes = number("--processes", "Solver processes. By default, one for each core.", least=1)

asking = together(
    format_of(list(Format), "Print the results in this format, and do not draw them."), lexicon, timeout, redis
)
"""The fields of an `Asker`."""
