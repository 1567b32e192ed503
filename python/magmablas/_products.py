"""Matrix products, in which a real matrix is never widened.

BLAS sees a row-major matrix as its transpose. Where a routine would then need the conjugate of what
is stored, the vectors are conjugated instead of the matrix: conj(A) x = conj(A conj(x)).
"""

from typing import Any

from . import _core
from ._checks import (
    COMPLEX_DTYPE,
    REAL_DTYPE,
    check_alike,
    check_factor,
    check_place,
    check_shape,
    check_square,
    option,
    scalar,
    triangle,
)
from ._core import View
from ._operand import Operand
from ._overlap import overlap
from ._queues import queue_for
from ._result import Result
from ._tracing import uncompiled
from ._types import AnyArray, Array

ONE_COLUMN = (), (1,)


@uncompiled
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
        x: A vector or a block of columns, real or complex. It is converted to A's precision.
        trans: op(A) is A for "N", its transpose for "T", and its conjugate transpose for "C".
        alpha: The factor of the product.
        beta: The factor of `out`, which is not read if this is 0.
        out: Receives the result. By default that is a new array of x's kind.
    """
    matrix = Operand("A", A, 2)
    vector, trans = _columns(x, matrix), option("trans", trans, "NTC")
    m, n = matrix.shape if trans == "N" else matrix.shape[::-1]
    check_factor(vector, matrix, (n, *vector.shape[1:]))
    alpha, beta = _scalars(alpha, beta, vector)
    result = Result("out", out, vector, (m, *vector.shape[1:]), beta)
    y: Array
    with queue_for(vector) as queue:
        if n == 0:  # BLAS's gemv would leave its output alone
            y = result.finish(0, beta)
        elif vector.shape[1:] not in ONE_COLUMN:
            y = _multiply(queue, trans, alpha, matrix, vector, beta, result)
        else:
            stored, factor = matrix.read(matrix.conjugated), vector.read()
            op = _op((trans != "N") != stored.row_major, (trans == "C") != matrix.conjugated)
            target = result.open(avoid=(stored, factor))
            _core.gemv(queue, op, alpha, stored, factor, beta, target)
            y = result.close()
    y = result.returned(y, x, A)
    return y


@uncompiled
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
            return y.finish(0, beta), v.finish(0, beta)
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


@uncompiled
def symv(
    A: AnyArray,
    x: Array,
    *,
    uplo: str | None = None,
    UPLO: str | None = None,
    alpha: complex = 1,
    beta: complex = 0,
    out: Array | None = None,
) -> Array:
    """Return ``alpha * A @ x + beta * out`` for a symmetric A, of which one triangle is read.

    A complex A has a complex diagonal, and nothing is conjugated.

    Args:
        A: A square matrix. In C or Fortran order, or as a block of such a matrix, it is not copied.
        x: A vector or a block of columns, real or complex. It is converted to A's precision.
        uplo, UPLO: "L", the default, reads ``A[i, j]`` for i >= j, and "U" for i <= j.
        alpha: The factor of the product.
        beta: The factor of `out`, which is not read if this is 0.
        out: Receives the result. By default that is a new array of x's kind.
    """
    return _from_triangle(False, A, x, triangle(uplo, UPLO), alpha, beta, out)


@uncompiled
def hemv(
    A: AnyArray,
    x: Array,
    *,
    uplo: str | None = None,
    UPLO: str | None = None,
    alpha: complex = 1,
    beta: complex = 0,
    out: Array | None = None,
) -> Array:
    """Return ``alpha * A @ x + beta * out`` for a Hermitian A, of which one triangle is read.

    The arguments are those of `symv`, which this equals for a real A. The imaginary parts of the
    diagonal are ignored.
    """
    return _from_triangle(True, A, x, triangle(uplo, UPLO), alpha, beta, out)


@uncompiled
def gemm(
    A: AnyArray, B: Array, *, alpha: complex = 1, beta: complex = 0, out: Array | None = None
) -> Array:
    """Return ``alpha * A @ B + beta * out``. A real factor is not widened for a complex one.

    Args:
        A: A real or complex matrix.
        B: A real or complex matrix of the same precision.
        alpha: The factor of the product.
        beta: The factor of `out`, which is not read if this is 0.
        out: Receives the result. By default that is a new array of B's kind, which is complex if
            either factor is.
    """
    left, right = Operand("A", A, 2), Operand("B", B, 2)
    check_place(right, left)
    if REAL_DTYPE[left.dtype] != REAL_DTYPE[right.dtype]:
        raise TypeError(f"B has the dtype {right.dtype}, but A has {left.dtype}")
    check_shape(right, (left.shape[1], right.shape[1]))
    like = right
    if left.is_complex and not right.is_complex:
        like = Operand("A @ B", right.library.convert(right.array[:0], left.dtype), 2)
    alpha, beta = _scalars(alpha, beta, like)
    result = Result("out", out, like, (left.shape[0], right.shape[1]), beta)
    with queue_for(right) as queue:
        product: Array = result.returned(
            _multiply(queue, "N", alpha, left, right, beta, result), A, B
        )
    return product


def _columns(x: Any, matrix: Operand) -> Operand:
    """A vector or a block in the matrix's precision, which is complex if either of them is."""
    columns = Operand("x", x, None, integers_as=matrix.dtype)
    if len(columns.shape) not in (1, 2):
        raise ValueError(f"x has the shape {columns.shape}, but must be a vector or one matrix")
    dtype = COMPLEX_DTYPE[matrix.dtype] if columns.is_complex else matrix.dtype
    if dtype != columns.dtype:
        return Operand("x", columns.library.convert(columns.array, dtype), None)
    return columns


