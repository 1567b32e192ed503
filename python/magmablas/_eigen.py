"""Tridiagonal reduction and the Hermitian eigenproblem."""

import math
from typing import Any, Generic, Literal, NamedTuple, overload

import numpy as np
from numpy.linalg import LinAlgError

from . import _core
from ._checks import REAL_DTYPE, check_square, option
from ._libraries import Array
from ._operand import Operand
from ._queues import queue_for

# stedc counts its workspace of n * n + 4 * n + 1 elements in 32 bits.
LARGEST_ORDER = 46338


class EighResult(NamedTuple, Generic[Array]):
    """Real eigenvalues in ascending order, and an eigenvector in each column."""

    eigenvalues: Any
    eigenvectors: Array


@overload
def tridiagonalize(
    a: Array, UPLO: str = ..., *, compute_q: Literal[False] = ...
) -> tuple[Any, Any]: ...
@overload
def tridiagonalize(
    a: Array, UPLO: str = ..., *, compute_q: Literal[True]
) -> tuple[Any, Any, Array]: ...
@overload
def tridiagonalize(a: Array, UPLO: str = ..., *, compute_q: bool) -> tuple[Any, ...]: ...
def tridiagonalize(a: Any, UPLO: str = "L", *, compute_q: bool = False) -> tuple[Any, ...]:
    """Reduce one Hermitian matrix to a real tridiagonal T with ``a = Q @ T @ Q^H``, as LAPACK does.

    Args:
        a: A real symmetric or complex Hermitian matrix, which is not changed. The imaginary parts
            of its diagonal are ignored.
        UPLO: "L" reads the lower triangle, and "U" the upper one.
        compute_q: Whether to return Q too.

    Returns:
        ``(d, e)`` or ``(d, e, Q)``, of a's kind: T's diagonal, its neighbour, and the unitary Q.

    Raises:
        numpy.linalg.LinAlgError: If `a` is not one square matrix.
    """
    matrix, uplo = Operand("a", a, 2, LinAlgError), option("UPLO", UPLO, "LU")
    n = check_square(matrix, LinAlgError)
    with queue_for(matrix) as queue:
        work, reflectors = matrix.allocate((n, n))
        work[...] = matrix.array
        d, e, tau = _reduce(queue, matrix, uplo, reflectors)
        if not compute_q:
            return d, e
        Q, Q_view = matrix.allocate((n, n))
        Q[...] = 0
        _elements(Q)[:: n + 1] = 1
        _core.unmtr(queue, uplo, reflectors, tau, Q_view)
        return d, e, Q


def eigh(a: Array, UPLO: str = "L") -> EighResult[Array]:
    """Return the eigenvalues and eigenvectors of one Hermitian matrix, like `numpy.linalg.eigh`.

    The tridiagonal problem in the middle is solved on the host, so this waits for a GPU's stream.

    Args:
        a: A real symmetric or complex Hermitian matrix of order at most 46338, which is not
            changed. The imaginary parts of its diagonal are ignored.
        UPLO: "L" reads the lower triangle, and "U" the upper one.

    Returns:
        ``EighResult(eigenvalues, eigenvectors)``, of a's kind and precision.

    Raises:
        numpy.linalg.LinAlgError: If `a` is not one square matrix, if its triangle holds NaN or
            infinity, or if the eigenvalues do not converge.
    """
    matrix, uplo = Operand("a", a, 2, LinAlgError), option("UPLO", UPLO, "LU")
    n = check_square(matrix, LinAlgError)
    if n > LARGEST_ORDER:
        raise ValueError(f"a has the order {n}, but eigh takes at most {LARGEST_ORDER}")
    library, real = matrix.library, REAL_DTYPE[matrix.dtype]
    with queue_for(matrix) as queue:
        work, reflectors = matrix.allocate((n, n))
        if n == 0:
            return EighResult(matrix.allocate((0,), real)[0], work)
        work[...] = library.module.tril(a) if uplo == "L" else library.module.triu(a)
        scale = _scale_into_range(matrix, work)
        d, e, tau = _reduce(queue, matrix, uplo, reflectors)
        values, basis = _solve_tridiagonal(library.to_numpy(d), library.to_numpy(e))
        vectors, vectors_view = matrix.allocate((n, n))
        with np.errstate(over="ignore", under="ignore"):
            d[...] = library.from_numpy((values / scale).astype(real), a)
            vectors[...] = library.from_numpy(basis.astype(real, copy=False), a)
        _core.unmtr(queue, uplo, reflectors, tau, vectors_view)
        return EighResult(d, vectors)


def _reduce(
    queue: _core.Queue, matrix: Operand, uplo: str, work: _core.View
) -> tuple[Any, Any, _core.View]:
    """Replace `work` by its reflectors, and return d, e and tau."""
    n, real = matrix.shape[0], REAL_DTYPE[matrix.dtype]
    neighbours = (max(n - 1, 0),)
    (d, d_view), (e, e_view) = matrix.allocate((n,), real), matrix.allocate(neighbours, real)
    tau = matrix.allocate(neighbours)[1]
    _core.hetrd(queue, uplo, work, d_view, e_view, tau)
    return d, e, tau


def _elements(fortran_matrix: Any) -> Any:
    """Its memory as one vector."""
    return fortran_matrix.T.reshape(-1)


def _scale_into_range(matrix: Operand, triangle: Any) -> float:
    """Scale into the range that LAPACK's heevd keeps to, by a power of two, and return that."""
    real = REAL_DTYPE[matrix.dtype]
    # A modulus could overflow where the parts do not.
    parts = _elements(triangle).view(getattr(matrix.library.module, real))
    if matrix.is_complex:
        parts[1 :: 2 * (matrix.shape[0] + 1)] = 0
    largest = float(abs(parts).max())
    if not math.isfinite(largest):
        raise LinAlgError("a holds NaN or infinity in the triangle that is read")
    limits = np.finfo(real)
    least = math.sqrt(limits.tiny / limits.eps)
    wanted = min(max(largest, least), 1 / least)
    if largest in (0, wanted):
        return 1
    scale = math.ldexp(1, round(math.log2(wanted / largest)))
    parts *= scale
    return scale


def _solve_tridiagonal(d: Any, e: Any) -> tuple[Any, Any]:
    values, basis = d.astype(np.float64), np.empty((len(d), len(d)), order="F")
    if _core.stedc(*(_core.View(array, False) for array in (values, e.astype(np.float64), basis))):
        raise LinAlgError("Eigenvalues did not converge")
    return values, basis
