"""The kind `scrabble.best`."""

from collections.abc import Iterator
from typing import ClassVar, Literal, Self

from pydantic import model_validator

from lexmill.games.job import Result
from lexmill.games.kind import Kind, TableRow
from lexmill.games.scrabble.moves import MOVE_COLUMNS, Move, move_cells, move_lines
from lexmill.games.scrabble.position import JudgingJob, Rank, RankedJob, line_fields
from lexmill.wire.result_line import Fields


class BestMoveResult(Result):
    move: Move | None
    played_move: Move | None = None


class BestMoveJob(JudgingJob, RankedJob):
    """The first move that `scrabble.moves` would list, found without counting the others."""

    result_type: ClassVar[type[BestMoveResult]] = BestMoveResult
    kind: Literal["scrabble.best"] = "scrabble.best"
    rank: Rank = "equity"
    """What makes a move better."""

    @model_validator(mode="after")
    def _check_played(self) -> Self:
        if self.played is not None and self.played_move and self.rank != "equity":
            raise ValueError("played: a move is judged only by equity")
        return self


def rows(result: Fields) -> list[TableRow]:
    move, played = result["move"], result.get("played_move") or {}
    return [(*(move_cells(move) if move else [None] * 4), move and move.get("equity"), played.get("equity"))]


def text(result: Fields) -> Iterator[str]:
    yield from move_lines([result["move"]]) if result["move"] else ["no move"]
    yield from (f"played: {line}" for line in move_lines(list(filter(None, [result.get("played_move")]))))


KIND = Kind(
    job=BestMoveJob,
    example={"kind": "scrabble.best", "rack": "AEQSTU?"},
    example_result={"move": {"at": "8B", "word": "AcQUEST", "score": 100, "leave": "", "equity": 100.0}},
    columns=f"{MOVE_COLUMNS} equity played_equity",
    rows=rows,
    text=text,
    variants=({"played": "8H AT"}, {"tiles": "wwf"}),
    either_of=("rack", "cgp"),
    line_fields=line_fields,
)
