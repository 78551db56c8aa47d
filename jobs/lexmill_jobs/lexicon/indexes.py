"""Indexes: arrays that are built once for a lexicon, kept on disk, and mapped by every solver."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_type_hints

from cachetools import LRUCache, TTLCache

from lexmill.errors import ErrorCode, JobError
from lexmill_jobs.cache import mark_used, places_of, store
from lexmill_jobs.lexicon.finder import Lexicon
from lexmill_jobs.lexicon.index_files import as_if_mapped, open_index, save_index
from lexmill_jobs.preparation import preparation

MOST_OPEN = 64
RETRY_SECONDS = 600

_open: LRUCache[tuple[object, ...], Any] = LRUCache(MOST_OPEN)
_too_large: TTLCache[tuple[object, ...], None] = TTLCache(MOST_OPEN, RETRY_SECONDS)
"""Indexes that ran out of memory, so that each job of a batch does not try again."""


class Index[IndexT: tuple[Any, ...], *Options]:
    """Wraps the function that builds an index. Calling it gives the index, built only if it must be."""

    def __init__(self, build: Callable[[Lexicon, *Options], IndexT]) -> None:
        self._build = build

    def __call__(self, lexicon: Lexicon, *options: *Options) -> IndexT:
        """Raises JobError if building it takes too much memory."""
        if (index := self.if_built(lexicon, *options)) is not None:
            return index
        key, entry = (self, lexicon.sha256, *options), self._entry(lexicon, options)
        if key not in _too_large:
            with preparation.making(entry, f"Indexing the {lexicon.noun} {lexicon.name}. This happens once."):
                try:
                    return self.if_built(lexicon, *options) or self._make(lexicon, *options)
                except MemoryError:
                    _too_large[key] = None
        message = f"indexing the {lexicon.noun} {lexicon.name} needs more memory than LEXMILL_INDEX_MEMORY_MB allows"
        raise JobError(ErrorCode.TOO_LARGE, message)

    def if_built(self, lexicon: Lexicon, *options: *Options) -> IndexT | None:
        key = (self, lexicon.sha256, *options)
        index: IndexT | None = _open.get(key)
        if index is None:
            with preparation.off_the_clock():
                for folder in places_of(self._entry(lexicon, options)):
                    if index := open_index(get_type_hints(self._build)["return"], folder):
                        mark_used(folder)
                        _open[key] = index
                        break
        return index

    def _make(self, lexicon: Lexicon, *options: *Options) -> IndexT:
        built = self._build(lexicon, *options)
        store(self._entry(lexicon, options), partial(save_index, built))
        index = _open[self, lexicon.sha256, *options] = self.if_built(lexicon, *options) or as_if_mapped(built)
        return index

    def _entry(self, lexicon: Lexicon, options: tuple[object, ...]) -> str:
        return f"indexes/{lexicon.sha256}/{'-'.join([self._build.__name__, *map(str, options)])}"
