"""Matrix-vector products, and a real matrix times a complex one.

BLAS sees a row-major matrix as its transpose. Where a routine would then need the conjugate of what
is stored, the vectors are conjugated instead of the matrix: conj(A) x = conj(A conj(x)).
"""

from typing import Any

from . import _core
from ._checks import check_alike, check_factor, check_square, option, scalar
from ._libraries import AnyArray, Array
from ._operand import Operand
from ._queues import queue_for
from ._result import Result


def gemv(
    A: AnyArray,
    x: Array,
    *,
    trans: str = "N",
    alpha: complex = 1,
    beta: complex = 0,
    out: Array | None = None,
) -> Array:
    """Return ``alpha * op(A) @ x + beta * out``.

    Args:
        A: A matrix. In C or Fortran order, or as a block of such a matrix, it is not copied.
        x: A vector of A's dtype, or a complex one of the same precision if A is real.
        trans: op(A) is A for "N", its transpose for "T", and its conjugate transpose for "C".
        alpha: The factor of the product.
        beta: The factor of `out`, which is not read if this is 0.
        out: Receives the result. By default that is a new array of x's kind and dtype.
    """
    matrix, vector = Operand("A", A, 2), Operand("x", x, 1)
    trans = option("trans", trans, "NTC")
    m, n = matrix.shape if trans == "N" else matrix.shape[::-1]
    check_factor(vector, matrix, (n,))
    alpha, beta = _scalars(alpha, beta, vector)
    result = Result("out", out, vector, (m,), beta)
    y: Array
    with queue_for(vector) as queue:
        if n == 0:
            y = result.only_scale(beta)
        else:
            stored, factor = matrix.read(matrix.conjugated), vector.read()
            op = _op((trans != "N") != stored.row_major, (trans == "C") != matrix.conjugated)
            _core.gemv(queue, op, alpha, stored, factor, beta, result.open(avoid=(stored, factor)))
            y = result.close()
    return y


def gemv_pair(
    A: AnyArray,
    x: Array,
    u: Array,
    *,
    trans: str = "C",
    alpha: complex = 1,
    beta: complex = 0,
    out: tuple[Array, Array] | None = None,
) -> tuple[Array, Array]:
    """Return ``alpha * A @ x + beta * out[0]`` and ``alpha * op(A) @ u + beta * out[1]``.

    A is read once for both products.

    Args:
        A: An m x n matrix. In C or Fortran order, or as a block of such a matrix, it is not copied.
        x: n elements of A's dtype, or complex ones of the same precision if A is real.
        u: m elements of x's dtype.
        trans: op(A) is the conjugate transpose for "C", and the transpose for "T".
        alpha: The factor of both products.
        beta: The factor of `out`, which is not read if this is 0.
        out: Two vectors that receive the results, and must not overlap each other.
    """
    matrix, right, left = Operand("A", A, 2), Operand("x", x, 1), Operand("u", u, 1)
    trans = option("trans", trans, "TC")
    m, n = matrix.shape
    check_factor(right, matrix, (n,))
    check_alike(left, right, (m,))
    alpha, beta = _scalars(alpha, beta, right)
    y, v = _result_pair(out, right, left, beta)
    with queue_for(right) as queue:
        if m == 0 or n == 0:
            return y.only_scale(beta), v.only_scale(beta)
        stored = matrix.read(matrix.conjugated)
        flip = matrix.conjugated != (stored.row_major and trans == "C" and matrix.is_complex)
        if flip:
            alpha, beta = alpha.conjugate(), beta.conjugate()
        factors = right.read(flip), left.read(flip)
        targets = y.open(flip, avoid=(stored, *factors)), v.open(flip, avoid=(stored, *factors))
        if stored.row_major:
            factors, targets = factors[::-1], targets[::-1]
        _core.gemv_pair(queue, trans, alpha, stored, *factors, beta, *targets)
        return y.close(), v.close()


