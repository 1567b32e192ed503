"""The QR factorization."""

from typing import Any, Generic, Literal, NamedTuple, overload

from . import _core
from ._checks import shown
from ._operand import Operand, as_given
from ._stacks import Workshop, check_is_finite, count_of, matrices
from ._tracing import uncompiled
from ._types import Array, Like

MODES = ("reduced", "complete", "r", "raw", "economic")
SCIPY_MODES = ("full", "economic", "r", "raw", "reduced", "complete")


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
@overload
def qr(
    a: Like[Array],
    mode: Literal["full", "economic", "reduced", "complete"] = ...,
    *,
    pivoting: Literal[True],
    overwrite_a: bool = ...,
    check_finite: bool = ...,
) -> tuple[Array, Array, Array]: ...
@overload
def qr(
    a: Like[Array],
    mode: str = ...,
    *,
    pivoting: bool,
    overwrite_a: bool = ...,
    check_finite: bool = ...,
) -> tuple[Any, ...]: ...
@uncompiled
def qr(
    a: Like[Array],
    mode: str | None = None,
    *,
    pivoting: bool | None = None,
    overwrite_a: bool | None = None,
    check_finite: bool | None = None,
) -> Any:
    """Factor matrices (..., m, n) as ``Q @ R``, like `numpy.linalg.qr`. With k = min(m, n):

    ============  ==========================================================================
    "reduced"     the default: ``QRResult(Q, R)``, of shapes (m, k) and (k, n)
    "economic"    SciPy's name for the same
    "complete"    ``QRResult(Q, R)``, of shapes (m, m) and (m, n)
    "r"           R, of shape (k, n)
    "raw"         ``(h, tau)``, of shapes (n, m) and (k,), where ``h.mT`` is LAPACK's storage
    ============  ==========================================================================

    With the keyword `pivoting`, it is like `scipy.linalg.qr` instead:

    ============  ==========================================================================
    "full"        the default: ``(Q, R, P)``, as for "complete", which is also taken
    "economic"    ``(Q, R, P)``, as for "reduced", which is also taken
    "r"           ``(R, P)``, where R has the shape (m, n)
    "raw"         ``((h, tau), R, P)``, where h is LAPACK's storage and R has the shape (k, n)
    ============  ==========================================================================

    P holds n int32, and ``Q @ R`` is ``a[:, P]``. Each step takes the column of which the most is
    left, so the sizes on R's diagonal do not grow. With ``pivoting=False`` there is no P.

    Every matrix has such factors, so this never waits. NaN and infinity reach the results.
    With `pivoting` or the mode "economic", it also takes SciPy's `overwrite_a` and `check_finite`,
    as `solve` does.
    """
    stack = matrices("a", a, square=False)
    modes = MODES if pivoting is None else SCIPY_MODES
    mode = modes[0] if mode is None else mode
    if not isinstance(mode, str) or mode not in modes:
        raise ValueError(f"mode is {shown(mode)}, but must be one of {', '.join(map(repr, modes))}")
    if pivoting is None and mode != "economic" and (overwrite_a, check_finite) != (None, None):
        raise TypeError("SciPy's keywords need the mode 'economic': its others have other shapes")
    if check_finite:
        check_is_finite(stack)
    if pivoting is not None:
        return _as_scipy(stack, mode, bool(pivoting))
    if mode == "raw":
        h, tau = _reflectors(stack, pivoting=False)
        return as_given(h.swapaxes(-1, -2), a), tau
    Q, R = _factors(stack, mode == "complete", mode != "r", pivoting=False)
    return as_given(R, a) if mode == "r" else QRResult(as_given(Q, a), as_given(R, a))


def _as_scipy(stack: Operand, mode: str, pivoting: bool) -> tuple[Any, ...]:
    if mode != "raw":
        results = _factors(stack, mode in ("full", "complete", "r"), mode != "r", pivoting)
        return results[1:] if mode == "r" else results
    h, tau, *order = _reflectors(stack, pivoting)
    shop, (*leading, m, n) = Workshop(stack), stack.shape
    with shop:
        R = shop.copy(h[..., :n, :], (*leading, min(m, n), n), "U")
    return (h, tau), R, *order


def _reflectors(stack: Operand, pivoting: bool) -> tuple[Any, ...]:
    """LAPACK's storage and tau, and then P if there is one."""
    shop, leading, (m, n) = Workshop(stack), stack.shape[:-2], stack.shape[-2:]
    count, at = count_of(leading), shop.address
    with shop as queue:
        work, tau = shop.copy(stack.array, stack.shape), shop.vectors((*leading, min(m, n)))
        if not pivoting:
            _core.geqrf(queue, shop.variant, m, n, at(work), at(tau), count)
            return work, tau
        jpvt = shop.integers((*leading, n))
        _core.geqp3(queue, shop.variant, m, n, at(work), at(jpvt), at(tau), count)
        return work, tau, shop.returned(jpvt) - 1


def _factors(stack: Operand, complete: bool, with_q: bool, pivoting: bool) -> tuple[Any, ...]:
    """Q or None, R, and then P if there is one."""
    shop, leading, (m, n) = Workshop(stack), stack.shape[:-2], stack.shape[-2:]
    inner, count, at = m if complete else min(m, n), count_of(leading), shop.address
    with shop as queue:
        work, R = shop.copy(stack.array, stack.shape), shop.stack((*leading, inner, n))
        Q = None if not with_q else work if inner == n else shop.stack((*leading, m, inner))
        jpvt = shop.integers((*leading, n)) if pivoting else None
        arrays = at(work), 0 if Q is None else at(Q), at(R), 0 if jpvt is None else at(jpvt)
        _core.qr(queue, shop.variant, m, n, inner, *arrays, count)
        return (Q, R) if jpvt is None else (Q, R, shop.returned(jpvt) - 1)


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
