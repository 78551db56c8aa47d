"""Compressing results as they are written."""

import zlib
from collections.abc import Iterable, Iterator
from typing import Any

import zstandard


def compressed(parts: Iterable[bytes], coding: str | None) -> Iterator[bytes]:
    """Flushed after each part, so that results still come as they are ready."""
    if coding is None:
        yield from parts
        return
    packer: Any = zlib.compressobj(1, wbits=31) if coding == "gzip" else zstandard.ZstdCompressor(1).compressobj()
    flush = zlib.Z_SYNC_FLUSH if coding == "gzip" else zstandard.COMPRESSOBJ_FLUSH_BLOCK
    yield from (packer.compress(part) + packer.flush(flush) for part in parts)
    yield packer.flush()
