"""Eight words at once, for compiled code: a board's columns side by side.

`Lanes` take the operators `& | ^ ~ + - * << >>`, with each other or with a whole number. LLVM turns them into the
widest vector instructions that the processor has. It does not do that by itself for loops as short as a board is wide.
"""

import operator
from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, models, overload, register_model

from systems.bot.machine import Words

LANES = 8
Lanes = Any
_WORD = ir.IntType(64)
_VECTOR = ir.VectorType(_WORD, LANES)
_Emit = Callable[..., Any]


class _LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__("Lanes")


_TYPE = _LanesType()
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _spread(builder: Any, value: Any) -> Any:
    if value.type == _VECTOR:
        return value
    first = builder.insert_element(_VECTOR(None), value, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))


def _operand(kind: Any) -> Any:
    return kind if kind == _TYPE else types.int64


def _lower(emit: _Emit) -> _Emit:
    return lambda context, builder, signature, values: emit(builder, *(_spread(builder, value) for value in values))


def _unary(emit: _Emit, result: Any = _TYPE) -> Callable[[Lanes], Any]:
    return cast(Callable[[Lanes], Any], intrinsic(lambda context, one: (result(_operand(one)), _lower(emit))))


def _binary(emit: _Emit) -> Callable[[Lanes, Lanes], Lanes]:
    declare = intrinsic(lambda context, one, other: (_TYPE(_operand(one), _operand(other)), _lower(emit)))
    return cast(Callable[[Lanes, Lanes], Lanes], declare)


def _llvm(name: str, result: Any = _VECTOR, *extra: Any) -> _Emit:
    def emit(builder: Any, *values: Any) -> Any:
        kind = ir.FunctionType(result, [value.type for value in (*values, *extra)])
        function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{LANES}i64")
        return builder.call(function, [*values, *extra])

    return emit


def _declare_load(context: Any, words: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(builder.bitcast(builder.gep(values[0], values[1:]), _VECTOR.as_pointer()), align=8)

    return _TYPE(words, types.int64), emit


load = cast(Callable[[Words, int], Lanes], intrinsic(_declare_load))
spread = _unary(lambda builder, value: value)
count_from = _unary(lambda builder, start: builder.add(start, _VECTOR(list(range(LANES)))))
popcounts = _unary(_llvm("ctpop"))
bit_lengths = _unary(
    lambda builder, lanes: builder.sub(_VECTOR(64), _llvm("ctlz", _VECTOR, cgutils.false_bit)(builder, lanes))
)
minimum, maximum = _binary(_llvm("smin")), _binary(_llvm("smax"))
# A comparison gives all ones where it holds, to be used as a mask.
less = _binary(lambda builder, one, other: builder.sext(builder.icmp_signed("<", one, other), _VECTOR))
equal = _binary(lambda builder, one, other: builder.sext(builder.icmp_signed("==", one, other), _VECTOR))
total, least, most, any_bits, all_bits = (
    _unary(_llvm(f"vector.reduce.{name}", _WORD), types.int64) for name in ("add", "smin", "smax", "or", "and")
)


def _define(symbols: tuple[Any, ...], emit: _Emit) -> None:
    operation = _binary(emit)
    for symbol in symbols:
        overload(symbol, jit_options={"forceinline": True})(
            lambda one, other: (lambda one, other: operation(one, other)) if _TYPE in (one, other) else None
        )


_define((operator.and_, operator.iand), lambda builder, one, other: builder.and_(one, other))
_define((operator.or_, operator.ior), lambda builder, one, other: builder.or_(one, other))
_define((operator.xor,), lambda builder, one, other: builder.xor(one, other))
_define((operator.add, operator.iadd), lambda builder, one, other: builder.add(one, other))
_define((operator.sub,), lambda builder, one, other: builder.sub(one, other))
_define((operator.mul,), lambda builder, one, other: builder.mul(one, other))
# A shift by 64 or more is undefined, even in a lane that is masked off afterwards.
_define((operator.lshift,), lambda builder, one, bits: builder.shl(one, builder.and_(bits, _VECTOR(63))))
_define((operator.rshift,), lambda builder, one, bits: builder.ashr(one, builder.and_(bits, _VECTOR(63))))
overload(operator.invert)(lambda one: (lambda one: one ^ -1) if one == _TYPE else None)
