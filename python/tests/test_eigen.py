"""tridiagonalize and eigh against NumPy and SciPy."""

import numpy as np
import pytest
import scipy.linalg
from cases import DTYPES, Case, adjoint, assert_close, definite, one_triangle, random
from hypothesis import given, settings
from hypothesis import strategies as st

import magmablas


def hermitian(matrix):
    return (matrix + adjoint(matrix)) / 2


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


@settings(max_examples=150)
@given(st.data())
def test_stacks_subsets_and_a_second_matrix(kind, data):
    case = Case(kind, data)
    dtype, uplo, (leading, n) = case.choose(DTYPES), case.choose("LU"), case.stack()
    a, b = hermitian(case.values(dtype, *leading, n, n)), np.eye(n, dtype=dtype)
    keywords = case.choose([{"UPLO": uplo}, {"uplo": uplo}, {"lower": uplo == "L"}])
    if case.choose([False, True]):
        b = definite(
            case.values(case.choose([dtype, a.real.dtype]), *case.choose([(), leading]), n, n)
        )
        keywords |= {"b": case.input(one_triangle(b, uplo, hermitian=True))}
        keywords |= {"type": case.choose([1, 2, 3])}
    first, last = 0, n - 1
    if n and case.choose([False, True]):
        first, last = sorted([case.choose(range(n)), case.choose(range(n))])
        keywords |= {"subset_by_index": [first, last]}
    stored = case.input(one_triangle(a, uplo, hermitian=True))
    values, vectors = map(case.result, magmablas.eigh(stored, **keywords))

    problem, L = keywords.get("type", 1), np.linalg.cholesky(b.astype(np.result_type(b, float)))
    factor = np.linalg.inv(L) if problem == 1 else adjoint(L)
    ordinary = factor @ a @ adjoint(factor)
    expected, scale = np.linalg.eigvalsh(ordinary)[..., first : last + 1], 4 * (n + 1)
    assert_close(values, expected, a.real.dtype, scale)
    assert_close(case.result(magmablas.eigvalsh(stored, **keywords)), expected, a.real.dtype, scale)
    assert vectors.dtype == dtype
    Z = (np.linalg.inv(L) if problem == 3 else adjoint(L)) @ vectors
    assert_close((ordinary @ Z).astype(dtype), Z * values[..., None, :], dtype, scale)
    identity = np.eye(last + 1 - first) * np.ones((*leading, 1, 1))
    assert_close((adjoint(Z) @ Z).astype(dtype), identity, dtype, scale)


@pytest.mark.parametrize("bounds", [(-0.5, 2), (-np.inf, 0), (50, np.inf)], ids=str)
def test_subset_by_value_is_scipys(kind, bounds):
    a, b = hermitian(random((30, 30), complex)), definite(random((30, 30), complex, 1))
    expected = scipy.linalg.eigh(a, b, subset_by_value=bounds)
    actual = magmablas.eigh(kind.store(a), b=kind.store(b), subset_by_value=bounds)
    for ours, theirs in zip(actual, expected, strict=True):
        assert_close(abs(kind.fetch(ours)), abs(theirs), float, 1000)


def test_subset_by_value_in_a_stack(kind):
    a = kind.store(np.stack([np.diag([0.0, 1, 2, 3]), np.diag([2.0, 3, 4, 5])]))
    values, vectors = map(kind.fetch, magmablas.eigh(a, subset_by_value=(1, 3)))
    np.testing.assert_array_equal(values, [[2, 3], [2, 3]])
    np.testing.assert_array_equal(abs(vectors), [np.eye(4)[:, 2:], np.eye(4)[:, :2]])
    with pytest.raises(ValueError, match="from 1 to 3 eigenvalues"):
        magmablas.eigvalsh(a, subset_by_value=(-1, 2))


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


def tridiagonal(d, e):
    return np.diag(d) + np.diag(e, 1) + np.diag(e, -1)


