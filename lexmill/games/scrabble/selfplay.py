"""The kind `scrabble.selfplay`."""

from collections.abc import Iterator, Sequence
from typing import Annotated, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from lexmill import limits
from lexmill.games.job import Positive, Result, Seed, lower_case, too_large
from lexmill.games.kind import Kind, TableRow
from lexmill.games.scrabble.position import TileJob
from lexmill.games.scrabble.simulate import Simulating
from lexmill.text.phrasing import counted
from lexmill.wire.result_line import Fields

PlayerRank = Literal["score", "equity", "simulation"]
USUAL_TURNS = 12


class SelfPlayResult(Result):
    wins: list[int]
    mean_scores: list[float]
    ties: int


class SelfPlayJob(Simulating, TileJob):
    """Whole games between two players, who start in turn."""

    result_type: ClassVar[type[SelfPlayResult]] = SelfPlayResult
    kind: Literal["scrabble.selfplay"] = "scrabble.selfplay"
    games: Positive = 1
    """How many to play."""
    seed: Seed = 0
    """Another seed draws other tiles."""
    ranks: Annotated[
        Sequence[Annotated[PlayerRank, BeforeValidator(lower_case)]], Field(min_length=2, max_length=2)
    ] = (
        "equity",
        "equity",
    )
    """How each of the two chooses a move."""

    @model_validator(mode="after")
    def _check_size(self) -> Self:
        if self.games > limits.SELF_PLAY_GAMES:
            too_large(
                f"games: is over the limit of {limits.SELF_PLAY_GAMES:,} in one job; use more jobs and other seeds"
            )
        self.require_in_time(self.games * USUAL_TURNS * self.ranks.count("simulation"))
        return self


def rows(result: Fields) -> list[TableRow]:
    return [(*result["wins"], result["ties"], *result["mean_scores"])]


def text(result: Fields) -> Iterator[str]:
    (first, second), means = result["wins"], result["mean_scores"]
    ties = counted(result["ties"], "tie")
    yield f"{first:,} wins to {second:,} with {ties}, and mean scores of {means[0]:.1f} to {means[1]:.1f}"


KIND = Kind(
    job=SelfPlayJob,
    example={"kind": "scrabble.selfplay", "games": 100, "ranks": ["equity", "score"]},
    example_result={"wins": [64, 36], "mean_scores": [457.52, 415.54], "ties": 0},
    columns="wins_1 wins_2 ties mean_score_1 mean_score_2",
    rows=rows,
    text=text,
    line_fields=lambda _: (),
)
