"""The kind `scrabble.moves`."""

from collections.abc import Callable, Iterator
from typing import ClassVar, Literal

from lexmill.games.job import Limit, Result
from lexmill.games.kind import Kind, TableRow, each
from lexmill.games.scrabble.position import Rank, RankedJob, line_fields
from lexmill.games.scrabble.rules.played import move_text
from lexmill.games.wording import first_of
from lexmill.text.phrasing import counted
from lexmill.wire.result_line import Fields


class Move(Result):
    at: str | None
    """Null for an exchange or a pass."""
    word: str
    score: int
    leave: str
    equity: float | None = None


class MovesResult(Result):
    count: int
    moves: list[Move]


class MovesJob(RankedJob):
    """Every way to lay tiles from a rack on a board, best first."""

    result_type: ClassVar[type[MovesResult]] = MovesResult
    kind: Literal["scrabble.moves"] = "scrabble.moves"
    limit: Limit = 20
    """The most moves to list."""
    use_all: bool = False
    """Whether a move must empty the rack."""
    rank: Rank = "score"
    """What makes a move better. By equity, exchanges are listed too."""


MOVE_COLUMNS = "at word score leave"


def move_cells(move: Fields) -> TableRow:
    return move["at"], move["word"], move["score"], move["leave"]


def rows(result: Fields) -> list[TableRow]:
    return each((result["count"],), ((*move_cells(move), move.get("equity")) for move in result["moves"]))


def move_lines(moves: list[Fields], more: Callable[[Fields], str] = lambda _: "") -> Iterator[str]:
    names = [f"{move['at']:3} {move['word']}" if move["at"] else move_text(move) for move in moves]
    width = max(map(len, names), default=0)
    for name, move in zip(names, moves, strict=True):
        equity = "" if move.get("equity") is None else f"  equity {move['equity']:5.1f}"
        yield f"{name:{width}} {move['score']:4}{equity}{more(move)}" + (move["leave"] and f"  keeps {move['leave']}")


def text(result: Fields) -> Iterator[str]:
    yield counted(result["count"], "move") + first_of(len(result["moves"]), result["count"])
    yield from move_lines(result["moves"])


KIND = Kind(
    job=MovesJob,
    example={
        "kind": "scrabble.moves",
        "cgp": "15/15/15/15/15/15/15/5QUIZ6/15/15/15/15/15/15/15 AEINRS?/ 0/0 0",
        "limit": 2,
    },
    example_result={
        "count": 7397,
        "moves": [
            {"at": "E5", "word": "ANEStRI", "score": 97, "leave": ""},
            {"at": "E5", "word": "ANtSIER", "score": 97, "leave": ""},
        ],
    },
    columns=f"count {MOVE_COLUMNS} equity",
    rows=rows,
    text=text,
    either_of=("rack", "cgp"),
    line_fields=line_fields,
)
