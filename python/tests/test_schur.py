"""eig, eigvals and schur."""

import numpy as np
import pytest
from cases import DTYPES, Case, adjoint, assert_close, random
from hypothesis import given
from hypothesis import strategies as st

import magmablas


@given(st.data())
def test_eig(kind, data):
    case = Case(kind, data)
    dtype, (leading, n) = case.choose(DTYPES), case.stack()
    a, wide = case.values(dtype, *leading, n, n), np.promote_types(dtype, "complex64")
    w, u, v, info = map(case.result, magmablas.eig_ex(case.input(a), left=True))
    assert info.shape == leading and not info.any()
    assert_close(a @ v, v * w[..., None, :], wide, n + 1)
    assert_close(adjoint(u) @ a, w[..., None] * adjoint(u), wide, n + 1)
    np.testing.assert_allclose(np.linalg.norm([u, v], axis=-2), 1, 16 * np.finfo(dtype).eps)
    alone = case.result(magmablas.eigvals_ex(case.input(a))[0])
    for part in np.real, np.imag:
        assert_close(np.sort(part(alone)), np.sort(part(w)), w.real.dtype, (n + 1) ** 2)


@given(st.data())
def test_schur(kind, data):
    case = Case(kind, data)
    dtype, (leading, n) = case.choose(DTYPES), case.stack()
    a, output = case.values(dtype, *leading, n, n), case.choose(["real", "complex"])
    T, Z = map(case.result, magmablas.schur(case.input(a), output))
    dtype = np.promote_types(dtype, "complex64") if output == "complex" else a.dtype
    assert_close(Z @ T @ adjoint(Z), a, dtype, n + 1)
    assert_close(adjoint(Z) @ Z, np.broadcast_to(np.eye(n), a.shape), dtype, n**0.5 + 1)
    assert not np.tril(T, -1 if dtype.kind == "c" else -2).any()


@pytest.mark.parametrize("a", [[[2, 1], [0, 3]], [[1, -2], [2, 1]], [[1j, 0], [0, 2]]], ids=str)
def test_the_results_are_numpys(kind, a):
    a = np.array(a) * 1.0
    result, expected = magmablas.eig(kind.store(a)), np.linalg.eig(a)
    w, is_real = kind.fetch(result.eigenvalues), not expected.eigenvalues.imag.any()
    assert w.dtype == kind.fetch(result.eigenvectors).dtype == (float if is_real else complex)
    np.testing.assert_allclose(w, expected.eigenvalues)
    np.testing.assert_allclose(abs(kind.fetch(result.eigenvectors)), abs(expected.eigenvectors))
    np.testing.assert_array_equal(kind.fetch(magmablas.eigvals(kind.store(a))), w, strict=True)


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("n", [3, 6, 30])
def test_balancing_spoils_no_residual(kind, dtype, n):
    rng, count = np.random.default_rng(n), 9000 // n**2
    sizes = 2.0 ** -rng.integers(0, 70, (count, n, n)) * (rng.random((count, n, n)) < 3 / n)
    a = (random((count, n, n), dtype) * sizes).astype(dtype)
    w, u, v, info = map(kind.fetch, magmablas.eig_ex(kind.store(a), left=True))
    a, w = a.astype(complex), w[:, None, :]
    allowed = 8 * n**0.5 * np.finfo(dtype).eps * np.linalg.norm(a, axis=(1, 2))
    for residual in a @ v - v * w, adjoint(a) @ u - u * w.conj():
        assert (np.linalg.norm(residual, axis=1).max(1) <= allowed).all() and not info.any()


@pytest.mark.parametrize("function", [magmablas.eig, magmablas.eigvals, magmablas.schur])
def test_nan_is_refused(kind, function):
    stack = np.array([np.eye(2), [[1, np.inf], [0, 1]]])
    with pytest.raises(magmablas.LinAlgError, match=r"a\[1\] holds NaN"):
        function(kind.store(stack))


def test_bad_arguments():
    with pytest.raises(ValueError, match="output is 'upper'"):
        magmablas.schur(np.eye(2), "upper")
    with pytest.raises(ValueError, match="a has the order 200001"):
        magmablas.eigvals(np.broadcast_to(1.0, (200001, 200001)))
    with pytest.raises(magmablas.LinAlgError, match="shape"):
        magmablas.eig(np.ones((2, 3)))
