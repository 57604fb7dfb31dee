"""Turns the search's functions into LLVM's language, with numba.

It replaces them in their modules, and stops numba from making machine code. So it is for a process of its own.
"""

import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils, codegen, event
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable
from numba.np.arrayobj import populate_array

from systems.bot import lanes, machine
from systems.bot.machine import INLINED, EntryPoint

types: Any = numba.types  # its stubs lack most of them
_WORD = ir.IntType(64)
_VECTOR = ir.VectorType(_WORD, lanes.LANES)
_WORDS = types.CPointer(types.int64)
_DEFINED_AT_ZERO = cgutils.false_bit
_Emit = Callable[..., Any]
# Nothing here allocates, so reference counting, which would cost more than the search, is off.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cpython_wrapper": True, "no_cfunc_wrapper": True}


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("Lanes")


_LANES = _LanesType()
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def lower(calls: Mapping[EntryPoint[Any], Sequence[Any]], report: Callable[[float], None]) -> dict[str, str]:
    """Each entry point as a module, for arguments like those given, by the name of the function to call in it.

    That function takes a place for its result, one for an error, and the words of `machine_code.words_of`.
    """
    # numba would optimise and assemble each function anew with all that it calls, which is two thirds of its time.
    for step in ("_optimize_functions", "_optimize_final_module", "_finalize_specific", "get_pointer_to_function"):
        setattr(codegen.JITCodeLibrary, step, lambda *_: 0)
    codegen.JITCPUCodegen.set_env = lambda *_: None
    jitted = {function: _jit(function, inline) for function, inline in INLINED.items()}
    replacements = {id(old): new for old, new in (_INSTRUCTIONS | jitted).items()}
    for function in INLINED:
        names = function.__globals__
        names |= {name: replacements[id(value)] for name, value in names.items() if id(value) in replacements}

    class Progress(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            """Only what is finished counts."""

        def on_end(self, _: object) -> None:
            report(sum(bool(each.overloads) for each in jitted.values()) / len(jitted))

    with global_compiler_lock, event.install_listener("numba:compile", Progress()):
        return dict(_module_for(jitted[entry.function], arguments) for entry, arguments in calls.items())


def _jit(function: Callable[..., Any], inline: bool) -> Any:
    dispatcher = numba.njit(forceinline=inline, **_OPTIONS)(function)
    template_for = dispatcher.get_call_template
    # Or it is compiled again for each constant that it is given.
    dispatcher.get_call_template = lambda kinds, named: template_for(tuple(map(types.unliteral, kinds)), named)
    return dispatcher


def _module_for(function: Any, arguments: Sequence[Any]) -> tuple[str, str]:
    kinds = types.Tuple([types.int64 if isinstance(each, int) else numba.typeof(each) for each in arguments])

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        places = iter(range(2**16))
        return _read(context, builder, kinds, lambda: builder.load(builder.gep(values[0], [_WORD(next(places))])))

    unpack = intrinsic(lambda context, words: (kinds(words), emit))
    door = numba.njit(types.int64(_WORDS), **_OPTIONS)(lambda words: function(*unpack(words)))
    (result,) = door.overloads.values()
    result.library.finalize()  # which links in all that it calls
    return result.fndesc.llvm_func_name, result.library.get_llvm_str()


def _read(context: Any, builder: Any, kind: Any, next_word: Callable[[], Any]) -> Any:
    if isinstance(kind, types.BaseTuple):
        return context.make_tuple(builder, kind, [_read(context, builder, each, next_word) for each in kind])
    if isinstance(kind, types.Record):
        return builder.inttoptr(next_word(), context.get_value_type(kind))
    if not isinstance(kind, types.Array):
        return next_word()
    array = context.make_array(kind)(context, builder)
    data, shape = builder.inttoptr(next_word(), array.data.type), [next_word() for _ in range(kind.ndim)]
    strides = [_WORD(context.get_abi_sizeof(context.get_data_type(kind.dtype)))]
    for length in reversed(shape[1:]):
        strides.insert(0, builder.mul(strides[0], length))
    populate_array(array, data, shape, strides, strides[-1], meminfo=None)
    return array._getvalue()


def _on_word(emit: _Emit) -> Any:
    return intrinsic(
        lambda context, word: (types.int64(types.int64), lambda _, builder, __, words: emit(builder, *words))
    )


def _words_at(context: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.gep(context.make_array(array)(context, builder, values[0]).data, [values[1]])

    return _WORDS(array, types.int64), emit


def _spread(builder: Any, value: Any) -> Any:
    if value.type == _VECTOR:
        return value
    first = builder.insert_element(_VECTOR(None), value, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), lanes.LANES)(None))


def _operand(kind: Any) -> Any:
    return kind if kind == _LANES else types.int64


