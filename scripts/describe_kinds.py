"""Write the tables of fields in docs/jobs.md from the models:  python scripts/describe_kinds.py"""

import ast
import inspect
import json
import re
from itertools import pairwise
from pathlib import Path

from lexmill.games.job import Job
from lexmill.games.kinds import KINDS

PAGE = Path(__file__).parents[1] / "docs" / "jobs.md"
BLOCK = re.compile(r"(<!-- fields of (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)
TYPE_NAMES = {
    "string": "text",
    "integer": "integer",
    "number": "number",
    "boolean": "true or false",
    "null": "null",
    "object": "object",
}


def descriptions_of(model: type) -> dict[str, str]:
    """The docstring under each field. The models leave them unread, since that would slow every start."""
    found = {}
    for parent in reversed([parent for parent in model.__mro__ if issubclass(parent, Job)]):
        (definition,) = ast.parse(inspect.getsource(parent)).body
        for field, after in pairwise(definition.body):
            if isinstance(field, ast.AnnAssign) and isinstance(after, ast.Expr):
                found[field.target.id] = " ".join(after.value.value.split())
    return found


def type_of(schema: dict, definitions: dict) -> str:
    if "$ref" in schema:
        return type_of(definitions[schema["$ref"].rpartition("/")[2]], definitions)
    if "anyOf" in schema:
        first, *rest = dict.fromkeys(type_of(choice, definitions) for choice in schema["anyOf"])
        return (", or " if " of " in first else " or ").join([first, *rest])
    if "enum" in schema:
        return "one of " + ", ".join(f"`{choice}`" for choice in schema["enum"])
    if "prefixItems" in schema:
        return f"[{', '.join(type_of(item, definitions) for item in schema['prefixItems'])}]"
    if "items" in schema:
        item = type_of(schema["items"], definitions)
        return f"list of ({item})" if re.match(r"one of|[^{]* or ", item) else f"list of {item}"
    if "properties" in schema:
        fields = (f"`{name}`: {type_of(field, definitions)}" for name, field in schema["properties"].items())
        return f"{{{'; '.join(fields)}}}"
    return TYPE_NAMES[schema["type"]]


def types_of(model: type, mode: str = "validation") -> dict[str, str]:
    schema = model.model_json_schema(mode=mode)
    return {name: type_of(field, schema.get("$defs", {})) for name, field in schema["properties"].items()}


def job_table(model: type[Job], names: list[str]) -> str:
    types, descriptions = types_of(model), descriptions_of(model)
    rows = ["| field | type | default | meaning |", "|---|---|---|---|"]
    for name in sorted(names, key=lambda name: not model.model_fields[name].is_required()):
        field = model.model_fields[name]
        default = "required" if field.is_required() else f"`{json.dumps(field.get_default(call_default_factory=True))}`"
        rows.append(f"| `{name}` | {types[name]} | {default} | {descriptions[name]} |")
    return "\n".join(rows) + "\n"


def describe(name: str) -> str:
    if name == "all":
        return job_table(Job, [field for field in Job.model_fields if field != "kind"])
    model = KINDS[name].job
    own = [field for field in model.model_fields if field not in Job.model_fields]
    results = "".join(f"| `{field}` | {type} |\n" for field, type in types_of(model.result_type).items())
    return (job_table(model, own) + "\n" if own else "") + f"| in the result | type |\n|---|---|\n{results}"


def with_current_tables(page: str) -> str:
    return BLOCK.sub(lambda block: f"{block[1]}\n{describe(block[2])}\n{block[3]}", page)


if __name__ == "__main__":
    PAGE.write_text(with_current_tables(PAGE.read_text()))
