"""Reviewing a recorded game."""

from datetime import timedelta
from itertools import chain
from typing import Annotated

import anyio
import msgspec
from fastapi import APIRouter, Query, Request, Response

from lexmill import limits
from lexmill.client.asynchronous import AsyncClient
from lexmill.errors import InputError, TooLargeError
from lexmill.games.scrabble.players import Players
from lexmill.games.scrabble.review import GameReview, Judging
from lexmill.games.scrabble.rules.board import rows_of
from lexmill.games.scrabble.rules.game import Game
from lexmill.games.scrabble.rules.tiles import TILE_SET_NAMES
from lexmill.lexicons.leaves import BUILT_IN_LEAVES
from lexmill.lexicons.recorded import judge_for
from lexmill.readers.gcg import game_in
from lexmill.text.phrasing import unknown
from lexmill.web import schema
from lexmill.web.context import context_of
from lexmill.web.downloads import json_response
from lexmill.web.faults import may_answer
from lexmill.web.reviewed_game import ReviewedGame, TurnPosition
from lexmill.web.uploads import FileName, sent_file
from lexmill.wire.result_line import Fields, read_lines

REVIEW_SECONDS, CLEAN_UP_SECONDS = 300, 2
KEEP = timedelta(minutes=10)
"""A review's batch is deleted once read; this is for when the server dies first."""

router = APIRouter(tags=["games"])


@router.post(
    "/games/review",
    responses={200: schema.REVIEW, **may_answer(413, 415)},
    openapi_extra=schema.GAME_BODY,
)
async def review_game(
    request: Request,
    lexicon: Annotated[str, Query(description="Else the stored one that the game names, else the usual one.")] = "",
    tiles: Annotated[str, Query(description="Else the tile set that the game names.")] = "",
    encoding: str = "",
    name: FileName = "",
) -> Response:
    """Judge each turn of a GCG file, as the command `review` does."""
    context, options = context_of(request), {"lexicon": lexicon, "tiles": tiles, "encoding": encoding}
    async with sent_file(request, limits.JOB_BYTES, context.threads, options, name or "the game") as file:

        def read() -> Game:
            if (chosen := file.options["tiles"].lower()) not in ("", *TILE_SET_NAMES):
                raise InputError(unknown("tile set", chosen, TILE_SET_NAMES))
            return game_in(file.read(limits.JOB_BYTES), file.name, chosen or None, file.encoding)

        game = await anyio.to_thread.run_sync(read, limiter=context.threads)
    if len(game.turns) > limits.UPLOADED_GAME_TURNS:
        raise TooLargeError(
            f"{game.name} has {len(game.turns):,} turns, over the limit of {limits.UPLOADED_GAME_TURNS}"
        )
    chosen, stored = file.options["lexicon"], [report.name for report in await context.client.lexicons()]
    judge = judge_for(game.name, game.lexicon, chosen, stored, context.lexicon)
    review = GameReview(game, Judging(judge.name, has_leaves=game.tiles.name in BUILT_IN_LEAVES))
    blocks = await solved(context.client, review.jobs, chosen or context.lexicon)
    (players := Players()).add_game(turns := review.turns(chain.from_iterable(map(read_lines, blocks))))
    positions = [TurnPosition(rows_of(turn.board), turn.scores) for turn in game.turns]
    notes = game.notes + ([f"{judge.difference}."] if judge.difference else [])
    return json_response(
        msgspec.json.encode(ReviewedGame(game.tiles.name, turns, positions, players.summaries(), notes))
    )


async def solved(client: AsyncClient, jobs: list[Fields], lexicon: str | None) -> list[bytes]:
    batch = await client.submit(jobs, lexicon=lexicon, keep=KEEP)
    try:
        return [block async for block in client.result_blocks(batch.id, wait=True, timeout=REVIEW_SECONDS)]
    finally:
        with anyio.move_on_after(CLEAN_UP_SECONDS, shield=True):
            await client.delete(batch.id)
