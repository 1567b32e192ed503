"""syr2k and her2k against NumPy and SciPy."""

import numpy as np
import pytest
import scipy.linalg
from cases import DTYPES, Case, assert_close, random, triangle
from hypothesis import given
from hypothesis import strategies as st

import magmablas


@pytest.mark.parametrize("routine", [magmablas.syr2k, magmablas.her2k])
@given(st.data())
def test_updates(kind, routine, data):
    case, hermitian = Case(kind, data), routine is magmablas.her2k
    dtype, uplo, n, k = case.choose(DTYPES), case.choose("LU"), case.size(), case.size()
    trans = case.choose("NC" if hermitian else "NT")
    alpha, beta = case.scalar(dtype), case.scalar(float if hermitian else dtype)

    def adjoint(matrix):
        return matrix.conj().T if hermitian else matrix.T

    A, B, C = case.values(dtype, n, k), case.values(dtype, n, k), case.values(dtype, n, n)
    C = (C + adjoint(C)) / 2
    inside = triangle(n, uplo)
    out = None if case.omits_out(beta) else case.store(np.where(inside & (beta == 0), np.nan, C))
    factors = (case.input(M if trans == "N" else adjoint(M)) for M in (A, B))
    result = routine(*factors, uplo=uplo, trans=trans, alpha=alpha, beta=beta, out=out)

    actual, half = case.result(result, out), alpha * A @ adjoint(B)
    assert_close(actual[inside], (half + adjoint(half) + beta * C)[inside], dtype, 2 * k + 1)
    np.testing.assert_array_equal(actual[~inside], 0 if out is None else C[~inside])


@pytest.mark.parametrize("name", ["syr2k", "her2k"])
def test_a_new_result_is_scipys(name):
    A, B = random((9, 4), complex, 1), random((9, 4), complex, 2)
    expected = scipy.linalg.get_blas_funcs(name, [A])(2 - 1j, A, B, lower=True)
    assert_close(getattr(magmablas, name)(A, B, alpha=2 - 1j), expected, complex, 16)
