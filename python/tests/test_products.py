"""gemv, gemv_pair, symv, hemv and gemm against NumPy."""

import pytest
from cases import MIXED, VARIANTS, Case, assert_close, one_triangle
from hypothesis import given
from hypothesis import strategies as st

import magmablas


def op(matrix, trans):
    return {"N": matrix, "T": matrix.T, "C": matrix.conj().T}[trans.upper()]


@given(st.data())
def test_gemv(kind, data):
    case = Case(kind, data)
    (matrix_dtype, dtype), trans = case.choose(VARIANTS), case.choose("NTCt")
    A = case.values(matrix_dtype, case.size(), case.size())
    m, n = op(A, trans).shape
    x, y = case.values(dtype, n), case.values(dtype, m)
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
    (matrix_dtype, dtype), uplo, n = case.choose(VARIANTS), case.choose("LU"), case.size()
    A = case.values(matrix_dtype, n, n)
    A = (A + op(A, "C" if hermitian else "T")) / 2
    x, y = case.values(dtype, n), case.values(dtype, n)
    alpha, beta = case.scalar(dtype), case.scalar(dtype)
    out = None if case.omits_out(beta) else case.output(y, beta)
    stored = case.input(one_triangle(A, uplo, hermitian))
    result = routine(stored, case.input(x), uplo=uplo, alpha=alpha, beta=beta, out=out)
    assert_close(case.result(result, out), alpha * A @ x + beta * y, dtype, n + 1)


@given(st.data())
def test_gemm(kind, data):
    case = Case(kind, data)
    (matrix_dtype, dtype), m, n, k = case.choose(MIXED), case.size(), case.size(), case.size()
    A, B, C = case.values(matrix_dtype, m, k), case.values(dtype, k, n), case.values(dtype, m, n)
    alpha, beta = case.scalar(dtype), case.scalar(dtype)
    out = None if case.omits_out(beta) else case.output(C, beta)
    result = magmablas.gemm(case.input(A), case.input(B), alpha=alpha, beta=beta, out=out)
    assert_close(case.result(result, out), alpha * A @ B + beta * C, dtype, k + 1)
