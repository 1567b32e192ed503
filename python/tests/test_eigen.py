"""tridiagonalize and eigh against NumPy and SciPy."""

import numpy as np
import pytest
import scipy.linalg
from cases import DTYPES, Case, assert_close, one_triangle, random
from hypothesis import given
from hypothesis import strategies as st

import magmablas


def hermitian(matrix):
    return (matrix + matrix.conj().T) / 2


def error_scale(a):
    """The norm of a, and the growth of rounding errors with its order."""
    return (1 + len(a) ** 0.5) * np.abs(np.linalg.eigvalsh(a)).max(initial=0)


def assert_similar(a, Q, T):
    """a = Q T Q^H, for a unitary Q."""
    n = len(a)
    assert_close(Q.conj().T @ Q, np.eye(n), a.dtype, 1 + n**0.5)
    assert_close(Q @ T @ Q.conj().T, a, a.dtype, error_scale(a))


@given(st.data())
def test_tridiagonalize(kind, data):
    case = Case(kind, data)
    dtype, uplo, n = case.choose(DTYPES), case.choose("LU"), case.size()
    a = hermitian(case.values(dtype, n, n))
    stored = case.input(one_triangle(a, uplo, hermitian=True))
    d, e, Q = map(case.result, magmablas.tridiagonalize(stored, uplo, compute_q=True))
    assert d.dtype == e.dtype == a.real.dtype
    assert (d.shape, e.shape) == ((n,), (max(n - 1, 0),))
    assert_similar(a, Q, np.diag(d) + (np.diag(e, 1) + np.diag(e, -1))[:n, :n])
    for alone, with_q in zip(magmablas.tridiagonalize(stored, uplo), (d, e), strict=True):
        np.testing.assert_array_equal(kind.fetch(alone), with_q)


@pytest.mark.parametrize("uplo", "LU")
def test_the_signs_are_lapacks(uplo):
    a = hermitian(random((8, 8), complex))
    expected = scipy.linalg.lapack.zhetrd(a, lower=uplo == "L")[1:3]
    for ours, theirs in zip(magmablas.tridiagonalize(a, uplo), expected, strict=True):
        assert_close(ours, theirs, float, 64)


@given(st.data())
def test_eigh_returns_what_numpy_does(kind, data):
    case = Case(kind, data)
    dtype, uplo, n = case.choose(DTYPES), case.choose("LUl"), case.size()
    a = hermitian(case.values(dtype, n, n))
    spectrum = case.choose(["random", "zero", "repeated"])
    a = {"random": a, "zero": 0 * a, "repeated": np.ones_like(a)}[spectrum]
    actual = magmablas.eigh(case.input(one_triangle(a, uplo.upper(), hermitian=True)), UPLO=uplo)
    expected = np.linalg.eigh(a)
    assert actual._fields == expected._fields
    values, vectors = map(case.result, actual)
    assert_close(values, expected.eigenvalues, expected.eigenvalues.dtype, error_scale(a))
    assert_similar(a, vectors, np.diag(values))


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("size", ["huge", "tiny"])
def test_eigh_near_the_ends_of_the_range(kind, dtype, size):
    # Without scaling, the heavy diagonal overflows in the reduction.
    a, limits = hermitian(random((40, 40), dtype)) + 40 * np.eye(40, dtype=dtype), np.finfo(dtype)
    a *= 0.95 / np.linalg.norm(a, 2)
    scale = limits.max if size == "huge" else limits.tiny / limits.eps
    values, vectors = map(kind.fetch, magmablas.eigh(kind.store(a * scale)))
    assert_similar(a, vectors, np.diag(values / scale))


@pytest.mark.parametrize("dtype", DTYPES)
def test_eigh_of_subnormal_numbers(dtype):
    unit = np.finfo(dtype).smallest_subnormal
    a = hermitian(np.round(50 * random((20, 20), dtype)) * 2)
    values, vectors = magmablas.eigh(a * unit)
    expected = np.linalg.eigvalsh(a)
    np.testing.assert_allclose(values / unit, expected, rtol=0, atol=0.51)
    assert_close(vectors * expected @ vectors.conj().T, a, dtype, 2000)


@pytest.mark.parametrize("value", [np.nan, -np.inf, complex(0, np.inf)])
def test_eigh_refuses_what_is_not_finite(kind, value):
    a = np.eye(3, dtype=complex)
    a[2, 0] = value
    with pytest.raises(np.linalg.LinAlgError, match="a holds NaN or infinity"):
        magmablas.eigh(kind.store(a))
