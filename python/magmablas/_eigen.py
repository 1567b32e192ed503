"""Tridiagonal reduction and the Hermitian eigenproblem."""

from typing import Any, Generic, Literal, NamedTuple, overload

from numpy.linalg import LinAlgError

from . import _core
from ._checks import REAL_DTYPE, check_square, option
from ._libraries import Array
from ._operand import Operand
from ._queues import queue_for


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
        real, neighbours = REAL_DTYPE[matrix.dtype], (max(n - 1, 0),)
        (d, d_view), (e, e_view) = matrix.allocate((n,), real), matrix.allocate(neighbours, real)
        tau = matrix.allocate(neighbours)[1]
        _core.hetrd(queue, uplo, reflectors, d_view, e_view, tau)
        if not compute_q:
            return d, e
        Q, Q_view = matrix.allocate((n, n))
        Q[...] = 0
        Q.T.reshape(-1)[:: n + 1] = 1
        _core.unmtr(queue, uplo, reflectors, tau, Q_view)
        return d, e, Q


def eigh(a: Array, UPLO: str = "L") -> EighResult[Array]:
    """Return the eigenvalues and eigenvectors of one Hermitian matrix, like `numpy.linalg.eigh`.

    Every finite matrix is solved, at any scale. On a GPU, this waits for the stream, to learn
    whether the matrix was finite.

    Args:
        a: A real symmetric or complex Hermitian matrix, which is not changed. The imaginary parts
            of its diagonal are ignored.
        UPLO: "L" reads the lower triangle, and "U" the upper one.

    Returns:
        ``EighResult(eigenvalues, eigenvectors)``, of a's kind and precision.

    Raises:
        numpy.linalg.LinAlgError: If `a` is not one square matrix, or if its triangle holds NaN or
            infinity.
    """
    matrix, uplo = Operand("a", a, 2, LinAlgError), option("UPLO", UPLO, "LU")
    n = check_square(matrix, LinAlgError)
    with queue_for(matrix) as queue:
        vectors, vectors_view = matrix.allocate((n, n))
        vectors[...] = matrix.array
        values, values_view = matrix.allocate((n,), REAL_DTYPE[matrix.dtype])
        if _core.heevd(queue, uplo, vectors_view, values_view):
            raise LinAlgError("a holds NaN or infinity in the triangle that is read")
    return EighResult(values, vectors)
