"""What the jobs that have tiles, or a board, share."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from operator import itemgetter
from typing import Annotated, ClassVar, Literal, NamedTuple, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, model_validator
from pydantic_core import PydanticCustomError

from lexmill import limits
from lexmill.games.job import FOR_SOLVER, CellForm, Count, Job, lower_case, too_large
from lexmill.games.scrabble.rules.board import EMPTY, EMPTY_BOARD, Board, parse_cgp, read_board
from lexmill.games.scrabble.rules.played import Played, as_in_rack, read_played
from lexmill.games.scrabble.rules.tiles import BLANK, DEFAULT_TILES, TileSet, tile_set
from lexmill.lexicons.word_list import normalize_word

STANDING = re.compile(r"(-?[0-9]{1,5})/(-?[0-9]{1,5})(?:\s+([0-9]{1,5}))?(?![^\s;])")


def known_tile_set(name: str) -> str:
    return tile_set(normalize_word(name)).name


class TileJob(Job):
    context_fields: ClassVar[tuple[str, ...]] = ("tiles",)
    tiles: Annotated[str, AfterValidator(known_tile_set)] = DEFAULT_TILES
    """The name of the tile set."""


Rank = Annotated[Literal["score", "equity"], BeforeValidator(lower_case)]
BingoBonus = Annotated[Count, Field(le=limits.BINGO_BONUS)]


class Position(NamedTuple):
    tiles: TileSet
    board: Board
    rack: str | None
    lexicon: str | None = None  # as a CGP names it
    rest: str = ""  # what a CGP says after the first rack


@contextmanager
def blaming(field: str) -> Iterator[None]:
    try:
        yield
    except PydanticCustomError:
        raise
    except ValueError as error:
        raise ValueError(f"{field}: {error}") from None


def tiles_left(position: Position) -> Counter[str]:
    """A count is below 0 if the set has too few."""
    left = Counter(position.tiles.counts, **{BLANK: position.tiles.blanks})
    left.subtract(as_in_rack(position.board.replace(EMPTY, "")).lower() + (position.rack or ""))
    return left


def too_many_tiles(position: Position, counts: Counter[str] | None = None) -> str | None:
    tile, left = min((counts or tiles_left(position)).items(), key=itemgetter(1))
    name, count = f"of the tile {tile.upper()}", position.tiles.counts.get(tile, position.tiles.blanks)
    fault = f"the board and rack have {count - left} {'blanks (?)' if tile == BLANK else name}"
    return f"{fault}, but the {position.tiles.name} set has only {count}" if left < 0 else None


def unseen_tiles(position: Position) -> Counter[str]:
    """Those in the bag and on the opponent's rack. Raises ValueError if the set has too few of one."""
    if fault := too_many_tiles(position, left := tiles_left(position)):
        raise ValueError(fault)
    return +left


def require_unfinished(position: Position) -> None:
    if not (unseen_tiles(position) and position.rack):
        raise ValueError("the game is over, since a player has no tiles")


def bag_size(position: Position) -> int:
    return max(unseen_tiles(position).total() - limits.RACK_TILES, 0)


def read_rack(typed: str, tiles: TileSet) -> str:
    rack = tiles.read_rack(typed)
    if len(rack) > limits.RACK_TILES:
        too_large(f"the rack has {len(rack):,} tiles, over the limit of {limits.RACK_TILES}")
    return rack


class BoardJob(TileJob):
    board: Annotated[list[str] | None, CellForm.ROWS] = None
    """The 15 rows of the board. Without it, the board is empty."""
    rack: str | None = None
    """The tiles of the player to move."""
    bingo_bonus: BingoBonus | None = None
    """The bonus for playing all seven tiles, in place of the tile set's."""

    @cached_property
    def position(self) -> Position:
        return self._read_position()

    def _read_position(self) -> Position:
        tiles = tile_set(self.tiles).with_bingo_bonus(self.bingo_bonus)
        with blaming("board"):
            board = read_board(self.board, tiles) if self.board else EMPTY_BOARD
        with blaming("rack"):
            return Position(tiles, board, None if self.rack is None else read_rack(self.rack, tiles))

    @model_validator(mode="after")
    def _check_position(self, info: ValidationInfo) -> Self:
        """Reading a board here would take longer than many a job, so a solver's kernel may do that."""
        if not (info.context is FOR_SOLVER and self._suits_kernel()):
            _ = self.position
        return self

    def _suits_kernel(self) -> bool:
        return False


class PositionJob(BoardJob):
    cgp: str | None = None
    """The whole position as a CGP string, in place of `board` and `rack`."""

    @property
    def chosen_tiles(self) -> str | None:
        return self.tiles if "tiles" in self.__pydantic_fields_set__ else None

    def _read_position(self) -> Position:
        if self.cgp is None:
            if self.rack is None:
                raise ValueError(f"a {self.kind} job needs the field 'rack' or 'cgp'")
            return super()._read_position()
        if self.board is not None or self.rack is not None:
            raise ValueError("give either 'cgp', or 'board' and 'rack'")
        with blaming("cgp"):
            board, rack, rules, rest = parse_cgp(self.cgp, self.chosen_tiles)
            tiles = rules.tiles.with_bingo_bonus(self.bingo_bonus)
            return Position(tiles, board, read_rack(rack, tiles), rules.lexicon, rest)


class RankedJob(PositionJob):
    rank: Rank

    def _suits_kernel(self) -> bool:
        return self.rack is not None if self.cgp is None else self.board is None and self.rack is None


class JudgingJob(PositionJob):
    played: str | None = None
    """A move to judge beside the others, even if it makes no word: `8D WORD`, `exchange ABC` or `pass`."""

    @cached_property
    def played_move(self) -> Played | None:
        tiles, board, rack, *_ = self.position
        with blaming("played"):
            return None if self.played is None else read_played(self.played, board, rack or "", tiles)


class Standing(NamedTuple):
    """What a CGP says beside the board and the first rack."""

    other_rack: str = ""
    scores: tuple[int, int] = (0, 0)
    scoreless_turns: int = 0


def standing_of(position: Position) -> Standing:
    """Raises ValueError."""
    other_rack, _, rest = position.rest.partition("/")
    found = STANDING.match(rest)
    if not found and rest[:1] in tuple("0123456789-"):
        raise ValueError("cgp: the scores and the count of scoreless turns should be written as in 120/95 0")
    own, other, scoreless = (int(number or 0) for number in found.groups()) if found else (0, 0, 0)
    with blaming("cgp"):
        return Standing(read_rack(other_rack, position.tiles), (own, other), scoreless)


def line_fields(line: str) -> tuple[str, ...]:
    return ("cgp",) if "/" in line else ("rack",)
