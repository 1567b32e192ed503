"""LU with partial pivoting, and solves and inverses with it."""

import numbers
from typing import Any

from . import _core, _systems
from ._checks import check_kind, shown
from ._cholesky import raise_if_indefinite
from ._condition import warn_if_ill_conditioned
from ._operand import Operand, as_given
from ._stacks import (
    Sides,
    Workshop,
    as_array,
    check_is_finite,
    count_of,
    matrices,
    operand,
    raise_for,
)
from ._tracing import uncompiled
from ._types import Array, Like

BAD_PIVOT = -1
IS_DEFINITE = {"gen": False, "general": False, "pos": True, "positive definite": True}
IS_HERMITIAN = {"sym": False, "symmetric": False, "her": True, "hermitian": True}


def singular(place: int) -> tuple[str, str]:
    return "a", f"is singular: pivot {place} is zero"


@uncompiled
def lu_factor_ex(a: Like[Array]) -> tuple[Array, Array, Array]:
    """Return `lu_factor`'s two results and info, without waiting.

    info has an int32 for each matrix: 0, or the place of the first zero pivot, from 1. The
    factorization is complete even then.
    """
    stack = matrices("a", a, square=False)
    shop, leading, (m, n) = Workshop(stack), stack.shape[:-2], stack.shape[-2:]
    count, at = count_of(leading), shop.address
    with shop as queue:
        lu = shop.copy(stack.array, stack.shape)
        pivots, info = shop.integers((*leading, min(m, n))), shop.integers(leading)
        _core.getrf(queue, shop.variant, m, n, at(lu), at(pivots), at(info), count)
        pivots -= 1
        return lu, shop.returned(pivots), shop.returned(info)


@uncompiled
def lu_factor(
    a: Like[Array], overwrite_a: bool = False, check_finite: bool = True
) -> tuple[Array, Array]:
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
    piv = as_array(piv, "piv")
    if piv.shape != stack.shape[:-1]:
        raise ValueError(f"piv has the shape {tuple(piv.shape)}, but must have {stack.shape[:-1]}")
    if not stack.library.is_beside(piv, stack.array):
        check_kind(operand("piv", piv[..., :0]), stack)
    if not stack.library.is_integral(piv):
        raise TypeError(f"piv has the dtype {piv.dtype}, but must hold integers")
    return stack.library.plain("piv", piv)


@uncompiled
def lu_solve_ex(
    lu_and_piv: tuple[Like[Array], Like[Array]], b: Like[Array], trans: int = 0
) -> tuple[Array, Array]:
    """Return `lu_solve`'s result and info, without waiting.

    info has an int32 for each factorization: as in `lu_factor_ex`, or -1 for a pivot out of range,
    which gives NaN.
    """
    if not isinstance(lu_and_piv, (tuple, list)) or len(lu_and_piv) != 2:
        raise TypeError("lu_and_piv must be a pair, such as lu_factor(a)")
    if not isinstance(trans, (int, numbers.Integral)) or trans not in (0, 1, 2):
        raise ValueError(f"trans is {shown(trans)}, but must be 0, 1 or 2")
    stack = matrices("lu", lu_and_piv[0])
    piv = _checked_pivots(lu_and_piv[1], stack)
    right, n, library = operand("b", b), stack.shape[-1], stack.library
    shop = Workshop(stack, right)
    with shop as queue:
        sides, lu, at = Sides(shop, stack, right), shop.read(stack), shop.address
        if not library.holds_integers(piv, _core.integer):
            given, piv = piv, shop.integers(stack.shape[:-1])
            # One that is out of range must stay so in the library's type.
            library.assign(piv, library.convert(given, "int64").clip(-1, n))
        info = shop.first_zeros(lu, stack.shape)
        arrays = at(lu), at(piv), at(sides.work), at(info)
        _core.getrs(queue, shop.variant, "NTC"[trans], n, sides.columns, *arrays, sides.count)
        return sides.solution(), shop.returned(info)


@uncompiled
def lu_solve(
    lu_and_piv: tuple[Like[Array], Like[Array]],
    b: Like[Array],
    trans: int = 0,
    overwrite_b: bool = False,
    check_finite: bool = True,
) -> Array:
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


