"""A move as a player writes it down. Faults raise ValueError."""

from collections import Counter
from typing import NamedTuple

from lexmill.games.scrabble.rules.board import EMPTY, Board, Place, parse_place, play_whole_word, word_at
from lexmill.games.scrabble.rules.tiles import BLANK, TileSet
from lexmill.text.phrasing import quote
from lexmill.wire.result_line import Fields

PASS, EXCHANGE = "pass", "exchange"


class Played(NamedTuple):
    place: Place | None = None
    word: str = ""  # whole, with the tiles played through
    laid: str = ""
    used: str = ""  # as they stood in the rack


def laid_tiles(board: Board, place: Place, word: str) -> str:
    return "".join(tile for tile, square in zip(word, place.squares(len(word)), strict=True) if board[square] == EMPTY)


def as_in_rack(laid: str) -> str:
    return "".join(BLANK if tile.islower() else tile for tile in laid)


def read_played(text: str, board: Board, rack: str, tiles: TileSet) -> Played:
    match text.split():
        case [word] if word.lower() == PASS:
            return Played()
        case [word, typed] if word.lower() == EXCHANGE:
            played = Played(used=tiles.read_rack(typed))
        case [at, typed]:
            place, word = parse_place(at), tiles.read_play(typed)
            word = word_at(play_whole_word(board, place, word), place, len(word))
            if not (laid := laid_tiles(board, place, word)):
                raise ValueError("every letter is on the board already")
            played = Played(place, word, laid, as_in_rack(laid).lower())
        case _:
            raise ValueError(f"{quote(text)} is no move; write `8D WORD`, `{EXCHANGE} ABC` or `{PASS}`")
    if lacking := Counter(played.used) - Counter(rack):
        raise ValueError(f"the rack lacks {''.join(sorted(lacking.elements())).upper()}")
    return played


def move_text(move: Fields) -> str:
    """A move of a result, as `read_played` takes it."""
    return f"{move['at'] or EXCHANGE} {move['word']}" if move["word"] else PASS
