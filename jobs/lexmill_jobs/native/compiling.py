"""The kinds of compiled function.

A `kernel` is what Python calls. It is compiled on first use, for one signature, and cached on disk.
A `helper` is called by compiled code. It cannot allocate, which spares it all reference counting: that
would otherwise cost more than the work of most helpers. A `builder` is a helper that can.
"""

import hashlib
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

import numba
from numba.core import serialize
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys

from lexmill.system.processors import families_here
from lexmill_jobs.cache import places_of, store
from lexmill_jobs.native.linking import KernelCompiler
from lexmill_jobs.preparation import preparation

INNER_OPTIONS = {"error_model": "numpy", "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
KERNEL_OPTIONS = {"error_model": "numpy", "nogil": True, "no_cfunc_wrapper": True, "pipeline_class": KernelCompiler}
"""Without the GIL, the thread that watches for the worker's death runs during a long solve."""
CHECKSUM_BYTES = 32


def helper[Function: Callable[..., Any]](function: Function) -> Function:
    return cast(Function, numba.njit(_nrt=False, **INNER_OPTIONS)(function))


def inlined[Function: Callable[..., Any]](function: Function) -> Function:
    """A helper that is small or hot enough to be copied into each caller."""
    return cast(Function, numba.njit(_nrt=False, forceinline=True, **INNER_OPTIONS)(function))


def substituted[Function: Callable[..., Any]](function: Function) -> Function:
    """A one-line helper that returns a slice, which numba allows only by pasting it into the caller."""
    return cast(Function, numba.njit(inline="always")(function))


def builder[Function: Callable[..., Any]](function: Function) -> Function:
    return cast(Function, numba.njit(_nrt=True, **INNER_OPTIONS)(function))


class Kernel[**P, T]:
    """It keeps its own cache file, since numba's has no checksum, and cannot be read from a read-only folder."""

    def __init__(self, function: Callable[P, T]) -> None:
        self._function = function
        self._compiled: Callable[..., T] | None = None

    def __call__(self, *args: P.args, **_: P.kwargs) -> T:
        if self._compiled is None:
            with preparation.off_the_clock(), global_compiler_lock:
                self._compiled = self._load(tuple(map(numba.typeof, args)))
        return self._compiled(*args)

    def _load(self, signature: tuple[object, ...]) -> Callable[..., T]:
        dispatcher = numba.njit(**KERNEL_OPTIONS)(self._function)
        entry, *portable = (self._entry(signature, processor) for processor in usable_processors())
        if not any(load_compiled(found, dispatcher) for found in (entry, *portable)):
            with preparation.compiling(entry):
                if not load_compiled(entry, dispatcher):  # or else another process got there first
                    dispatcher.compile(signature)
                    save_compiled(entry, dispatcher.overloads[signature])
        dispatcher.disable_compile()
        self._dispatcher = dispatcher  # it owns the machine code
        # Checking the arguments' types takes longer than many a job, so it is done only where bounds are checked too.
        is_checked = numba.config.BOUNDSCHECK
        return cast(Callable[..., T], dispatcher if is_checked else dispatcher.overloads[signature].entry_point)

    def _entry(self, signature: tuple[object, ...], processor: tuple[str, ...]) -> str:
        made_for = f"{signature} {processor} {numba.__version__} {sys.version} {numba.config.BOUNDSCHECK}"
        name = f"{self._function.__module__}.{self._function.__name__}"
        return f"kernels/{name}.{hashlib.sha256(made_for.encode()).hexdigest()[:12]}.nbc"


def usable_processors() -> list[tuple[str, ...]]:
    """The one that numba compiles for. Unless that was chosen, code for a family of processors will also do."""
    system, *_ = own = cpu_target.target_context.codegen().magic_tuple()
    return [own] if numba.config.CPU_NAME else [own, *((system, family, "") for family in families_here())]


def checksum(entry: str, code: bytes) -> bytes:
    return hashlib.sha256(entry.encode() + code).digest()


def save_compiled(entry: str, compiled: Any) -> None:
    code = serialize.dumps(compiled._reduce())
    store(entry, lambda path: path.write_bytes(checksum(entry, code) + code))


def load_compiled(entry: str, dispatcher: Any) -> bool:
    """False if it is absent or damaged. Not a byte of it is used before its checksum is."""
    for path in places_of(entry):
        with suppress(OSError):
            data = path.read_bytes()
            if data[:CHECKSUM_BYTES] == checksum(entry, data[CHECKSUM_BYTES:]):
                rtsys.initialize(cpu_target.target_context)
                dispatcher.add_overload(
                    CompileResult._rebuild(cpu_target.target_context, *pickle.loads(data[CHECKSUM_BYTES:]))
                )
                return True
    return False


def kernel[**P, T](function: Callable[P, T]) -> Kernel[P, T]:
    return Kernel(function)