def _multiply(
    queue: _core.Queue,
    trans: str,
    alpha: complex,
    left: Operand,
    right: Operand,
    beta: complex,
    result: Result,
) -> Any:
    """``alpha * op(left) @ right + beta * out``. A row-major result is that of the transposes."""
    row_major = left.is_complex and not right.is_complex  # the library has the real factor first
    if left.is_complex == right.is_complex and result.out is not None:
        own = result.out.view()
        row_major = own is not None and own.row_major
    factors = [
        _factor(left, (trans != "N") != row_major, trans == "C"),
        _factor(right, row_major, False),
    ]
    (op_a, a), (op_b, b) = factors[::-1] if row_major else factors
    target = result.open(row_major=row_major, avoid=(a, b))
    _core.gemm(queue, op_a, op_b, alpha, a, b, beta, target)
    return result.close()


def _factor(matrix: Operand, transpose: bool, conjugate: bool) -> tuple[str, View]:
    """gemm's letter and memory for the matrix. It cannot conjugate without transposing."""
    stored = matrix.read(matrix.conjugated)
    op = _op(transpose != stored.row_major, matrix.is_complex and conjugate != matrix.conjugated)
    return ("N", matrix.read(conjugate, transpose)) if op == "R" else (op, stored)


def _from_triangle(
    hermitian: bool, A: Any, x: Array, uplo: str, alpha: complex, beta: complex, out: Any
) -> Array:
    matrix = Operand("A", A, 2)
    vector, n = _columns(x, matrix), check_square(matrix)
    check_factor(vector, matrix, (n, *vector.shape[1:]))
    alpha, beta = _scalars(alpha, beta, vector)
    result = Result("out", out, vector, vector.shape, beta)
    y: Array
    with queue_for(vector) as queue:
        stored = matrix.read(matrix.conjugated)
        uplo = "L" if (uplo == "L") != stored.row_major else "U"
        is_block = vector.shape[1:] not in ONE_COLUMN
        if is_block and matrix.dtype != vector.dtype:
            product = 0 if alpha == 0 else alpha * _by_parts(queue, uplo, stored, vector)
            y = result.returned(result.finish(product, beta), x, A)
            return y
        flip = matrix.conjugated != (stored.row_major and hermitian and matrix.is_complex)
        if flip:
            alpha, beta = alpha.conjugate(), beta.conjugate()
        order = False if is_block else None
        factor = vector.read(flip, order)
        target = result.open(flip, order, avoid=(stored, factor))
        multiply = _core.symm if is_block else _core.symv
        multiply(queue, hermitian, uplo, alpha, stored, factor, beta, target)
        y = result.returned(result.close(), x, A)
    return y


def _by_parts(queue: _core.Queue, uplo: str, stored: View, block: Operand) -> Any:
    """A real symmetric matrix times a complex block, whose two parts go side by side."""
    (n, k), real = block.shape, REAL_DTYPE[block.dtype]
    parts, parts_view = block.allocate((n, 2 * k), real)
    products, products_view = block.allocate((n, 2 * k), real)
    parts[:, :k], parts[:, k:] = block.array.real, block.array.imag
    _core.symm(queue, False, uplo, 1, stored, parts_view, 0, products_view)
    product = block.allocate((n, k))[0]
    product.real[...], product.imag[...] = products[:, :k], products[:, k:]
    return product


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
    if y.out and v.out and overlap(x.library, y.out.array, v.out.array):
        raise ValueError("out[0] and out[1] overlap")
    return y, v
