"""An index on disk: a folder of .npy files that processes share by mapping them, and their checksum.

In memory it is a NamedTuple whose fields are arrays, or more such tuples.
"""

import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_type_hints

import numpy as np
from numpy.typing import NDArray

from lexmill_jobs.native.arrays import frozen


def save_index(index: tuple[Any, ...], folder: Path) -> None:
    folder.mkdir(parents=True)
    for name, array in arrays_in(index):
        np.save(folder / f"{name}.npy", np.ascontiguousarray(array))
    (folder / "checksum").write_text(checksum(index))


def open_index[IndexT: tuple[Any, ...]](layout: type[IndexT], folder: Path) -> IndexT | None:
    """None if the index is absent, half written or damaged. Kernels check no bounds, so this must."""
    try:
        expected = (folder / "checksum").read_text()
        index = map_arrays(layout, folder, "")
    except Exception:  # numpy raises many things for a damaged header
        return None
    return index if checksum(index) == expected else None


def as_if_mapped(index: Any) -> Any:
    """With the array types that `open_index` gives, since a kernel takes no others."""
    if isinstance(index, tuple):
        return type(index)(*map(as_if_mapped, index))
    return frozen(np.ascontiguousarray(index))


def arrays_in(index: Any, prefix: str = "") -> Iterator[tuple[str, NDArray[Any]]]:
    for name, part in index._asdict().items():
        if isinstance(part, tuple):
            yield from arrays_in(part, f"{prefix}{name}.")
        else:
            yield prefix + name, part


def map_arrays[IndexT: tuple[Any, ...]](layout: type[IndexT], folder: Path, prefix: str) -> IndexT:
    parts: list[Any] = [
        map_arrays(part, folder, f"{prefix}{name}.")
        if hasattr(part, "_fields")
        else np.asarray(np.load(folder / f"{prefix}{name}.npy", mmap_mode="r"))
        for name, part in get_type_hints(layout).items()
    ]
    return layout(*parts)


def checksum(index: tuple[Any, ...]) -> str:
    crc = 0
    for _, array in arrays_in(index):
        crc = zlib.crc32(f"{array.dtype}{array.shape}".encode(), crc)
        crc = zlib.crc32(np.ascontiguousarray(array).reshape(-1).view(np.uint8).data, crc)
    return f"{crc:08x}"
