"""A result line as a model."""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any, Generic, Literal, Protocol, Union

from pydantic import BaseModel, Field, TypeAdapter, create_model

from lexmill.games.job import Result
from lexmill.games.kinds import KINDS
from lexmill.games.parts import with_parts_made
from lexmill.wire.result_line import FailureFields, ResultLine, ResultT, split_lines

SHORT_LINE = 700
"""The bytes of a line with too few parts to repay making them in bulk."""


class Failure(Result, FailureFields):
    """Why a job failed, and where it stands in its input."""


class Outcome(BaseModel, ResultLine[ResultT], Generic[ResultT]):  # noqa: UP046
    """What became of one job. `result` is set when `status` is done, and `error` when it is failed."""

    error: Failure | None


class Answerable(Protocol[ResultT]):
    """A job model, seen as the promise of its result type."""

    @property
    def result_type(self) -> type[ResultT]: ...


def outcome_model(name: str, kind: str | None, result: Any) -> type[BaseModel]:
    fields: dict[str, Any] = {"kind": Literal[kind], "result": result}
    model = create_model(name, __base__=Outcome, __module__=__name__, **fields)
    globals()[name] = model  # so that pickle finds it
    return model


OUTCOME_MODELS = [
    *(
        outcome_model(kind.job.__name__.removesuffix("Job") + "Outcome", name, kind.job.result_type | None)
        for name, kind in KINDS.items()
    ),
    outcome_model("UnreadJobOutcome", None, None),  # last, for the generated clients that try each in turn
]
AnyOutcome: Any = Annotated[Union[*OUTCOME_MODELS], Field(discriminator="kind")]


@cache
def outcome_adapter() -> TypeAdapter[Outcome[Any]]:
    return TypeAdapter(AnyOutcome)


def parse_outcome(line: bytes) -> Outcome[Any]:
    validator = outcome_adapter().validator
    fields = with_parts_made(line) if len(line) > SHORT_LINE else None
    outcome: Outcome[Any] = validator.validate_python(fields) if fields else validator.validate_json(line)
    return outcome


def parse_outcomes(block: bytes) -> Iterator[Outcome[Any]]:
    lines = split_lines(block)
    read = parse_outcome if len(block) > SHORT_LINE * len(lines) else outcome_adapter().validator.validate_json
    return map(read, lines)
