"""Machine operations that numba has no name for. They can be called from compiled code only."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from lexmill_jobs.native.arrays import Bytes

INT32, INT64 = ir.IntType(32), ir.IntType(64)
SHORT_BYTES = 16
"""Copying just this many is one instruction, where a size that varies needs a call and a guess."""


def _count_bits(_: Any, mask: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, signature, args: builder.ctpop(args[0])


def _lowest_bit(_: Any, mask: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], ir.IntType(1)(0))

    return types.int64(types.int64), generate


def _highest_bit(_: Any, mask: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.sub(INT64(63), builder.ctlz(args[0], ir.IntType(1)(0)))

    return types.int64(types.int64), generate


def _prefetch(_: Any, array: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        item = builder.gep(context.make_array(array)(context, builder, args[0]).data, [args[1]])
        shape = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, INT32, INT32, INT32])
        hint = builder.module.declare_intrinsic("llvm.prefetch", [cgutils.voidptr_t], shape)
        builder.call(hint, [builder.bitcast(item, cgutils.voidptr_t), INT32(0), INT32(3), INT32(1)])

    return types.void(array, types.int64), generate


def _append(builder: Any, out: Any, at: Any, source: Any, size: Any) -> Any:
    end = builder.add(at, size)
    with builder.if_then(builder.icmp_unsigned("<=", end, out.nitems), likely=True):
        cgutils.raw_memcpy(builder, builder.gep(out.data, [at]), source, size, 1)
    return end


def _put(_: Any, out: Any, at: Any, text: Any) -> Any:
    if not isinstance(text, types.StringLiteral):
        return None
    data = text.literal_value.encode()

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        constant = context.insert_const_bytes(builder.module, data)
        buffer = context.make_array(out)(context, builder, args[0])
        return _append(builder, buffer, args[1], constant, INT64(len(data)))

    return types.int64(out, types.int64, text), generate


def _put_bytes(_: Any, out: Any, at: Any, source: Any, start: Any, stop: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        buffer, text = (context.make_array(signature.args[n])(context, builder, args[n]) for n in (0, 2))
        first, size, short = builder.gep(text.data, [args[3]]), builder.sub(args[4], args[3]), INT64(SHORT_BYTES)
        is_short = builder.icmp_signed("<=", size, short)
        for place, array in ((args[1], buffer), (args[3], text)):
            is_short = builder.and_(is_short, builder.icmp_signed("<=", builder.add(place, short), array.nitems))
        with builder.if_else(is_short, likely=True) as (when_short, otherwise):
            with when_short:
                cgutils.raw_memcpy(builder, builder.gep(buffer.data, [args[1]]), first, short, 1)
            with otherwise:
                _append(builder, buffer, args[1], first, size)
        return builder.add(args[1], size)

    return types.int64(out, types.int64, source, types.int64, types.int64), generate


count_bits: Callable[[int], int] = intrinsic(_count_bits)

lowest_bit: Callable[[int], int] = intrinsic(_lowest_bit)
"""The position of the lowest bit that is set."""

highest_bit: Callable[[int], int] = intrinsic(_highest_bit)

prefetch: Callable[[NDArray[Any], int], None] = intrinsic(_prefetch)
"""Start fetching an item, counted through all dimensions, from memory. Any index is safe."""

put: Callable[[Bytes, int, str], int] = intrinsic(prefer_literal=True)(_put)
"""`put(out, at, "literal")` writes at `at` and returns where the text ends.

What does not fit is counted but not written, so no writer can overrun `out` or needs to check.
"""

put_bytes: Callable[[Bytes, int, Bytes, int, int], int] = intrinsic(_put_bytes)
"""`put_bytes(out, at, source, start, stop)` does the same with `source[start:stop]`, and may spoil what follows."""
