"""Random arguments, and the comparison of results."""

import numpy as np
from hypothesis import strategies as st

DTYPES = ("float32", "float64", "complex64", "complex128")
MIXED = (("float32", "complex64"), ("float64", "complex128"))
VARIANTS = (*zip(DTYPES, DTYPES, strict=True), *MIXED)


def random(shape, dtype, seed=0):
    real, imaginary = np.random.default_rng(seed).uniform(-1, 1, (2, *shape))
    return (real + 1j * imaginary if np.dtype(dtype).kind == "c" else real).astype(dtype)


def triangle(n, uplo):
    return np.tri(n, dtype=bool) if uplo == "L" else np.tri(n, dtype=bool).T


def adjoint(matrices):
    return matrices.conj().mT


def definite(matrices):
    """Hermitian, with eigenvalues from 1 to about 4."""
    n = matrices.shape[-1]
    product = matrices @ adjoint(matrices) / (n + 1) + np.eye(n, dtype=matrices.dtype)
    return (product + adjoint(product)) / 2


def one_triangle(matrix, uplo, hermitian):
    """The matrix with NaN in all that a symmetric or Hermitian routine must ignore."""
    stored = matrix.copy()
    stored[..., ~triangle(matrix.shape[-1], uplo)] = np.nan
    if hermitian and stored.dtype.kind == "c":
        stored.imag[..., np.eye(matrix.shape[-1], dtype=bool)] = np.nan
    return stored


def assert_close(actual, expected, dtype, scale):
    """The error is a few roundings of `scale`, a bound on the sum of the terms' sizes."""
    assert actual.dtype == dtype
    assert actual.shape == expected.shape
    tolerance = 16 * float(np.finfo(dtype).eps) * scale
    np.testing.assert_allclose(actual, expected, rtol=0, atol=tolerance)


class Case:
    """Draws the arguments of one call, and checks that the call leaves its inputs alone."""

    def __init__(self, kind, data):
        self.kind, self.draw = kind, data.draw
        self.inputs = []

    def choose(self, choices):
        return self.draw(st.sampled_from(list(choices)))

    def size(self):
        return self.draw(st.integers(0, 5) | st.integers(6, 70) | st.sampled_from([129, 260]))

    def stack(self):
        """A leading shape and an order."""
        leading = self.choose([(), (), (1,), (5,), (2, 3), (0,), (2, 0)])
        return leading, self.draw(st.integers(0, 40)) if leading else self.size()

    def scalar(self, dtype):
        return self.choose([0, 1, -0.75] + [0.5 - 1.25j] * (np.dtype(dtype).kind == "c"))

    def values(self, dtype, *shape):
        return random(shape, dtype, self.draw(st.integers(0, 2**16)))

    def store(self, values):
        return self.kind.store(values, self.choose(self.kind.layouts))

    def input(self, values):
        array = self.store(values)
        self.inputs.append((array, values))
        return array

    def output(self, values, beta):
        """An `out`, which holds NaN if it must not be read."""
        return self.store(values if beta else np.full_like(values, np.nan))

    def omits_out(self, beta):
        return beta == 0 and self.draw(st.booleans())

    def result(self, array, out=None):
        assert out is None or array is out
        for stored, values in self.inputs:
            np.testing.assert_array_equal(self.kind.fetch(stored), values)
        return self.kind.fetch(array)
