"""`lexmill.solve`: one job, in the caller's own process."""

import os
import threading
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, overload

from lexmill.errors import InputError
from lexmill.games.outcome import Answerable, Outcome, parse_outcome
from lexmill.lexicons.word_list import BUILT_IN_LEXICONS, WordList, normalize_word
from lexmill.readers.lexicon_choice import LISTS_KEPT, LeavesChoice, LexiconChoice, load_leaves, load_lexicon
from lexmill.readers.par_lexicons import chunk_of
from lexmill.text.phrasing import unknown
from lexmill.wire.chunks import ChunkWithLexicons
from lexmill.wire.result_line import ResultT
from lexmill.wire.solving import BatchLexicons
from lexmill_jobs.lexicon.finder import LexiconFinder
from lexmill_jobs.preparation import preparation
from lexmill_jobs.time_slice import solve_slice
from lexmill_local.progress import progress_bar

BATCH = "local"

_solving = threading.RLock()
"""The solvers share their working memory, so threads take turns. A fork waits its turn too, and so copies none of it
half written."""
os.register_at_fork(before=_solving.acquire, after_in_parent=_solving.release, after_in_child=_solving.release)
preparation.announce = progress_bar


@overload
def solve(
    job: Answerable[ResultT], *, lexicon: LexiconChoice = None, leaves: LeavesChoice = None
) -> Outcome[ResultT | None]: ...


@overload
def solve(job: Mapping[str, Any], *, lexicon: LexiconChoice = None, leaves: LeavesChoice = None) -> Outcome[Any]: ...


def solve(job: object, *, lexicon: LexiconChoice = None, leaves: LeavesChoice = None) -> Outcome[Any]:
    """Solve one job here and now. It never touches Redis, so `lexicon` cannot name one that is stored there."""
    chunk = chunk_of(job)
    own = chunk.lexicons if isinstance(chunk, ChunkWithLexicons) else ()
    finder = finder_for(load_lexicon(lexicon), load_leaves(leaves), own)
    with _solving:
        line = solve_slice(BATCH, 1, chunk, finder).lines()
    return parse_outcome(line)


@lru_cache(LISTS_KEPT)
def finder_for(lexicon: str | WordList | None, leaves: WordList | None, own: tuple[WordList, ...]) -> LexiconFinder:
    stored = BatchLexicons() if leaves is None else BatchLexicons(leaves_name=leaves.name, leaves_sha256=leaves.sha256)
    stored.named = {listed.name: listed.key for listed in own}
    if isinstance(lexicon, WordList):
        stored.default_name, stored.default_sha256 = lexicon.name, lexicon.key
    elif lexicon is not None:
        stored.default_name = normalize_word(lexicon)
        if stored.default_name not in BUILT_IN_LEXICONS:
            raise InputError(f"{unknown('lexicon', lexicon, BUILT_IN_LEXICONS)} (give a file as a Path)")
    by_key = {listed.key: listed for listed in (lexicon, leaves, *own) if isinstance(listed, WordList)}
    return LexiconFinder(stored, lambda key: by_key[key].pack())
