"""det and slogdet."""

import numpy as np
import pytest
from cases import DTYPES, Case
from hypothesis import given
from hypothesis import strategies as st

import magmablas


@given(st.data())
def test_against_numpy(kind, data):
    case = Case(kind, data)
    dtype, (leading, n) = case.choose(DTYPES), case.stack()
    a = case.values(dtype, *leading, n, n) / (n + 1) + np.eye(n, dtype=dtype)[::-1]
    wide, stored = a.astype(np.promote_types(dtype, float)), case.input(a)
    results = magmablas.det(stored), *magmablas.slogdet(stored)
    for result, expected in zip(
        results, (np.linalg.det(wide), *np.linalg.slogdet(wide)), strict=True
    ):
        # As in NumPy, one matrix gives scalars.
        actual = result if isinstance(result, np.generic) else case.result(result)
        assert actual.shape == leading and np.finfo(actual.dtype).eps == np.finfo(dtype).eps
        tolerance = 4 * (n + 1) * np.finfo(dtype).eps
        np.testing.assert_allclose(actual, expected, rtol=tolerance, atol=tolerance)


@pytest.mark.parametrize(
    ("a", "det", "sign", "logarithm"),
    [
        ([[2.0**-1041, 0], [2.0**-1040, 1]], 2.0**-1041, 1, -1041 * np.log(2)),
        ([[1e308, 1e308], [1e308, -1e308]], -np.inf, -1, np.log(2) + 2 * np.log(1e308)),
        (np.diag([1e200, 1e200, 1e-200, 1e-200]), 1, 1, 0),
        (np.diag([2.0**100] * 40 + [2.0**-100] * 40), 1, 1, 0),
        ([[1, 2], [2, 4]], 0, 0, -np.inf),
        ([[1, np.nan], [2, 4]], np.nan, np.nan, np.nan),
    ],
)
def test_known_values(kind, a, det, sign, logarithm):
    stack = kind.store(np.array([a], float))
    actual = [kind.fetch(x)[0] for x in (magmablas.det(stack), *magmablas.slogdet(stack))]
    np.testing.assert_allclose(actual[:2], [det, sign], rtol=1e-15)
    np.testing.assert_allclose(actual[2], logarithm, rtol=1e-15, atol=1e-15)


def test_a_logarithm_near_zero_keeps_its_digits():
    assert magmablas.slogdet([[1 - 2.0**-40]]).logabsdet == pytest.approx(
        -(2.0**-40), rel=1e-11, abs=0
    )
