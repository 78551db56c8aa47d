"""The kind `ladder.any`."""

from dataclasses import replace
from typing import ClassVar, Literal

from lexmill.games.ladder import shortest
from lexmill.games.ladder.pairs import LadderQuestion
from lexmill.games.ladder.shortest import LadderResult


class AnyLadderJob(LadderQuestion):
    """The first ladder that a depth-first search finds, however long."""

    result_type: ClassVar[type[LadderResult]] = LadderResult
    kind: Literal["ladder.any"] = "ladder.any"


KIND = replace(
    shortest.KIND,
    job=AnyLadderJob,
    example={"kind": "ladder.any", "start": "cat", "end": "hat"},
    example_result={
        "start": "cat",
        "end": "hat",
        "ladder": ["cat", "bat", "eat", "fat", "gat", "hat"],
        "steps": 5,
        "reason": None,
    },
    page=None,
    variants=(),
)
