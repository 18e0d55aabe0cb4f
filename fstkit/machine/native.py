"""Running plain Python functions as machine code.

numba takes half a second to start, which is longer than most lookups. So it compiles a `Kernel` once, the object code
is kept, and later runs load that with llvmlite alone. Such code can call nothing of numba's: a kernel allocates
nothing, raises nothing, and sees each array as a bare pointer, with no length and no negative indexes.
"""

from __future__ import annotations

import ctypes
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from importlib.util import cache_from_source
from pathlib import Path
from types import FunctionType
from typing import Any

import numpy as np

from fstkit.errors import InputError
from fstkit.files import replacing, unguarded

ENTRY = "fstkit_kernel"
_Entry = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p)
_LOADING = threading.Lock()


def copy_bytes(target: Any, at: int, source: Any, start: int, count: int) -> None:
    """Copy bytes between two arrays. In a kernel this is `memcpy`."""
    target[at : at + count] = source[start : start + count]


def compare_bytes(text: Any, first: int, second: int, count: int) -> int:
    """Return a number with the sign of one run of bytes minus another. In a kernel this is `memcmp`."""
    one, other = bytes(text[first : first + count]), bytes(text[second : second + count])
    return (one > other) - (one < other)


class Kernel:
    """A function of arrays, whole numbers and tuples of them, that returns a number.

    Each argument keeps the type that it had in the first call. Calls run outside the interpreter's lock.
    """

    def __init__(self, function: Callable[..., int]) -> None:
        self._function: Any = function
        self._entry: Callable[[Any], int] | None = None
        self._dtypes: list[Any] = []
        self._engine: object = None  # owns the code's memory

    def __call__(self, *arguments: Any) -> int:
        numbers: list[int] = []
        dtypes: list[Any] = []
        _flatten(arguments, numbers, dtypes)
        with _LOADING:
            if not self._entry:
                self._entry, self._dtypes = self._load(arguments), dtypes
        assert dtypes == self._dtypes
        return self._entry((ctypes.c_int64 * len(numbers))(*numbers))

    @property
    def is_compiled(self) -> bool:
        """Whether a call would start without compiling."""
        return bool(self._entry) or any(next(folder.glob(f"{self._name}-*.o"), None) for folder in _folders())

    @cached_property
    def _name(self) -> str:
        """Changes with the source of the functions, and with the constants that they name."""
        functions = list(called_functions(self._function))
        sources = [Path(file).read_bytes() for file in sorted({one.__code__.co_filename for one in functions})]
        named = (one.__globals__.get(name) for one in functions for name in one.__code__.co_names)
        constants = [value for value in named if isinstance(value, int)]
        return f"{self._function.__name__}-{sha256(repr((sources, constants)).encode()).hexdigest()[:16]}"

    def _load(self, arguments: tuple[Any, ...]) -> Callable[[Any], int]:
        import llvmlite.binding as llvm

        llvm.initialize_native_target()
        llvm.initialize_native_asmprinter()
        triple = llvm.get_process_triple()
        relocation = "static" if triple.startswith("x86") else "default"  # as numba chooses
        target = llvm.Target.from_triple(triple).create_target_machine(reloc=relocation, jit=True)
        built_for = repr((triple, llvm.llvm_version_info, _types(arguments)))
        file = f"{self._name}-{sha256(built_for.encode()).hexdigest()[:16]}.o"
        code = _kept(file)
        if not code:
            from fstkit.machine.native_compiler import compile_kernel

            self._engine, module = compiled = compile_kernel(self._function, arguments)
            if not module:
                return _Entry(compiled.function.address)
            code = target.emit_object(module)
            _keep(file, code)
        self._engine = engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target)
        engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        engine.finalize_object()
        return _Entry(engine.get_function_address(ENTRY))


def called_functions(function: Any) -> Iterator[Any]:
    """Yield a function, and all those that it calls by a global name."""
    found = [function]
    for caller in found:
        yield caller
        for name in caller.__code__.co_names:
            value = caller.__globals__.get(name)
            if isinstance(value, FunctionType) and value not in found:
                found.append(value)


def _flatten(value: Any, numbers: list[int], dtypes: list[Any]) -> None:
    """Add each number, and each array's address and type."""
    for item in value:
        if isinstance(item, np.ndarray):
            assert item.flags.c_contiguous
            numbers.append(item.ctypes.data)
            dtypes.append(item.dtype)
        elif isinstance(item, tuple):
            _flatten(item, numbers, dtypes)
        else:
            numbers.append(item)


def _types(value: Any) -> Any:
    if isinstance(value, tuple):
        return getattr(value, "_fields", ()), [_types(item) for item in value]
    return value.dtype.name if isinstance(value, np.ndarray) else "number"


def _folders() -> Iterator[Path]:
    """Yield the places for object code: beside Python's own bytecode, or else in the user's cache."""
    yield Path(cache_from_source(__file__)).parent
    from platformdirs import user_cache_dir

    yield Path(user_cache_dir("fstkit"))


def _kept(file: str) -> bytes | None:
    """Read object code, unless its digest shows that it is damaged."""
    for folder in _folders():
        with suppress(OSError):
            data = (folder / file).read_bytes()
            if sha256(data[32:]).digest() == data[:32]:
                return data[32:]
    return None


def _keep(file: str, code: bytes) -> None:
    for folder in _folders():
        with suppress(InputError, OSError), unguarded():
            for outdated in folder.glob(f"{file.partition('-')[0]}-*.o"):
                if not outdated.name.startswith(file.rpartition("-")[0]):
                    outdated.unlink(missing_ok=True)
            with replacing(folder / file) as scratch:
                scratch.write_bytes(sha256(code).digest() + code)
            return
