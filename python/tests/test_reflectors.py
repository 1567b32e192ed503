"""larf and qr against NumPy and SciPy."""

import numpy as np
import pytest
import scipy.linalg
from cases import DTYPES, Case, assert_close, random
from hypothesis import given
from hypothesis import strategies as st

import magmablas


@given(st.data())
def test_larf(kind, data):
    case = Case(kind, data)
    dtype, side, m, n = case.choose(DTYPES), case.choose("LR"), case.size(), case.size()
    order = m if side == "L" else n
    C, v, tau = case.values(dtype, m, n), case.values(dtype, order), case.scalar(dtype)
    H = np.eye(order) - tau * np.outer(v, v.conj())
    form = case.choose(["number", "vector", "element"])
    if form != "number":
        tau = case.input(np.array([tau], dtype))
        tau = tau[0] if form == "element" else tau
    where = case.choose(["new", "in place", "elsewhere"])
    stored = case.store(C) if where == "in place" else case.input(C)
    out = {"new": None, "in place": stored, "elsewhere": case.output(C, 0)}[where]
    result = magmablas.larf(case.input(v), tau, stored, side=side, out=out)
    assert_close(case.result(result, out), H @ C if side == "L" else C @ H, dtype, 2 * order + 1)


@pytest.mark.parametrize("mode", ["reduced", "complete", "r", "raw"])
@given(st.data())
def test_qr_returns_what_numpy_does(kind, mode, data):
    case = Case(kind, data)
    dtype, (leading, m), n = case.choose(DTYPES), case.stack(), case.size()
    # A heavy diagonal keeps the factors, and the signs of the reflectors, well conditioned.
    a = case.values(dtype, *leading, m, n) / (m + n + 1) ** 0.5 + 4 * np.eye(m, n, dtype=dtype)
    actual, expected = magmablas.qr(case.input(a), mode), np.linalg.qr(a, mode)
    assert getattr(actual, "_fields", None) == getattr(expected, "_fields", None)
    for ours, theirs in [(actual, expected)] if mode == "r" else zip(actual, expected, strict=True):
        assert_close(case.result(ours), theirs, dtype, 8)


@pytest.mark.parametrize("dtype", DTYPES)
def test_qr_of_a_matrix_without_full_rank(kind, dtype):
    a = np.tile(random((90, 5), dtype), 8)
    Q, R = map(kind.fetch, magmablas.qr(kind.store(a)))
    assert_close(Q @ R, a, dtype, 10)
    assert_close(Q.conj().T @ Q, np.eye(40), dtype, 4)
    assert not np.tril(R, -1).any()


@pytest.mark.parametrize("mode", ["full", "economic", "r", "raw"])
@given(st.data())
def test_qr_with_pivoting_returns_what_scipy_does(kind, mode, data):
    case = Case(kind, data)
    dtype, (leading, m), n = case.choose(DTYPES), case.stack(), case.size()
    pivoting, k = case.choose([True, False]), min(m, n)
    # Each pivot is clearly the largest, and gets a heavy element on the diagonal.
    a = case.values(dtype, *leading, m, n) / (20 * (m + n + 1)) + np.eye(m, n, dtype=dtype)
    a[..., :k] *= np.linspace(2, 1, k)
    a[..., k:] /= 4
    for place in np.ndindex(*leading) if pivoting else ():
        a[place] = np.roll(a[place], 1 + sum(place), -1)

    def flat(results):
        return [*results[0], *results[1:]] if mode == "raw" else results

    keywords = {"pivoting": pivoting} | ({} if mode == "full" else {"mode": mode})
    actual = [case.result(x) for x in flat(magmablas.qr(case.input(a), **keywords))]
    for place in np.ndindex(*leading):
        for ours, theirs in zip(actual, flat(scipy.linalg.qr(a[place], **keywords)), strict=True):
            if theirs.dtype.kind == "i":
                np.testing.assert_array_equal(ours[place], theirs.astype("int32"), strict=True)
            else:
                assert_close(ours[place], theirs, dtype, 8)


@pytest.mark.parametrize("dtype", DTYPES)
def test_pivoting_reveals_the_rank(kind, dtype):
    a = np.repeat(random((90, 5), dtype), 8, -1)
    Q, R, P = map(kind.fetch, magmablas.qr(kind.store(a), "reduced", pivoting=True))
    assert sorted(P) == [*range(40)] and sorted(P[:5] // 8) == [*range(5)]
    assert_close(Q[:, :5] @ R[:5], a[:, P], dtype, 10)
    assert_close(Q.conj().T @ Q, np.eye(40), dtype, 4)


@pytest.mark.parametrize("dtype", DTYPES)
def test_pivoting_where_norms_cancel(kind, dtype):
    a = np.diag(2.0 ** np.array([0, -40, -30, -35])).astype(dtype)
    a[0] = 2, 1, 1, 1
    R, P = map(kind.fetch, magmablas.qr(kind.store(a), "r", pivoting=True, check_finite=True))
    assert P.tolist() == [0, 2, 3, 1]
    assert_close(
        abs(R.diagonal()) * 2.0 ** np.array([-1, 30, 35, 40], R.real.dtype),
        np.ones(4),
        R.real.dtype,
        2,
    )


def test_larf_applies_scipys_reflectors():
    a = random((7, 3), complex)
    (stored, tau), R = scipy.linalg.qr(a, mode="raw")
    for j in range(3):
        rest = a[j:, j:]
        magmablas.larf(np.r_[1, stored[j + 1 :, j]], tau[j].conj(), rest, out=rest)
    assert_close(a, np.vstack([R, np.zeros((4, 3))]), complex, 4)
