"""Compiling a kernel and all that it calls as one program.

numba optimises each function and turns it into machine code, and then does both again in each of its callers, which
take a copy. Only a kernel is ever run, so here the others get just the cheap first passes, without which kernels
run up to a tenth slower, and are handed on.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import cpu_target


class InnerLibrary(JITCodeLibrary):  # type: ignore[misc]
    """The code of a function that only compiled code calls."""

    @property
    def codegen(self) -> Any:
        return SimpleNamespace(set_env=lambda *_: None)  # there is no machine code to patch

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self._finalized = True


class KernelCompiler(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        codegen = cpu_target.target_context.codegen()
        self.state.library = JITCodeLibrary(codegen, function.__qualname__)
        self.state.library.enable_object_caching()
        with libraries_of(codegen, InnerLibrary):
            return super().compile_extra(function)


@contextmanager
def libraries_of(codegen: Any, library_class: type) -> Iterator[None]:
    """Only for so long, since the program around `lexmill.solve` may use numba too."""
    codegen._library_class = library_class
    try:
        yield
    finally:
        del codegen._library_class
