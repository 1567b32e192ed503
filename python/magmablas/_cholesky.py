"""Cholesky's factorization, and solves with it."""

from typing import Any

import numpy as np

from . import _core
from ._operand import Operand, as_given
from ._stacks import (
    Sides,
    Workshop,
    check_is_finite,
    count_of,
    matrices,
    operand,
    raise_for,
)
from ._tracing import uncompiled
from ._types import Array, Like


def not_definite(order: int) -> str:
    return f"is not positive definite: its leading minor of order {order} is not positive"


def zero_on_diagonal(place: int) -> str:
    return f"is singular: element {place} of its diagonal is zero"


def raise_if_indefinite(info: Any) -> None:
    raise_for(info, lambda order: ("a", not_definite(order)))


def factorize(stack: Operand, is_lower: bool) -> tuple[Any, Any]:
    shop, leading, n = Workshop(stack), stack.shape[:-2], stack.shape[-1]
    count, uplo, at = count_of(leading), "L" if is_lower else "U", shop.address
    with shop as queue:
        factor, info = shop.copy(stack.array, stack.shape, uplo), shop.integers(leading)
        _core.potrf(queue, shop.variant, uplo, n, at(factor), at(info), count)
        return factor, shop.returned(info)


@uncompiled
def cholesky_ex(
    a: Like[Array], *, upper: bool = False, lower: bool | None = None
) -> tuple[Array, Array]:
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
    a: Like[Array],
    *,
    upper: bool = False,
    lower: bool | None = None,
    overwrite_a: bool | None = None,
    check_finite: bool | None = None,
) -> Array:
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
    a: Like[Array], lower: bool = False, overwrite_a: bool = False, check_finite: bool = True
) -> tuple[Array, bool]:
    """Return ``(c, lower)`` for `cho_solve`, like `scipy.linalg.cho_factor`. a is never changed."""
    return cholesky(operand("a", a).array, lower=lower, check_finite=check_finite), lower


def _is_lower(lower: object) -> bool:
    if isinstance(lower, bool):
        return lower
    flags = np.asarray(lower, bool)  # SciPy gives one for each matrix
    if flags.any() and not flags.all():
        raise ValueError("lower must be the same for all matrices")
    return bool(flags.any())


@uncompiled
def cho_solve_ex(c_and_lower: tuple[Like[Array], bool], b: Like[Array]) -> tuple[Array, Array]:
    """Return `cho_solve`'s result and info, without waiting.

    info has an int32 for each factor: 0, or the place of its diagonal's first zero, from 1.
    """
    if not isinstance(c_and_lower, (tuple, list)) or len(c_and_lower) != 2:
        raise TypeError("c_and_lower must be a pair, such as (cholesky(a), True)")
    stack, right = matrices("c", c_and_lower[0]), operand("b", b)
    shop, uplo = Workshop(stack, right), "L" if _is_lower(c_and_lower[1]) else "U"
    with shop as queue:
        sides, factor, at = Sides(shop, stack, right), shop.read(stack), shop.address
        sizes, x = (stack.shape[-1], sides.columns), sides.work
        _core.potrs(queue, shop.variant, uplo, *sizes, at(factor), at(x), sides.count)
        return sides.solution(), shop.returned(shop.first_zeros(factor, stack.shape))


@uncompiled
def cho_solve(
    c_and_lower: tuple[Like[Array], bool],
    b: Like[Array],
    overwrite_b: bool = False,
    check_finite: bool = True,
) -> Array:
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
    raise_for(info, lambda place: ("c", zero_on_diagonal(place)))
    return x
