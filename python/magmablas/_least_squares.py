"""Least squares, the pseudoinverse and the rank, for matrices of any rank."""

import math
import numbers
from typing import Any, cast

import numpy as np

from . import _core
from ._checks import shown
from ._operand import Operand, as_given
from ._queues import queue_for
from ._stacks import Shape, Sides, Workshop, as_array, count_of, matrices, operand
from ._svd import raise_unless_finite, svd_ex, working_copy
from ._tracing import uncompiled
from ._types import AnyArray, Array, Like

DEFAULT = -1.0  # the library chooses rcond
Cutoff = float | Like[AnyArray] | None


def _number(name: str, value: Any) -> float:
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value.item()
    if not isinstance(value, numbers.Real):
        raise TypeError(f"{name} is {shown(value)}, but must be a real number")
    if math.isnan(value):
        raise ValueError(f"{name} is NaN")
    return float(value)


def _for_each_matrix(shop: Workshop, name: str, value: Any, leading: Shape) -> Any:
    """A real number for each matrix, in the stack's library and place."""
    given = operand(name, value)
    if given.is_complex:
        raise TypeError(f"{name} is complex, but must be real")
    try:
        fits = np.broadcast_shapes(given.shape, leading) == leading
    except ValueError:
        fits = False
    if not fits:
        raise ValueError(f"{name} has the shape {given.shape}, but must broadcast to {leading}")
    each = shop.vectors(leading, real=True)
    shop.library.assign(each, shop.library.module.asarray(given.array))
    return each


def _cutoffs(shop: Workshop, name: str, value: Any, leading: Shape) -> tuple[float, Any]:
    """The library's rcond, and its rconds or None."""
    if value is None:
        return DEFAULT, None
    if isinstance(value, numbers.Number):
        return max(_number(name, value), 0.0), None
    return 0.0, _for_each_matrix(shop, name, value, leading)


def _gelsd(
    queue: _core.Queue,
    shop: Workshop,
    A: Any,
    B: Any,
    columns: int,
    cutoffs: tuple[float, Any],
    inverts: bool = False,
) -> tuple[Any, Any, Any]:
    """Use up A, and solve in B. Return the rank, the singular values and info."""
    leading, (m, n), at = tuple(A.shape[:-2]), A.shape[-2:], shop.address
    s = shop.vectors((*leading, min(m, n)), real=True)
    rank, info, (rcond, rconds) = shop.integers(leading), shop.integers(leading), cutoffs
    arrays = at(A), at(B) if columns else 0, at(s), 0 if rconds is None else at(rconds)
    _core.gelsd(
        queue,
        shop.variant,
        inverts,
        m,
        n,
        columns,
        rcond,
        *arrays,
        at(rank),
        at(info),
        count_of(leading),
    )
    return shop.returned(rank), s, shop.returned(info)


def fit(stack: Operand, right: Operand, rcond: float) -> tuple[Any, Any, Any, Any]:
    """The solutions above the rest of Q^H b, and the ranks, singular values and info."""
    shop = Workshop(stack, right)
    with shop as queue:
        sides, A = Sides(shop, stack, right), shop.copy(stack.array, stack.shape)
        rank, s, info = _gelsd(queue, shop, A, sides.work, sides.columns, (rcond, None))
        return sides.shown, rank, s, info


@uncompiled
def lstsq(
    a: Like[Array], b: Like[Array], rcond: float | None = None
) -> tuple[Array, Array, Array, Array]:
    """Return x, residuals, rank and s, like `numpy.linalg.lstsq`, also for stacks.

    x has the least norm among those that minimize the norm of ``a @ x - b``.

    Args:
        a: Matrices (..., m, n).
        b: One vector of m elements, or matrices (..., m, k) whose stack broadcasts with a's.
        rcond: Singular values up to this times the largest count as zero. The default is max(m, n)
            times the dtype's epsilon, or at most epsilon's square root. A number that is not
            between 0 and 1 stands for epsilon.

    Returns:
        residuals has each column's squared residual. It is empty if m <= n, or if a single matrix
        has a rank below n. In a stack, such a matrix gets NaN. s has a's singular values.

    Raises:
        numpy.linalg.LinAlgError: If a holds NaN or infinity.
    """
    results: Any = lstsq_ex(a, b, rcond)
    x, residuals, rank, s, info = results
    raise_unless_finite(info, a=a)
    if rank.ndim == 0 and int(rank) < s.shape[-1]:
        residuals = residuals[..., :0]
    return x, residuals, rank[()], s


