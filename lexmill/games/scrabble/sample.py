"""The kind `scrabble.sample`."""

from collections.abc import Iterator
from statistics import fmean
from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator

from lexmill import limits
from lexmill.games.job import Limit, Positive, Result, Seed, too_large
from lexmill.games.kind import Kind, each
from lexmill.games.scrabble.position import Rank, TileJob
from lexmill.text.phrasing import counted
from lexmill.wire.result_line import Fields


def require_in_time(games: int) -> int:
    if games > limits.SAMPLED_GAMES:
        too_large(f"is over the limit of {limits.SAMPLED_GAMES:,} in one job; use more jobs and other seeds")
    return games


class SampleResult(Result):
    racks: list[str]
    equities: list[float]


class SampleJob(TileJob):
    """Random racks on the boards of self-play, each with the equity of its best move. Leaves are learnt from these."""

    result_type: ClassVar[type[SampleResult]] = SampleResult
    may_take_seconds = True
    kind: Literal["scrabble.sample"] = "scrabble.sample"
    games: Annotated[Positive, AfterValidator(require_in_time)] = 1
    """How many games to play."""
    seed: Seed = 0
    """Another seed draws other tiles."""
    limit: Limit = None
    """The most racks to list."""
    rank: Rank = "equity"
    """What makes a move better. By score, every leave is worth nothing."""


def text(result: Fields) -> Iterator[str]:
    yield f"{counted(len(result['racks']), 'rack')}, with a mean equity of {fmean(result['equities'] or [0]):.1f}"


KIND = Kind(
    job=SampleJob,
    example={"kind": "scrabble.sample", "limit": 3},
    example_result={"racks": ["ADEFNNS", "AADINTW", "EGNSTTV"], "equities": [37.0, 24.8, 18.1]},
    columns="rack equity",
    rows=lambda result: each((), zip(result["racks"], result["equities"], strict=True)),
    text=text,
    line_fields=lambda _: (),
)