def sound_eigenvalues(kind, a, uplo, scale=1):
    """Those of scale * a, over the scale. It checks each residual and each vector's angles."""
    values, vectors = map(kind.fetch, magmablas.eigh(kind.store(a * scale), uplo))
    values, vectors = values.astype(float) / scale, vectors.astype(complex)
    bound = 8 * len(a) ** 0.5 * np.finfo(a.dtype).eps
    assert np.all(np.diff(values) >= 0)
    assert np.linalg.norm(a @ vectors - vectors * values, axis=0).max() <= bound * abs(values).max()
    assert np.linalg.norm(vectors.conj().T @ vectors - np.eye(len(a)), axis=0).max() <= bound
    return values


@pytest.mark.parametrize("dtype", [float, complex])
@pytest.mark.parametrize("uplo", "LU")
class TestHardCasesInDouble:
    def test_where_lapacks_secular_equation_does_not_converge(self, kind, dtype, uplo):
        d = """0.8120853255193579 0.19183219864072215 0.0004488032457564048 0.00262682236247639
            0.002626788240646258 0.0026268009588481193 0.0026267967116454624 0.002626820467658277
            0.002626823521777243 0.0026268236270833717 0.0026268238526301313 0.0026268238581425942
            0.002626823858915079"""
        e = """0.002086143768893517 0.3918578078013644 0.00010273601337366227 4.3e-08 6.3e-09
            1.4e-08 6.5e-10 9.5e-09 2.8e-11 7.1e-11 7.8e-12 1.3e-12 6.8e-13"""
        d, e = (np.array(text.split(), float) for text in (d, e))
        a = tridiagonal(np.r_[d[::-1], d], np.r_[e[:0:-1], e]).astype(dtype)
        values = sound_eigenvalues(kind, a, uplo)
        np.testing.assert_allclose(values[[0, -1]], [4.42647712818e-4, 1.00338077584], rtol=1e-11)

    @pytest.mark.parametrize("exponent", [-1000, -50, 1000])
    def test_a_second_difference_at_any_scale(self, kind, dtype, uplo, exponent):
        a = tridiagonal(np.full(300, 2, dtype), np.full(299, -1))
        values = sound_eigenvalues(kind, a, uplo, 2.0**exponent)
        angles = np.arange(1, 301) * np.arccos(np.longdouble(-1)) / 301
        assert abs(values - (2 - 2 * np.cos(angles))).max() <= 2e-15

    def test_a_projector(self, kind, dtype, uplo):
        values = sound_eigenvalues(kind, np.eye(100, dtype=dtype) - 1 / 100, uplo)
        np.testing.assert_allclose(values, [0] + [1] * 99, rtol=0, atol=1e-14)


@pytest.mark.parametrize("dtype", ["float32", "complex64"])
@pytest.mark.parametrize("uplo", "LU")
def test_a_graded_matrix_of_rank_one(kind, dtype, uplo):
    i = np.arange(512)
    x = np.where(i % 3, 2.0 ** -(i % 40), 0).astype(dtype)
    values = sound_eigenvalues(kind, np.outer(x, x), uplo)
    np.testing.assert_allclose(values, [0] * 511 + [10.984127], rtol=0, atol=1e-5)


@pytest.mark.parametrize("dtype", DTYPES)
def test_glued_wilkinson_matrices(kind, dtype):
    d, e = np.tile(abs(np.arange(-10, 11)), 15), np.tile([1] * 20 + [1e-8], 15)[:-1]
    values = sound_eigenvalues(kind, tridiagonal(d, e).astype(dtype), "L")
    expected = scipy.linalg.eigvalsh_tridiagonal(d.astype(float), e, lapack_driver="stebz")
    np.testing.assert_allclose(values, expected, rtol=0, atol=16 * 11 * np.finfo(dtype).eps)


def test_eigh_works_again_after_nan(kind):
    with pytest.raises(np.linalg.LinAlgError):
        magmablas.eigh(kind.store(np.full((200, 200), np.nan)))
    assert list(kind.fetch(magmablas.eigh(kind.store(np.eye(2))).eigenvalues)) == [1, 1]


def test_b_may_be_the_second_argument(kind):
    a, b = (kind.store(definite(random((5, 5), float, seed))) for seed in (0, 1))
    expected = kind.fetch(magmablas.eigh(a, b=b).eigenvalues)
    for values in magmablas.eigh(a, b)[0], magmablas.eigvalsh(a, b), magmablas.eigh_ex(a, b)[0]:
        np.testing.assert_allclose(kind.fetch(values), expected, rtol=1e-14)
