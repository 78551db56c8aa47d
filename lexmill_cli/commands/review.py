from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import click
import msgspec

from lexmill import InputError
from lexmill.games.scrabble.players import Players, PlayerSummary
from lexmill.games.scrabble.review import GameReview, Judging, TurnReview
from lexmill.games.scrabble.rules.game import Game
from lexmill.lexicons.leaves import BUILT_IN_LEAVES, no_leaves
from lexmill.readers.gcg import read_game
from lexmill.wire.result_line import read_lines
from lexmill.writers import Format
from lexmill.writers.csv_format import encode_rows, mark_for
from lexmill_cli import options
from lexmill_cli.drawing.reviews import players_table, review_table
from lexmill_cli.exits import Exit, batch_exit, leave
from lexmill_cli.messages import say
from lexmill_cli.output import Destination
from lexmill_cli.solving.game_lexicon import GameLexicons
from lexmill_cli.solving.lexicon_option import choose_leaves, choose_lexicon
from lexmill_local.progress import progress_bar
from lexmill_local.session import open_client

FORMATS = [Format.JSONL, Format.CSV, Format.TABLE]


@click.command()
@click.argument("sources", metavar="GAME.gcg|FOLDER...", nargs=-1, required=True)
@options.simulation
@click.option("--min-loss", type=click.FloatRange(0), metavar="POINTS", help="List only the turns that lost this much.")
@options.flag("--summary", "List only the players, with their totals.")
@options.tiles
@options.output
@options.format_of(FORMATS, options.USUAL_FORMAT)
@options.lexicon
@options.leaves
@options.timeout
@options.redis
def command(
    sources: tuple[str, ...],
    simulate: bool,
    iterations: int | None,
    min_loss: float | None,
    summary: bool,
    tiles: str | None,
    output: Path | None,
    format: Format | None,
    lexicon: str | None,
    encoding: str | None,
    leaves: str | None,
    timeout: float | None,
    redis: str | None,
) -> None:
    """Each move is judged by the equity that it lost, or with an empty bag by solving the endgame.

    It also shows the bingos missed, and the words played that are not in the lexicon.
    """
    files = list(chain.from_iterable(map(files_in, sources)))
    destination = Destination(output, format, inputs=[*files, lexicon, leaves])
    if destination.format not in FORMATS:
        raise InputError(f"a review can be written as {', '.join(FORMATS)}, but not as {destination.format}")
    words, own_leaves = choose_lexicon(lexicon, encoding), choose_leaves(leaves, encoding)
    games = list(readable_games(files, tiles, encoding))
    status = Exit.DONE if len(games) == len(files) else Exit.BAD_INPUT
    if not games:
        leave(status)
    lacking = set() if own_leaves else {game.tiles.name for game in games}.difference(BUILT_IN_LEAVES)
    say(*(f"Until the bag is empty, moves are judged by score: {no_leaves(name)}." for name in sorted(lacking)))
    judging, players = Judging(iterations=options.iterations_for(simulate, iterations)), Players()

    with (
        open_client(redis) as client,
        progress_bar("Reviewing", wanted=not destination.is_terminal or summary) as advance,
    ):
        lexicons = GameLexicons(client, words)
        reviews = [
            GameReview(
                game,
                judging._replace(
                    lexicon=lexicons.choose(game.name, game.lexicon), has_leaves=game.tiles.name not in lacking
                ),
            )
            for game in games
        ]
        batch = client.submit((job for review in reviews for job in review.jobs), lexicon=words, leaves=own_leaves)
        blocks = client.result_blocks(
            batch.id, wait=True, timeout=timeout, on_progress=lambda seen: advance(seen.finished, seen.total)
        )
        lines = chain.from_iterable(map(read_lines, blocks))

        def listed_turns() -> Iterator[list[TurnReview]]:
            for review in reviews:
                players.add_game(turns := review.turns(lines))
                yield [turn for turn in turns if is_listed(turn, min_loss)]

        if summary:
            deque(listed_turns(), 0)
        else:
            destination.write_parts(written(listed_turns(), players, destination.format))
        status = max(status, batch_exit(client.batch(batch.id)))
        client.delete(batch.id)
    if summary:  # only now, since the progress bar would write over it
        table = [players_table(players.summaries()).encode()]
        is_table = destination.format is Format.TABLE
        destination.write_parts(
            table if is_table else as_data([players.summaries()], PlayerSummary, destination.format)
        )
    elif destination.format is not Format.TABLE:
        say(*players_table(players.summaries()).splitlines())
    leave(status)


def files_in(source: str) -> list[str]:
    if not Path(source).is_dir():
        return [source]
    if games := sorted(str(path) for path in Path(source).rglob("*") if path.suffix.lower() == ".gcg"):
        return games
    raise InputError(f"the folder {source} holds no .gcg files")


def readable_games(files: list[str], tiles: str | None, encoding: str | None) -> Iterator[Game]:
    for file in files:
        try:
            yield read_game(file, tiles=tiles, encoding=encoding)
        except InputError as error:
            say(f"lexmill: {error}")


def is_listed(turn: TurnReview, min_loss: float | None) -> bool:
    return min_loss is None or ((turn.equity_lost if turn.judged_by else turn.points_lost) or 0) >= min_loss


def written(games: Iterator[list[TurnReview]], players: Players, format: Format) -> Iterator[bytes]:
    if format is Format.TABLE:
        yield from (review_table(turns).encode() for turns in games)
        yield players_table(players.summaries()).encode()
    else:
        yield from as_data(games, TurnReview, format)


def as_data(groups: Iterable[Sequence[Any]], row_type: type[msgspec.Struct], format: Format) -> Iterator[bytes]:
    if format is Format.JSONL:
        yield from map(msgspec.json.Encoder().encode_lines, groups)
        return
    items = map(msgspec.structs.astuple, chain.from_iterable(groups))
    rows = ([" ".join(cell) if isinstance(cell, list) else cell for cell in item] for item in items)
    text = encode_rows(chain([row_type.__struct_fields__], rows))
    yield mark_for(text.isascii()) + text