def _on_lanes(emit: _Emit) -> _Emit:
    return lambda context, builder, signature, values: emit(builder, *(_spread(builder, value) for value in values))


def _unary(emit: _Emit, result: Any = _LANES) -> Any:
    return intrinsic(lambda context, one: (result(_operand(one)), _on_lanes(emit)))


def _binary(emit: _Emit) -> Any:
    return intrinsic(lambda context, one, other: (_LANES(_operand(one), _operand(other)), _on_lanes(emit)))


def _llvm(name: str, result: Any = _VECTOR, *extra: Any) -> _Emit:
    def emit(builder: Any, *values: Any) -> Any:
        kind = ir.FunctionType(result, [value.type for value in (*values, *extra)])
        function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{lanes.LANES}i64")
        return builder.call(function, [*values, *extra])

    return emit


def _load(context: Any, words: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(builder.bitcast(builder.gep(values[0], values[1:]), _VECTOR.as_pointer()), align=8)

    return _LANES(words, types.int64), emit


def _store(context: Any, words: Any, index: Any, values: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store(values[2], builder.bitcast(builder.gep(values[0], values[1:2]), _VECTOR.as_pointer()), align=8)
        return context.get_dummy_value()

    return types.none(words, types.int64, _LANES), emit


def _define(emit: _Emit, *symbols: Any) -> None:
    def lower_operator(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        words = (
            context.cast(builder, value, kind, _operand(kind))
            for value, kind in zip(values, signature.args, strict=True)
        )
        return emit(builder, *(_spread(builder, word) for word in words))

    for symbol in symbols:
        type_callable(symbol)(lambda context: lambda one, other: _LANES if _LANES in (one, other) else None)
        for pair in (_LanesType, _LanesType), (_LanesType, types.Integer), (types.Integer, _LanesType):
            lower_builtin(symbol, *pair)(lower_operator)


_define(ir.IRBuilder.and_, operator.and_, operator.iand)
_define(ir.IRBuilder.or_, operator.or_, operator.ior)
_define(ir.IRBuilder.xor, operator.xor)
_define(ir.IRBuilder.add, operator.add, operator.iadd)
_define(ir.IRBuilder.sub, operator.sub)
_define(ir.IRBuilder.mul, operator.mul)
_define(lambda builder, one, bits: builder.shl(one, builder.and_(bits, _VECTOR(63))), operator.lshift)
_define(lambda builder, one, bits: builder.ashr(one, builder.and_(bits, _VECTOR(63))), operator.rshift)
type_callable(operator.invert)(lambda context: lambda one: _LANES if one == _LANES else None)
lower_builtin(operator.invert, _LanesType)(_on_lanes(lambda builder, one: builder.xor(one, _VECTOR(-1))))

_INSTRUCTIONS: dict[Any, Any] = {
    machine.words_at: intrinsic(_words_at),
    machine.wrapped: _on_word(lambda builder, word: word),
    machine.popcount: _on_word(lambda builder, word: builder.ctpop(word)),
    machine.lowest_bit: _on_word(lambda builder, word: builder.cttz(word, _DEFINED_AT_ZERO)),
    machine.bit_length: _on_word(lambda builder, word: builder.sub(_WORD(64), builder.ctlz(word, _DEFINED_AT_ZERO))),
    lanes.load: intrinsic(_load),
    lanes.store: intrinsic(_store),
    lanes.spread: _unary(lambda builder, value: value),
    lanes.count_from: _unary(lambda builder, start: builder.add(start, _VECTOR(list(range(lanes.LANES))))),
    lanes.popcounts: _unary(_llvm("ctpop")),
    lanes.bit_lengths: _unary(
        lambda builder, words: builder.sub(_VECTOR(64), _llvm("ctlz", _VECTOR, _DEFINED_AT_ZERO)(builder, words))
    ),
    lanes.minimum: _binary(_llvm("smin")),
    lanes.maximum: _binary(_llvm("smax")),
    lanes.less: _binary(lambda builder, one, other: builder.sext(builder.icmp_signed("<", one, other), _VECTOR)),
    lanes.equal: _binary(lambda builder, one, other: builder.sext(builder.icmp_signed("==", one, other), _VECTOR)),
    lanes.total: _unary(_llvm("vector.reduce.add", _WORD), types.int64),
    lanes.least: _unary(_llvm("vector.reduce.smin", _WORD), types.int64),
    lanes.most: _unary(_llvm("vector.reduce.smax", _WORD), types.int64),
    lanes.any_bits: _unary(_llvm("vector.reduce.or", _WORD), types.int64),
    lanes.all_bits: _unary(_llvm("vector.reduce.and", _WORD), types.int64),
}
