from typing import Any

import click

from lexmill import InputError
from lexmill.games.lexicon.search import text
from lexmill.games.scrabble.rules.tiles import DEFAULT_TILES
from lexmill.wire.result_line import Fields
from lexmill_cli import options
from lexmill_cli.drawing.console import console
from lexmill_cli.exits import leave
from lexmill_cli.solving.asking import Asker


@click.command()
@click.argument("whole_word", metavar="[PATTERN]", required=False)
@options.number("--length", "Only words of N letters.", least=1)
@options.word_filters
@click.option(
    "--order",
    type=click.Choice(["alphabetical", "probability"], case_sensitive=False),
    default="alphabetical",
    help="By probability, the likeliest to be drawn come first, with their alphagrams.",
)
@options.number("--limit", "List only the first N.")
@options.tiles
@options.output
@options.asking
def command(
    whole_word: str | None, length: int | None, order: str, limit: int | None, tiles: str | None, **more: Any
) -> None:
    """Each word stands between the letters that extend it. PATTERN is the same as --pattern."""
    filters = options.take_filters(more)
    shortcuts = {"pattern": whole_word, "min_length": length, "max_length": length}
    for name, value in shortcuts.items():
        if value is not None and filters.setdefault(name, value) != value:
            raise InputError(f"--{name.replace('_', '-')} is given twice, with different values")
    job = {"kind": "lexicon.search", "order": order, "limit": limit, "tiles": tiles or DEFAULT_TILES, **filters}
    leave(Asker(**more).ask([job], draw_words))


def draw_words(_: Fields, result: Fields) -> None:
    summary, *listed = text(result)
    console.print(summary, style="bold")
    click.echo("".join(f"  {line}\n" for line in listed), nl=False)
