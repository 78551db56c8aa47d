"""The kind `scrabble.endgame`, by searching ever deeper."""

from functools import cache
from typing import NamedTuple

import msgspec

from lexmill.games.scrabble.endgame import EndgameJob
from lexmill.games.scrabble.position import Position, standing_of
from lexmill.wire.result_line import Fields
from lexmill_jobs.answers import NO_LIMIT, one_by_one
from lexmill_jobs.lexicon.finder import Lexicon
from lexmill_jobs.native.arrays import new_record
from lexmill_jobs.native.compiling import kernel
from lexmill_jobs.scrabble.game import Game, make_move
from lexmill_jobs.scrabble.generator import Generator
from lexmill_jobs.scrabble.move_list import Move
from lexmill_jobs.scrabble.move_text import fields_of
from lexmill_jobs.scrabble.negamax import DEEPEST, INFINITY, NEW, SEARCH, Search, search_on
from lexmill_jobs.scrabble.setting_up import game_at, generator_for, lexicon_for, move_of
from lexmill_jobs.scrabble.tiles import Tiles

WORK_AN_EFFORT = 100
"""A position whose moves are listed takes about this much work, which counts each move and each span."""
WORK_A_CALL = 1_000_000
"""Between calls, Ctrl-C can end a search in the caller's own process."""
DEPTHS = (1, *range(2, DEEPEST + 1, 2), DEEPEST + 1)
"""Going on by a turn for each player at a time takes a quarter less work than by every turn."""


@cache
def search_space() -> Search:
    return new_record(SEARCH)


class Found(NamedTuple):
    value: int
    exact: bool
    depth: int
    line: list[Move]


@one_by_one
def solve(job: EndgameJob, lexicon: Lexicon) -> bytes:
    position = job.position
    generator = generator_for(lexicon_for(position, job.lexicon, lexicon), position.tiles, by_equity=False)
    best, game = search_deeper(generator, opening(position), job.effort), opening(position)
    result = best._asdict() | {"line": [played(move, generator.tiles, game) for move in best.line]}
    if job.played_move:
        move, game = move_of(job.played_move, position, generator), opening(position)
        if move[:2] == best.line[0][:2]:
            return msgspec.json.encode(result | {"played_value": best.value})
        play(game, generator.tiles, move)
        reply = search_deeper(generator, game, job.effort)
        gain = int(game["scores"][0] - game["scores"][1])
        result |= {"exact": best.exact and reply.exact, "played_value": gain - reply.value}
    return msgspec.json.encode(result)


def opening(position: Position) -> Game:
    game = game_at(position)
    game["passes"] = min(standing_of(position).scoreless_turns, 1)
    return game


def search_deeper(generator: Generator, game: Game, effort: int) -> Found:
    """The first turn is always searched whole, so that there is a move to give."""
    search = search_space()
    root = search["frames"][0]
    search["age"] += 1
    search["work"] = search["killers"]["held"] = root["key"] = root["start"] = 0
    root["game"] = game
    for depth in DEPTHS:
        if not search_to(depth, generator, search, NO_LIMIT if depth == 1 else effort * WORK_AN_EFFORT):
            break
        line = [
            Move(place, spelling, score, score) for spelling, place, score in root["line"][: root["length"]].tolist()
        ]
        found = Found(int(root["value"]), bool(root["is_proven"]), depth, line)
        if found.exact:
            break
    return found


def search_to(depth: int, generator: Generator, search: Search, most_work: int) -> bool:
    """False if the work runs out first."""
    root = search["frames"][0]
    search["ply"], root["stage"], root["depth"], root["alpha"], root["beta"] = 0, NEW, depth, -INFINITY, INFINITY
    while search["ply"] >= 0 and search["work"] < most_work:
        search_on(generator, search, min(int(search["work"]) + WORK_A_CALL, most_work))
    return bool(search["ply"] < 0)


def played(move: Move, tiles: Tiles, game: Game) -> Fields:
    fields = fields_of(move, tiles, game, has_equity=False)
    play(game, tiles, move)
    return fields


@kernel
def play(game: Game, tiles: Tiles, move: Move) -> None:
    make_move(game, tiles, move)
