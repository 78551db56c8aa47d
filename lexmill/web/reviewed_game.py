"""What the API answers for a game's review."""

import msgspec

from lexmill.games.scrabble.players import PlayerSummary
from lexmill.games.scrabble.review import TurnReview


class TurnPosition(msgspec.Struct):
    """Before a turn. The score of the player to move comes first."""

    board: list[str]
    scores: tuple[int, int]


class ReviewedGame(msgspec.Struct):
    tiles: str
    turns: list[TurnReview]
    positions: list[TurnPosition]
    players: list[PlayerSummary]
    notes: list[str]
