from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import click
import msgspec

from lexmill import InputError
from lexmill.games.scrabble.review import GameReview, TurnReview
from lexmill.readers.gcg import read_game
from lexmill.wire.result_line import read_lines
from lexmill.writers import Format
from lexmill.writers.csv_format import encode_rows, mark_for
from lexmill_cli import options
from lexmill_cli.drawing.reviews import review_table
from lexmill_cli.exits import Exit, batch_exit, leave
from lexmill_cli.messages import say
from lexmill_cli.output import Destination
from lexmill_cli.solving.game_lexicon import GameLexicons
from lexmill_cli.solving.lexicon_option import choose_lexicon
from lexmill_local.session import open_client

FORMATS = [Format.JSONL, Format.CSV, Format.TABLE]


@click.command()
@click.argument("sources", metavar="GAME.gcg...", nargs=-1, required=True)
@options.tiles
@options.output
@options.format_of(FORMATS, options.USUAL_FORMAT)
@options.lexicon
@options.timeout
@options.redis
def command(
    sources: tuple[str, ...],
    tiles: str | None,
    output: Path | None,
    format: Format | None,
    lexicon: str | None,
    encoding: str | None,
    timeout: float | None,
    redis: str | None,
) -> None:
    """Also shows the bingos missed, and the words played that are not in the lexicon."""
    destination = Destination(output, format, inputs=[*sources, lexicon])
    if destination.format not in FORMATS:
        raise InputError(f"a review can be written as {', '.join(FORMATS)}, but not as {destination.format}")
    games, words, statuses = [], choose_lexicon(lexicon, encoding), []
    for source in sources:
        try:
            games.append(read_game(source, tiles=tiles, encoding=encoding))
        except InputError as error:
            say(f"lexmill: {error}")
            statuses.append(Exit.BAD_INPUT)
    if games:
        with open_client(redis) as client:
            lexicons = GameLexicons(client, words)
            reviews = [GameReview(game, lexicons.choose(game.name, game.lexicon)) for game in games]
            batch = client.submit((job for review in reviews for job in review.jobs), lexicon=words)
            lines = chain.from_iterable(map(read_lines, client.result_blocks(batch.id, wait=True, timeout=timeout)))
            destination.write_parts(WRITERS[destination.format](review.turns(lines) for review in reviews))
            statuses.append(batch_exit(client.batch(batch.id)))
            client.delete(batch.id)
    leave(*statuses)


def as_json_lines(games: Iterator[list[TurnReview]]) -> Iterator[bytes]:
    return map(msgspec.json.Encoder().encode_lines, games)


def as_csv(games: Iterator[list[TurnReview]]) -> Iterator[bytes]:
    turns = map(msgspec.structs.astuple, chain.from_iterable(games))
    rows = ([" ".join(cell) if isinstance(cell, list) else cell for cell in turn] for turn in turns)
    text = encode_rows(chain([TurnReview.__struct_fields__], rows))
    yield mark_for(text.isascii()) + text


def as_table(games: Iterator[list[TurnReview]]) -> Iterator[bytes]:
    return (review_table(turns).encode() for turns in games)


WRITERS = {Format.JSONL: as_json_lines, Format.CSV: as_csv, Format.TABLE: as_table}
