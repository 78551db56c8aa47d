"""The table of job kinds."""

from lexmill.models.base import Job
from lexmill.models.ladder import LadderJob
from lexmill.models.puzzle import PuzzleJob
from lexmill.models.scrabble import ScrabbleJob

JOB_MODELS: dict[str, type[Job]] = {
    model.model_fields["kind"].default: model
    for model in (
        LadderJob,
        PuzzleJob,
        ScrabbleJob,
    )
}
