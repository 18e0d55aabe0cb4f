"""Having numba compile a `Kernel` into code that stands alone."""

from __future__ import annotations

from functools import cache
from typing import Any, NamedTuple

import llvmlite.binding as llvm
import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload, register_jitable

from fstkit.machine.native import ENTRY, called_functions, compare_bytes, copy_bytes

OPTIONS: Any = {"_nrt": False, "error_model": "numpy"}
INLINED: Any = {"forceinline": True, **OPTIONS}
_intrinsic: Any = intrinsic


class CompiledKernel(NamedTuple):
    """`function` takes the address of the arguments, laid out as 64-bit numbers in a row.

    `module` has it as `ENTRY`. There is none if this version of numba has left in a call of its own runtime.
    """

    function: Any
    module: llvm.ModuleRef | None


def compile_kernel(function: Any, arguments: tuple[Any, ...]) -> CompiledKernel:
    for called in called_functions(function):
        if called not in (copy_bytes, compare_bytes):
            _register(called)

    def entry(address: Any) -> Any:
        return function(*address[0])

    compiled = numba.cfunc(types.int64(types.CPointer(_type_of(arguments))), **OPTIONS)(entry)
    module = llvm.parse_assembly(compiled.inspect_llvm())
    module.get_function(compiled.native_name).name = ENTRY
    outside = {one.name for one in module.functions if one.is_declaration and not one.name.startswith("llvm.")}
    return CompiledKernel(compiled, module if outside <= {"memcmp", "bcmp"} else None)


@cache
def _register(function: Any) -> None:
    register_jitable(no_cfunc_wrapper=True, **INLINED)(function)


def _type_of(value: Any) -> Any:
    if isinstance(value, tuple):
        return types.BaseTuple.from_types([_type_of(item) for item in value], type(value))
    return types.CPointer(numba.from_dtype(value.dtype)) if isinstance(value, np.ndarray) else types.int64


@_intrinsic
def _memcpy(typing: Any, target: Any, at: Any, source: Any, start: Any, count: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        target, at, source, start, count = values
        cgutils.raw_memcpy(builder, builder.gep(target, [at]), builder.gep(source, [start]), count, 1)
        return context.get_dummy_value()

    return types.none(target, types.int64, source, types.int64, types.int64), generate


@_intrinsic
def _memcmp(typing: Any, text: Any, first: Any, second: Any, count: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        text, first, second, count = values
        declared = ir.FunctionType(ir.IntType(32), [text.type, text.type, count.type])
        memcmp = cgutils.get_or_insert_function(builder.module, declared, "memcmp")
        return builder.call(memcmp, [builder.gep(text, [first]), builder.gep(text, [second]), count])

    return types.int32(text, types.int64, types.int64, types.int64), generate


@overload(copy_bytes, jit_options=INLINED, strict=False)
def _copy_bytes(target: Any, at: Any, source: Any, start: Any, count: Any) -> Any:
    return lambda target, at, source, start, count: _memcpy(target, at, source, start, count)


@overload(compare_bytes, jit_options=INLINED, strict=False)
def _compare_bytes(text: Any, first: Any, second: Any, count: Any) -> Any:
    return lambda text, first, second, count: _memcmp(text, first, second, count)
