"""Indefinite matrices: their factors by Bunch and Kaufman's pivoting, and their inertia."""

from typing import Any, Generic, NamedTuple

from . import _core
from ._operand import as_given
from ._stacks import Workshop, count_of, matrices, raise_for
from ._tracing import uncompiled
from ._types import Array, Like


class InertiaResult(NamedTuple, Generic[Array]):
    """How many eigenvalues have each sign, as int32."""

    positive: Array
    negative: Array
    zero: Array


def _not_finite(_: int) -> tuple[str, str]:
    return "a", "holds NaN or infinity, or its factors overflow"


@uncompiled
def ldl_ex(
    a: Like[Array], lower: bool = True, hermitian: bool = True
) -> tuple[Array, Array, Array, Array]:
    """Return `ldl`'s three results and info, without waiting.

    info has an int32 for each matrix: 1 if its factors hold NaN or infinity, and else 0.
    """
    stack, uplo = matrices("a", a), "L" if lower else "U"
    shop, shape = Workshop(stack), stack.shape
    n, count, at = shape[-1], count_of(shape[:-2]), shop.address
    with shop as queue:
        work, lu, d = shop.copy(stack.array, shape, uplo), shop.stack(shape), shop.stack(shape)
        rows, info = shop.library.empty(shape[:-1], "int32", lu), shop.integers(shape[:-2])
        _core.ldl(
            queue, shop.variant, uplo, bool(hermitian), n, at(work), at(lu), at(d), at(rows), count
        )
        _core.flag_unless_finite(queue, shop.variant, n, n, at(work), at(info), count)
        return as_given(lu, a), as_given(d, a), rows, shop.returned(info)


@uncompiled
def ldl(
    a: Like[Array],
    lower: bool = True,
    hermitian: bool = True,
    overwrite_a: bool = False,
    check_finite: bool = True,
) -> tuple[Array, Array, Array]:
    """Return ``(lu, d, perm)`` with ``a = lu @ d @ lu.conj().mT``, like `scipy.linalg.ldl`.

    d has diagonal blocks of orders 1 and 2, and the rows `perm` of lu make a triangle with ones
    on its diagonal.

    Args:
        a: Matrices, (..., n, n), which may be singular.
        lower: Read the lower triangle and make one, instead of the upper.
        hermitian: If false, a complex a is symmetric, and ``a = lu @ d @ lu.mT``.
        overwrite_a: Has no effect: a is never changed.
        check_finite: Whether to wait, and raise for factors with NaN or infinity.

    Raises:
        numpy.linalg.LinAlgError: For such factors. It is a ValueError, as SciPy raises.
    """
    lu, d, rows, info = ldl_ex(a, lower, hermitian)
    if check_finite:
        raise_for(info, _not_finite)
    return lu, d, rows


@uncompiled
def inertia_ex(a: Like[Array], lower: bool = True) -> tuple[Array, Array, Array, Array]:
    """Return `inertia`'s three results and the info of `ldl_ex`, without waiting."""
    stack, uplo = matrices("a", a), "L" if lower else "U"
    shop, leading = Workshop(stack), stack.shape[:-2]
    count, at = count_of(leading), shop.address
    with shop as queue:
        work = shop.copy(stack.array, stack.shape, uplo)
        counts, info = shop.library.empty((*leading, 3), "int32", work), shop.integers(leading)
        arrays = at(work), at(counts), at(info)
        _core.inertia(queue, shop.variant, uplo, stack.shape[-1], *arrays, count)
        return counts[..., 0], counts[..., 1], counts[..., 2], shop.returned(info)


@uncompiled
def inertia(a: Like[Array], lower: bool = True) -> InertiaResult[Array]:
    """Count the positive, negative and zero eigenvalues of Hermitian matrices (..., n, n).

    The counts are exact for a matrix within rounding errors of a. So an eigenvalue that is zero
    may be counted with either sign, unless no rounding occurs.

    Raises:
        numpy.linalg.LinAlgError: If the triangle that is read holds NaN or infinity.
    """
    results: Any = inertia_ex(a, lower)
    positive, negative, zero, info = results
    raise_for(info, _not_finite)
    return InertiaResult(positive[()], negative[()], zero[()])
