"""The singular value and polar decompositions."""

import operator
from typing import Any, Generic, Literal, NamedTuple, overload

from . import _core
from ._checks import shown
from ._operand import Operand, as_given
from ._stacks import Workshop, count_of, matrices, raise_for
from ._tracing import uncompiled
from ._types import Array, Like


class SVDResult(NamedTuple, Generic[Array]):
    """``a = U @ diag(S) @ Vh``, with real singular values in descending order."""

    U: Array
    S: Array
    Vh: Array


def raise_unless_finite(info: Any, **arguments: Any) -> None:
    name = next(iter(arguments))
    raise_for(info, lambda _: (name, "holds NaN or infinity"), **arguments)


def working_copy(shop: Workshop, stack: Operand, hermitian: bool) -> Any:
    """As in NumPy, a Hermitian matrix is given by its lower triangle."""
    if not hermitian:
        return shop.copy(stack.array, stack.shape)
    below = shop.library.module.tril(stack.array, -1)
    copy = shop.copy(below + below.conj().swapaxes(-1, -2), stack.shape)
    shop.library.set_diagonal(copy, stack.array.diagonal(0, -2, -1).real)
    return copy


@overload
def svd(
    a: Like[Array],
    full_matrices: bool = ...,
    compute_uv: Literal[True] = ...,
    hermitian: bool = ...,
    *,
    k: int | None = ...,
) -> SVDResult[Array]: ...
@overload
def svd(
    a: Like[Array],
    full_matrices: bool = ...,
    *,
    compute_uv: Literal[False],
    hermitian: bool = ...,
    k: int | None = ...,
) -> Array: ...
@overload
def svd(
    a: Like[Array],
    full_matrices: bool = ...,
    compute_uv: bool = ...,
    hermitian: bool = ...,
    *,
    k: int | None = ...,
) -> SVDResult[Array] | Array: ...
@uncompiled
def svd(
    a: Like[Array],
    full_matrices: bool = True,
    compute_uv: bool = True,
    hermitian: bool = False,
    *,
    k: int | None = None,
) -> Any:
    """Return ``SVDResult(U, S, Vh)`` of matrices (..., m, n), like `numpy.linalg.svd`.

    Every finite matrix is solved, at any scale and rank. Each value is right to a few roundings of
    the largest.

    Args:
        a: The matrices.
        full_matrices: U and Vh are square. Otherwise they have min(m, n) columns and rows, which
            for a tall or wide matrix takes far less time and memory.
        compute_uv: If false, return S alone, as `svdvals` does.
        hermitian: Read only the lower triangles of Hermitian matrices.
        k: Keep the k largest values and their vectors, whatever `full_matrices` says.

    Raises:
        numpy.linalg.LinAlgError: If a matrix holds NaN or infinity.
    """
    *results, info = svd_ex(a, full_matrices, compute_uv, hermitian, k=k)
    raise_unless_finite(info, a=a)
    return SVDResult(*results) if compute_uv else results[0]


@uncompiled
def svd_ex(
    a: Like[Array],
    full_matrices: bool = True,
    compute_uv: bool = True,
    hermitian: bool = False,
    *,
    k: int | None = None,
) -> tuple[Array, ...]:
    """Return `svd`'s results and then info, without waiting.

    info has an int32 for each matrix: 0, or 1 for NaN or infinity.
    """
    stack = matrices("a", a, square=bool(hermitian))
    leading, (m, n) = stack.shape[:-2], stack.shape[-2:]
    values = min(m, n) if k is None else _checked_count(k, min(m, n))
    left, right = (m, n) if full_matrices and k is None else (values, values)
    shop, count = Workshop(stack), count_of(leading)
    with shop as queue:
        A, at = working_copy(shop, stack, hermitian), shop.address
        S, info = shop.vectors((*leading, values), real=True), shop.integers(leading)
        if not compute_uv:
            _core.gesvd(
                queue, shop.variant, m, n, values, 0, 0, at(A), at(S), 0, 0, at(info), count
            )
            return S, shop.returned(info)
        U, Vh = shop.stack((*leading, m, left)), shop.stack((*leading, right, n))
        arrays = at(A), at(S), at(U), at(Vh), at(info)
        _core.gesvd(queue, shop.variant, m, n, values, left, right, *arrays, count)
        return as_given(U, a), S, as_given(Vh, a), shop.returned(info)


def _checked_count(k: Any, most: int) -> int:
    try:
        count = operator.index(k)
    except TypeError:
        raise TypeError(f"k is {shown(k)}, but must be an integer") from None
    if not 0 <= count <= most:
        raise ValueError(f"k is {count}, but must be from 0 to {most}")
    return count


@uncompiled
def svdvals(a: Like[Array]) -> Array:
    """Return the singular values of `svd` alone, which takes less time and memory."""
    return svd(a, compute_uv=False)


@uncompiled
def svdvals_ex(a: Like[Array]) -> tuple[Array, ...]:
    """Return the singular values and the info of `svd_ex`, without waiting."""
    return svd_ex(a, compute_uv=False)


@uncompiled
def polar(a: Like[Array], side: str = "right") -> tuple[Array, Array]:
    """Return u and p with ``a = u @ p``, or ``a = p @ u`` for the side "left", as SciPy does.

    u has a's shape and orthonormal columns or rows, at any rank. p is Hermitian and positive
    semidefinite.

    Raises:
        numpy.linalg.LinAlgError: If a matrix holds NaN or infinity.
    """
    u, p, info = polar_ex(a, side)
    raise_unless_finite(info, a=a)
    return u, p


@uncompiled
def polar_ex(a: Like[Array], side: str = "right") -> tuple[Array, Array, Array]:
    """Return `polar`'s two results and the info of `svd_ex`, without waiting."""
    stack = matrices("a", a, square=False)
    if not isinstance(side, str) or side not in ("right", "left"):
        raise ValueError(f"side is {shown(side)}, but must be 'right' or 'left'")
    # The transpose of p u is the product in the other order.
    source = stack.array if side == "right" else stack.array.swapaxes(-1, -2)
    leading, (m, n) = stack.shape[:-2], source.shape[-2:]
    shop, count = Workshop(stack), count_of(leading)
    with shop as queue:
        u, p, at = shop.copy(source, (*leading, m, n)), shop.stack((*leading, n, n)), shop.address
        info = shop.integers(leading)
        _core.polar(queue, shop.variant, m, n, at(u), at(p), at(info), count)
        if side == "left":
            u, p = u.swapaxes(-1, -2), p.swapaxes(-1, -2)
        return u, p, shop.returned(info)
