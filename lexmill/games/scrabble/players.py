"""What the reviews of many games say of each player."""

import msgspec

from lexmill.games.scrabble.review import TurnReview

MISTAKE = 5
"""The equity that a move must lose to count as one. Less is within what leaves can tell."""


class PlayerSummary(msgspec.Struct):
    player: str
    games: int = 0
    turns: int = 0
    judged_turns: int = 0
    equity_lost: float = 0
    equity_lost_a_turn: float | None = None
    mistakes: int = 0
    points_lost: int = 0
    bingos_missed: int = 0
    """Turns that had one."""
    phonies: int = 0


class Players:
    """Names that differ only in case are one player's."""

    def __init__(self) -> None:
        self._players: dict[str, PlayerSummary] = {}

    def add_game(self, turns: list[TurnReview]) -> None:
        for turn in turns:
            player = self._players.setdefault(turn.player.casefold(), PlayerSummary(turn.player))
            player.turns += 1
            player.points_lost += max(turn.points_lost or 0, 0)
            player.bingos_missed += bool(turn.bingos_missed)
            player.phonies += bool(turn.not_in_lexicon)
            if turn.equity_lost is not None:
                player.judged_turns += 1
                player.equity_lost = round(player.equity_lost + turn.equity_lost, 3)
                player.equity_lost_a_turn = round(player.equity_lost / player.judged_turns, 3)
                player.mistakes += turn.equity_lost >= MISTAKE
        for name in {turn.player.casefold() for turn in turns}:
            self._players[name].games += 1

    def summaries(self) -> list[PlayerSummary]:
        """Those with the most games first."""
        return sorted(self._players.values(), key=lambda player: -player.games)
