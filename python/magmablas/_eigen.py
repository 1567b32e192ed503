"""The Hermitian eigenproblem, ordinary and generalized."""

import numbers
import operator
from collections.abc import Sequence
from typing import Any, Generic, Literal, NamedTuple, TypedDict, Unpack, overload

import numpy as np

from . import _core
from ._checks import shown, triangle
from ._cholesky import not_definite
from ._operand import Operand, as_given
from ._queues import queue_for
from ._stacks import Workshop, common_leading, count_of, matrices, operand, raise_for
from ._tracing import uncompiled
from ._types import AnyArray, Array, Like


class EighResult(NamedTuple, Generic[Array]):
    """Real eigenvalues in ascending order, and an eigenvector in each column."""

    eigenvalues: Array
    eigenvectors: Array


class Options(TypedDict, total=False):
    """The keywords that all four functions have: see `eigh`."""

    b: Like[AnyArray] | None
    subset_by_index: Sequence[int] | None
    type: int
    uplo: str
    lower: bool
    overwrite_a: bool
    overwrite_b: bool
    check_finite: bool
    driver: str | None


KEYWORDS = frozenset(Options.__annotations__)
Second = str | Like[AnyArray] | None  # UPLO, or b


@overload
def eigh(
    a: Like[Array],
    UPLO: Second = ...,
    *,
    subset_by_value: Sequence[float] | None = ...,
    eigvals_only: Literal[False] = ...,
    **options: Unpack[Options],
) -> EighResult[Array]: ...
@overload
def eigh(
    a: Like[Array],
    UPLO: Second = ...,
    *,
    subset_by_value: Sequence[float] | None = ...,
    eigvals_only: Literal[True],
    **options: Unpack[Options],
) -> Array: ...
@overload
def eigh(
    a: Like[Array],
    UPLO: Second = ...,
    *,
    subset_by_value: Sequence[float] | None = ...,
    eigvals_only: bool,
    **options: Unpack[Options],
) -> EighResult[Array] | Array: ...
@uncompiled
def eigh(
    a: Like[Array],
    UPLO: Second = None,
    *,
    subset_by_value: Sequence[float] | None = None,
    eigvals_only: bool = False,
    **options: Unpack[Options],
) -> Any:
    """Return ``EighResult(eigenvalues, eigenvectors)``, like NumPy's and SciPy's `eigh`.

    Every finite matrix is solved, at any scale.

    Args:
        a: Real symmetric or complex Hermitian matrices, (..., n, n). The imaginary parts of their
            diagonals are ignored.
        UPLO, uplo: "L", the default, reads the lower triangles, and "U" the upper ones.
            As in SciPy, the second argument may also be b.
        lower: SciPy's way to name the triangles.
        b: Positive definite matrices, whose stack broadcasts with a's, for ``a x = w b x``. The
            eigenvectors then have ``x^H b x = 1``.
        type: With b, 2 solves ``a b x = w x``, and 3 ``b a x = w x`` with ``x^H b^-1 x = 1``.
        subset_by_index: ``(first, last)`` keeps these pairs and those between, counted from 0.
        subset_by_value: ``(low, high)`` keeps those with ``low < w <= high``. All matrices of a
            stack must have equally many.
        eigvals_only: Return the eigenvalues alone, as `eigvalsh` does.
        overwrite_a, overwrite_b, check_finite, driver: SciPy's hints, which have no effect.

    Raises:
        numpy.linalg.LinAlgError: If a triangle holds NaN or infinity, or b is not definite.
    """
    UPLO, options = _second(UPLO, options)
    bounds = None if subset_by_value is None else _checked_bounds(subset_by_value, options)
    values, vectors, info, n = _solve(a, UPLO, options, not eigvals_only)
    raise_if_failed(info, n, a, options.get("b"))
    if bounds:
        values, vectors = _between(*bounds, values, vectors)
    return values if eigvals_only else EighResult(values, as_given(vectors, a))


@uncompiled
def eigvalsh(
    a: Like[Array],
    UPLO: Second = None,
    *,
    subset_by_value: Sequence[float] | None = None,
    **options: Unpack[Options],
) -> Array:
    """Return the eigenvalues of `eigh` alone, which takes less time and memory."""
    return eigh(a, UPLO, subset_by_value=subset_by_value, eigvals_only=True, **options)


@uncompiled
def eigh_ex(
    a: Like[Array], UPLO: Second = None, **options: Unpack[Options]
) -> tuple[Array, Array, Array]:
    """Return `eigh`'s two results and info, without waiting, and so without `subset_by_value`.

    info has an int32 for each matrix: 0, or 1 for NaN or infinity, or n + i if b's leading minor of
    order i is not positive.
    """
    values, vectors, info, _ = _solve(a, *_second(UPLO, options), True)
    return values, as_given(vectors, a), info


@uncompiled
def eigvalsh_ex(
    a: Like[Array], UPLO: Second = None, **options: Unpack[Options]
) -> tuple[Array, Array]:
    """Return the eigenvalues and the info of `eigh_ex`, without waiting."""
    values, _, info, _ = _solve(a, *_second(UPLO, options), False)
    return values, info


