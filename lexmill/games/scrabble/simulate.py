"""The kind `scrabble.simulate`."""

import math
from collections.abc import Iterator, Sequence
from typing import Annotated, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from lexmill import limits
from lexmill.games.job import Job, Positive, Result, Seed, refuse_flag, too_large
from lexmill.games.kind import Kind, TableRow
from lexmill.games.scrabble.moves import MOVE_COLUMNS, Move, move_cells, move_lines
from lexmill.games.scrabble.position import JudgingJob, line_fields, require_unfinished, standing_of
from lexmill.text.phrasing import counted
from lexmill.wire.result_line import Fields

Score = Annotated[int, Field(ge=-99_999, le=99_999), BeforeValidator(refuse_flag)]

MOVES_A_PART = 20_000


class SimulatedMove(Move):
    mean: float
    standard_error: float
    win_rate: float


class SimulateResult(Result):
    moves: list[SimulatedMove]
    played_move: SimulatedMove | None = None


class Simulating(Job):
    may_take_seconds = True
    candidates: Annotated[Positive, Field(le=limits.CANDIDATES)] = 10
    """How many of the best moves by equity a simulation tries."""
    plies: Positive = 2
    """For how many more turns it plays each on."""
    iterations: Positive = 1000
    """How many times it does so."""

    def require_in_time(self, simulations: int) -> None:
        if (moves := simulations * self.candidates * self.plies * self.iterations) > limits.SIMULATED_MOVES:
            too_large(
                f"this would simulate about {moves:,} moves, over the limit of {limits.SIMULATED_MOVES:,} in one job; "
                "make it several jobs with different seeds"
            )


class SimulateJob(Simulating, JudgingJob):
    """The best moves by equity, ranked again by playing each on with random racks."""

    result_type: ClassVar[type[SimulateResult]] = SimulateResult
    kind: Literal["scrabble.simulate"] = "scrabble.simulate"
    scores: Annotated[Sequence[Score], Field(min_length=2, max_length=2)] | None = None
    """Those of the player to move and of the opponent. Without them, the CGP's are used, or else 0 and 0."""
    seed: Seed = 0
    """Another seed deals other racks."""

    @model_validator(mode="after")
    def _check_simulation(self) -> Self:
        self.require_in_time(1)
        _ = standing_of(self.position), self.played_move
        require_unfinished(self.position)
        return self


def in_parts(job: Fields, iterations: int) -> list[Fields]:
    """A simulation of the usual breadth and depth, as equal jobs that workers can share."""
    usual = SimulateJob.model_fields
    count = -(-iterations * usual["candidates"].default * usual["plies"].default // MOVES_A_PART)
    return [{**job, "kind": KIND.name, "iterations": -(-iterations // count), "seed": seed} for seed in range(count)]


def merged(parts: list[Fields]) -> Fields:
    """The result of the whole, from those of `in_parts`."""

    def merge(move: Fields) -> Fields:
        same = [one for part in parts for one in part["moves"] if move_cells(one) == move_cells(move)]
        means = {name: round(sum(one[name] for one in same) / len(same), 4) for name in ("mean", "win_rate")}
        return (
            move
            | means
            | {"standard_error": round(math.hypot(*(one["standard_error"] for one in same)) / len(same), 3)}
        )

    moves = sorted(map(merge, parts[0]["moves"]), key=lambda move: -move["mean"])
    return {"moves": moves} | ({"played_move": merge(parts[0]["played_move"])} if "played_move" in parts[0] else {})


def rows(result: Fields) -> list[TableRow]:
    return [
        (*move_cells(move), move["equity"], move["mean"], move["standard_error"], move["win_rate"])
        for move in result["moves"]
    ]


def figures(move: Fields) -> str:
    return f"  mean {move['mean']:5.1f} ±{move['standard_error']:.1f}  wins {move['win_rate']:4.0%}"


def text(result: Fields) -> Iterator[str]:
    yield f"{counted(len(result['moves']), 'move')} simulated"
    yield from move_lines(result["moves"], figures)


KIND = Kind(
    job=SimulateJob,
    example={"kind": "scrabble.simulate", "rack": "AEEGIST", "candidates": 2, "iterations": 100},
    example_result={
        "moves": [
            {
                "at": "8F",
                "word": "AGE",
                "score": 8,
                "leave": "EIST",
                "equity": 26.9,
                "mean": 30.86,
                "standard_error": 3.074,
                "win_rate": 0.5783,
            },
            {
                "at": "8F",
                "word": "GAE",
                "score": 8,
                "leave": "EIST",
                "equity": 26.9,
                "mean": 28.715,
                "standard_error": 2.892,
                "win_rate": 0.5698,
            },
        ]
    },
    columns=f"{MOVE_COLUMNS} equity mean standard_error win_rate",
    rows=rows,
    text=text,
    either_of=("rack", "cgp"),
    line_fields=line_fields,
)
