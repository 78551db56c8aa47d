"""The table from kind of job to solver."""

from typing import Any

from jobs.answers import KindSolver
from jobs.ladder.shortest import solve_ladders
from jobs.puzzle.given_words import solve_puzzles
from jobs.scrabble.racks import solve_racks

SOLVERS: dict[str, KindSolver[Any]] = {
    "ladder": solve_ladders,
    "puzzle": solve_puzzles,
    "scrabble": solve_racks,
}
