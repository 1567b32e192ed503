"""Householder reflectors, and the tridiagonal reduction that is made of them."""

from typing import Any, Literal, overload

from numpy.linalg import LinAlgError

from . import _core
from ._checks import REAL_DTYPE, check_alike, check_square, option, scalar, triangle
from ._libraries import library_of
from ._operand import Operand, as_given
from ._queues import queue_for
from ._result import Result
from ._tracing import uncompiled
from ._types import AnyArray, Array


@uncompiled
def larf(
    v: AnyArray, tau: complex | AnyArray, C: Array, *, side: str = "L", out: Array | None = None
) -> Array:
    """Return ``H @ C`` or ``C @ H`` for the reflector ``H = I - tau * v @ v^H``, as in LAPACK.

    Args:
        v: A vector of C's dtype. Its first element is read like the others.
        tau: A number, or an array with one element of C's dtype, which may stay on the GPU.
        C: A matrix.
        side: "L" puts H on the left of C, and "R" on the right.
        out: Receives the result; ``out=C`` works in place. By default the result is a new array of
            C's kind and dtype.
    """
    matrix, vector = Operand("C", C, 2), Operand("v", v, 1)
    left = option("side", side, "LR") == "L"
    check_alike(vector, matrix, (matrix.shape[0 if left else 1],))
    factor = _checked_tau(tau, matrix)
    result = Result("out", out, matrix, matrix.shape)
    result.start = result.out.array if result.out and out is C else matrix.array
    with queue_for(matrix) as queue:
        own = matrix.view(matrix.conjugated)
        target = result.open(row_major=own is not None and own.row_major)
        if isinstance(factor, Operand):
            stored_tau = factor.read(avoid=(target,))
        else:
            array, stored_tau = matrix.allocate((1,))
            array[...] = factor if matrix.is_complex else factor.real
        # The transpose of H is the reflector of conj(v) and the same tau.
        stored_v = vector.read(target.row_major, avoid=(target,))
        _core.larf(queue, "L" if left != target.row_major else "R", stored_v, stored_tau, target)
        reflected: Array = result.returned(result.close(), C)
    return reflected


def _checked_tau(tau: Any, matrix: Operand) -> Operand | complex:
    kind: type = type(tau)
    if library_of(kind) is None:
        return scalar("tau", tau, matrix.is_complex)
    operand = Operand("tau", tau.reshape(1) if tau.ndim == 0 else tau, 1)
    check_alike(operand, matrix, (1,))
    return operand


@overload
def tridiagonalize(
    a: Array, UPLO: str | None = ..., *, compute_q: Literal[False] = ..., uplo: str | None = ...
) -> tuple[Array, Array]: ...
@overload
def tridiagonalize(
    a: Array, UPLO: str | None = ..., *, compute_q: Literal[True], uplo: str | None = ...
) -> tuple[Array, Array, Array]: ...
@overload
def tridiagonalize(
    a: Array, UPLO: str | None = ..., *, compute_q: bool, uplo: str | None = ...
) -> tuple[Array, ...]: ...
@uncompiled
def tridiagonalize(
    a: Any, UPLO: str | None = None, *, compute_q: bool = False, uplo: str | None = None
) -> tuple[Any, ...]:
    """Reduce one Hermitian matrix to a real tridiagonal T with ``a = Q @ T @ Q^H``, as LAPACK does.

    Args:
        a: A real symmetric or complex Hermitian matrix, which is not changed. The imaginary parts
            of its diagonal are ignored.
        UPLO, uplo: "L", the default, reads the lower triangle, and "U" the upper one.
        compute_q: Whether to return Q too.

    Returns:
        ``(d, e)`` or ``(d, e, Q)``, of a's kind: T's diagonal, its neighbour, and the unitary Q.

    Raises:
        numpy.linalg.LinAlgError: If `a` is not one square matrix.
    """
    matrix, uplo = Operand("a", a, 2, LinAlgError), triangle(uplo, UPLO)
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
        matrix.library.set_identity(Q)
        _core.unmtr(queue, uplo, reflectors, tau, Q_view)
        return d, e, as_given(Q, a)