def _mirrored(stack: Operand, lower: bool, hermitian: bool) -> Operand:
    """The matrices that a triangle stands for. LU solves with them at any scale."""
    shop, xp = Workshop(stack), stack.library.module
    with shop:
        own = shop.copy(stack.array, stack.shape, "L" if lower else "U")
        other = (xp.tril(own, -1) if lower else xp.triu(own, 1)).swapaxes(-1, -2)
        if hermitian and stack.is_complex:
            other = other.conj()
            xp.einsum("...ii->...i", own.imag)[...] = 0
        own += other
        return matrices("a", own)


@uncompiled
def solve_ex(a: Like[Array], b: Like[Array]) -> tuple[Array, Array]:
    """Return `solve`'s result and the info of `lu_factor_ex`, without waiting."""
    x, info, _ = _systems.solve(matrices("a", a), operand("b", b))
    return as_given(x, b), info


@uncompiled
def solve(
    a: Like[Array],
    b: Like[Array],
    *,
    assume_a: str | None = None,
    lower: bool | None = None,
    transposed: bool | None = None,
    overwrite_a: bool | None = None,
    overwrite_b: bool | None = None,
    check_finite: bool | None = None,
) -> Array:
    """Return x with ``a @ x = b``, like `numpy.linalg.solve`, at any scale of a and b.

    With any of SciPy's keywords, it also estimates the condition, and as SciPy does gives a
    `scipy.linalg.LinAlgWarning` if its reciprocal is below the dtype's epsilon.

    Args:
        a: Matrices, (..., n, n).
        b: One vector, or matrices (..., n, k) whose stack broadcasts with that of a.
        assume_a: As in SciPy, "pos" takes Cholesky's factorization, and "gen" or None takes LU.
            So do "sym" and "her", for the symmetric or Hermitian matrix of a's triangle.
        lower: With "pos", "sym" or "her", read the lower triangle instead of the upper.
        transposed: Solve with a's transpose.
        overwrite_a, overwrite_b: Have no effect: a and b are never changed.
        check_finite: Whether to raise ValueError for NaN or infinity in an argument.

    Raises:
        numpy.linalg.LinAlgError: If a matrix is singular, or with "pos" not positive definite.
    """
    is_known = isinstance(assume_a, str) and assume_a in IS_DEFINITE | IS_HERMITIAN
    if assume_a is not None and not is_known:
        raise ValueError(f"assume_a is {shown(assume_a)}, but must be 'gen', 'pos', 'sym' or 'her'")
    stack, right = matrices("a", a), operand("b", b)
    if check_finite:
        check_is_finite(stack)
        check_is_finite(right)
    keywords = assume_a, lower, transposed, overwrite_a, overwrite_b, check_finite
    warns = keywords != (None,) * len(keywords)
    uplo, trans = _systems.BY_LU, "T" if transposed else "N"
    if assume_a in IS_HERMITIAN:
        stack = _mirrored(stack, bool(lower), IS_HERMITIAN[assume_a])
    elif assume_a and IS_DEFINITE[assume_a]:
        uplo, trans = "L" if bool(lower) != bool(transposed) else "U", "N"
        stack = matrices("a", stack.array.swapaxes(-1, -2)) if transposed else stack
    x, info, factors = _systems.solve(stack, right, uplo, trans, keeps=warns)
    raise_for(info, singular) if uplo == _systems.BY_LU else raise_if_indefinite(info)
    if warns:
        warn_if_ill_conditioned(stack, factors, uplo, trans)
    return as_given(x, b)


@uncompiled
def inv_ex(a: Like[Array]) -> tuple[Array, Array]:
    """Return `inv`'s result and the info of `lu_factor_ex`, without waiting."""
    inverse, info = _systems.invert(matrices("a", a))
    return as_given(inverse, a), info


@uncompiled
def inv(a: Like[Array], overwrite_a: bool = False, check_finite: bool = False) -> Array:
    """Return the inverses of the matrices (..., n, n), like `numpy.linalg.inv`, at any scale.

    `overwrite_a` and `check_finite` are SciPy's, as in `solve`.

    Raises:
        numpy.linalg.LinAlgError: If a matrix is singular.
    """
    stack = matrices("a", a)
    if check_finite:
        check_is_finite(stack)
    inverse, info = _systems.invert(stack)
    raise_for(info, singular)
    return as_given(inverse, a)
