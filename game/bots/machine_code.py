"""The search as machine code: making it, and putting it in the place of the Python functions.

numba only makes it. Loading takes LLVM alone, which is far quicker to import.
"""

import ctypes
import gc
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import llvmlite.binding as llvm
import numpy as np

from components.bot import Bot, Weights, WeightSets
from game.base.folders import SHIPPED
from game.bots.cache import MachineCode
from game.engine.match import Match
from game.loading.rules import DEFAULT_RULES, build_rules
from systems.bot.machine import EntryPoint
from systems.bot.perfect import find_perfect_clears
from systems.bot.perft import count_sequences, perft
from systems.bot.play_out import new_batch, play_batch, play_out
from systems.bot.routes import find_routes
from systems.bot.search import new_workspace, search
from systems.bot.solver import Solver
from systems.bot.tables import Tables
from systems.bot.thinker import Thinker

ENTRY_POINTS: tuple[EntryPoint[Any], ...] = (find_routes, search, count_sequences, find_perfect_clears, play_out)
# Of the whole time, as measured: it is for the progress bar.
_LOWERING_SHARE = 0.8
# By the System V ABI's levels, for a build that others will run.
_X86_V2 = ("cx16", "sahf", "popcnt", "sse3", "sse4.1", "sse4.2", "ssse3")
_X86_V3 = (*_X86_V2, "avx", "avx2", "bmi", "bmi2", "f16c", "fma", "lzcnt", "movbe", "xsave")
_X86_V4 = (*_X86_V3, "avx512f", "avx512bw", "avx512cd", "avx512dq", "avx512vl")
_X86_LEVELS = ((), _X86_V2, _X86_V3, _X86_V4, (*_X86_V4, "avx512vpopcntdq"))
_SIGNATURE = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)

llvm.initialize_native_target()
llvm.initialize_native_asmprinter()


def runs_here(code: MachineCode) -> bool:
    return code.triple == llvm.get_process_triple() and set(code.features) <= set(_own_features())


def install(code: MachineCode) -> None:
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _machine("", ()))
    engine.add_object_file(llvm.ObjectFileRef.from_data(code.content))
    engine.finalize_object()
    for entry in ENTRY_POINTS:
        entry.run = partial(_call, _SIGNATURE(engine.get_function_address(_symbol(entry))), engine)


def make(report: Callable[[float], None], portable: bool = False) -> list[MachineCode]:
    """For this processor, or else for each level of its family. It spoils the process for playing uncompiled."""
    gc.disable()  # the process is short-lived, and collecting would take a tenth of its time
    from systems.bot.lowering import lower

    module, parts = llvm.parse_assembly(""), lower(_rehearse(), lambda done: report(done * _LOWERING_SHARE))
    for text in parts.values():
        module.link_in(llvm.parse_assembly(text))
    symbols = dict(zip(parts, map(_symbol, ENTRY_POINTS), strict=True))
    for value in (*module.functions, *module.global_variables):
        if value.name in symbols:
            value.name = symbols[value.name]
        elif not value.is_declaration:
            value.linkage = llvm.Linkage.internal
    if not portable:
        return [_assemble(module, llvm.get_host_cpu_name(), _own_features(), report)]
    levels = _X86_LEVELS if llvm.get_process_triple().startswith("x86_64") else ((),)
    return [_assemble(module.clone(), "generic", features, report) for features in levels]


def _assemble(module: Any, processor: str, features: tuple[str, ...], report: Callable[[float], None]) -> MachineCode:
    machine = _machine(processor, features)
    module.data_layout = str(machine.target_data)
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization = tuning.loop_unrolling = False  # our loops are too short to gain by either
    builder = llvm.create_pass_builder(machine, tuning)
    builder.getModulePassManager().run(module, builder)
    report((1 + _LOWERING_SHARE) / 2)
    return MachineCode(llvm.get_process_triple(), features, machine.emit_object(module))


def _rehearse() -> dict[EntryPoint[Any], Sequence[Any]]:
    """Arguments for each entry point, of the types that play gives it."""
    calls: dict[EntryPoint[Any], Sequence[Any]] = dict.fromkeys(ENTRY_POINTS, ())

    def note(entry: EntryPoint[Any], *arguments: Any) -> int:
        calls[entry] = arguments
        return 0

    for entry in ENTRY_POINTS:
        entry.run = partial(note, entry)
    view = Match(build_rules(SHIPPED / "rules" / f"{DEFAULT_RULES}.toml")).seats[0]
    tables = Tables(view.book, "attack")
    Thinker(tables, Bot(weights=WeightSets()), Weights()).think(view.observation(), nodes=1)
    perft(tables, view.next)
    Solver(tables, view.next[:1], lines=1).attempt(0, (), hold=False, nodes=1)
    play_batch(tables, Weights(), new_batch(1), new_workspace(1, view.book.rules.board.width))
    return calls


def words_of(value: Any) -> Iterator[int]:
    """A number is itself, a record its address, and an array its address and then its lengths."""
    if isinstance(value, tuple):
        for each in value:
            yield from words_of(each)
    elif isinstance(value, np.ndarray):
        yield value.ctypes.data
        yield from value.shape
    else:
        yield value.base.ctypes.data if isinstance(value, np.void) else value  # type: ignore[union-attr,attr-defined,unused-ignore]


def _call(function: Callable[..., int], _engine: object, *arguments: Any) -> int:
    """The engine owns the code. ctypes lets go of the interpreter lock while it runs."""
    words, result, error = list(words_of(arguments)), ctypes.c_int64(), ctypes.c_void_p()
    if function(ctypes.byref(result), ctypes.byref(error), (ctypes.c_int64 * len(words))(*words)):
        raise RuntimeError("the compiled search failed")
    return result.value


def _symbol(entry: EntryPoint[Any]) -> str:
    return f"stackwright_{entry.function.__name__}"


def _own_features() -> tuple[str, ...]:
    try:
        return tuple(name for name, present in llvm.get_host_cpu_features().items() if present)
    except RuntimeError:  # LLVM cannot tell on every system
        return ()


def _machine(processor: str, features: Sequence[str]) -> Any:
    target = llvm.Target.from_triple(llvm.get_process_triple())
    # A processor's name implies features that a virtual machine may have switched off.
    lacking = [f"-{name}" for name in _X86_LEVELS[-1] if name not in features and target.name.startswith("x86")]
    flags = ",".join([*lacking, *(f"+{name}" for name in features)])
    relocation = "static" if target.name.startswith("x86") else "default"  # as numba has it
    return target.create_target_machine(processor, flags, opt=3, reloc=relocation, codemodel="jitdefault", jit=True)
