"""Indexes: arrays that are built once for a lexicon, kept on disk, and mapped by every solver."""

import os
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, TypeVarTuple, get_type_hints

from jobs.cache import release_folder, workshop
from jobs.lexicon.index_files import IndexT, as_if_mapped, open_index, save_index
from jobs.lexicon.shelf import Lexicon

Options = TypeVarTuple("Options")

MOST_OPEN = 64

_open: OrderedDict[tuple[object, ...], Any] = OrderedDict()


class Index(Generic[IndexT, *Options]):
    """Wraps the function that builds an index. Calling it gives the index, built only if it must be."""

    def __init__(self, build: Callable[[Lexicon, *Options], IndexT]) -> None:
        self._build = build

    def __call__(self, lexicon: Lexicon, *options: *Options) -> IndexT:
        index = self.if_built(lexicon, *options)
        if index is not None:
            return index
        folder = self._folder(lexicon, options)
        with workshop.making(folder, f"Indexing the lexicon {lexicon.name}. This happens once."):
            if self.if_built(lexicon, *options) is None:  # or else another process got there first
                index = self._build(lexicon, *options)
                with suppress(OSError):  # on a full disk it is kept in this process alone, and no job fails
                    save_index(index, folder)
        return self.if_built(lexicon, *options) or self._keep((self, lexicon.sha256, *options), as_if_mapped(index))

    def if_built(self, lexicon: Lexicon, *options: *Options) -> IndexT | None:
        key = (self, lexicon.sha256, *options)
        if key not in _open:
            folder = self._folder(lexicon, options)
            with workshop.off_the_clock():
                index = open_index(get_type_hints(self._build)["return"], folder)
            if index is None:
                return None
            os.utime(folder.parent)
            return self._keep(key, index)
        _open.move_to_end(key)
        found: IndexT = _open[key]
        return found

    def _keep(self, key: tuple[object, ...], index: IndexT) -> IndexT:
        _open[key] = index
        if len(_open) > MOST_OPEN:
            _open.popitem(last=False)
        return index

    def _folder(self, lexicon: Lexicon, options: tuple[object, ...]) -> Path:
        name = "-".join([self._build.__name__, *map(str, options)])
        return release_folder() / "indexes" / lexicon.sha256 / name
