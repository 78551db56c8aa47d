"""Reviewing recorded games: each move played, beside the best that its rack allowed."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

import msgspec

from lexmill.games.scrabble.position import Position, bag_size
from lexmill.games.scrabble.rules.board import rows_of, write_cgp
from lexmill.games.scrabble.rules.game import Game, Turn
from lexmill.games.scrabble.rules.played import EXCHANGE, PASS, move_text, read_played
from lexmill.games.scrabble.simulate import in_parts, merged
from lexmill.limits import RACK_TILES
from lexmill.wire.result_line import Fields, ResultLine


class TurnReview(msgspec.Struct):
    file: str
    turn: int
    player: str
    rack: str | None
    played: str
    score: int
    """0 if the play was withdrawn."""
    withdrawn: bool
    best: str | None = None
    best_score: int | None = None
    points_lost: int | None = None
    bingos_missed: list[str] = []
    not_in_lexicon: list[str] = []
    note: str | None = None
    rack_known: bool = False
    """If the record gives only a part of the rack, nothing is said of what else it allowed."""
    best_play: str | None = None
    equity_lost: float | None = None
    judged_by: str | None = None
    """`equity`, `simulation`, `endgame`, or `endgame estimate` where the search was not exact."""


class Judging(NamedTuple):
    lexicon: str | None = None
    has_leaves: bool = True
    iterations: int | None = None
    """Of a simulation for each turn, if there is to be one."""


Questions = dict[str, list[Fields]]


def played_text(turn: Turn) -> str:
    return f"{turn.place} {turn.word}" if turn.place else f"{EXCHANGE} {turn.exchanged}" if turn.exchanged else PASS


def is_bingo(turn: Turn) -> bool:
    return len(turn.laid_tiles) == RACK_TILES and not turn.is_withdrawn


class GameReview:
    """The jobs that a game's review needs, and the review once they are solved."""

    def __init__(self, game: Game, judging: Judging) -> None:
        self._game, self._judging = game, judging
        befores = [None, *game.turns]
        self._asked = [self._questions(turn, before) for turn, before in zip(game.turns, befores, strict=False)]
        shared = {"tiles": game.tiles.name, "lexicon": judging.lexicon}
        self.jobs = [job | shared for asked in self._asked for jobs in asked.values() for job in jobs]

    def turns(self, lines: Iterator[ResultLine[Fields | None]]) -> list[TurnReview]:
        """`lines` are the results of `jobs`, and may go on with others."""
        reviews = []
        for number, (turn, asked) in enumerate(zip(self._game.turns, self._asked, strict=True), 1):
            played, score = played_text(turn), 0 if turn.is_withdrawn else turn.score
            review = TurnReview(self._game.name, number, turn.player, turn.rack, played, score, turn.is_withdrawn)
            review.rack_known = turn.is_rack_known
            for question, jobs in asked.items():
                answers = list(islice(lines, len(jobs)))
                if failed := next((line for line in answers if line.result is None), None):
                    review.note = f"line {turn.line}: {failed.error.message if failed.error else failed.status}"
                else:
                    take_answer(review, turn, question, [line.result for line in answers if line.result])
            reviews.append(review)
        return reviews

    def _questions(self, turn: Turn, before: Turn | None) -> Questions:
        asked: Questions = {}
        if turn.rack and turn.is_rack_known:
            position = {"cgp": write_cgp(turn.board, turn.rack, turn.scores, int(bool(before and before.is_pass)))}
            asked["best"] = [{"kind": "scrabble.best", **position, "rank": "score"}]
            if len(turn.rack) == RACK_TILES and not is_bingo(turn):
                asked["bingos"] = [{"kind": "scrabble.moves", **position, "limit": None, "use_all": True}]
            asked |= self._judgement(turn, position)
        if turn.place:
            move = {"board": rows_of(turn.board), "at": str(turn.place), "word": turn.word, "rack": turn.laid_tiles}
            asked["check"] = [{"kind": "scrabble.check", **move}]
        return asked

    def _judgement(self, turn: Turn, job: Fields) -> Questions:
        position, played = Position(self._game.tiles, turn.board, (turn.rack or "").lower()), None
        with suppress(ValueError):  # as where the record gives only the number of tiles exchanged
            read_played(
                text := PASS if turn.is_pass else played_text(turn), turn.board, position.rack or "", position.tiles
            )
            played = text
        job = {**job, "played": played}
        with suppress(ValueError):  # a position with too many of a tile fails in its job, which says so
            if not bag_size(position):
                return {"endgame": [{"kind": "scrabble.endgame", **job}]}
        if not self._judging.has_leaves:
            return {}
        if self._judging.iterations:
            return {"simulation": in_parts(job, self._judging.iterations)}
        return {"equity": [{"kind": "scrabble.best", **job}]}


def take_answer(review: TurnReview, turn: Turn, question: str, results: list[Fields]) -> None:
    result = merged(results) if question == "simulation" else results[0]
    played = result.get("played_move") or {}
    match question:
        case "bingos":
            review.bingos_missed = list(dict.fromkeys(move["word"].upper() for move in result["moves"]))
        case "best" if move := result["move"]:
            review.best, review.best_score = move_text(move), move["score"]
            review.points_lost = move["score"] - review.score
        case "equity":
            best = result["move"] or {"word": "", "equity": played.get("equity")}
            judge(review, question, best, best["equity"], played.get("equity"))
        case "simulation":
            judge(review, question, result["moves"][0], result["moves"][0]["mean"], played.get("mean"))
        case "endgame":
            method = question if result["exact"] else "endgame estimate"
            judge(review, method, result["line"][0], result["value"], result.get("played_value"))
        case "check":
            take_check(review, turn, result)


def judge(review: TurnReview, method: str, best: Fields, best_value: float, played_value: float | None) -> None:
    """A phony that stayed on the board may be worth more than any legal move, and then loses nothing."""
    review.judged_by, review.best_play = method, move_text(best)
    review.equity_lost = None if played_value is None else round(float(max(best_value - played_value, 0)), 3)


def take_check(review: TurnReview, turn: Turn, result: Fields) -> None:
    if result["unknown_words"]:
        review.not_in_lexicon = [word.upper() for word in result["unknown_words"]]
    elif not result["valid"]:
        review.note = f"illegal: {result['detail']}"
    elif result["score"] != turn.score:
        review.note = f"recorded as {turn.score}, but it scores {result['score']}"
