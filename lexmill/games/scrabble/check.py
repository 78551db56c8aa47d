"""The kind `scrabble.check`."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, ValidationInfo

from lexmill.games.job import Result
from lexmill.games.kind import Kind, TableRow
from lexmill.games.scrabble.position import BoardJob
from lexmill.games.scrabble.rules.board import PLACES, parse_place
from lexmill.games.scrabble.rules.tiles import tile_set
from lexmill.text.phrasing import counted
from lexmill.wire.result_line import Fields


class CheckMoveResult(Result):
    valid: bool
    score: int | None
    formed: list[str] | None
    reason: Literal["off_board", "conflict", "no_tiles", "not_in_rack", "not_connected", "not_a_word"] | None
    detail: str | None
    unknown_words: list[str] | None


def read_place(typed: str) -> str:
    return typed if typed in PLACES else str(parse_place(typed))


def read_played_word(typed: str, info: ValidationInfo) -> str:
    if "tiles" not in info.data:
        return typed
    return tile_set(info.data["tiles"]).read_play(typed)


class CheckMoveJob(BoardJob):
    """Whether a move is legal, and what it scores."""

    result_type: ClassVar[type[CheckMoveResult]] = CheckMoveResult
    kind: Literal["scrabble.check"] = "scrabble.check"
    at: Annotated[str, AfterValidator(read_place)]
    """Where the word starts: `8D` runs across, and `D8` runs down."""
    word: Annotated[str, AfterValidator(read_played_word)]
    """The whole word, with blanks in lower case. A dot stands for a tile that is played through."""

    def _suits_kernel(self) -> bool:
        return True


def rows(result: Fields) -> list[TableRow]:
    return [(result["valid"], result["score"], " ".join(result["formed"] or ()), result["reason"], result["detail"])]


def verdict(result: Fields) -> str | None:
    return None if result["valid"] else f"illegal: {result['detail']}"


def text(result: Fields) -> Iterator[str]:
    yield verdict(result) or f"{counted(result['score'], 'point')} for {', '.join(result['formed'])}"


KIND = Kind(
    job=CheckMoveJob,
    example={"kind": "scrabble.check", "at": "8F", "word": "QUiZ", "rack": "QUZ?ABC"},
    example_result={
        "valid": True,
        "score": 42,
        "formed": ["quiz"],
        "reason": None,
        "detail": None,
        "unknown_words": None,
    },
    columns="valid score formed reason detail",
    rows=rows,
    text=text,
    verdict=verdict,
)
