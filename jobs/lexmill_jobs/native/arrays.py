"""Names for the array types that kernels take."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]
CodePoints = NDArray[np.uint32]
Int32Array = NDArray[np.int32]
Int64Array = NDArray[np.int64]
FloatArray = NDArray[np.float64]
Records = NDArray[Any]

NEWLINE = 10


def frozen(array: NDArray[Any]) -> NDArray[Any]:
    """Read-only, as mapped indexes are. To numba that is another type, and a kernel takes only one."""
    array.flags.writeable = False
    return array


def code_points(text: str) -> CodePoints:
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)


def text_of(points: CodePoints) -> str:
    return points.tobytes().decode("utf-32-le")


def offsets_of(sizes: list[int] | Int32Array | Int64Array) -> Int32Array:
    """Where each of some consecutive parts starts, and at last where they end."""
    offsets = np.zeros(len(sizes) + 1, np.int32)
    np.cumsum(sizes, out=offsets[1:])
    return frozen(offsets)
