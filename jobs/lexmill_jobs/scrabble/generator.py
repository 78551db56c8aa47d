"""The move generator, which serves every kind of job that needs moves.

It takes the spans in the order of their ceilings, and fits to each the words that the word map gives for the rack
and the tiles on it. Unless every move is to be counted, it skips the spans and the choices of tiles that cannot reach
the moves already kept.
"""

from typing import NamedTuple

from lexmill.limits import RACK_TILES
from lexmill_jobs.answers import OVERFLOW
from lexmill_jobs.native.arrays import Int32Array, Record, Records, record_type
from lexmill_jobs.native.compiling import helper, inlined
from lexmill_jobs.scrabble.board import Board, allowed_at, check_crosses, outer_crosses
from lexmill_jobs.scrabble.candidates import CANDIDATES, MOST_WORDS, forget_words, words_for
from lexmill_jobs.scrabble.game import Game
from lexmill_jobs.scrabble.move_list import OFF_BOARD, Move, MoveList, begin_list, kept_move, sort_and_trim
from lexmill_jobs.scrabble.rack import BY_LEAVES, BY_SCORE, MOST_ALIKE, RACK, Rack, face_value, set_rack
from lexmill_jobs.scrabble.recording import FITTING, Recorder, record_exchanges, record_words
from lexmill_jobs.scrabble.spans import NO_SPAN, SPANS, find_spans, find_tops, is_within_reach, level_of, span_in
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
    check_crosses(game.board, tiles, words, moves.spare)
    find_spans(spans, game.board, tiles, rack, rack.size if request.uses_all else 1)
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
            if not is_within_reach(spans, game.board, words, span_in(found)):
                choices = 0
            elif not request.counts_all:
                choices = choices_that_reach(rack, game.board, found, moves.floor)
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
def choices_that_reach(rack: Rack, board: Board, found: Record, floor: int) -> int:
    """Those that may be worth so much, and have letters for the span's outer cross-checks."""
    span = span_in(found)
    first, last = outer_crosses(board, span)
    first_allowed = allowed_at(board, span.lane, first)
    last_allowed = allowed_at(board, span.lane, last)
    count = found.count & 7
    short = floor - found.bonus
    factor = found.factor
    choices = 0
    for choice in range(MOST_ALIKE):  # all of them, which compiles to vector instructions
        letters = rack.choice_letters[count, choice]
        reaches = factor * rack.choice_faces[count, choice] + rack.choice_ceilings[count, choice] >= short
        choices |= (reaches & ((letters & first_allowed) != 0) & ((letters & last_allowed) != 0)) << choice
    return int(choices & ((1 << rack.choice_counts[count]) - 1))


@helper
def best_move(generator: Generator, game: Game, by_equity: bool) -> Move:
    """With no move to make, a player changes every tile, or else passes."""
    find_moves(generator, game, Request(by_equity, 1, False, False))
    sort_and_trim(generator.moves)
    if generator.moves.kept:
        return kept_move(generator.moves, rack_of(generator, game), 0)
    return Move(OFF_BOARD, (1 << rack_of(generator, game).size) - 1 if game.bag_size >= RACK_TILES else 0, 0, 0)
