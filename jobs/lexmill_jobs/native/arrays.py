"""Names for the array types that kernels take."""

from array import array
from itertools import accumulate
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]
CodePoints = NDArray[np.uint32]
Int32Array = NDArray[np.int32]
Int64Array = NDArray[np.int64]
FloatArray = NDArray[np.float64]
Records = NDArray[Any]
Record = Any
"""One item of such an array. A kernel takes it as a pointer, and knows the shapes of its arrays as it is compiled."""

NEWLINE = 10


def record_type(**fields: Any) -> np.dtype[Any]:
    """Each field is a type, or a type and a shape.

    Any padding at its end is a field too. Or else numpy spells it out for each item of a table within a record,
    whenever that record is handed to a kernel, which can take milliseconds.
    """
    made: Any = np.dtype(list(fields.items()), align=True)
    last, offset = made.fields[made.names[-1]]
    padding = made.itemsize - offset - last.itemsize
    return record_type(**fields, padding=(np.uint8, (padding,))) if padding else cast(np.dtype[Any], made)


def new_record(fields: np.dtype[Any]) -> Record:
    """Only the pages that are written take memory."""
    return np.zeros(1, fields)[0]


def frozen(items: NDArray[Any]) -> NDArray[Any]:
    """Read-only, as mapped indexes are. To numba that is another type, and a kernel takes only one."""
    items.setflags(write=False)
    return items


def code_points(text: str) -> CodePoints:
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)


def text_of(points: CodePoints) -> str:
    return points.tobytes().decode("utf-32-le")


def offsets_of(sizes: list[int] | Int32Array | Int64Array) -> Int32Array:
    """Where each of some consecutive parts starts, and at last where they end."""
    if isinstance(sizes, list):  # numpy takes microseconds to begin, which a single job would notice
        return np.frombuffer(array("i", accumulate(sizes, initial=0)).tobytes(), np.int32)
    offsets = np.zeros(len(sizes) + 1, np.int32)
    np.add.accumulate(sizes, out=offsets[1:])
    return frozen(offsets)
