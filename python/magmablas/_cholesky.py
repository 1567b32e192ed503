"""Cholesky's factorization, and solves with it."""

from typing import Any

import numpy as np

from . import _core
from ._operand import Operand, as_given
from ._queues import queue_for
from ._stacks import (
    Sides,
    Workshop,
    check_is_finite,
    count_of,
    first_zero,
    matrices,
    operand,
    raise_for,
)
from ._tracing import uncompiled


def not_definite(order: int) -> str:
    return f"is not positive definite: its leading minor of order {order} is not positive"


def raise_if_indefinite(info: Any) -> None:
    raise_for(info, lambda order: ("a", not_definite(order)))


def factorize(stack: Operand, is_lower: bool) -> tuple[Any, Any]:
    shop, leading, n = Workshop(stack), stack.shape[:-2], stack.shape[-1]
    count, uplo, at = count_of(leading), "L" if is_lower else "U", shop.address
    with queue_for(stack) as queue:
        factor, info = shop.copy(stack.array, stack.shape), shop.integers(leading)
        _core.potrf(queue, shop.variant, uplo, n, at(factor), at(info), count)
        stack.library.keep_triangle(factor, is_lower)
        return factor, shop.returned(info)


@uncompiled
def cholesky_ex(a: Any, *, upper: bool = False, lower: bool | None = None) -> tuple[Any, Any]:
    """Return `cholesky`'s factor and info, without waiting.

    info has an int32 for each matrix: 0, or the order of the first leading minor that is not
    positive or is NaN.
    """
    if lower is not None and upper:
        raise TypeError("the triangle is given twice")
    factor, info = factorize(matrices("a", a), not upper if lower is None else lower)
    return as_given(factor, a), info


@uncompiled
def cholesky(
    a: Any,
    *,
    upper: bool = False,
    lower: bool | None = None,
    overwrite_a: bool | None = None,
    check_finite: bool | None = None,
) -> Any:
    """Return the lower triangular L with ``a = L @ L^H``, like `numpy.linalg.cholesky`.

    Args:
        a: Hermitian positive definite matrices, (..., n, n). Only the factor's triangle is read.
        upper: Return U with ``a = U^H @ U`` instead.
        lower: SciPy's way to say the same: False gives U.
        overwrite_a, check_finite: As in `cho_factor`. They need the triangle to be named.

    Raises:
        numpy.linalg.LinAlgError: If a matrix is not positive definite.
    """
    if lower is None and not upper and (overwrite_a, check_finite) != (None, None):
        raise TypeError("SciPy's keywords need lower=, since it gives U by default, and NumPy L")
    if check_finite:
        check_is_finite(operand("a", a))
    factor, info = cholesky_ex(a, upper=upper, lower=lower)
    raise_if_indefinite(info)
    return factor


@uncompiled
def cho_factor(
    a: Any, lower: bool = False, overwrite_a: bool = False, check_finite: bool = True
) -> tuple[Any, bool]:
    """Return ``(c, lower)`` for `cho_solve`, like `scipy.linalg.cho_factor`. a is never changed."""
    return cholesky(operand("a", a).array, lower=lower, check_finite=check_finite), lower


@uncompiled
def cho_solve_ex(c_and_lower: tuple[Any, bool], b: Any) -> tuple[Any, Any]:
    """Return `cho_solve`'s result and info, without waiting.

    info has an int32 for each factor: 0, or the place of its diagonal's first zero, from 1.
    """
    if not isinstance(c_and_lower, (tuple, list)) or len(c_and_lower) != 2:
        raise TypeError("c_and_lower must be a pair, such as (cholesky(a), True)")
    stack, right = matrices("c", c_and_lower[0]), operand("b", b)
    flags = np.asarray(c_and_lower[1], bool)  # SciPy gives one for each matrix
    if flags.any() and not flags.all():
        raise ValueError("lower must be the same for all matrices")
    shop = Workshop(stack, right)
    with queue_for(stack) as queue:
        sides = Sides(shop, stack, right)
        factor, at, n = shop.read(stack, sides.factors), shop.address, stack.shape[-1]
        uplo, x = "L" if flags.any() else "U", sides.work
        _core.potrs(queue, shop.variant, uplo, n, sides.columns, at(factor), at(x), sides.count)
        return sides.solution(), first_zero(stack)


@uncompiled
def cho_solve(
    c_and_lower: tuple[Any, bool], b: Any, overwrite_b: bool = False, check_finite: bool = True
) -> Any:
    """Solve ``a @ x = b`` from a's Cholesky factor, like `scipy.linalg.cho_solve`.

    Args:
        c_and_lower: The factors, (..., n, n), and whether they are in the lower triangle.
        b: One vector, or matrices (..., n, k) whose stack broadcasts with that of the factors.
        overwrite_b: Has no effect: b is never changed.
        check_finite: Whether to raise ValueError for NaN or infinity in an argument.

    Raises:
        numpy.linalg.LinAlgError: If a factor is singular.
    """
    x, info = cho_solve_ex(c_and_lower, b)
    if check_finite:
        check_is_finite(operand("c", c_and_lower[0]))
        check_is_finite(operand("b", b))
    raise_for(info, lambda place: ("c", f"is singular: element {place} of its diagonal is zero"))
    return x
