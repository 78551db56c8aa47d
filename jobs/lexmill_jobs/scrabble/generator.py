"""The move generator, which serves every kind of job that needs moves.

It takes the spans in the order of their ceilings, and fits to each the words that the word map gives for the rack
and the tiles on it. Unless every move is to be counted, it skips the spans and the choices of tiles that cannot reach
the moves already kept.
"""

from typing import NamedTuple

from lexmill.games.scrabble.rules.board import SIZE
from lexmill.limits import RACK_TILES
from lexmill_jobs.answers import OVERFLOW
from lexmill_jobs.native.arrays import Int32Array, Record, Records, record_type
from lexmill_jobs.native.compiling import helper, inlined
from lexmill_jobs.scrabble.board import check_crosses
from lexmill_jobs.scrabble.candidates import CANDIDATES, MOST_WORDS, forget_words, words_for
from lexmill_jobs.scrabble.game import Game
from lexmill_jobs.scrabble.move_list import OFF_BOARD, Move, MoveList, begin_list, kept_move, sort_and_trim
from lexmill_jobs.scrabble.rack import BY_LEAVES, BY_SCORE, RACK, Rack, face_value, set_rack
from lexmill_jobs.scrabble.recording import FITTING, Recorder, record_exchanges, record_words
from lexmill_jobs.scrabble.spans import NO_SPAN, SPANS, find_spans, find_tops, level_of, span_in
from lexmill_jobs.scrabble.tiles import Tiles
from lexmill_jobs.scrabble.word_map import WordMap

SIDE = record_type(rack=RACK, spans=SPANS, fitting=FITTING, known=CANDIDATES)
"""What is worked out for one player's rack. It is kept while that stays the same, as it often does in a search."""
NO_RACK = -1


class Generator(NamedTuple):
    tiles: Tiles
    words: WordMap
    leaves: Int32Array  # by their numbers; empty where moves are ranked only by score
    moves: MoveList
    sides: Records


class Request(NamedTuple):
    by_equity: bool
    limit: int
    counts_all: bool
    uses_all: bool


@inlined
def forget_racks(generator: Generator) -> None:
    """Before the first use with other words, tiles or leaves."""
    for side in generator.sides:
        side.rack.held = NO_RACK


@inlined
def rack_of(generator: Generator, game: Game) -> Rack:
    return generator.sides[game.turn].rack


@helper
def take_rack(generator: Generator, game: Game, by_equity: bool) -> None:
    side = generator.sides[game.turn]
    ranking = BY_LEAVES if game.bag_size else face_value(generator.tiles, game.racks[1 - game.turn])
    ranking = ranking if by_equity else BY_SCORE
    if side.rack.held != game.racks[game.turn] or side.rack.ranking != ranking:
        set_rack(side.rack, generator.tiles, generator.leaves, game.racks[game.turn], ranking)
        find_tops(side.spans, side.rack, generator.words.buckets)
        forget_words(side.known)


@helper
def find_moves(generator: Generator, game: Game, request: Request) -> None:
    """Fill `generator.moves`, unsorted, for the player to move. Its `effort` is OVERFLOW if there was no room."""
    tiles, words, _, moves, sides = generator
    side = sides[game.turn]
    rack = side.rack
    spans = side.spans
    take_rack(generator, game, request.by_equity)
    check_crosses(game.board, tiles, words, 1, SIZE)
    find_spans(spans, game.board, tiles, words, rack, rack.size if request.uses_all else 1)
    begin_list(moves, request.limit)
    if request.by_equity and game.bag_size >= RACK_TILES and not request.uses_all:
        record_exchanges(moves, rack)
    recorder = Recorder(moves, side.fitting, tiles, rack)
    level = spans.top_level
    while level >= (0 if request.counts_all else level_of(moves.floor, rack.unit)):
        number = spans.heads[level]
        while number != NO_SPAN:
            found = spans.found[number]
            choices = (1 << rack.choice_counts[found.count]) - 1
            if not request.counts_all:
                choices = choices_that_reach(rack, found, moves.floor)
            if choices:
                listed = words_for(side.known, words, tiles, rack, found, choices)
                if side.known.count == MOST_WORDS:
                    moves.effort = OVERFLOW
                if listed.start < listed.stop:
                    record_words(recorder, game.board, span_in(found), side.known, listed)
            number = found.next
        level -= 1
    moves.effort += spans.count + moves.count


@inlined
def choices_that_reach(rack: Rack, found: Record, floor: int) -> int:
    choices = 0
    for choice in range(rack.choice_counts[found.count]):
        used = rack.choices[found.count, choice] & 127
        choices |= (found.bonus + found.factor * rack.faces[used] + rack.ceilings[used] >= floor) << choice
    return choices


@helper
def best_move(generator: Generator, game: Game, by_equity: bool) -> Move:
    """With no move to make, a player changes every tile, or else passes."""
    find_moves(generator, game, Request(by_equity, 1, False, False))
    sort_and_trim(generator.moves)
    if generator.moves.kept:
        return kept_move(generator.moves, rack_of(generator, game), 0)
    return Move(OFF_BOARD, (1 << rack_of(generator, game).size) - 1 if game.bag_size >= RACK_TILES else 0, 0, 0)
