"""Jobs and their results, as pydantic models."""

from lexmill.models.base import Job, Result
from lexmill.models.ladder import LadderJob, LadderResult
from lexmill.models.puzzle import Hit, PuzzleJob, PuzzleResult
from lexmill.models.scrabble import ScoredWord, ScrabbleJob, ScrabbleResult

__all__ = [
    "Hit",
    "Job",
    "LadderJob",
    "LadderResult",
    "PuzzleJob",
    "PuzzleResult",
    "Result",
    "ScoredWord",
    "ScrabbleJob",
    "ScrabbleResult",
]
