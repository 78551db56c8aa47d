"""Turning a job's text into its model, or into an error that a person can act on."""

from functools import cache
from typing import Annotated, Any, Union

import msgspec
from pydantic import Field, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from lexmill.errors import ErrorCode, JobError
from lexmill.games.job import FOR_SOLVER, Job
from lexmill.games.kinds import KINDS
from lexmill.text.phrasing import quote, unknown
from lexmill.wire.chunks import Entry, Refusal

AnyJob: Any = Annotated[Union[*(kind.job for kind in KINDS.values())], Field(discriminator="kind")]

MOST_FAULTS = 3
EXPECTATIONS = {
    "id": "should be a string or a whole number",
    "steps": "should be a whole number from 1, or [least, most]",
    "share": "should be [k, n], for part k of n, counted from 1",
    "size": "should be a whole number from 1, or rows and columns as in 12x15",
    "grid": "should be a list of rows, each a string or a list of cells",
}


@cache
def job_adapter() -> TypeAdapter[Job]:
    return TypeAdapter(AnyJob)


class KindOnly(msgspec.Struct):
    kind: str


def parse_alone(entry: Any) -> Job | None:
    """By its own kind's model, if that takes it. Building all the others would slow every short command."""
    try:
        model = KINDS[msgspec.json.decode(entry, type=KindOnly).kind].job
        return model.model_validate_json(entry, context=FOR_SOLVER)
    except KeyError, RecursionError, TypeError, ValueError:
        return None


def parse_jobs(entries: list[Entry]) -> list[Job | JobError]:
    if len(entries) == 1 and (job := parse_alone(entries[0])):
        return [job]
    validate = job_adapter().validator.validate_json
    jobs: list[Job | JobError] = []
    for entry in entries:
        if isinstance(entry, Refusal):
            jobs.append(JobError(entry.code, entry.message))
            continue
        try:
            jobs.append(validate(entry, context=FOR_SOLVER))
        except ValidationError as error:
            jobs.append(explain(error))
    return jobs


def fault_in(job: Job) -> JobError | None:
    """By every check, also those that were left to a kernel."""
    try:
        job_adapter().validate_python(job.model_dump(exclude_unset=True))
    except ValidationError as error:
        return explain(error)
    return None


def explain(error: ValidationError) -> JobError:
    faults = error.errors(include_url=False)
    # A misspelt field is also a missing one; the suggestion says more.
    faults = [fault for fault in faults if fault["type"] == "extra_forbidden"] or faults
    is_too_large = any(fault["type"] == ErrorCode.TOO_LARGE for fault in faults)
    messages = dict.fromkeys(map(describe, faults[:MOST_FAULTS]))
    return JobError(ErrorCode.TOO_LARGE if is_too_large else ErrorCode.INVALID_JOB, "; ".join(messages))


def describe(fault: ErrorDetails) -> str:
    kind, *path = fault["loc"] or ("",)
    context = fault.get("ctx", {})
    match fault["type"]:
        case "json_invalid":
            return "not valid JSON: " + str(context["error"]).replace("at line 1 column", "at column")
        case "union_tag_invalid":
            return unknown("kind", context["tag"], KINDS)
        case "union_tag_not_found":
            return 'the job has no "kind"'
        case "extra_forbidden":
            return unknown("field", path[0], KINDS[str(kind)].job.model_fields)
        case "missing" if len(path) == 1:
            return f"a {kind} job needs the field {path[0]!r}"
        case "value_error" | "too_large":
            cause = str(context.get("error", fault["msg"]))
            return f"{name_place(path)}: {cause}" if path else cause
    if not path:
        return f"a job is a JSON object, not {quote(fault['input'])}"
    expectation = EXPECTATIONS.get(str(path[0])) or fault["msg"].removeprefix("Input ").replace(" after validation", "")
    if fault["type"] == "too_short" and not context["actual_length"]:
        return f"{name_place(path)}: should not be empty"
    if fault["type"] in ("list_type", "sequence_str"):
        expectation = "should be a list"
    return f"{name_place(path)}: {expectation} (got {quote(fault['input'])})"


def name_place(path: list[int | str]) -> str:
    """`grid[2]`, without the names that pydantic gives to a union's branches."""
    if str(path[0]) in EXPECTATIONS:
        path = path[:2]
    return str(path[0]) + "".join(f"[{step}]" for step in path[1:] if isinstance(step, int))
