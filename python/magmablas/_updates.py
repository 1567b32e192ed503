"""Rank-2k updates."""

from typing import Any

from . import _core
from ._checks import check_alike, option, scalar, triangle
from ._operand import Operand
from ._queues import queue_for
from ._result import Result
from ._tracing import uncompiled
from ._types import Array


@uncompiled
def syr2k(
    A: Array,
    B: Array,
    *,
    uplo: str | None = None,
    UPLO: str | None = None,
    trans: str = "N",
    alpha: complex = 1,
    beta: complex = 0,
    out: Array | None = None,
) -> Array:
    """Return one triangle of ``alpha * (A @ B.T + B @ A.T) + beta * out``.

    Args:
        A: An n x k matrix, or k x n for trans="T".
        B: A matrix of A's shape and dtype.
        uplo, UPLO: "L", the default, computes the elements (i, j) with i >= j, and "U" i <= j.
        trans: "T" puts ``A.T`` and ``B.T`` in the place of A and B.
        alpha: The factor of the products.
        beta: The factor of `out`, whose triangle is not read if this is 0.
        out: Receives the triangle, and keeps its other one. By default the result is a new array
            of A's kind and dtype, whose other triangle is zero.
    """
    return _update(False, A, B, triangle(uplo, UPLO), trans, alpha, beta, out)


@uncompiled
def her2k(
    A: Array,
    B: Array,
    *,
    uplo: str | None = None,
    UPLO: str | None = None,
    trans: str = "N",
    alpha: complex = 1,
    beta: float = 0,
    out: Array | None = None,
) -> Array:
    """Return one triangle of ``alpha * A @ B^H + conj(alpha) * B @ A^H + beta * out``.

    The arguments are those of `syr2k`, which this equals for real data, except that beta is real
    and that trans="C" puts the conjugate transposes in the place of A and B. The imaginary parts
    of the diagonal are set to zero, unless beta is 1 and there is nothing to add.
    """
    return _update(True, A, B, triangle(uplo, UPLO), trans, alpha, beta, out)


def _update(
    hermitian: bool,
    A: Array,
    B: Any,
    uplo: str,
    trans: str,
    alpha: complex,
    beta: complex,
    out: Any,
) -> Array:
    first, second = Operand("A", A, 2), Operand("B", B, 2)
    check_alike(second, first, first.shape)
    hermitian = hermitian and first.is_complex
    transposition = "C" if hermitian else "T"
    lower = uplo == "L"
    transposed = option("trans", trans, "N" + transposition if first.is_complex else "NTC") != "N"
    alpha = scalar("alpha", alpha, first.is_complex)
    beta = scalar("beta", beta, first.is_complex and not hermitian)
    n = first.shape[transposed]
    result = Result("out", out, first, (n, n), beta)
    if out is None:
        result.start = 0  # for the other triangle
    with queue_for(first) as queue:
        own = first.view(first.conjugated)
        row_major = own is not None and own.row_major
        target = result.open(row_major=row_major if out is None else None)
        # A Hermitian matrix's transpose is its conjugate, so mixed orders conjugate the factors.
        flip = hermitian and row_major != target.row_major
        if hermitian and target.row_major:
            alpha = alpha.conjugate()
        a, b = first.read(flip, row_major, (target,)), second.read(flip, row_major, (target,))
        uplo = "L" if lower != target.row_major else "U"
        trans = transposition if transposed != row_major else "N"
        _core.syr2k(queue, hermitian, uplo, trans, alpha, a, b, beta, target)
        updated: Array = result.returned(result.close("L" if lower else "U"), A, B)
    return updated
