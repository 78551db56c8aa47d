"""`lexmill.run_frame`: a data frame of jobs in, and the same frame with their results out."""

from collections.abc import Mapping
from typing import cast

from lexmill.readers.lexicon_choice import LeavesChoice, LexiconChoice
from lexmill.system.extras import require_arrow
from lexmill_local.running import RunOptions
lazy from lexmill_local.frames import solve_frame


def run_frame[FrameT](
    frame: FrameT,
    *,
    kind: str | None = None,
    defaults: Mapping[str, object] | None = None,
    lexicon: LexiconChoice = None,
    leaves: LeavesChoice = None,
    redis: str | None = None,
    processes: int | None = None,
    timeout: float | None = None,
    progress: bool = True,
) -> FrameT:
    """Solve a job for each row of a pandas, Polars or Arrow frame, with the options of `run`.

    The frame that comes back has the same columns and index, then `status`, `error` and the result's fields.
    """
    require_arrow("run_frame")

    options = RunOptions(lexicon, redis, processes, timeout, progress=progress, leaves=leaves)
    return cast(FrameT, solve_frame(frame, kind, defaults, options))
