"""A Scrabble board, and the notation for places and positions. Faults raise ValueError, naming the place."""

import re
from collections.abc import Sequence
from itertools import product, starmap
from typing import NamedTuple

from lexmill.games.scrabble.rules.named_rules import Rules, read_rules
from lexmill.games.scrabble.rules.tiles import TileSet
from lexmill.text.phrasing import counted, quote

SIZE = 15
EMPTY = "."
COLUMNS = "ABCDEFGHIJKLMNO"

Board = str
"""The squares in reading order: `.` empty, upper case a tile, lower case a blank."""

EMPTY_BOARD: Board = EMPTY * SIZE * SIZE
EMPTY_MARKS = str.maketrans(" -_", EMPTY * 3)

CGP_OPTIONS = {"ld": "tiles", "lex": "lexicon", "var": "variant", "bdn": "board", "bb": "bingo_bonus"}
CGP_OPTION = re.compile(rf"(?<![^\s;])({'|'.join(CGP_OPTIONS)})\s+([^\s;]+)", re.IGNORECASE)


class Place(NamedTuple):
    """Where a word starts, counted from 0, and which way it runs."""

    row: int
    col: int
    is_down: bool

    def squares(self, length: int) -> range:
        step = SIZE if self.is_down else 1
        return range(self.row * SIZE + self.col, self.row * SIZE + self.col + length * step, step)

    def fits(self, length: int) -> bool:
        along, across = (self.row, self.col) if self.is_down else (self.col, self.row)
        return 0 <= across < SIZE and 0 <= along <= SIZE - length

    def __str__(self) -> str:
        column, row = chr(ord("A") + self.col), self.row + 1
        return f"{column}{row}" if self.is_down else f"{row}{column}"


PLACES = {str(place): place for place in starmap(Place, product(range(SIZE), range(SIZE), (False, True)))}


def parse_place(text: str) -> Place:
    if text in PLACES:
        return PLACES[text]
    match = re.fullmatch(r"([0-9]{1,2})([A-Z])|([A-Z])([0-9]{1,2})", text.strip().upper())
    if not match:
        raise ValueError(f"{quote(text)} is no place; write 8D for a word across, or D8 for one down")
    return Place(int(match[1] or match[4]) - 1, ord(match[2] or match[3]) - ord("A"), is_down=not match[1])


def square_name(square: int) -> str:
    return f"{COLUMNS[square % SIZE]}{square // SIZE + 1}"


def rows_of(board: Board) -> list[str]:
    return [board[start : start + SIZE] for start in range(0, len(board), SIZE)]


def join_rows(rows: list[str], tiles: TileSet) -> Board:
    """The board whose rows these are, with case taken as it stands."""
    if "[" in "".join(rows):
        raise ValueError(tiles.describe_stray("["))
    if len(rows) != SIZE:
        raise ValueError(f"has {counted(len(rows), 'row')}, not {SIZE}")
    if not all(map(str.isascii, rows)):
        rows = [tiles.fold_keeping_case(row) for row in rows]
    if set(map(len, rows)) != {SIZE}:
        number, row = next((number, row) for number, row in enumerate(rows, 1) if len(row) != SIZE)
        raise ValueError(f"row {number} has {counted(len(row), 'square')}, not {SIZE}")
    board = "".join(rows)
    if not tiles.board_marks.issuperset(board):
        board = board.translate(EMPTY_MARKS)
        for square, mark in enumerate(board):
            if mark not in tiles.board_marks:
                raise ValueError(f"at {square_name(square)}, {tiles.describe_stray(mark)}")
    return board


def read_board(rows: list[str], tiles: TileSet) -> Board:
    """A board as people type it, who may not know that lower case means a blank."""
    board = join_rows(rows, tiles)
    plain = board.upper()
    if board == plain or board == board.lower():
        return plain
    blanks = tiles.any_blank.findall(board)
    if len(blanks) > tiles.blanks:
        raise ValueError(
            f"has {len(blanks)} lower-case letters, which mean blanks, but the {tiles.name} set has only "
            f"{tiles.blanks}; write tiles in upper case"
        )
    return board


def play(board: Board, place: Place, word: str) -> Board:
    """The board with a word laid on it. A tile played through is given as its letter, or as a dot."""
    if not place.fits(len(word)):
        raise ValueError(f"{word} at {place} runs off the board")
    squares = list(board)
    for square, letter in zip(place.squares(len(word)), word, strict=True):
        if board[square] == EMPTY:
            if letter == EMPTY:
                raise ValueError(f"there is no tile at {square_name(square)} to play through")
            squares[square] = letter
        elif letter.upper() not in (EMPTY, board[square].upper()):
            raise ValueError(f"{square_name(square)} already holds {board[square]}, not {letter}")
    return "".join(squares)


def run_through(board: Board, square: int, is_down: bool) -> str:
    row, col = divmod(square, SIZE)
    lane, place = (board[col::SIZE], row) if is_down else (board[row * SIZE : (row + 1) * SIZE], col)
    return lane[:place].rpartition(EMPTY)[2] + lane[place:].partition(EMPTY)[0]


def play_whole_word(board: Board, place: Place, word: str) -> Board:
    after = play(board, place, word)
    if len(whole := run_through(after, place.squares(1)[0], place.is_down)) > len(word):
        raise ValueError(f"the tiles at its ends make it {whole}; give the whole word")
    return after


def word_at(board: Board, place: Place, length: int) -> str:
    return "".join(board[square] for square in place.squares(length))


class Cgp(NamedTuple):
    board: Board
    rack: str
    rules: Rules
    rest: str
    """From the opponent's rack on."""


def parse_cgp(text: str, chosen_tiles: str | None) -> Cgp:
    """The board, the rack of the player to move, and the options that bear on a score."""
    rows, racks, rest, *_ = [*text.split(maxsplit=2), "", "", ""]
    if "/" not in rows or "/" not in racks:
        raise ValueError("needs the rows and then the racks, each split by '/', as in 15/15/… AEINRST/ 0/0 0")
    rules = cgp_rules(rest, chosen_tiles)
    expanded = [re.sub(r"[0-9]{1,3}", lambda run: EMPTY * int(run[0]), row[: 4 * SIZE]) for row in rows.split("/", 99)]
    rack, _, other = racks.partition("/")
    return Cgp(join_rows(expanded, rules.tiles), rack, rules, f"{other}/{rest}")


def cgp_rules(options: str, chosen_tiles: str | None) -> Rules:
    return read_rules(chosen_tiles, **{CGP_OPTIONS[code.lower()]: value for code, value in CGP_OPTION.findall(options)})


def write_cgp(board: Board, rack: str, scores: Sequence[int] = (0, 0), passes: int = 0) -> str:
    rows = re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(rows_of(board)))
    return f"{rows} {rack.upper()}/ {scores[0]}/{scores[1]} {passes}"
