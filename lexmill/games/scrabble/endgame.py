"""The kind `scrabble.endgame`."""

from collections import Counter
from collections.abc import Iterator
from typing import ClassVar, Literal, Self

from pydantic import model_validator

from lexmill import limits
from lexmill.games.job import Positive, Result, too_large
from lexmill.games.kind import Kind, TableRow, each
from lexmill.games.scrabble.moves import MOVE_COLUMNS, Move, move_cells, move_lines
from lexmill.games.scrabble.position import (
    JudgingJob,
    bag_size,
    line_fields,
    require_unfinished,
    standing_of,
    unseen_tiles,
)
from lexmill.text.phrasing import counted
from lexmill.wire.result_line import Fields


class EndgameResult(Result):
    value: int
    exact: bool
    depth: int
    line: list[Move]
    played_value: int | None = None


class EndgameJob(JudgingJob):
    """The best play for both sides once the bag is empty."""

    result_type: ClassVar[type[EndgameResult]] = EndgameResult
    may_take_seconds = True
    kind: Literal["scrabble.endgame"] = "scrabble.endgame"
    effort: Positive = 500_000
    """About how many positions to search before settling for an estimate."""

    @model_validator(mode="after")
    def _check_endgame(self) -> Self:
        if self.effort > (most := limits.ENDGAME_EFFORT // (2 if self.played_move else 1)):
            too_large(f"effort: is over the limit of {most:,}, past which the job could run out of time")
        unseen, given = unseen_tiles(self.position), standing_of(self.position).other_rack
        if in_bag := bag_size(self.position):
            raise ValueError(f"the bag is not empty: it holds {counted(in_bag, 'tile')}; use scrabble.simulate")
        require_unfinished(self.position)
        if Counter(given) - unseen:
            left = "".join(sorted(unseen.elements())).upper()
            raise ValueError(f"cgp: the opponent's rack is {given.upper()}, but the tiles that are left are {left}")
        return self


def rows(result: Fields) -> list[TableRow]:
    turns = ((turn, *move_cells(move)) for turn, move in enumerate(result["line"], 1))
    return each((result["value"], result["exact"], result["depth"], result.get("played_value")), turns)


def text(result: Fields) -> Iterator[str]:
    how = "with best play" if result["exact"] else f"as estimated {counted(result['depth'], 'turn')} ahead"
    yield f"{result['value']:+} {how}"
    yield from move_lines(result["line"])
    if "played_value" in result:
        yield f"the move played gains {result['played_value']:+}"


KIND = Kind(
    job=EndgameJob,
    example={
        "kind": "scrabble.endgame",
        "cgp": "5CEE2I1U2/2H3FRAGmENT1/1JO5R1M1B2/1AIR4O1ABO2/1W1ET3I1SIX2/1H1AW3N1KA3/MO1LAUF1T1EL3/"
        "EL1T1PAVS1DIE2/REGO2Z5Q2/I1AN2E5U2/2NEG1D5A2/2O1O7T2/2I1V7o2/2D9R2/PISCINES7 ELRUYOD/YNT 517/511 0",
    },
    example_result={
        "value": 28,
        "exact": True,
        "depth": 6,
        "line": [
            {"at": "N11", "word": "LOU", "score": 8, "leave": "DERY"},
            {"at": "12M", "word": "TOY", "score": 10, "leave": "NT"},
            {"at": "14K", "word": "DERRY", "score": 26, "leave": ""},
        ],
    },
    columns=f"value exact depth played_value turn {MOVE_COLUMNS}",
    rows=rows,
    text=text,
    either_of=("rack", "cgp"),
    line_fields=line_fields,
)
