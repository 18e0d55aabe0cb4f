"""Compiling numerical code with numba."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(**options: Any) -> Callable[[Callable[..., Any]], Any]:
    """Like `njit`, and keep the compiled code for the next run if some folder can be written."""

    def compiled(function: Callable[..., Any]) -> Any:
        try:
            return njit(cache=True, **options)(function)
        except RuntimeError:
            return njit(**options)(function)

    return compiled


def helper(function: Function) -> Function:
    """Compile a function that only kernels call. It needs no entry from Python, which would take as long again."""
    unwrapped: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast("Function", njit(fastmath=True, error_model="numpy", **unwrapped)(function))
