"""gemv, gemv_pair, symv, hemv and gemm against NumPy."""

import numpy as np
import pytest
import scipy.linalg
import scipy.sparse.linalg
from cases import DTYPES, MIXED, VARIANTS, Case, assert_close, one_triangle, random
from hypothesis import given
from hypothesis import strategies as st

import magmablas

MIXES = (*VARIANTS, *(pair[::-1] for pair in MIXED))
COLUMNS = [(), (), (0,), (1,), (2,), (40,)]


def op(matrix, trans):
    return {"N": matrix, "T": matrix.T, "C": matrix.conj().T}[trans.upper()]


@given(st.data())
def test_gemv(kind, data):
    case = Case(kind, data)
    (matrix_dtype, x_dtype), trans = case.choose(MIXES), case.choose("NTCt")
    A, dtype = (
        case.values(matrix_dtype, case.size(), case.size()),
        np.result_type(matrix_dtype, x_dtype),
    )
    (m, n), columns = op(A, trans).shape, case.choose(COLUMNS)
    x, y = case.values(x_dtype, n, *columns), case.values(dtype, m, *columns)
    alpha, beta = case.scalar(dtype), case.scalar(dtype)
    out = None if case.omits_out(beta) else case.output(y, beta)
    result = magmablas.gemv(
        case.input(A), case.input(x), trans=trans, alpha=alpha, beta=beta, out=out
    )
    assert_close(case.result(result, out), alpha * op(A, trans) @ x + beta * y, dtype, n + 1)


@given(st.data())
def test_gemv_pair(kind, data):
    case = Case(kind, data)
    (matrix_dtype, dtype), trans = case.choose(VARIANTS), case.choose("TC")
    m, n = case.size(), case.size()
    A = case.values(matrix_dtype, m, n)
    x, u, y, v = (case.values(dtype, size) for size in (n, m, m, n))
    alpha, beta = case.scalar(dtype), case.scalar(dtype)
    out = None if case.omits_out(beta) else (case.output(y, beta), case.output(v, beta))
    inputs = map(case.input, (A, x, u))
    results = magmablas.gemv_pair(*inputs, trans=trans, alpha=alpha, beta=beta, out=out)
    first, second = map(case.result, results, out or (None, None))
    assert_close(first, alpha * A @ x + beta * y, dtype, n + 1)
    assert_close(second, alpha * op(A, trans) @ u + beta * v, dtype, m + 1)


@pytest.mark.parametrize("routine", [magmablas.symv, magmablas.hemv])
@given(st.data())
def test_products_from_a_triangle(kind, routine, data):
    case, hermitian = Case(kind, data), routine is magmablas.hemv
    (matrix_dtype, x_dtype), uplo, n = case.choose(MIXES), case.choose("LU"), case.size()
    dtype, columns = np.result_type(matrix_dtype, x_dtype), case.choose(COLUMNS)
    A = case.values(matrix_dtype, n, n)
    A = (A + op(A, "C" if hermitian else "T")) / 2
    x, y = case.values(x_dtype, n, *columns), case.values(dtype, n, *columns)
    alpha, beta = case.scalar(dtype), case.scalar(dtype)
    out = None if case.omits_out(beta) else case.output(y, beta)
    stored = case.input(one_triangle(A, uplo, hermitian))
    keywords = {case.choose(["uplo", "UPLO"]): uplo}
    result = routine(stored, case.input(x), alpha=alpha, beta=beta, out=out, **keywords)
    assert_close(case.result(result, out), alpha * A @ x + beta * y, dtype, n + 1)


@given(st.data())
def test_gemm(kind, data):
    case = Case(kind, data)
    dtypes, m, n, k = case.choose(MIXES), case.size(), case.size(), case.size()
    dtype = np.result_type(*dtypes)
    A, B, C = case.values(dtypes[0], m, k), case.values(dtypes[1], k, n), case.values(dtype, m, n)
    alpha, beta = case.scalar(dtype), case.scalar(dtype)
    out = None if case.omits_out(beta) else case.output(C, beta)
    result = magmablas.gemm(case.input(A), case.input(B), alpha=alpha, beta=beta, out=out)
    assert_close(case.result(result, out), alpha * A @ B + beta * C, dtype, k + 1)


@pytest.mark.parametrize("routine", [magmablas.gemv, magmablas.hemv])
@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("blocks", [False, True])
@pytest.mark.filterwarnings("ignore:Trace of LinearOperator")
def test_scipys_iterations_work_through_a_linear_operator(routine, dtype, blocks):
    A = random((60, 60), dtype) / 10
    A = A + A.conj().T + np.diag(np.arange(60).astype(dtype) / 4)
    tolerance = np.finfo(dtype).eps ** 0.5 * 4

    def product(x):
        return routine(A, x)

    operator = scipy.sparse.linalg.LinearOperator(
        A.shape, product, rmatvec=product, matmat=product if blocks else None
    )
    start = random((60, 3), float, 1)
    values = scipy.sparse.linalg.lobpcg(operator, start.astype(dtype), tol=tolerance, maxiter=300)[
        0
    ]
    np.testing.assert_allclose(values, np.linalg.eigvalsh(A)[:-4:-1], rtol=tolerance)
    for x in (start, start[:, 0]):
        moved = scipy.sparse.linalg.expm_multiply(-1j * operator, x)
        np.testing.assert_allclose(
            moved, scipy.linalg.expm(-1j * A) @ x, atol=1000 * np.finfo(dtype).eps
        )
