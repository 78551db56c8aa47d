from typing import Any

import click

from lexmill import InputError
from lexmill.games.scrabble.position import Position, bag_size, read_rack, standing_of, too_many_tiles, unseen_tiles
from lexmill.games.scrabble.rules.board import write_cgp
from lexmill.games.scrabble.rules.tiles import DEFAULT_TILES
from lexmill.games.scrabble.simulate import in_parts, merged
from lexmill.lexicons.leaves import BUILT_IN_LEAVES, no_leaves
from lexmill.readers.board_file import BoardFile, read_board_file
from lexmill.readers.source import source_name
from lexmill.wire.result_line import Fields
from lexmill_cli import options
from lexmill_cli.drawing.boards import draw_moves
from lexmill_cli.drawing.racks import draw_rack
from lexmill_cli.exits import Exit, leave
from lexmill_cli.messages import say
from lexmill_cli.solving.asking import Asker

MOVES_SHOWN = 10


@click.command()
@click.argument("letters")
@click.option("--board", metavar="FILE", help="Find moves on this board: 15 rows, or a CGP string.")
@click.option(
    "--rank",
    type=click.Choice(["equity", "score"], case_sensitive=False),
    help="What makes a move on the board better. By default equity, where that can be worked out.",
)
@options.simulation
@options.tiles
@options.number("--limit", "Show only the best N.")
@options.flag("--use-all", "Only words that take every tile.")
@options.word_filters
@options.leaves
@options.asking
def command(
    letters: str,
    board: str | None,
    rank: str | None,
    simulate: bool,
    iterations: int | None,
    tiles: str | None,
    limit: int | None,
    use_all: bool,
    **more: Any,
) -> None:
    """In LETTERS, ?, * or _ is a blank. Words are grouped by length; on a board, the best move is drawn in place."""
    filters, iterations = options.take_filters(more), options.iterations_for(simulate, iterations)
    asker = Asker(**more)
    if board is None:
        if rank or iterations or asker.leaves:
            raise InputError("--rank, --simulate and --leaves judge moves, and need --board")
        job = {"kind": "scrabble", "letters": letters, "tiles": tiles or DEFAULT_TILES, **filters}
        leave(asker.ask([{**job, "limit": limit, "use_all": use_all}], draw_rack))
    if filters:
        raise InputError(f"--{next(iter(filters)).replace('_', '-')} filters words, and does not apply with --board")
    if iterations and (rank or use_all or limit is not None):
        raise InputError("--simulate ranks the best ten moves by itself, so --rank, --use-all and --limit do not apply")
    listing = {"limit": MOVES_SHOWN if limit is None else limit, "use_all": use_all, "rank": rank}
    leave(
        judge_board(asker, board, read_board_file(board, tiles, encoding=asker.encoding), letters, listing, iterations)
    )


def judge_board(
    asker: Asker, source: str, file: BoardFile, letters: str, listing: Fields, iterations: int | None
) -> Exit:
    tiles, recorded = file.rules.tiles, (source_name(source), file.rules.lexicon)
    job = {"board": file.rows, "rack": letters, "tiles": tiles.name, "bingo_bonus": tiles.bingo_bonus}
    try:
        position = Position(tiles, "".join(file.rows), read_rack(letters, tiles), rest=file.rest)
    except ValueError:  # the job says what is wrong with the rack
        return asker.ask([{"kind": "scrabble.moves", **job}], draw_moves)
    try:
        standing = standing_of(position)
    except ValueError as error:
        raise InputError(f"{recorded[0]}: {error}") from None
    if iterations:
        return asker.ask(in_parts({**job, "scores": standing.scores}, iterations), draw_moves, recorded, merged)
    is_chosen, obstacle = bool(listing["rank"] or listing["use_all"] or asker.format), what_bars_equity(position, asker)
    if not (is_chosen or too_many_tiles(position) or bag_size(position)) and unseen_tiles(position):
        cgp = write_cgp(position.board, position.rack or "", passes=standing.scoreless_turns)
        endgame = {"kind": "scrabble.endgame", "cgp": cgp, "tiles": tiles.name, "bingo_bonus": tiles.bingo_bonus}
        return asker.ask([endgame], lambda _, result: draw_moves({**endgame, **job}, result), recorded)
    if obstacle and not listing["rank"]:
        say(f"The moves are ranked by score: {obstacle}.")
    rank = listing["rank"] or ("score" if obstacle else "equity")
    return asker.ask([{"kind": "scrabble.moves", **job, **listing, "rank": rank}], draw_moves, recorded)


def what_bars_equity(position: Position, asker: Asker) -> str | None:
    has_leaves = asker.leaves or position.tiles.name in BUILT_IN_LEAVES
    return too_many_tiles(position) if has_leaves else no_leaves(position.tiles.name)
