"""The table of job kinds."""

from lexmill.models import ladder, lexicon, puzzle, scrabble
from lexmill.models.base import Job

JOB_MODELS: dict[str, type[Job]] = {
    model.model_fields["kind"].default: model
    for model in (
        ladder.LadderJob,
        ladder.AnyLadderJob,
        ladder.AllLaddersJob,
        ladder.CheckLadderJob,
        ladder.NeighborsJob,
        ladder.HammingJob,
        ladder.TreeJob,
        ladder.ComponentsJob,
        ladder.GenerateLaddersJob,
        lexicon.ContainsJob,
        lexicon.InfoJob,
        lexicon.SearchJob,
        puzzle.PuzzleJob,
        puzzle.ScanJob,
        puzzle.BoggleJob,
        puzzle.GeneratePuzzleJob,
        scrabble.ScrabbleJob,
        scrabble.MovesJob,
        scrabble.CheckMoveJob,
    )
}
