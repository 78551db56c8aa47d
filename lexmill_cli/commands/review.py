from collections.abc import Iterator
from enum import StrEnum
from itertools import chain
from typing import Annotated

import msgspec
from typer import Argument, Option

from lexmill import InputError
from lexmill.readers.gcg import read_game
from lexmill.review import TurnReview, review_game, review_jobs
from lexmill.writers import Format
from lexmill.writers.csv_format import encode_rows, mark_for
from lexmill.writers.records import read_records
from lexmill_cli import options
from lexmill_cli.drawing.reviews import review_table
from lexmill_cli.exits import Exit, batch_exit, leave
from lexmill_cli.messages import say
from lexmill_cli.output import Destination
from lexmill_cli.session import choose_lexicon, open_session


class ReviewFormat(StrEnum):
    JSONL = "jsonl"
    CSV = "csv"
    TABLE = "table"


def command(
    sources: Annotated[list[str], Argument(metavar="GAME.gcg...", help="Games in the GCG format.")],
    tiles: options.Tiles = None,
    output: options.Output = None,
    format: Annotated[
        ReviewFormat | None, Option(help="Else by OUT's ending; else a table on a terminal and JSON Lines in a pipe.")
    ] = None,
    lexicon: options.Lexicon = None,
    encoding: options.Encoding = None,
    timeout: options.Timeout = None,
    redis: options.RedisUrl = None,
) -> None:
    """Also shows the bingos missed, and the words played that are not in the lexicon."""
    destination = Destination(output, Format(format) if format else None, inputs=[*sources, lexicon])
    if destination.format.value not in list(ReviewFormat):
        raise InputError(f"a review can be written as {', '.join(ReviewFormat)}, but not as {destination.format}")
    games, words, statuses = [], choose_lexicon(lexicon, encoding), []
    for source in sources:
        try:
            games.append(read_game(source, tiles=tiles, encoding=encoding))
        except InputError as error:
            say(f"lexmill: {error}")
            statuses.append(Exit.BAD_INPUT)
    if games:
        with open_session(redis) as (client, _):
            batch = client.submit(review_jobs(games), lexicon=words)
            records = chain.from_iterable(map(read_records, client.result_blocks(batch.id, wait=True, timeout=timeout)))
            reviews = (review_game(game, records) for game in games)
            destination.write_parts(WRITERS[destination.format](reviews))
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
