"""Rows and columns graded over most of the range, and operands that are scaled apart.

Powers of two scale an ordinary problem. They are taken out of the result again before it is
compared, so that its small parts count as much as its large ones.
"""

import warnings

import numpy as np
import pytest
import scipy.linalg
from cases import DTYPES, adjoint, assert_close, definite, one_triangle, random
from scipy.linalg import LinAlgWarning

import magmablas

SHAPES = (2, 2), (3, 5, 5), (40, 40), (2, 70, 70)
GRADINGS = "huge", "subnormal", "rows", "columns", "both", "apart"

every_dtype = pytest.mark.parametrize("dtype", DTYPES)
ignores_condition = pytest.mark.filterwarnings("ignore::scipy.linalg.LinAlgWarning")


def scaled(values, exponents):
    result = np.zeros(np.broadcast_shapes(values.shape, np.shape(exponents)), values.dtype)
    result.real = np.ldexp(values.real, exponents)
    if values.dtype.kind == "c":
        result.imag = np.ldexp(values.imag, exponents)
    return result


def wide(values):
    return values.astype(np.result_type(values, float))


def rounded(values):
    """To so few bits that it stays exact among the subnormal numbers."""
    return np.round(values * 256) / 256


def dominant(shape, dtype, band, seed):
    """Well conditioned, with rows that need swapping, and elements below 2."""
    n = shape[-1]
    a = np.triu(np.tril(random(shape, dtype, seed), band[1]), -band[0])
    a = rounded(a / (4 * min(n, sum(band) + 1) ** 0.5)) + 1.5 * np.eye(n, dtype=dtype)
    return np.roll(a, 1, -2)


