"""The OpenAPI schema. Routes pass bytes through unparsed, so what those hold is described here."""

from functools import cache
from typing import Any

import msgspec
from fastapi import FastAPI
from pydantic import TypeAdapter

from lexmill.games.kinds import KINDS
from lexmill.games.outcome import outcome_adapter
from lexmill.games.validation import job_adapter
from lexmill.web.reviewed_game import ReviewedGame
from lexmill.wire.reports import Batch
from lexmill.writers import Format

REFERENCE = "#/components/schemas/{model}"

Responses = dict[int | str, dict[str, Any]]


def json_of(model: str, description: str, **more: object) -> dict[str, Any]:
    return {
        "description": description,
        "content": {"application/json": {"schema": {"$ref": REFERENCE.format(model=model)}, **more}},
    }


def file_body(example: str) -> dict[str, Any]:
    file = {"type": "string", "format": "binary"}
    content = {
        "text/plain": {"schema": {"type": "string"}, "example": example},
        "application/octet-stream": {"schema": file},
        "multipart/form-data": {"schema": {"type": "object", "properties": {"file": file}, "required": ["file"]}},
    }
    return {"requestBody": {"content": content}}


EXAMPLES = {name: {"summary": kind.job.__doc__, "value": kind.example} for name, kind in KINDS.items()}
KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "schema": {"type": "string"},
    "description": "Makes it safe to repeat.",
}
JOB_BODY = {"requestBody": {"required": True, **json_of("AnyJob", "One job", examples=EXAMPLES)}, "parameters": [KEY]}
FILE_BODY = file_body("start,end\ncold,warm\n")
PUZZLE_BODY = file_body("cat\nack\nrtx\n\ncat\nact\n")
WORDS_BODY = file_body("cat\ncot\ndog\n")
GAME_BODY = file_body(">Ann: AEINRST 8D RETAINS +66 66\n")

REVIEW = json_of("ReviewedGame", "Each turn with its position, and each player's totals")
BATCH = json_of("Batch", "The batch")
JOB: Responses = {200: json_of("ResultLine", "The job's result line")}
NEW_JOB: Responses = {**JOB, 202: json_of("QueuedJob", "It is not finished yet")}
WORDS: Responses = {
    200: json_of("Words", "Best first", example=["hat", "ah", "ha", "at", "ta"]),
    304: {"description": "Unchanged"},
}
RESULTS: Responses = {
    200: {
        "description": "As JSON Lines, each line is a ResultLine",
        "content": {format.media_type: {} for format in Format},
    }
}
METRICS: Responses = {200: {"description": "Prometheus's text format", "content": {"text/plain": {}}}}


def components() -> dict[str, Any]:
    adapters: list[tuple[str, Any, TypeAdapter[Any]]] = [
        ("AnyJob", "validation", job_adapter()),
        ("ResultLine", "serialization", outcome_adapter()),
        ("Words", "serialization", TypeAdapter(list[str])),
    ]
    named, shared = TypeAdapter.json_schemas(adapters, ref_template=REFERENCE)
    schemas = {name: schema for (name, _), schema in named.items()} | shared["$defs"]
    # OpenAPI's mapping cannot hold the null of a job that could not be read. That one is the union's last.
    mapping = schemas["ResultLine"]["discriminator"]["mapping"]
    schemas["ResultLine"]["discriminator"]["mapping"] = {name: mapping[name] for name in KINDS}
    for kind in KINDS.values():
        job = schemas[kind.job.__name__]
        job["required"], job["examples"] = ["kind", *job.get("required", ())], [kind.example]
        schemas[kind.job.result_type.__name__].setdefault("examples", []).append(kind.example_result)
    queued = {"job": {"type": "string"}, "status": {"enum": ["queued", "running"]}}
    schemas["QueuedJob"] = {"type": "object", "properties": queued, "required": list(queued)}
    return {
        **msgspec.json.schema_components([Batch, ReviewedGame], ref_template=REFERENCE.format(model="{name}"))[1],
        **schemas,
    }


def describe_api(app: FastAPI, needs_token: bool) -> None:
    from_routes = app.openapi

    @cache
    def openapi() -> dict[str, Any]:
        document = from_routes()
        document["components"]["schemas"] |= components()
        if needs_token:
            document["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
            document["security"] = [{"token": []}]
        return document

    app.openapi = openapi  # type: ignore[method-assign]
