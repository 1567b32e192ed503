"""Householder reflectors and QR."""

from typing import Any, Generic, Literal, NamedTuple, overload

from numpy.linalg import LinAlgError

from . import _core
from ._checks import check_alike, option, scalar
from ._libraries import AnyArray, Array, library_of
from ._operand import Operand
from ._queues import queue_for
from ._result import Result

MODES = ("reduced", "complete", "r", "raw")


class QRResult(NamedTuple, Generic[Array]):
    """The factors of ``a = Q @ R``."""

    Q: Array
    R: Array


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
        reflected: Array = result.close()
    return reflected


def _checked_tau(tau: Any, matrix: Operand) -> Operand | complex:
    kind: type = type(tau)
    if library_of(kind) is None:
        return scalar("tau", tau, matrix.is_complex)
    operand = Operand("tau", tau.reshape(1) if tau.ndim == 0 else tau, 1)
    check_alike(operand, matrix, (1,))
    return operand


@overload
def qr(a: Array, mode: Literal["reduced", "complete"] = ...) -> QRResult[Array]: ...
@overload
def qr(a: Array, mode: Literal["r"]) -> Array: ...
@overload
def qr(a: Array, mode: Literal["raw"]) -> tuple[Array, Array]: ...
def qr(a: Any, mode: str = "reduced") -> Any:
    """Factor one m x n matrix as ``Q @ R``, like `numpy.linalg.qr`. With k = min(m, n):

    ============  ==========================================================================
    "reduced"     ``QRResult(Q, R)``, of shapes (m, k) and (k, n)
    "complete"    ``QRResult(Q, R)``, of shapes (m, m) and (m, n)
    "r"           R, of shape (k, n)
    "raw"         ``(h, tau)``, of shapes (n, m) and (k,), where ``h.T`` is LAPACK's storage
    ============  ==========================================================================

    The results have the kind and dtype of `a`, which is not changed.

    Raises:
        numpy.linalg.LinAlgError: If `a` does not have two dimensions.
    """
    matrix = Operand("a", a, 2, LinAlgError)
    if mode not in MODES:
        raise ValueError(f"mode is {mode!r}, but must be one of {', '.join(map(repr, MODES))}")
    m, n = matrix.shape
    k = min(m, n)
    with queue_for(matrix) as queue:
        (work, work_view), (tau, tau_view) = matrix.allocate((m, n)), matrix.allocate((k,))
        work[...] = matrix.array
        _core.geqrf(queue, work_view, tau_view)
        if mode == "raw":
            return work.T, tau
        inner = m if mode == "complete" else k
        R = matrix.library.module.triu(work[:inner])
        if mode == "r":
            return R
        Q, Q_view = work, work_view
        if inner != n:
            Q, Q_view = matrix.allocate((m, inner))
            Q[:, :k] = work[:, :k]
        _core.ungqr(queue, Q_view, tau_view)
        return QRResult(Q, R)
