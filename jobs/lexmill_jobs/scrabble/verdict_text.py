"""The result of `scrabble.check`, as JSON."""

from lexmill.limits import RACK_TILES
from lexmill_jobs.native.arrays import Bytes
from lexmill_jobs.native.compiling import helper, inlined
from lexmill_jobs.native.intrinsics import put, put_bytes
from lexmill_jobs.native.json_writer import close_list, put_byte, put_int, put_snippet, put_text
from lexmill_jobs.scrabble import legality
from lexmill_jobs.scrabble.board import CENTRE, Lane, Span, run_through
from lexmill_jobs.scrabble.legality import Play, formed_words
from lexmill_jobs.scrabble.tiles import BLANK_CODE, BLANK_FLAG, Tiles

BEFORE_COLUMNS = ord("A") - 1
EVERY_WORD = -1


@helper
def put_verdict(out: Bytes, at: int, play: Play, tiles: Tiles, span: Span, fault: int) -> int:
    if fault == legality.LEGAL:
        at = put(out, at, '{"valid":true,"score":')
        at = put_int(out, at, play.score)
        at = put(out, at, ',"formed":')
        at = put_words(out, at, play, EVERY_WORD)
        return put(out, at, ',"reason":null,"detail":null,"unknown_words":null}\n')
    at = put(out, at, '{"valid":false,"score":null,"formed":null,"reason":')
    at = put_reason(out, at, play, tiles, span, fault)
    at = put(out, at, '","unknown_words":')
    at = put_words(out, at, play, play.unknown) if fault == legality.NOT_A_WORD else put(out, at, "null")
    return put(out, at, "}\n")


@inlined
def put_reason(out: Bytes, at: int, play: Play, tiles: Tiles, span: Span, fault: int) -> int:
    """The reason and its detail, without the closing quote."""
    if fault == legality.OFF_BOARD:
        at = put(out, at, '"off_board","detail":"it does not fit on the board from ')
        if span.lane.is_down:
            return put_square(out, at, span.lane, span.first)
        return put_byte(out, put_int(out, at, span.lane.line), BEFORE_COLUMNS + span.first)
    if fault <= legality.NOT_WHOLE:
        return put_conflict(out, put(out, at, '"conflict","detail":"'), play, tiles, span, fault)
    if fault == legality.NO_TILES:
        return put(out, at, '"no_tiles","detail":"every letter is on the board already')
    if fault == legality.TOO_MANY_TILES:
        at = put_int(out, put(out, at, '"not_in_rack","detail":"it takes '), play.count)
        return put_int(out, put(out, at, " tiles, and a rack holds "), RACK_TILES)
    if fault == legality.NOT_IN_RACK:
        return put_lacking(out, put(out, at, '"not_in_rack","detail":"the rack lacks '), play, tiles)
    if fault == legality.OFF_CENTRE:
        at = put(out, at, '"not_connected","detail":"the first word must cover ')
        return put_square(out, at, Lane(span.lane.is_down, CENTRE + 0), CENTRE + 0)
    if fault == legality.NOT_TOUCHING:
        return put(out, at, '"not_connected","detail":"it touches no tile on the board')
    at = put(out, at, '"not_a_word","detail":"not in the lexicon: ')
    texts = formed_words(play)
    for word in range(play.formed):
        if (play.unknown >> word) & 1:
            at = put(out, put_bytes(out, at, texts.data, texts.starts[word] + 1, texts.starts[word + 1] - 2), ", ")
    return at - len(", ")


@inlined
def put_conflict(out: Bytes, at: int, play: Play, tiles: Tiles, span: Span, fault: int) -> int:
    squares = play.board.squares[span.lane.is_down, span.lane.line]
    if fault == legality.NOTHING_TO_PLAY_THROUGH:
        at = put_square(out, put(out, at, "there is no tile at "), span.lane, play.conflict)
        return put(out, at, " to play through")
    if fault == legality.OTHER_TILE:
        at = put(out, put_square(out, at, span.lane, play.conflict), " already holds ")
        at = put(out, put_snippet(out, at, tiles.marks, squares[play.conflict]), ", not ")
        return put_snippet(out, at, tiles.marks, play.symbol)
    at = put(out, at, "the tiles at its ends make it ")
    _, first, last = run_through(play.board, span.lane, span.first)
    for place in range(first, last + 1):
        at = put_snippet(out, at, tiles.marks, squares[place])
    return put(out, at, "; give the whole word")


@helper
def put_square(out: Bytes, at: int, lane: Lane, place: int) -> int:
    at = put_byte(out, at, BEFORE_COLUMNS + (lane.line if lane.is_down else place))
    return put_int(out, at, place if lane.is_down else lane.line)


@inlined
def put_lacking(out: Bytes, at: int, play: Play, tiles: Tiles) -> int:
    """Blanks first, and then letters in code point order."""
    for rank in range(2 * tiles.size + 1):
        code = tiles.symbol_of_rank[rank] if rank else BLANK_CODE
        for _ in range(play.lacking[code] if code < BLANK_FLAG else 0):
            at = put_snippet(out, at, tiles.marks, code)
    return at


@helper
def put_words(out: Bytes, at: int, play: Play, chosen: int) -> int:
    at = put(out, at, "[")
    for word in range(play.formed):
        if (chosen >> word) & 1:
            at = put(out, put_text(out, at, formed_words(play), word), ",")
    return close_list(out, at)
