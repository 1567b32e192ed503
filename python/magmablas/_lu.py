"""LU with partial pivoting, and solves and inverses with it."""

import numbers
from typing import Any

from . import _core
from ._checks import check_kind, shown
from ._cholesky import solve_definite
from ._operand import Operand
from ._queues import queue_for
from ._stacks import (
    Sides,
    Workshop,
    as_array,
    check_is_finite,
    count_of,
    first_zero,
    matrices,
    operand,
    raise_for,
)
from ._tracing import uncompiled

BAD_PIVOT = -1
IS_DEFINITE = {"gen": False, "general": False, "pos": True, "positive definite": True}


def singular(place: int) -> tuple[str, str]:
    return "a", f"is singular: pivot {place} is zero"


def _factor(queue: _core.Queue, shop: Workshop, stack: Operand) -> tuple[Any, Any, Any]:
    """The factors, the library's pivots, which count from 1, and info."""
    leading, (m, n), at = stack.shape[:-2], stack.shape[-2:], shop.address
    count = count_of(leading)
    lu = shop.copy(stack.array, stack.shape)
    pivots, info = shop.integers((*leading, min(m, n))), shop.integers(leading)
    _core.getrf(queue, shop.variant, m, n, at(lu), at(pivots), at(info), count)
    return lu, pivots, shop.returned(info)


def _solve(
    queue: _core.Queue, shop: Workshop, trans: str, lu: Any, pivots: Any, sides: Sides
) -> Any:
    """`lu` is packed, and the pivots are the library's."""
    if lu.shape != sides.factors:
        lu = shop.copy(lu, sides.factors)
    if pivots.shape != sides.factors[:-1]:
        pivots, fewer = shop.integers(sides.factors[:-1]), pivots
        shop.library.assign(pivots, fewer)
    n, at, x = sides.factors[-1], shop.address, sides.work
    _core.getrs(
        queue, shop.variant, trans, n, sides.columns, at(lu), at(pivots), at(x), sides.count
    )
    return sides.solution()


def factor_for_solves(a: Any) -> tuple[Any, Any]:
    """The factors and the library's own pivots, for `solve_with`."""
    stack = matrices("a", a)
    with queue_for(stack) as queue:
        lu, pivots, info = _factor(queue, Workshop(stack), stack)
    raise_for(info, singular)
    return lu, pivots


def factor_and_solve(stack: Operand, right: Operand, trans: str) -> tuple[Any, Any]:
    shop = Workshop(stack, right)
    with queue_for(stack) as queue:
        sides = Sides(shop, stack, right)
        lu, pivots, info = _factor(queue, shop, stack)
        return _solve(queue, shop, trans, lu, pivots, sides), info


def invert(stack: Operand) -> tuple[Any, Any]:
    shop, n = Workshop(stack), stack.shape[-1]
    with queue_for(stack) as queue:
        lu, pivots, info = _factor(queue, shop, stack)
        x, at, count = shop.stack(stack.shape), shop.address, count_of(stack.shape[:-2])
        shop.library.set_identity(x)
        _core.getrs(queue, shop.variant, "N", n, n, at(lu), at(pivots), at(x), count)
        return x, info


def solve_with(lu: Any, pivots: Any, b: Any, trans: str) -> Any:
    stack, right = matrices("lu", lu), operand("b", b)
    shop = Workshop(stack, right)
    with queue_for(stack) as queue:
        sides, own = Sides(shop, stack, right), shop.integers(stack.shape[:-1])
        shop.library.assign(own, pivots)
        return _solve(queue, shop, trans, shop.read(stack, stack.shape), own, sides)


@uncompiled
def lu_factor_ex(a: Any) -> tuple[Any, Any, Any]:
    """Return `lu_factor`'s two results and info, without waiting.

    info has an int32 for each matrix: 0, or the place of the first zero pivot, from 1. The
    factorization is complete even then.
    """
    stack = matrices("a", a, square=False)
    shop = Workshop(stack)
    with queue_for(stack) as queue:
        lu, pivots, info = _factor(queue, shop, stack)
        pivots -= 1
        return lu, shop.returned(pivots), info


@uncompiled
def lu_factor(a: Any, overwrite_a: bool = False, check_finite: bool = True) -> tuple[Any, Any]:
    """Return ``(lu, piv)`` with ``a = P @ L @ U``, like `scipy.linalg.lu_factor`.

    U and, without its ones, L share `lu`. Row i was swapped with row ``piv[..., i]``, from 0.

    Args:
        a: Matrices, (..., m, n).
        overwrite_a: Has no effect: a is never changed.
        check_finite: Whether to raise ValueError for NaN or infinity.

    Raises:
        numpy.linalg.LinAlgError: If a pivot is zero, for which SciPy only warns.
    """
    lu, piv, info = lu_factor_ex(a)
    if check_finite:
        check_is_finite(operand("a", a))
    raise_for(info, singular)
    return lu, piv


