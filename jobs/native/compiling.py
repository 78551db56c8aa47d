"""The kinds of compiled function.

A `kernel` is what Python calls. It is compiled on first use, for one signature, and cached on disk.
A `helper` is called by compiled code. It cannot allocate, which spares it all reference counting: that
would otherwise cost more than the work of most helpers. A `builder` is a helper that can.
"""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar, cast

import numba
from numba.core import event
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys

from jobs.cache import release_folder, workshop

P = ParamSpec("P")
T = TypeVar("T")
Function = TypeVar("Function", bound=Callable[..., Any])

INNER_OPTIONS = {"error_model": "numpy", "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
COMPILING = "Compiling the solvers. This happens once."


def helper(function: Function) -> Function:
    return cast(Function, numba.njit(_nrt=False, **INNER_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """A helper that is small or hot enough to be copied into each caller."""
    return cast(Function, numba.njit(_nrt=False, forceinline=True, **INNER_OPTIONS)(function))


def substituted(function: Function) -> Function:
    """A one-line helper that returns a slice, which numba allows only by pasting it into the caller."""
    return cast(Function, numba.njit(inline="always")(function))


def builder(function: Function) -> Function:
    return cast(Function, numba.njit(_nrt=True, **INNER_OPTIONS)(function))


class NotCachedError(Exception):
    pass


class RefuseToCompile(event.Listener):  # type: ignore[misc]
    def on_start(self, _: object) -> None:
        raise NotCachedError

    def on_end(self, _: object) -> None:
        pass


@contextmanager
def without_the_compiler() -> Iterator[None]:
    """Before it reads its cache, numba imports all that it could compile. That is half a solver's start-up."""
    context = cpu_target.target_context
    rtsys.initialize(context)
    context.refresh = lambda: None
    try:
        yield
    finally:
        del context.refresh


class Kernel(Generic[P, T]):
    def __init__(self, function: Callable[P, T]) -> None:
        self._function = function
        self._compiled: Callable[..., T] | None = None

    def __call__(self, *args: P.args, **_: P.kwargs) -> T:
        if self._compiled is None:
            with workshop.off_the_clock():
                self._compiled = self._load(tuple(map(numba.typeof, args)))
        return self._compiled(*args)

    def _load(self, signature: tuple[object, ...]) -> Callable[..., T]:
        folder = release_folder() / "kernels" / f"{self._function.__module__}.{self._function.__name__}"
        try:
            with event.install_listener("numba:compile", RefuseToCompile()), without_the_compiler():
                return self._compile(signature, folder)
        except Exception:  # absent or damaged, and the second raises whatever unpickling does
            pass
        # Two processes that save at once can corrupt numba's cache, so compiling takes a lock.
        with workshop.making(folder, COMPILING):
            try:
                return self._compile(signature, folder)
            except Exception:
                shutil.rmtree(folder, ignore_errors=True)
            with suppress(OSError):
                return self._compile(signature, folder)
            return self._compile(signature, folder, cache=False)  # the disk is full

    def _compile(self, signature: tuple[object, ...], folder: Path, cache: bool = True) -> Callable[..., T]:
        os.environ["NUMBA_CACHE_DIR"] = str(folder)
        numba.config.reload_config()
        # Without the GIL, the thread that watches for the worker's death runs during a long solve.
        compile_now = numba.njit([signature], cache=cache, nogil=True, error_model="numpy", no_cfunc_wrapper=True)
        return cast(Callable[..., T], compile_now(self._function))


def kernel(function: Callable[P, T]) -> Kernel[P, T]:
    return Kernel(function)
