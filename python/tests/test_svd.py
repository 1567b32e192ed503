"""The SVD, polar, least squares, the pseudoinverse and the rank, against NumPy and SciPy."""

import numpy as np
import pytest
import scipy.linalg
from cases import DTYPES, Case, adjoint, assert_close, one_triangle
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.linalg import LinAlgError

import magmablas

some = settings(max_examples=60)


def any_shape(case):
    (leading, m), dtype = case.stack(), case.choose(DTYPES)
    return case.values(dtype, *leading, m, case.choose([m, 0, 1, 3, 20])), dtype


def of_rank(case, dtype, leading, m, n, rank):
    """The values that count are from 1 to 2."""
    u, _, vh = np.linalg.svd(
        case.values(dtype, *leading, m, n).astype(np.result_type(dtype, float))
    )
    return ((u[..., :rank] * np.linspace(2, 1, rank)) @ vh[..., :rank, :]).astype(dtype)


def norm(a):
    """The largest singular value in a stack."""
    return float(np.linalg.svdvals(a).max(initial=0))


def assert_orthonormal(q, dtype):
    gram = adjoint(q) @ q
    assert_close(gram, np.broadcast_to(np.eye(q.shape[-1], dtype=dtype), gram.shape), dtype, 8)


@some
@given(st.data())
def test_svd(kind, data):
    case = Case(kind, data)
    (a, dtype), full = any_shape(case), case.choose([True, False])
    result, expected = magmablas.svd(case.input(a), full), np.linalg.svd(a, full)
    assert result._fields == expected._fields
    u, s, vh = map(case.result, result)
    assert [(x.shape, x.dtype) for x in (u, s, vh)] == [(x.shape, x.dtype) for x in expected]
    k = s.shape[-1]
    assert_close(s, expected.S, s.dtype, norm(a))
    assert_close((u[..., :k] * s[..., None, :]) @ vh[..., :k, :], a, dtype, 16)
    assert_orthonormal(u, dtype)
    assert_orthonormal(adjoint(vh), dtype)
    assert_close(case.result(magmablas.svdvals(case.input(a))), expected.S, s.dtype, norm(a))


@some
@given(st.data())
def test_the_largest_values(kind, data):
    case = Case(kind, data)
    a, dtype = any_shape(case)
    k = case.choose(range(min(a.shape[-2:]) + 1))
    u, s, vh = map(case.result, magmablas.svd(case.input(a), k=k))
    assert_close(s, np.linalg.svdvals(a)[..., :k], s.dtype, norm(a))
    assert_close(a @ adjoint(vh), u * s[..., None, :], dtype, 16)
    assert_orthonormal(u, dtype)


@some
@given(st.data())
def test_hermitian_matrices_are_read_by_their_lower_triangle(kind, data):
    case = Case(kind, data)
    dtype, (leading, n) = case.choose(DTYPES), case.stack()
    half = case.values(dtype, *leading, n, n)
    a = half + adjoint(half)
    lower = case.input(one_triangle(a, "L", hermitian=True))
    s = case.result(magmablas.svd(lower, compute_uv=False, hermitian=True))
    assert_close(s, np.linalg.svdvals(a), s.dtype, norm(a))


@some
@given(st.data())
def test_polar(kind, data):
    case = Case(kind, data)
    (a, dtype), side = any_shape(case), case.choose(["right", "left"])
    u, p = map(case.result, magmablas.polar(case.input(a), side))
    assert_close(u @ p if side == "right" else p @ u, a, dtype, 16)
    assert_orthonormal(u if a.shape[-2] >= a.shape[-1] else adjoint(u), dtype)
    assert np.array_equal(p, adjoint(p))
    if a.ndim == 2 and a.size:
        assert_close(p, scipy.linalg.polar(a, side)[1], dtype, 32)


@some
@given(st.data())
def test_lstsq_pinv_and_rank(kind, data):
    case = Case(kind, data)
    dtype, (leading, m), n = case.choose(DTYPES), case.stack(), case.choose([1, 4, 11])
    rank = case.choose(range(min(m, n) + 1))
    a, cutoff = of_rank(case, dtype, leading, m, n, rank), case.choose([1e-3, 0.25])
    inverse = np.linalg.pinv(a, cutoff)
    assert_close(case.result(magmablas.pinv(case.input(a), cutoff)), inverse, dtype, 32)
    ranks = magmablas.matrix_rank_ex(case.input(a), **{case.choose(["tol", "rtol"]): cutoff})[0]
    assert np.array_equal(kind.fetch(ranks), np.full(leading, rank, np.int64))
    b = case.values(dtype, *case.choose([(m,), (*leading, m, 2), (2, *leading, m, 1)]))
    x, residuals, found, _, info = map(
        kind.fetch, magmablas.lstsq_ex(case.input(a), case.input(b), cutoff)
    )
    assert_close(x, inverse @ b, dtype, 64)
    assert (found == rank).all() and not info.any()
    if m > n == rank:
        sides = b[:, None] if b.ndim == 1 else b
        squares = (abs(a @ (inverse @ sides) - sides) ** 2).sum(-2)
        assert_close(residuals, squares, squares.dtype, 64)
    else:
        assert np.isnan(residuals).all()


@pytest.mark.parametrize("shape", [(5, 3), (3, 3), (2, 4)])
@pytest.mark.parametrize("columns", [(), (2,)])
@pytest.mark.parametrize("is_deficient", [False, True])
def test_lstsq_has_numpys_results(shape, columns, is_deficient):
    rng = np.random.default_rng(1)
    a, b = rng.normal(size=shape), rng.normal(size=(shape[0], *columns))
    a[:, 1:] *= not is_deficient
    for ours, theirs in zip(magmablas.lstsq(a, b), np.linalg.lstsq(a, b), strict=True):
        assert (type(ours), ours.shape, ours.dtype) == (type(theirs), theirs.shape, theirs.dtype)
        np.testing.assert_allclose(ours, theirs, atol=1e-13)


