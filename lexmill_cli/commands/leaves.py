from collections.abc import Iterator
from pathlib import Path

import click

from lexmill.games.scrabble.rules.tiles import DEFAULT_TILES
from lexmill.writers import Format
from lexmill_cli import options
from lexmill_cli.output import Destination
from lexmill_cli.solving.lexicon_option import choose_lexicon
from lexmill_local.progress import progress_bar
from lexmill_local.session import open_client
lazy from lexmill_local.training import train_leaves

USUAL_GAMES = 160_000


@click.group()
def command() -> None:
    """A leave is the tiles that a move keeps. Its value is what they add to the turns that follow."""


@command.command()
@options.lexicon
@options.tiles
@options.number("--games", f"How many games to play; {USUAL_GAMES:,} by default.", least=1, default=USUAL_GAMES)
@options.number("--seed", "Another seed plays other games.", default=0)
@click.option("--output", "-o", type=click.Path(path_type=Path), required=True, metavar="FILE", help="- is stdout.")
@options.processes
@options.redis
def train(
    lexicon: str | None,
    encoding: str | None,
    tiles: str | None,
    games: int,
    seed: int,
    output: Path,
    processes: int | None,
    redis: str | None,
) -> None:
    """Learn leaves by self-play, for any word list and tile set, and write them for --leaves."""
    destination, words = Destination(output, Format.CSV, inputs=[lexicon]), choose_lexicon(lexicon, encoding)

    def trained() -> Iterator[bytes]:  # only once the file is open, so that a wrong path costs no training
        with open_client(redis, processes) as client, progress_bar("Playing") as advance:
            yield train_leaves(client, words, tiles or DEFAULT_TILES, games, seed, advance).text

    destination.write_parts(trained())
