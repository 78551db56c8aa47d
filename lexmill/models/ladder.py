"""Word ladders: each step changes one letter and makes a word."""

from collections.abc import Sequence
from typing import ClassVar, Literal, Self

from pydantic import model_validator

from lexmill import limits
from lexmill.models.base import Count, Job, Positive, Result, Seed, Word, too_large
from lexmill.phrasing import quote

NoLadder = Literal["different_lengths", "start_not_a_word", "end_not_a_word", "not_connected"]


class LadderResult(Result):
    start: str
    end: str
    ladder: list[str]
    steps: int | None
    reason: NoLadder | None


class LadderQuestion(Job):
    start: Word
    end: Word
    avoid: Sequence[Word] = ()


class LadderJob(LadderQuestion):
    """The alphabetically first of the shortest ladders."""

    result_type: ClassVar[type[LadderResult]] = LadderResult
    example = {"kind": "ladder", "start": "cold", "end": "warm"}
    kind: Literal["ladder"] = "ladder"


class AnyLadderJob(LadderQuestion):
    """The first ladder that a depth-first search finds, however long."""

    result_type: ClassVar[type[LadderResult]] = LadderResult
    example = {"kind": "ladder.any", "start": "cat", "end": "hat"}
    kind: Literal["ladder.any"] = "ladder.any"


class AllLaddersResult(Result):
    start: str
    end: str
    count: int
    ladders: list[list[str]]
    steps: int | None
    reason: NoLadder | None


class AllLaddersJob(LadderQuestion):
    """How many shortest ladders there are, and the first of them in alphabetical order."""

    result_type: ClassVar[type[AllLaddersResult]] = AllLaddersResult
    example = {"kind": "ladder.all", "start": "cat", "end": "dog", "limit": 2}
    kind: Literal["ladder.all"] = "ladder.all"
    limit: Count | None = 100


class CheckLadderResult(Result):
    valid: bool
    index: int | None
    reason: Literal["empty", "wrong_start", "not_a_word", "not_one_step", "wrong_end"] | None


class CheckLadderJob(Job):
    """Whether some words are a ladder, and if not, where it first goes wrong."""

    result_type: ClassVar[type[CheckLadderResult]] = CheckLadderResult
    example = {"kind": "ladder.check", "ladder": ["cat", "cot", "zot", "dot"]}
    kind: Literal["ladder.check"] = "ladder.check"
    ladder: list[Word]
    start: Word | None = None
    end: Word | None = None


class NeighborsResult(Result):
    word: str
    neighbors: list[str]


class NeighborsJob(Job):
    """The words one letter away from a string."""

    result_type: ClassVar[type[NeighborsResult]] = NeighborsResult
    example = {"kind": "ladder.neighbors", "word": "tiger"}
    kind: Literal["ladder.neighbors"] = "ladder.neighbors"
    word: Word


class HammingResult(Result):
    a: str
    b: str
    distance: int


class HammingJob(Job):
    """In how many places two strings differ."""

    result_type: ClassVar[type[HammingResult]] = HammingResult
    example = {"kind": "ladder.hamming", "a": "tiger", "b": "eagle"}
    kind: Literal["ladder.hamming"] = "ladder.hamming"
    a: Word
    b: Word


class TreeResult(Result):
    nodes: list[str]
    parents: list[int]


class TreeJob(Job):
    """The breadth-first tree from a word, over all words of its length."""

    result_type: ClassVar[type[TreeResult]] = TreeResult
    example = {"kind": "ladder.tree", "word": "at", "lexicon": "common"}
    kind: Literal["ladder.tree"] = "ladder.tree"
    word: Word


class ComponentsResult(Result):
    connected: bool
    count: int
    edges: int
    components: list[list[str]]


class ComponentsJob(Job):
    """The groups of words that ladders join."""

    result_type: ClassVar[type[ComponentsResult]] = ComponentsResult
    example = {"kind": "ladder.components", "length": 14, "limit": 1}
    kind: Literal["ladder.components"] = "ladder.components"
    length: Positive | None = None
    limit: Count | None = 10


class LadderPuzzle(Result):
    start: str
    end: str
    ladder: list[str]


class GenerateLaddersResult(Result):
    puzzles: list[LadderPuzzle]


class GenerateLaddersJob(Job):
    """New puzzles whose shortest ladder has exactly `steps`."""

    result_type: ClassVar[type[GenerateLaddersResult]] = GenerateLaddersResult
    example = {"kind": "ladder.generate", "end": "cake", "steps": 4, "unique": True, "par_lexicon": "english"}
    default_lexicon = "common"
    kind: Literal["ladder.generate"] = "ladder.generate"
    length: Positive | None = None
    end: Word | None = None
    steps: Positive
    number: Positive = 1
    seed: Seed = 0
    unique: bool = False
    par_lexicon: Word | None = None

    @model_validator(mode="after")
    def _check_request(self) -> Self:
        if self.length is None and self.end is None:
            raise ValueError("a ladder.generate job needs the field 'length' or 'end'")
        if self.length is not None and self.end is not None and len(self.end) != self.length:
            raise ValueError(f"end: {quote(self.end)} does not have the length {self.length}")
        if self.number > limits.GENERATED_LADDERS:
            too_large(f"number: is over the limit of {limits.GENERATED_LADDERS:,} puzzles in one job")
        return self
