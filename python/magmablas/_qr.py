"""The QR factorization."""

from typing import Any, Generic, Literal, NamedTuple, overload

import numpy as np

from . import _core
from ._checks import shown
from ._operand import Operand, as_given
from ._stacks import Workshop, check_is_finite, count_of, matrices
from ._tracing import uncompiled
from ._types import Array, Like

MODES = ("reduced", "complete", "r", "raw", "economic")


class QRResult(NamedTuple, Generic[Array]):
    """The factors of ``a = Q @ R``."""

    Q: Array
    R: Array


@overload
def qr(a: Like[Array], mode: Literal["reduced", "complete"] = ...) -> QRResult[Array]: ...
@overload
def qr(a: Like[Array], mode: Literal["r"]) -> Array: ...
@overload
def qr(a: Like[Array], mode: Literal["raw"]) -> tuple[Array, Array]: ...
@overload
def qr(
    a: Like[Array], mode: Literal["economic"], *, overwrite_a: bool = ..., check_finite: bool = ...
) -> QRResult[Array]: ...
@overload
def qr(a: Like[Array], mode: str) -> Array | tuple[Array, Array]: ...
@uncompiled
def qr(
    a: Like[Array],
    mode: str = "reduced",
    *,
    overwrite_a: bool | None = None,
    check_finite: bool | None = None,
) -> Any:
    """Factor matrices (..., m, n) as ``Q @ R``, like `numpy.linalg.qr`. With k = min(m, n):

    ============  ==========================================================================
    "reduced"     ``QRResult(Q, R)``, of shapes (m, k) and (k, n)
    "economic"    SciPy's name for the same
    "complete"    ``QRResult(Q, R)``, of shapes (m, m) and (m, n)
    "r"           R, of shape (k, n)
    "raw"         ``(h, tau)``, of shapes (n, m) and (k,), where ``h.mT`` is LAPACK's storage
    ============  ==========================================================================

    Every matrix has such factors, so this never waits. NaN and infinity reach the results.
    The mode "economic" also takes SciPy's `overwrite_a` and `check_finite`, as `solve` does.
    """
    stack = matrices("a", a, square=False)
    if not isinstance(mode, str) or mode not in MODES:
        raise ValueError(f"mode is {shown(mode)}, but must be one of {', '.join(map(repr, MODES))}")
    if mode != "economic" and (overwrite_a, check_finite) != (None, None):
        raise TypeError("SciPy's keywords need the mode 'economic': its others have other shapes")
    if check_finite:
        check_is_finite(stack)
    results = factorize(stack, mode)
    if not isinstance(a, np.matrix):
        return results
    if mode == "raw":
        return as_given(results[0], a), results[1]
    return as_given(results, a) if mode == "r" else QRResult(*(as_given(x, a) for x in results))


def factorize(stack: Operand, mode: str) -> Any:
    shop, leading, (m, n) = Workshop(stack), stack.shape[:-2], stack.shape[-2:]
    k, count, at = min(m, n), count_of(leading), shop.address
    with shop as queue:
        work = shop.copy(stack.array, stack.shape)
        if mode == "raw":
            tau = shop.vectors((*leading, k))
            _core.geqrf(queue, shop.variant, m, n, at(work), at(tau), count)
            return work.swapaxes(-1, -2), tau
        inner = m if mode == "complete" else k
        R = shop.stack((*leading, inner, n))
        Q = None if mode == "r" else work if inner == n else shop.stack((*leading, m, inner))
        _core.qr(
            queue, shop.variant, m, n, inner, at(work), 0 if Q is None else at(Q), at(R), count
        )
        return R if Q is None else QRResult(Q, R)


@uncompiled
def qr_ex(a: Like[Array], mode: str = "reduced") -> tuple[Array, ...]:
    """Return `qr`'s results and then info, which has an int32 for each matrix.

    That is 1 if R holds NaN or infinity, and else 0.
    """
    results: Any = (qr(a, mode),) if mode == "r" else qr(a, mode)
    R = matrices("a", results[0].swapaxes(-1, -2) if mode == "raw" else results[-1], square=False)
    shop, leading, (m, n) = Workshop(R), R.shape[:-2], R.shape[-2:]
    with shop as queue:
        info, at = shop.integers(leading), shop.address
        _core.flag_unless_finite(
            queue, shop.variant, m, n, at(R.array), at(info), count_of(leading)
        )
        return *results, shop.returned(info)