def test_a_cutoff_for_each_matrix(kind):
    a, cutoffs = kind.store(np.stack([np.diag([4.0, 1.0])] * 2)), kind.store(np.array([0.1, 0.5]))
    assert kind.fetch(magmablas.matrix_rank(a, rtol=cutoffs)).tolist() == [2, 1]
    assert kind.fetch(magmablas.matrix_rank(a, tol=[5, 0.5])).tolist() == [0, 2]
    assert kind.fetch(magmablas.pinv(a, cutoffs))[:, 1, 1].tolist() == [1, 0]


def test_hard_cases(kind):
    a, b = np.array([[1.0, 2, 3], [2, 4, 6], [1, 0, 1], [0, 1, 1]]), np.arange(1.0, 5)
    x, residuals, rank, _ = magmablas.lstsq(kind.store(a), kind.store(b))
    np.testing.assert_allclose(kind.fetch(x), np.array([26, -10, 16]) / 39, rtol=1e-14)
    assert int(rank) == 2 and residuals.shape == (0,)
    laplacian = 150 * np.eye(150) - 1
    for hermitian in (False, True):
        inverse = kind.fetch(magmablas.pinv(kind.store(laplacian), hermitian=hermitian))
        np.testing.assert_allclose(inverse, laplacian / 150**2, atol=1e-15)
    # The larger value is beyond the largest number.
    assert int(magmablas.matrix_rank(kind.store(np.array([[1.5, 1.5], [1.5, 1.4]]) * 1e308))) == 2
    assert [magmablas.matrix_rank(x) for x in ([0, 0], [0, 2], 3)] == [0, 1, 1]


@pytest.mark.parametrize("samples", [10000, 200000])
def test_a_fit_to_many_samples_in_float_keeps_its_columns(kind, samples):
    a = np.c_[np.ones(samples), np.linspace(0, 1000, samples)].astype(np.float32)
    b = a @ np.float32([5, 2])
    x, _, rank, _ = magmablas.lstsq(kind.store(a), kind.store(b))
    assert int(rank) == 2
    np.testing.assert_allclose(kind.fetch(x), [5, 2], rtol=1e-3)
    np.testing.assert_allclose(kind.fetch(magmablas.pinv(kind.store(a))) @ b, [5, 2], rtol=1e-2)


def test_cutoffs_at_their_ends():
    a, b = np.array([[1, 2, 3], [2, 4, 6], [1, 0, 1], [0, 1, 1]]), [1, 2, 3, 4]
    for rcond in (-1, 0, 1, np.array(1e-9)):
        np.testing.assert_allclose(magmablas.lstsq(a, b, rcond)[0] * 39, [26, -10, 16])
    assert magmablas.matrix_rank([1, 2], 5) == 1
    assert magmablas.matrix_rank(np.eye(2, dtype=np.float32) * np.float32(0.1), 0.1) == 2
    assert np.isfinite(magmablas.pinv(np.diag(np.float32([1e30, 1e-20])), 0)).all()


@pytest.mark.parametrize("name", ["svd", "svdvals", "polar", "pinv", "matrix_rank", "lstsq"])
def test_a_matrix_that_is_not_finite(kind, name):
    a = np.stack([np.arange(1.0, 17).reshape(4, 4)] * 3)
    a[1, 0, 0] = np.inf
    arguments = [kind.store(a)] + [kind.store(np.ones(4))] * (name == "lstsq")
    with pytest.raises(LinAlgError, match=r"\[1\] holds NaN or infinity"):
        getattr(magmablas, name)(*arguments)
    first, *_, info = map(kind.fetch, getattr(magmablas, name + "_ex")(*arguments))
    assert info.tolist() == [0, 1, 0] and np.array_equal(first[0], first[2])


def test_matrices_stay_matrices():
    with pytest.warns(PendingDeprecationWarning):
        a = np.matrix([[1.0, 2], [3, 4], [5, 7]])
    assert [type(x) for x in magmablas.svd(a)] == [type(x) for x in np.linalg.svd(a)]
    assert type(magmablas.pinv(a)) is type(magmablas.lstsq(a, a)[0]) is np.matrix


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda a: magmablas.svd(a, k=3), ValueError, "k is 3, but must be from 0 to 2"),
        (lambda a: magmablas.svd(a, k=1.0), TypeError, "must be an integer"),
        (lambda a: magmablas.svd(a, hermitian=True), LinAlgError, "must be square"),
        (lambda a: magmablas.svd(a[0]), LinAlgError, "two dimensions"),
        (lambda a: magmablas.polar(a, "top"), ValueError, "side is 'top'"),
        (lambda a: magmablas.lstsq(a, a[0]), ValueError, "must have 3 rows"),
        (lambda a: magmablas.lstsq(a, a, np.nan), ValueError, "rcond is NaN"),
        (lambda a: magmablas.pinv(a, 1j), TypeError, "must be a real number"),
        (lambda a: magmablas.pinv(a, [1, 2]), ValueError, "must broadcast"),
        (lambda a: magmablas.pinv(a, 1, rtol=1), ValueError, "exclude each other"),
        (lambda a: magmablas.matrix_rank(a, 1, rtol=1), ValueError, "exclude each other"),
    ],
)
def test_bad_arguments(call, error, message):
    with pytest.raises(error, match=message):
        call(np.ones((3, 2)))
