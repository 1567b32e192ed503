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


def test_larf_applies_scipys_reflectors():
    a = random((7, 3), complex)
    (stored, tau), R = scipy.linalg.qr(a, mode="raw")
    for j in range(3):
        rest = a[j:, j:]
        magmablas.larf(np.r_[1, stored[j + 1 :, j]], tau[j].conj(), rest, out=rest)
    assert_close(a, np.vstack([R, np.zeros((4, 3))]), complex, 4)