def _checked_pivots(piv: Any, stack: Operand) -> Any:
    piv = as_array(piv)
    if piv.shape != stack.shape[:-1]:
        raise ValueError(f"piv has the shape {tuple(piv.shape)}, but must have {stack.shape[:-1]}")
    check_kind(operand("piv", piv[..., :0]), stack)
    if not stack.library.is_integral(piv):
        raise TypeError(f"piv has the dtype {piv.dtype}, but must hold integers")
    return piv


@uncompiled
def lu_solve_ex(lu_and_piv: tuple[Any, Any], b: Any, trans: int = 0) -> tuple[Any, Any]:
    """Return `lu_solve`'s result and info, without waiting.

    info has an int32 for each factorization: as in `lu_factor_ex`, or -1 for a pivot out of range.
    """
    if not isinstance(lu_and_piv, (tuple, list)) or len(lu_and_piv) != 2:
        raise TypeError("lu_and_piv must be a pair, such as lu_factor(a)")
    if not isinstance(trans, numbers.Integral) or trans not in (0, 1, 2):
        raise ValueError(f"trans is {shown(trans)}, but must be 0, 1 or 2")
    stack = matrices("lu", lu_and_piv[0])
    piv = _checked_pivots(lu_and_piv[1], stack)
    with queue_for(stack):
        x = solve_with(stack.array, piv + 1, b, "NTC"[trans])
        is_bad = ((piv < 0) | (piv >= stack.shape[-1])).any(-1)
        return x, stack.library.module.where(is_bad, BAD_PIVOT, first_zero(stack))


@uncompiled
def lu_solve(
    lu_and_piv: tuple[Any, Any],
    b: Any,
    trans: int = 0,
    overwrite_b: bool = False,
    check_finite: bool = True,
) -> Any:
    """Solve ``a @ x = b`` from ``lu_factor(a)``, like `scipy.linalg.lu_solve`.

    Args:
        lu_and_piv: The factors, (..., n, n), and their pivots, (..., n).
        b: One vector, or matrices (..., n, k) whose stack broadcasts with that of the factors.
        trans: 1 solves with a's transpose, and 2 with its conjugate transpose.
        overwrite_b: Has no effect: b is never changed.
        check_finite: Whether to raise ValueError for NaN or infinity in an argument.

    Raises:
        numpy.linalg.LinAlgError: If a pivot is zero, or its index is out of range.
    """
    x, info = lu_solve_ex(lu_and_piv, b, trans)
    if check_finite:
        check_is_finite(operand("lu", lu_and_piv[0]))
        check_is_finite(operand("b", b))
    out_of_range = "piv", "has an index out of range: they count from 0, unlike torch.linalg's"
    raise_for(info, lambda code: out_of_range if code == BAD_PIVOT else ("lu", singular(code)[1]))
    return x


@uncompiled
def solve_ex(a: Any, b: Any) -> tuple[Any, Any]:
    """Return `solve`'s result and the info of `lu_factor_ex`, without waiting."""
    return factor_and_solve(matrices("a", a), operand("b", b), "N")


@uncompiled
def solve(
    a: Any,
    b: Any,
    *,
    assume_a: str | None = None,
    lower: bool = False,
    transposed: bool = False,
    overwrite_a: bool = False,
    overwrite_b: bool = False,
    check_finite: bool = False,
) -> Any:
    """Return x with ``a @ x = b``, like `numpy.linalg.solve`.

    Args:
        a: Matrices, (..., n, n).
        b: One vector, or matrices (..., n, k) whose stack broadcasts with that of a.
        assume_a: As in SciPy, "pos" takes Cholesky's factorization, and "gen" or None takes LU.
        lower: With "pos", read the lower triangle instead of the upper.
        transposed: Solve with a's transpose.
        overwrite_a, overwrite_b: Have no effect: a and b are never changed.
        check_finite: Whether to raise ValueError for NaN or infinity in an argument.

    Raises:
        numpy.linalg.LinAlgError: If a matrix is singular, or with "pos" not positive definite.
    """
    if assume_a is not None and not (isinstance(assume_a, str) and assume_a in IS_DEFINITE):
        raise ValueError(f"assume_a is {shown(assume_a)}, but must be 'gen' or 'pos'")
    stack, right = matrices("a", a), operand("b", b)
    if check_finite:
        check_is_finite(stack)
        check_is_finite(right)
    if assume_a and IS_DEFINITE[assume_a]:
        return solve_definite(stack, right, lower, transposed)
    x, info = factor_and_solve(stack, right, "T" if transposed else "N")
    raise_for(info, singular)
    return x


@uncompiled
def inv_ex(a: Any) -> tuple[Any, Any]:
    """Return `inv`'s result and the info of `lu_factor_ex`, without waiting."""
    return invert(matrices("a", a))


@uncompiled
def inv(a: Any, overwrite_a: bool = False, check_finite: bool = False) -> Any:
    """Return the inverses of the matrices (..., n, n), like `numpy.linalg.inv`.

    `overwrite_a` and `check_finite` are SciPy's, as in `solve`.

    Raises:
        numpy.linalg.LinAlgError: If a matrix is singular.
    """
    stack = matrices("a", a)
    if check_finite:
        check_is_finite(stack)
    inverse, info = invert(stack)
    raise_for(info, singular)
    return inverse
