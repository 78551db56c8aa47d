"""Whether a move that somebody wrote down is legal, and what it scores."""

import numpy as np

from lexmill.games.scrabble.rules.board import SIZE
from lexmill.limits import RACK_TILES
from lexmill_jobs.lexicon.table import NO_WORD, WordTable, find_slot
from lexmill_jobs.native.arrays import CodePoints, Record, record_type
from lexmill_jobs.native.compiling import helper, inlined, substituted
from lexmill_jobs.native.intrinsics import put
from lexmill_jobs.native.json_writer import put_character
from lexmill_jobs.native.texts import Texts
from lexmill_jobs.scrabble.board import (
    BOARD,
    CENTRE,
    Lane,
    Span,
    crossed_places,
    lay_tile,
    places_of,
    run_through,
    weigh_move,
)
from lexmill_jobs.scrabble.position_text import BLANK_POINT
from lexmill_jobs.scrabble.tiles import BLANK_FLAG, CODES, NO_TILE, Tiles, code_of, letter_of

LEGAL, OFF_BOARD, NOTHING_TO_PLAY_THROUGH, OTHER_TILE, NOT_WHOLE, NO_TILES = range(6)
TOO_MANY_TILES, NOT_IN_RACK, OFF_CENTRE, NOT_TOUCHING, NOT_A_WORD = range(6, 11)
MOST_WORDS = RACK_TILES + 1

Play = Record
PLAY = record_type(
    board=BOARD,  # with the move laid on it, once that fits
    count=np.int64,  # of new tiles
    laid=(np.int64, SIZE),
    places=(np.int64, SIZE),  # of those
    weights=(np.int64, RACK_TILES),
    score=np.int64,
    conflict=np.int64,  # the place at which the word and the board disagree
    symbol=np.int64,  # that the word has there
    lacking=(np.int64, CODES),
    formed=np.int64,  # words, which the next two hold as texts
    spellings=(np.uint8, MOST_WORDS * (2 * SIZE + 3)),
    starts=(np.int32, MOST_WORDS + 1),
    unknown=np.int64,  # a bit for each of them that is no word
)


@substituted
def formed_words(play: Play) -> Texts:
    return Texts(play.spellings[:], play.starts[:])


@helper
def judge(
    play: Play, table: WordTable, tiles: Tiles, span: Span, word: CodePoints, rack: CodePoints, has_rack: bool
) -> int:
    """The first fault of a move, or LEGAL. `play` has its board, and gets what there is to say of the move."""
    board = play.board
    if not (1 <= span.lane.line <= SIZE and span.first >= 1 and span.last <= SIZE):
        return OFF_BOARD
    fault = find_new_tiles(play, tiles, span, word, rack)
    if fault != LEGAL:
        return fault
    is_first = True
    for line in range(1, SIZE + 1):
        is_first &= board.occupied[0, line] == 0
    crossed = crossed_places(board, span.lane) & places_of(span)
    if play.count <= RACK_TILES:
        play.score = weigh_move(board, tiles, span, play.weights[:])
        for tile in range(play.count):
            play.score += tiles.values[play.laid[tile]] * play.weights[tile]
    for tile in range(play.count):
        lay_tile(board, span.lane, play.places[tile], play.laid[tile])
    if places_of(run_through(board, span.lane, span.first)) != places_of(span):
        return NOT_WHOLE
    if play.count == 0:
        return NO_TILES
    if play.count > RACK_TILES:
        return TOO_MANY_TILES
    if has_rack and lacks_tiles(play, tiles, rack):
        return NOT_IN_RACK
    if is_first and not (span.lane.line == CENTRE and span.first <= CENTRE <= span.last):
        return OFF_CENTRE
    if not (is_first or crossed or play.count < len(word)):
        return NOT_TOUCHING
    play.formed = play.unknown = 0
    if len(word) > 1 or not crossed:
        add_word(play, table, tiles, span)
    for place in range(span.first, span.last + 1):
        if (crossed >> place) & 1:
            add_word(play, table, tiles, run_through(board, Lane(1 - span.lane.is_down, place), span.lane.line))
    return NOT_A_WORD if play.unknown else LEGAL


@inlined
def find_new_tiles(play: Play, tiles: Tiles, span: Span, word: CodePoints, rack: CodePoints) -> int:
    squares = play.board.squares[span.lane.is_down, span.lane.line]
    kept_bits = 2 * BLANK_FLAG - 1 if means_blanks(play, tiles, span, word, rack) else BLANK_FLAG - 1
    play.count = 0
    for place in range(span.first, span.last + 1):
        symbol = tiles.symbol_of[word[place - span.first]]
        play.conflict = place
        play.symbol = symbol & kept_bits
        if squares[place] != NO_TILE:
            if symbol != NO_TILE and letter_of(symbol) != letter_of(squares[place]):
                return OTHER_TILE
        elif symbol == NO_TILE:
            return NOTHING_TO_PLAY_THROUGH
        else:
            play.laid[play.count] = play.symbol
            play.places[play.count] = place
            play.count += 1
    return LEGAL


@inlined
def means_blanks(play: Play, tiles: Tiles, span: Span, word: CodePoints, rack: CodePoints) -> bool:
    """Whether the word's lower case does. If it has no capital, that needs blanks for the whole of it."""
    blanks = 0
    for mark in rack:
        blanks += mark == BLANK_POINT
    is_over_blanks = True
    for place in range(span.first, span.last + 1):
        if 0 <= tiles.symbol_of[word[place - span.first]] < BLANK_FLAG:
            return True
        under = play.board.squares[span.lane.is_down, span.lane.line, place]
        is_over_blanks &= not 0 <= under < BLANK_FLAG
        blanks -= under == NO_TILE
    return is_over_blanks and blanks >= 0


@inlined
def lacks_tiles(play: Play, tiles: Tiles, rack: CodePoints) -> bool:
    for code in range(CODES):
        play.lacking[code] = 0
    for mark in rack:
        play.lacking[tiles.code_of[mark]] -= 1
    is_lacking = False
    for tile in range(play.count):
        play.lacking[code_of(play.laid[tile])] += 1
        is_lacking |= play.lacking[code_of(play.laid[tile])] > 0
    return is_lacking


@helper
def add_word(play: Play, table: WordTable, tiles: Tiles, span: Span) -> None:
    (is_down, line), first, last = span
    texts = formed_words(play)
    at = put(texts.data, texts.starts[play.formed], '"')
    for place in range(first, last + 1):
        at = put_character(texts.data, at, tiles.lower[letter_of(play.board.squares[is_down, line, place])])
    texts.starts[play.formed + 1] = put(texts.data, at, '"\n')
    is_word = first < last and table.slots[find_slot(table.texts, table.slots, texts, play.formed)] != NO_WORD
    play.unknown |= (not is_word) << play.formed
    play.formed += 1
