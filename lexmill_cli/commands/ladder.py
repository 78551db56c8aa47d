from typing import Any

import click

from lexmill.wire.result_line import Fields
from lexmill_cli import options
from lexmill_cli.drawing.ladders import draw_all_ladders, draw_ladder
from lexmill_cli.exits import leave
from lexmill_cli.solving.asking import Asker


@click.command()
@click.argument("start")
@click.argument("end")
@click.option("--all", "show_all", is_flag=True, help="Count the shortest ladders, and list them.")
@options.number("--limit", "With --all, list only the first N.", default=100)
@click.option("--avoid", multiple=True, metavar="WORDS", help="Words not to pass through, with commas between.")
@click.option(
    "--prefer",
    type=click.Choice(["familiar", "alphabetical"], case_sensitive=False),
    default="familiar",
    show_default=True,
    help="Which of the shortest ladders to give.",
)
@options.output
@options.book
@options.strict
@options.asking
def command(
    start: str, end: str, show_all: bool, limit: int, avoid: tuple[str, ...], prefer: str, **asking: Any
) -> None:
    """Each step changes one letter and makes a word."""
    barred = " ".join(avoid).replace(",", " ").split()
    job: Fields = {"kind": "ladder", "start": start, "end": end, "avoid": barred}
    job |= {"kind": "ladder.all", "limit": limit} if show_all else {"prefer": prefer}
    leave(Asker(**asking).ask([job], draw_all_ladders if show_all else draw_ladder))
