"""A game of Scrabble, as a record of it shows it."""

from dataclasses import dataclass, field

from lexmill import limits
from lexmill.games.scrabble.rules.board import EMPTY_BOARD, Board, Place
from lexmill.games.scrabble.rules.played import as_in_rack, laid_tiles
from lexmill.games.scrabble.rules.tiles import TileSet


@dataclass
class Turn:
    """A play, a pass or an exchange."""

    line: int
    player: str
    rack: str | None
    board: Board  # before the turn
    score: int
    place: Place | None = None
    word: str = ""  # whole, with the tiles played through
    exchanged: str = ""
    is_withdrawn: bool = False
    is_rack_known: bool = False
    """Records often give only the tiles that were played."""
    scores: tuple[int, int] = (0, 0)  # before the turn, the player's own first

    @property
    def is_pass(self) -> bool:
        return self.is_withdrawn or not (self.place or self.exchanged)

    @property
    def laid_tiles(self) -> str:
        return as_in_rack(laid_tiles(self.board, self.place, self.word)) if self.place else ""


@dataclass
class Game:
    name: str
    tiles: TileSet
    lexicon: str | None = None
    turns: list[Turn] = field(default_factory=list)
    board: Board = EMPTY_BOARD
    totals: dict[str, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    """What its reader left out."""

    def scores_for(self, player: str) -> tuple[int, int]:
        others = [total for name, total in self.totals.items() if name != player]
        return self.totals.get(player, 0), max(others, default=0)


def mark_known_racks(game: Game) -> None:
    """A rack is whole if it has as many tiles as its player held, which is fewer only once the bag is empty."""
    held = dict.fromkeys((turn.player for turn in game.turns), limits.RACK_TILES)
    in_bag = sum(game.tiles.counts.values()) + game.tiles.blanks - limits.RACK_TILES * max(len(held), 2)
    for turn in game.turns:
        turn.is_rack_known = len(turn.rack or "") >= max(held[turn.player], 1)
        laid = 0 if turn.is_withdrawn else len(turn.laid_tiles)
        drawn = min(laid, max(in_bag, 0))
        held[turn.player] += drawn - laid
        in_bag -= drawn
