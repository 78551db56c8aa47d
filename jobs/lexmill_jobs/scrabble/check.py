"""The kind `scrabble.check`."""

from collections import Counter

import msgspec

from lexmill.games.scrabble.check import CheckMoveJob
from lexmill.games.scrabble.rules.board import (
    EMPTY,
    EMPTY_BOARD,
    SIZE,
    Board,
    Place,
    parse_place,
    play_whole_word,
    run_through,
    square_name,
    word_at,
)
from lexmill.games.scrabble.rules.tiles import BLANK
from lexmill.limits import RACK_TILES
from lexmill_jobs.answers import one_by_one
from lexmill_jobs.lexicon.finder import Lexicon
from lexmill_jobs.lexicon.table import NO_WORD, look_up, word_table
from lexmill_jobs.native.arrays import code_points
from lexmill_jobs.native.texts import texts_of
from lexmill_jobs.scrabble.board import score_move, scratch_board, span_of
from lexmill_jobs.scrabble.tiles import spelt_with, tile_record

CENTRE = SIZE * SIZE // 2
NO_RESULT = dict.fromkeys(("valid", "score", "formed", "reason", "detail", "unknown_words"))


class IllegalMoveError(Exception):
    def __init__(self, reason: str, detail: str, unknown_words: list[str] | None = None) -> None:
        self.fields = {"valid": False, "reason": reason, "detail": detail, "unknown_words": unknown_words}


@one_by_one
def solve(job: CheckMoveJob, lexicon: Lexicon) -> bytes:
    try:
        return msgspec.json.encode(NO_RESULT | judge(job, lexicon))
    except IllegalMoveError as error:
        return msgspec.json.encode(NO_RESULT | error.fields)


def judge(job: CheckMoveJob, lexicon: Lexicon) -> dict[str, object]:
    (tiles, before, rack, *_), place = job.position, parse_place(job.at)
    after = lay_word(before, place, job.word, rack)
    new = [square for square in place.squares(len(job.word)) if before[square] == EMPTY]
    if not new:
        raise IllegalMoveError("no_tiles", "every letter is on the board already")
    laid = "".join(after[square] for square in new)
    require_tiles(laid, rack)

    crosses = [word for square in new if len(word := run_through(after, square, not place.is_down)) > 1]
    if before == EMPTY_BOARD and CENTRE not in new:
        raise IllegalMoveError("not_connected", f"the first word must cover {square_name(CENTRE)}")
    if before != EMPTY_BOARD and not crosses and len(new) == len(job.word):
        raise IllegalMoveError("not_connected", "it touches no tile on the board")

    words = [word_at(after, place, len(job.word))] if len(job.word) > 1 or not crosses else []
    formed = [word.lower() for word in words + crosses]
    numbers = look_up(word_table(spelt_with(lexicon, tiles.name)), texts_of(formed)).tolist()
    if unknown := [word for word, number in zip(formed, numbers, strict=True) if number == NO_WORD or len(word) == 1]:
        raise IllegalMoveError("not_a_word", f"not in the lexicon: {', '.join(unknown)}", unknown)

    span = span_of(place, len(job.word))
    score = score_move(scratch_board(), tile_record(tiles), code_points(before), code_points(laid), span)
    return {"valid": True, "score": score, "formed": formed}


def lay_word(board: Board, place: Place, word: str, rack: str | None) -> Board:
    if not place.fits(len(word)):
        raise IllegalMoveError("off_board", f"it does not fit on the board from {place}")
    under = word_at(board, place, len(word))
    reads_as_blanks = under == under.lower() and under.count(EMPTY) <= (rack or "").count(BLANK)
    try:
        return play_whole_word(board, place, word.upper() if word.islower() and not reads_as_blanks else word)
    except ValueError as error:
        raise IllegalMoveError("conflict", str(error)) from None


def require_tiles(laid: str, rack: str | None) -> None:
    if len(laid) > RACK_TILES:
        raise IllegalMoveError("not_in_rack", f"it takes {len(laid)} tiles, and a rack holds {RACK_TILES}")
    if rack is not None:
        lacking = Counter(BLANK if tile.islower() else tile for tile in laid) - Counter(rack.upper())
        if lacking:
            raise IllegalMoveError("not_in_rack", f"the rack lacks {''.join(sorted(lacking.elements()))}")
