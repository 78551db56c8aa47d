from lexmill.games.scrabble.players import PlayerSummary
from lexmill.games.scrabble.review import TurnReview
from lexmill.text.phrasing import printable
from lexmill_cli.drawing.columns import align

TURN_HEADER = ("#", "player", "rack", "played", "score", "lost", "best play", "")
PLAYER_HEADER = (
    "player",
    "games",
    "turns judged",
    "equity lost",
    "a turn",
    "mistakes",
    "bingos missed",
    "points short",
)
MOST_BINGOS = 3


def review_table(turns: list[TurnReview]) -> str:
    rows = [
        (turn.turn, turn.player, turn.rack, turn.played, turn.score, *loss_of(turn), remarks(turn)) for turn in turns
    ]
    return f"{printable(turns[0].file)}\n{align(TURN_HEADER, rows)}\n\n" if turns else ""


def loss_of(turn: TurnReview) -> tuple[float | None, str | None]:
    """The better move is shown only where there is one."""
    lost, best = (turn.equity_lost, turn.best_play) if turn.judged_by else (turn.points_lost, turn.best)
    if lost is None:
        return None, best
    return (lost, best) if round(lost, 1) > 0 else (None, None)


def players_table(players: list[PlayerSummary]) -> str:
    rows = [
        (
            player.player,
            player.games,
            player.judged_turns,
            float(player.equity_lost),
            player.equity_lost_a_turn,
            player.mistakes,
            player.bingos_missed,
            player.points_lost,
        )
        for player in players
    ]
    return align(PLAYER_HEADER, rows) + "\n"


def remarks(turn: TurnReview) -> str:
    more = len(turn.bingos_missed) - MOST_BINGOS
    parts = [
        turn.withdrawn and "withdrawn",
        turn.judged_by not in (None, "equity", "simulation") and turn.judged_by,
        turn.best and not turn.judged_by and "by score",
        not turn.rack_known and ("rack partly known" if turn.rack else "rack not known"),
        turn.not_in_lexicon and f"not in the lexicon: {' '.join(turn.not_in_lexicon)}",
        turn.bingos_missed
        and f"missed {' '.join(turn.bingos_missed[:MOST_BINGOS])}" + (f" +{more}" if more > 0 else ""),
        turn.note,
    ]
    return "; ".join(str(part) for part in parts if part)