def raise_if_failed(info: Any, n: int, a: Any, b: Any = None) -> None:
    def explain(code: int) -> tuple[str, str]:
        if code > n:
            return "b", not_definite(code - n)
        if b is not None:
            return "a", "or its b holds NaN or infinity, or their problem overflows"
        return "a", "holds NaN or infinity in the triangle that is read"

    raise_for(info, explain, a=a, b=b)


def _second(argument: Any, options: Options) -> tuple[Any, Options]:
    """NumPy's second argument is UPLO, and SciPy's is b."""
    if isinstance(argument, str) or not hasattr(argument, "__len__"):
        return argument, options
    if options.get("b") is not None:
        raise TypeError("b is given twice")
    return None, {**options, "b": argument}


def _solve(a: Any, UPLO: object, options: Options, has_vectors: bool) -> tuple[Any, Any, Any, int]:
    """The values, the vectors or None, info and the order."""
    for keyword in options.keys() - KEYWORDS:
        raise TypeError(f"there is no keyword {keyword!r} here")
    uplo = triangle(options.get("uplo"), UPLO, options.get("lower"))
    stack, metric, kind = matrices("a", a), None, options.get("type", 1)
    if not isinstance(kind, numbers.Integral) or kind not in (1, 2, 3):
        raise ValueError(f"type is {shown(kind)}, but must be 1, 2 or 3")
    n = stack.shape[-1]
    if options.get("b") is not None:
        metric = matrices("b", options["b"])
        if metric.shape[-1] != n:
            raise ValueError(f"b has the shape {metric.shape}, but a has {stack.shape}")
    indices = _checked_indices(options.get("subset_by_index"), n)
    return *decompose(stack, uplo, has_vectors, metric, kind, indices), n


def decompose(
    stack: Operand,
    uplo: str,
    has_vectors: bool,
    metric: Operand | None = None,
    kind: int = 1,
    indices: tuple[int, int] | None = None,
) -> tuple[Any, Any, Any]:
    """The values, the vectors or None, and info."""
    leading, n = stack.shape[:-2], stack.shape[-1]
    if metric is not None:
        leading = common_leading(stack, metric.shape[:-2], metric)
    first, end = indices or (0, n)
    shop, count, shape = Workshop(stack, metric), count_of(leading), (*leading, n, n)
    with shop as queue:
        A, at = shop.copy(stack.array, shape), shop.address
        B = A if metric is None else shop.copy(metric.array, shape)
        values, info = shop.vectors(shape[:-1], real=True), shop.integers(leading)
        problem = shop.variant, 0 if metric is None else kind, has_vectors, uplo, n
        arrays = at(A), at(B), at(values), at(info)
        if end - first < n and count == 1:
            found = shop.integers(())
            _core.heevdx(queue, *problem, *arrays, first, end - 1, at(found))
            first, end = 0, end - first
        else:
            _core.heevd(queue, *problem, *arrays, count)
        if end - first < n:
            # A copy lets go of the other columns.
            values = values[..., first:end]
            A = shop.copy(A[..., first:end], (*leading, n, end - first)) if has_vectors else A
        return values, A if has_vectors else None, shop.returned(info)


def _checked_indices(subset: Any, n: int) -> tuple[int, int]:
    """The first, and the one after the last."""
    if subset is None:
        return 0, n
    try:
        first, last = map(operator.index, subset)
    except (TypeError, ValueError):
        raise TypeError("subset_by_index must be two integers") from None
    if not 0 <= first <= last < n:
        raise ValueError(
            f"subset_by_index is ({first}, {last}), but must have 0 <= first <= last < {n}"
        )
    return first, last + 1


def _checked_bounds(subset: Any, options: Options) -> tuple[float, float]:
    if options.get("subset_by_index") is not None:
        raise ValueError("subset_by_index and subset_by_value exclude each other")
    try:
        low, high = map(float, subset)
    except (TypeError, ValueError):
        raise TypeError("subset_by_value must be two real numbers") from None
    if not low < high:
        raise ValueError(f"subset_by_value is ({low}, {high}), but must have low < high")
    return low, high


def _between(low: float, high: float, values: Any, vectors: Any) -> tuple[Any, Any]:
    """The pairs in (low, high], which may start at another place in each matrix."""
    found = operand("values", values)
    on_host = found.library.fetch(values).astype(float)
    firsts, ends = (on_host <= low).sum(-1), (on_host <= high).sum(-1)
    sizes = np.unique(ends - firsts)
    if len(sizes) > 1:
        raise ValueError(
            f"subset_by_value finds from {sizes[0]} to {sizes[-1]} eigenvalues in the matrices of"
            " the stack, but they must have equally many"
        )
    size = int(sizes[0]) if len(sizes) else 0
    places = firsts[..., None] + np.arange(size)
    with queue_for(found):
        take = found.library.take_columns
        return take(values, places), None if vectors is None else take(
            vectors, places[..., None, :]
        )