def exponents(grading, shape, dtype, seed):
    """Those of a's rows, (..., n, 1), and columns, (..., 1, n), and one more for b and x."""
    top, (*leading, m, n) = np.finfo(dtype).maxexp, shape
    spans = {"rows": (0.9, 0), "columns": (0, 0.9), "both": (0.45, 0.45)}.get(grading, (0, 0))
    generator = np.random.default_rng(seed)
    rows, columns = (
        (generator.uniform(-span, span, (*leading, *part)) * top).astype(int)
        for span, part in zip(spans, [(m, 1), (1, n)], strict=True)
    )
    whole, more = {
        "huge": (top - 1, -1),
        "subnormal": (-top - 8, 0),
        "apart": (top // 2, 8 - top) if seed % 2 else (-top // 2, top - 8),
    }.get(grading, (0, 0))
    return rows + whole, columns, more


def systems(dtype, grading):
    """Dense, triangular, tridiagonal and diagonal ones."""
    for seed, shape in enumerate(SHAPES):
        n = shape[-1]
        # Where both sides are graded, the elements do not tell a sparse matrix's scales apart.
        for band in [(n, n)] + [(n, 0), (0, n), (1, 1), (0, 0)] * (grading != "both"):
            yield dominant(shape, dtype, band, seed), *exponents(grading, shape, dtype, seed)


def growth(a, grading):
    """With both sides graded, a row's scale is only known to within its elements' spread."""
    return 4 * a.shape[-1] if grading == "both" else 4


@every_dtype
@ignores_condition
@pytest.mark.parametrize("grading", GRADINGS)
def test_solve(kind, dtype, grading):
    for a, rows, columns, more in systems(dtype, grading):
        b = rounded(random((*a.shape[:-1], 2), dtype, 9))
        expected = np.linalg.solve(wide(a), b)
        A, B = scaled(a, rows + columns), kind.store(scaled(b, rows + more))
        for x in (
            magmablas.solve(kind.store(A), B),
            magmablas.solve_ex(kind.store(A, "F"), B)[0],
            magmablas.solve(kind.store(A.mT, "strided"), B, transposed=True),
        ):
            assert_close(
                scaled(kind.fetch(x), columns.mT - more), expected, dtype, growth(a, grading)
            )


@every_dtype
@pytest.mark.parametrize("grading", ["huge", "rows", "columns", "both"])
def test_inv(kind, dtype, grading):
    for a, rows, columns, _ in systems(dtype, grading):
        inverse = kind.fetch(magmablas.inv(kind.store(scaled(a, rows + columns))))
        assert_close(
            scaled(inverse, (rows + columns).mT), np.linalg.inv(wide(a)), dtype, growth(a, grading)
        )


def definite_problems(dtype, grading):
    """With the exponents of the rows, which the columns have too."""
    for seed, shape in enumerate(SHAPES):
        rows, _, more = exponents(grading, shape, dtype, seed)
        yield rounded(definite(random(shape, dtype, seed)) / 2), rows // 2, more


@every_dtype
@ignores_condition
@pytest.mark.parametrize("grading", ["huge", "subnormal", "rows", "apart"])
@pytest.mark.parametrize("uplo", "LU")
def test_solve_with_a_definite_matrix(kind, dtype, grading, uplo):
    for a, rows, more in definite_problems(dtype, grading):
        b = rounded(random((*a.shape[:-1], 2), dtype, 9))
        shift = 0 if grading == "rows" else rows + more
        A = kind.store(one_triangle(scaled(a, rows + rows.mT), uplo, hermitian=True))
        B = kind.store(scaled(b, rows + shift))
        x = kind.fetch(magmablas.solve(A, B, assume_a="pos", lower=uplo == "L"))
        assert_close(scaled(x, rows - shift), np.linalg.solve(wide(a), b), dtype, 4)


@every_dtype
@pytest.mark.parametrize("grading", ["huge", "rows", "apart"])
def test_cholesky(kind, dtype, grading):
    for a, rows, _ in definite_problems(dtype, grading):
        factor = kind.fetch(magmablas.cholesky(kind.store(scaled(a, rows + rows.mT))))
        assert_close(scaled(factor, -rows), np.linalg.cholesky(wide(a)), dtype, 2)


@every_dtype
@pytest.mark.parametrize("grading", ["huge", "rows", "columns", "both", "apart"])
def test_qr(kind, dtype, grading):
    """Each column has an error that is small beside that column."""
    for seed, shape in enumerate(SHAPES):
        rows, columns, _ = exponents(grading, shape, dtype, seed)
        a = scaled(dominant(shape, dtype, shape[-2:], seed), rows + columns)
        Q, R = map(kind.fetch, magmablas.qr(kind.store(a)))
        sizes = np.frexp(abs(a).max(-2, keepdims=True))[1]
        assert_close(Q @ scaled(R, -sizes), scaled(a, -sizes), dtype, 4)
        assert_close(adjoint(Q) @ Q, np.broadcast_to(np.eye(shape[-1]), shape), dtype, 4)

        Q, R, P = map(kind.fetch, magmablas.qr(kind.store(a), pivoting=True))
        a, sizes = (np.take_along_axis(x, P[..., None, :], -1) for x in (a, sizes))
        assert_close(Q @ scaled(R, -sizes), scaled(a, -sizes), dtype, 4)


@every_dtype
@pytest.mark.parametrize("grading", ["huge", "rows", "apart"])
def test_eigh(kind, dtype, grading):
    for a, rows, _ in definite_problems(dtype, grading):
        A = scaled(a / 2, rows + rows.mT)
        w, V = map(kind.fetch, magmablas.eigh(kind.store(A)))
        size = 2 * rows.max(-2, keepdims=True)
        assert_close(scaled(A, -size) @ V, V * scaled(w[..., None, :], -size), dtype, 8)
        assert_close(adjoint(V) @ V, np.broadcast_to(np.eye(a.shape[-1]), a.shape), dtype, 8)


@every_dtype
@pytest.mark.parametrize("grading", ["rows", "apart"])
def test_eigh_with_a_second_matrix(kind, dtype, grading):
    for b, rows, more in definite_problems(dtype, grading):
        a = rounded(definite(random(b.shape, dtype, 9)) / 2)
        A, B = scaled(a, rows + rows.mT + more), scaled(b, rows + rows.mT)
        w, V = map(kind.fetch, magmablas.eigh(kind.store(A), b=kind.store(B)))
        w, V = scaled(w, -more), scaled(V, rows)
        assert_close(a @ V, b @ V * w[..., None, :], dtype, 16)
        assert_close(adjoint(V) @ b @ V, np.broadcast_to(np.eye(a.shape[-1]), a.shape), dtype, 16)


KNOWN = [
    ([[1e308, 1e308], [1e308, -1e308]], [1e308, 0], [0.5, 0.5]),
    ([[1e200, 1e200], [1e-200, 2e-200]], [2e200, 3e-200], [1, 1]),
    ([[1e-310, 0], [0, 1e-310]], [1e-310, 1e-310], [1, 1]),
    ([[1e-200, 0], [1e-200, 1e200]], [1, 2], [1e200, 1e-200]),
    ([[1e-300, 0], [0, 1e300]], [1, 1], [1e300, 1e-300]),
    ([[1e-300, 0], [0, 1e300]], [1e-300, 1e300], [1, 1]),
    ([[2, 1], [1, 2]], [3, 3], [1, 1]),
]


def test_known_solutions_alone_and_in_one_stack(kind):
    a, b, expected = (np.array(part, float) for part in zip(*KNOWN, strict=True))
    together = kind.fetch(magmablas.solve(kind.store(a), kind.store(b[..., None])))[..., 0]
    alone = [kind.fetch(magmablas.solve(*map(kind.store, x))) for x in zip(a, b, strict=True)]
    np.testing.assert_allclose([together, alone], [expected, expected], rtol=2e-15)


@every_dtype
def test_an_ordinary_matrix_keeps_the_bits_of_its_own_factors(kind, dtype):
    for shape in SHAPES:
        rows = np.random.default_rng(0).integers(-25, 25, (*shape[:-1], 1))
        a = scaled(random(shape, dtype), rows)
        if shape[-1] > 2:
            a[..., 0, 0] = np.finfo(dtype).tiny
        a, b = kind.store(a), kind.store(random(shape[-1:], dtype))
        expected = magmablas.lu_solve(magmablas.lu_factor(a), b)
        np.testing.assert_array_equal(kind.fetch(magmablas.solve(a, b)), kind.fetch(expected))


def test_a_singular_matrix_is_found_at_any_scale(kind):
    a = scaled(np.array([[[1.0, 2], [1, 2]], [[1, 0], [1, 0]]]), np.array([[600], [-600]]))
    np.testing.assert_array_equal(kind.fetch(magmablas.inv_ex(kind.store(a))[1]), [2, 2])


def test_pytorchs_forms_and_their_derivatives(tensors):
    from magmablas import torch as ours

    a, b, expected = (np.array(part, float) for part in zip(*KNOWN[:2], strict=True))
    A, B = tensors.store(a), tensors.store(b)
    inverse = [[2e-200, -1e200], [-1e-200, 1e200]]
    np.testing.assert_allclose(tensors.fetch(ours.inv(A[1])), inverse, rtol=2e-15)
    for has_derivative in (False, True):
        X = ours.solve(A.requires_grad_(has_derivative), B.requires_grad_(has_derivative))
        np.testing.assert_allclose(tensors.fetch(X), expected, rtol=2e-15)
    # PyTorch's derivative needs the matrix's own factors. Those of the first overflow.
    X.backward(tensors.store(np.array([[1e308, 0], [1, 0]])))
    assert np.isnan(tensors.fetch(B.grad)[0]).all()
    a, gradient = np.array([[1e-120, 1e-120], [1e120, 2e120]]), np.array([1.0, 0])
    for layout in ("C", "F"):
        B = tensors.store(gradient).clone().requires_grad_()
        ours.solve(tensors.store(a, layout), B).backward(tensors.store(gradient))
        np.testing.assert_allclose(tensors.fetch(B.grad), [2e120, -1e-120], rtol=2e-15)


@pytest.mark.parametrize(
    "keywords",
    [{"assume_a": "gen"}, {"assume_a": "pos"}, {"transposed": True}, {"check_finite": False}],
    ids=str,
)
@pytest.mark.parametrize(("dtype", "safe", "unsafe"), [("d", 10, 12), ("f", 5, 6), ("D", 10, 12)])
@pytest.mark.parametrize("scale", [0, -1, 1])
def test_scipys_keywords_bring_its_warning(kind, keywords, dtype, safe, unsafe, scale):
    def solve(n, **keywords):
        a = np.stack([np.eye(n), scipy.linalg.hilbert(n)]).astype(dtype)
        a = scaled(a, scale * (np.finfo(dtype).maxexp - 8))
        magmablas.solve(kind.store(a), kind.store(a[..., :1]), **keywords)

    with pytest.warns(LinAlgWarning, match=r"a\[1\] is ill-conditioned") as caught:
        solve(unsafe + (dtype == "f" and "pos" not in keywords.values()), **keywords)
    assert [warning.filename for warning in caught] == [__file__]
    with warnings.catch_warnings(action="error"):
        solve(safe, **keywords)
        solve(unsafe)


@pytest.mark.parametrize("transposed", [False, True])
def test_the_condition_is_estimated_within_a_factor_of_three(kind, transposed):
    for seed, n in enumerate([2, 3, 10, 50]):
        a = scaled(random((n, n), complex, seed), -70 * (np.arange(n)[:, None] == 1))
        with pytest.warns(LinAlgWarning) as caught:
            magmablas.solve(kind.store(a), kind.store(a[0]), transposed=transposed)
        found = float(str(caught[0].message).partition("rcond=")[2].partition(")")[0])
        assert 0.99 < found * np.linalg.cond(a.T if transposed else a, 1) < 3
