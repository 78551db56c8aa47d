"""What all jobs and results share."""

import os
from collections.abc import Callable
from enum import Enum, auto
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NoReturn

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StrictInt, StrictStr, WrapValidator
from pydantic_core import PydanticCustomError

from lexmill.errors import ErrorCode
from lexmill.lexicons.word_list import DEFAULT_LEXICON, WordList, normalize_word


def refuse_flag(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("should be a whole number, not true or false")
    return value


def lower_case(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def unless_file(value: object, validate: Callable[[object], str]) -> object:
    """The producer sends a `Path` or a `WordList` with the batch, and puts a name in its place."""
    return value if isinstance(value, os.PathLike | WordList) else validate(value)


def too_large(message: str) -> NoReturn:
    """Fail validation with the code `too_large` in place of `invalid_job`."""
    raise PydanticCustomError(ErrorCode.TOO_LARGE.value, "{message}", {"message": message})


FOR_SOLVER = object()
"""The context in which a solver validates jobs. A check that its kernel also makes may then be left out."""


class CellForm(Enum):
    """How a field is written in a table, where its type does not tell. It stands in the field's annotation."""

    PHRASES = auto()  # a list whose items may hold spaces
    ROWS = auto()
    DICE = auto()  # rows, of a board that is usually square
    LADDER = auto()
    TEXT = auto()  # a list that its model reads from text
    LIMIT = auto()  # a number, or `all`


Word = Annotated[str, AfterValidator(normalize_word)]
Count = Annotated[int, Field(ge=0, le=2**63 - 1), BeforeValidator(refuse_flag)]
Positive = Annotated[int, Field(ge=1, le=2**63 - 1), BeforeValidator(refuse_flag)]
Limit = Annotated[Count | None, CellForm.LIMIT]
Seed = Annotated[int, BeforeValidator(refuse_flag)]
JobId = StrictStr | StrictInt

if TYPE_CHECKING:
    LexiconOrFile = str | os.PathLike[str] | WordList
else:
    LexiconOrFile = Annotated[Word, WrapValidator(unless_file)]


class Result(BaseModel):
    """A result, or a part of one. Fields that a later release adds are ignored."""

    model_config = ConfigDict(defer_build=True)


class Job(BaseModel):
    """A question for a worker. `id` and `meta` come back with its result."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    result_type: ClassVar[type[Result]]
    default_lexicon: ClassVar[str] = DEFAULT_LEXICON
    may_take_seconds: ClassVar[bool] = False
    context_fields: ClassVar[tuple[str, ...]] = ()  # the strings that other fields' validators read

    kind: str
    id: JobId | None = None
    """Your own name for the job, which comes back with its result."""
    meta: dict[str, Any] | None = None
    """Any data of yours, which comes back with the result."""
    lexicon: Word | None = None
    """The name of the lexicon to use. Without it, the batch's is used, or else the kind's usual one."""