def symv(
    A: AnyArray,
    x: Array,
    *,
    uplo: str = "L",
    alpha: complex = 1,
    beta: complex = 0,
    out: Array | None = None,
) -> Array:
    """Return ``alpha * A @ x + beta * out`` for a symmetric A, of which one triangle is read.

    A complex A has a complex diagonal, and nothing is conjugated.

    Args:
        A: A square matrix. In C or Fortran order, or as a block of such a matrix, it is not copied.
        x: A vector of A's dtype, or a complex one of the same precision if A is real.
        uplo: "L" reads ``A[i, j]`` for i >= j, and "U" for i <= j.
        alpha: The factor of the product.
        beta: The factor of `out`, which is not read if this is 0.
        out: Receives the result. By default that is a new array of x's kind and dtype.
    """
    return _from_triangle(False, A, x, uplo, alpha, beta, out)


def hemv(
    A: AnyArray,
    x: Array,
    *,
    uplo: str = "L",
    alpha: complex = 1,
    beta: complex = 0,
    out: Array | None = None,
) -> Array:
    """Return ``alpha * A @ x + beta * out`` for a Hermitian A, of which one triangle is read.

    The arguments are those of `symv`, which this equals for a real A. The imaginary parts of the
    diagonal are ignored.
    """
    return _from_triangle(True, A, x, uplo, alpha, beta, out)


def gemm(
    A: AnyArray, B: Array, *, alpha: complex = 1, beta: complex = 0, out: Array | None = None
) -> Array:
    """Return ``alpha * A @ B + beta * out`` for a real A and a complex B, without widening A.

    Args:
        A: A float32 or float64 matrix.
        B: A complex matrix of the same precision.
        alpha: The factor of the product.
        beta: The factor of `out`, which is not read if this is 0.
        out: Receives the result, through a copy unless it is in Fortran order. By default the
            result is a new array of B's kind and dtype, in Fortran order.
    """
    left, right = Operand("A", A, 2), Operand("B", B, 2)
    if left.is_complex or not right.is_complex:
        raise TypeError(
            f"A has the dtype {left.dtype} and B has {right.dtype}, but gemm takes a real A and a"
            " complex B"
        )
    check_factor(right, left, (left.shape[1], right.shape[1]))
    alpha, beta = _scalars(alpha, beta, right)
    result = Result("out", out, right, (left.shape[0], right.shape[1]), beta)
    with queue_for(right) as queue:
        a, b = left.read(), right.read(right.conjugated)
        ops = _op(a.row_major, False), _op(b.row_major, right.conjugated)
        _core.gemm(queue, *ops, alpha, a, b, beta, result.open(row_major=False, avoid=(a, b)))
        product: Array = result.close()
    return product


def _from_triangle(
    hermitian: bool, A: Any, x: Array, uplo: str, alpha: complex, beta: complex, out: Any
) -> Array:
    matrix, vector = Operand("A", A, 2), Operand("x", x, 1)
    lower = option("uplo", uplo, "LU") == "L"
    n = check_square(matrix)
    check_factor(vector, matrix, (n,))
    alpha, beta = _scalars(alpha, beta, vector)
    result = Result("out", out, vector, (n,), beta)
    with queue_for(vector) as queue:
        stored = matrix.read(matrix.conjugated)
        flip = matrix.conjugated != (stored.row_major and hermitian and matrix.is_complex)
        if flip:
            alpha, beta = alpha.conjugate(), beta.conjugate()
        factor = vector.read(flip)
        target = result.open(flip, avoid=(stored, factor))
        uplo = "L" if lower != stored.row_major else "U"
        _core.symv(queue, hermitian, uplo, alpha, stored, factor, beta, target)
        y: Array = result.close()
    return y


def _op(transpose: bool, conjugate: bool) -> str:
    """The library's letter, of which R conjugates without transposing."""
    return "NTRC"[transpose + 2 * conjugate]


def _scalars(alpha: object, beta: object, like: Operand) -> tuple[complex, complex]:
    return scalar("alpha", alpha, like.is_complex), scalar("beta", beta, like.is_complex)


def _result_pair(out: object, x: Operand, u: Operand, beta: complex) -> tuple[Result, Result]:
    if out is None:
        out = None, None
    elif not isinstance(out, tuple) or len(out) != 2:
        raise TypeError("out must be a tuple of two vectors")
    y, v = Result("out[0]", out[0], x, u.shape, beta), Result("out[1]", out[1], u, x.shape, beta)
    if y.out is not None and v.out is not None:
        first, second = y.out.view(y.out.conjugated), v.out.view(v.out.conjugated)
        if first is not None and second is not None and first.overlaps(second):
            raise ValueError("out[0] and out[1] overlap")
    return y, v
