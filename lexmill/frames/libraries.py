"""Data frames of pandas, Polars and Arrow. A column is converted only if asked for, so others may hold anything."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import pyarrow as pa

from lexmill.errors import InputError
from lexmill.frames.json_text import json_of_objects


class Frame(ABC):
    def __init__(self, native: Any, names: Sequence[object]) -> None:
        self._native = native
        self.names = [str(name) for name in names]

    def __len__(self) -> int:
        return len(self._native)

    @abstractmethod
    def column(self, number: int) -> Any:
        """As an Arrow array. One of Python objects that share no type is JSON text."""

    @abstractmethod
    def joined(self, kept: list[int], added: pa.Table) -> Any:
        """A frame of the same library, with some of its own columns and then these."""


class PandasFrame(Frame):
    def column(self, number: int) -> Any:
        series = self._native.iloc[:, number]
        try:
            return pa.array(series, from_pandas=True)
        except pa.ArrowException, ValueError, TypeError, OverflowError:
            return json_of_objects(series.astype(object).where(series.notna(), None))

    def joined(self, kept: list[int], added: pa.Table) -> Any:
        pandas = sys.modules["pandas"]
        results = added.to_pandas(types_mapper=pandas.ArrowDtype)  # numpy's types would need an object for each word
        results.index = self._native.index
        whole = pandas.concat([self._native.iloc[:, kept], results], axis=1)
        whole.attrs = self._native.attrs
        return whole


class PolarsFrame(Frame):
    def column(self, number: int) -> Any:
        series = self._native.to_series(number)
        return json_of_objects(series) if series.dtype.is_object() else series.to_arrow()

    def joined(self, kept: list[int], added: pa.Table) -> Any:
        return self._native[:, kept].hstack(sys.modules["polars"].from_arrow(added, rechunk=False))


class ArrowFrame(Frame):
    def column(self, number: int) -> Any:
        return self._native.column(number)

    def joined(self, kept: list[int], added: pa.Table) -> Any:
        whole = self._native.select(kept)
        for field, column in zip(added.schema, added.columns, strict=True):
            whole = whole.append_column(field, column if isinstance(whole, pa.Table) else column.combine_chunks())
        return whole


def frame_of(native: Any) -> Frame:
    """Anything else that streams Arrow, such as a DuckDB relation, is taken as an Arrow table."""
    for library, frame_type in (("pandas", PandasFrame), ("polars", PolarsFrame)):
        if library in sys.modules and isinstance(native, sys.modules[library].DataFrame):
            return frame_type(native, list(native.columns))
    if isinstance(native, pa.Table | pa.RecordBatch):
        return ArrowFrame(native, native.column_names)
    if not hasattr(type(native), "collect") and hasattr(type(native), "__arrow_c_stream__"):
        try:
            return frame_of(pa.RecordBatchReader.from_stream(native).read_all())
        except pa.ArrowInvalid:  # a single column
            pass
    advice = "; call collect() on it first" if hasattr(type(native), "collect") else ""
    raise InputError(f"expected a data frame of pandas, Polars or Arrow, but got a {type(native).__name__}{advice}")
