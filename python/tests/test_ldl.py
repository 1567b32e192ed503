"""ldl, inertia, and solve for a matrix that is given by one triangle."""

import numpy as np
import pytest
import scipy.linalg
from cases import DTYPES, Case, adjoint, assert_close, one_triangle, random, triangle
from hypothesis import given
from hypothesis import strategies as st

import magmablas


def mirror(a, hermitian):
    return adjoint(a) if hermitian else a.mT


@given(st.data())
def test_factors(kind, data):
    case = Case(kind, data)
    dtype, (leading, n) = case.choose(DTYPES), case.stack()
    uplo, hermitian = case.choose("LU"), case.choose([True, False])
    a = case.values(dtype, *leading, n, n)
    a = a + mirror(a, hermitian)
    stored = case.input(one_triangle(a, uplo, hermitian))
    lu, d, rows = map(case.result, magmablas.ldl(stored, uplo == "L", hermitian))
    assert rows.dtype == np.int32 and (np.sort(rows) == np.arange(n)).all()
    unit = np.take_along_axis(lu, rows[..., None], -2)
    assert (unit * ~triangle(n, uplo) == 0).all() and (np.linalg.diagonal(unit) == 1).all()
    assert (d == mirror(d, hermitian)).all() and not np.tril(d, -2).any()
    size = (abs(lu) @ abs(d) @ abs(lu).mT).max(initial=1)
    assert_close(lu @ d @ mirror(lu, hermitian), a, dtype, size)


@pytest.mark.parametrize("lower", [True, False])
def test_the_factors_are_scipys(kind, lower):
    a = random((90, 90), "float64")
    a += a.T
    results = magmablas.ldl(kind.store(a), lower)
    for ours, theirs in zip(results, scipy.linalg.ldl(a, lower), strict=True):
        np.testing.assert_allclose(kind.fetch(ours), theirs, atol=1e-11)


@given(st.data())
def test_inertia(kind, data):
    case = Case(kind, data)
    dtype, (leading, n), uplo = case.choose(DTYPES), case.stack(), case.choose("LU")
    signs = np.where(case.values("float64", *leading, n) > 0, 1, -1)
    q = np.linalg.qr(case.values(dtype, *leading, n, n))[0]
    a = (q * signs[..., None, :] @ adjoint(q)).astype(dtype)
    *counts, info = magmablas.inertia_ex(case.input(one_triangle(a, uplo, True)), uplo == "L")
    for count, sign in zip(counts, (1, -1, 0), strict=True):
        assert np.array_equal(kind.fetch(count), (signs == sign).sum(-1))
    assert not kind.fetch(info).any()


@pytest.mark.parametrize(
    ("a", "expected"),
    [
        ([[0, 0, 1, 2], [0, 0, 3, 1], [1, 3, 0, 0], [2, 1, 0, 0]], (2, 2, 0)),
        ([[0, 2j, 0], [-2j, 0, 0], [0, 0, 0]], (1, 1, 1)),
        (1.7e308 * np.array([[1, 1, 1], [1, -1, -1], [1, -1, 1]]), (2, 1, 0)),
        (5e-324 * np.array([[3, 2], [2, 1]]), (1, 1, 0)),
    ],
)
def test_known_inertias(kind, a, expected):
    assert tuple(map(int, magmablas.inertia(kind.store(np.array(a) * 1.0)))) == expected


@pytest.mark.parametrize("function", [magmablas.ldl, magmablas.inertia])
def test_nan_is_refused(kind, function):
    stack = np.array([np.eye(2), [[1, 0], [np.nan, 1]]])
    with pytest.raises(magmablas.LinAlgError, match=r"a\[1\] holds NaN"):
        function(kind.store(stack))


@given(st.data())
def test_solve_reads_one_triangle(kind, data):
    case = Case(kind, data)
    dtype, (leading, n), uplo = case.choose(DTYPES), case.stack(), case.choose("LU")
    assumed, transposed = case.choose(["sym", "her", "hermitian"]), case.choose([False, True])
    a, x = case.values(dtype, *leading, n, n) / (2 * n + 2), case.values(dtype, *leading, n, 2)
    a = a + mirror(a, assumed != "sym") + 2 * np.eye(n, dtype=dtype)[::-1]
    stored = case.input(one_triangle(a, uplo, assumed != "sym"))
    b = case.input((a.mT if transposed else a) @ x)
    found = magmablas.solve(stored, b, assume_a=assumed, lower=uplo == "L", transposed=transposed)
    assert_close(case.result(found), x, dtype, n + 1)