@uncompiled
def lstsq_ex(
    a: Like[Array], b: Like[Array], rcond: float | None = None
) -> tuple[Array, Array, Array, Array, Array]:
    """Return `lstsq`'s results and the info of `svd_ex`, without waiting.

    A single tall matrix of too low a rank gets NaN as its residuals, as in a stack.
    """
    stack, right = matrices("a", a, square=False), operand("b", b)
    shop, (m, n) = Workshop(stack, right), stack.shape[-2:]
    cutoff = DEFAULT if rcond is None else _number("rcond", rcond)
    if rcond is not None and not 0 < cutoff < 1:
        cutoff = float(np.finfo(shop.dtype).eps)
    whole, rank, s, info = fit(stack, right, cutoff)
    with shop:
        x = shop.copy(whole[..., :n, :], (*whole.shape[:-2], n, whole.shape[-1]))
        residuals = shop.vectors((*whole.shape[:-2], 0), real=True)
        if m > n:
            squares = (abs(whole[..., n:, :]) ** 2).sum(-2)
            residuals = shop.library.module.where((rank == n)[..., None], squares, math.nan)
        return x[..., 0] if len(right.shape) == 1 else as_given(x, b), residuals, rank, s, info


@uncompiled
def pinv(
    a: Like[Array], rcond: Cutoff = None, hermitian: bool = False, *, rtol: Cutoff = None
) -> Array:
    """Return the pseudoinverses of matrices (..., m, n), like `numpy.linalg.pinv`.

    Args:
        a: The matrices.
        rcond, rtol: Singular values up to this times the largest count as zero. It is a number, or
            one for each matrix. The default is `lstsq`'s.
        hermitian: Read only the lower triangles of Hermitian matrices.

    Raises:
        numpy.linalg.LinAlgError: If a matrix holds NaN or infinity.
    """
    inverse, info = pinv_ex(a, rcond, hermitian, rtol=rtol)
    raise_unless_finite(info, a=a)
    return inverse


@uncompiled
def pinv_ex(
    a: Like[Array], rcond: Cutoff = None, hermitian: bool = False, *, rtol: Cutoff = None
) -> tuple[Array, Array]:
    """Return `pinv`'s result and the info of `svd_ex`, without waiting."""
    if rcond is not None and rtol is not None:
        raise ValueError("rcond and rtol exclude each other")
    stack = matrices("a", a, square=bool(hermitian))
    shop, leading, (m, n) = Workshop(stack), stack.shape[:-2], stack.shape[-2:]
    count_of(leading)  # before asking for too much memory
    with shop as queue:
        cutoffs = _cutoffs(shop, *(("rcond", rcond) if rtol is None else ("rtol", rtol)), leading)
        A, inverse = working_copy(shop, stack, hermitian), shop.stack((*leading, n, m))
        _, _, info = _gelsd(queue, shop, A, inverse, m, cutoffs, inverts=True)
        return as_given(inverse, a), info


@uncompiled
def matrix_rank(
    A: Like[Array], tol: Cutoff = None, hermitian: bool = False, *, rtol: Cutoff = None
) -> Array:
    """Count the singular values above a cutoff, like `numpy.linalg.matrix_rank`.

    Args:
        A: Matrices (..., m, n), or a vector.
        tol: The cutoff: a number, or one for each matrix.
        rtol: The same as a share of the largest value. The default is max(m, n) times the dtype's
            epsilon.
        hermitian: Read only the lower triangles of Hermitian matrices.

    Raises:
        numpy.linalg.LinAlgError: If a matrix holds NaN or infinity.
    """
    rank, info = matrix_rank_ex(A, tol, hermitian, rtol=rtol)
    raise_unless_finite(info, A=A)
    return cast(Any, rank)[()]


@uncompiled
def matrix_rank_ex(
    A: Like[Array], tol: Cutoff = None, hermitian: bool = False, *, rtol: Cutoff = None
) -> tuple[Array, Array]:
    """Return `matrix_rank`'s result and the info of `svd_ex`, without waiting."""
    if tol is not None and rtol is not None:
        raise ValueError("tol and rtol exclude each other")
    given = operand("A", A)
    is_matrix = len(given.shape) >= 2
    hermitian = bool(hermitian) and is_matrix
    stack = matrices("A", given.array if is_matrix else given.array.reshape(1, -1), hermitian)
    shop, leading = Workshop(stack), stack.shape[:-2]
    count_of(leading)  # before asking for too much memory
    if not is_matrix:
        rtol = 0
    elif tol is not None:
        return _count_above(shop, stack, tol, hermitian)
    elif rtol is None:
        rtol = max(stack.shape[-2:]) * float(np.finfo(shop.dtype).eps)
    with shop as queue:
        cutoffs = _cutoffs(shop, "rtol", rtol, leading)
        rank, _, info = _gelsd(queue, shop, working_copy(shop, stack, hermitian), None, 0, cutoffs)
        return shop.library.convert(rank, "int64"), info


def _count_above(shop: Workshop, stack: Operand, tol: Any, hermitian: bool) -> tuple[Any, Any]:
    s, info = svd_ex(stack.array, compute_uv=False, hermitian=hermitian)
    with queue_for(stack):
        if isinstance(tol, numbers.Number):
            cutoff = _number("tol", tol)
        else:
            cutoff = _for_each_matrix(shop, "tol", tol, stack.shape[:-2])[..., None]
        return as_array((shop.library.convert(s, "float64") > cutoff).sum(-1)), info
