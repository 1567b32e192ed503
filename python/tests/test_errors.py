"""Bad input raises an exception that names it, and changes nothing."""

import numpy as np
import pytest
from numpy.linalg import LinAlgError

from magmablas import (
    _core,
    cho_solve,
    cholesky,
    det,
    eigh,
    eigh_ex,
    gemm,
    gemv,
    gemv_pair,
    hemv,
    her2k,
    inv,
    larf,
    lu_factor,
    lu_solve,
    qr,
    solve,
    solve_triangular,
    symv,
    syr2k,
    tridiagonalize,
)

A, S, x, y = np.ones((3, 2)), np.ones((3, 3)), np.ones(2), np.ones(3)
Z = A.astype(complex)
repeated = np.lib.stride_tricks.as_strided(y, strides=(0,))
endless = np.broadcast_to(1.0, (1, 2**31))

BAD_CALLS = [
    (TypeError, "A has the type list", lambda: gemv([[1.0]], x)),
    (TypeError, "A has the dtype int64", lambda: gemv(A.astype(int), x)),
    (TypeError, "A has the dtype float16", lambda: gemv(A.astype("f2"), x)),
    (TypeError, "out has the dtype float64, but x has complex128", lambda: gemv(A, Z[0], out=y)),
    (TypeError, "alpha is 1j, but must be real", lambda: gemv(A, x, alpha=1j, out=y)),
    (TypeError, "beta has the type str", lambda: gemv(A, x, beta="1", out=y)),
    (ValueError, "A has the shape (3,), but must be one matrix", lambda: gemv(y, y)),
    (ValueError, "x has the shape (1, 3, 2), but must be a vector or", lambda: gemv(S, A[None])),
    (ValueError, "x has the shape (3,), but must have (2,)", lambda: gemv(A, y)),
    (ValueError, "out has the shape (2,), but must have (3,)", lambda: gemv(A, x, out=x)),
    (ValueError, "sizes must be below 2**31", lambda: gemv(endless, endless[0])),
    (ValueError, "trans is 'NT'", lambda: gemv(A, x, trans="NT", out=y)),
    (ValueError, "trans is ''", lambda: gemv(A, x, trans="")),
    (ValueError, "beta is not 0, so out must", lambda: gemv(A, x, beta=1)),
    (ValueError, "out is read-only", lambda: gemv(A, x, out=np.broadcast_to(y, 3))),
    (ValueError, "out has a stride of 0", lambda: gemv(A, x, out=repeated)),
    (ValueError, "trans is 'N'", lambda: gemv_pair(A, x, y, trans="N")),
    (TypeError, "x has the dtype float32, but A", lambda: gemv_pair(A, x.astype("f"), y)),
    (LinAlgError, "b is not positive definite", lambda: eigh([S, S], b=-S)),
    (TypeError, "u has the dtype complex128", lambda: gemv_pair(A, x, Z[:, 0])),
    (TypeError, "out must be a tuple of two", lambda: gemv_pair(A, x, y, out=y)),
    (ValueError, "out[1] has the shape (3,)", lambda: gemv_pair(A, x, y, out=(y, S[0]))),
    (ValueError, "out[0] and out[1] overlap", lambda: gemv_pair(A, x, y, out=(y, y[1:]))),
    (ValueError, "A has the shape (3, 2), but must be square", lambda: symv(A, x)),
    (ValueError, "uplo is 1", lambda: hemv(S, y, uplo=1)),
    (TypeError, "B has the dtype float32, but A has float64", lambda: gemm(S, A.astype("f"))),
    (ValueError, "B has the shape (3, 2), but must have (2, 2)", lambda: gemm(A, Z)),
    (ValueError, "B has the shape (3, 3)", lambda: syr2k(A, S, out=S)),
    (ValueError, "trans is 'C'", lambda: syr2k(Z, Z, trans="C")),
    (ValueError, "trans is 'T'", lambda: her2k(Z, Z, trans="T")),
    (TypeError, "beta is 1j, but must be real", lambda: her2k(Z, Z, beta=1j)),
    (ValueError, "v has the shape (3,), but must have (2,)", lambda: larf(y, 1, A, side="R")),
    (ValueError, "tau has the shape (2,)", lambda: larf(y, x, A, out=A)),
    (ValueError, "mode is 'full'", lambda: qr(A, "full")),
    (ValueError, "must be one of 'full'", lambda: qr(A, "thin", pivoting=True)),
    (ValueError, "a holds NaN", lambda: qr(A * np.nan, pivoting=True, check_finite=True)),
    (ValueError, "a holds NaN or infinity", lambda: qr(A * np.nan, "economic", check_finite=True)),
    (TypeError, "need the mode 'economic'", lambda: qr(A, check_finite=False)),
    (ValueError, "a holds NaN or infinity", lambda: inv(S * np.inf, check_finite=True)),
    (ValueError, "b holds NaN or infinity", lambda: solve(S, y * np.inf, check_finite=True)),
    (ValueError, "assume_a is 'banded'", lambda: solve(S, y, assume_a="banded")),
    (LinAlgError, "a is not positive definite", lambda: solve(-S, y, assume_a="pos")),
    (TypeError, "SciPy's keywords need lower=", lambda: cholesky(S, check_finite=False)),
    (LinAlgError, "a has the shape (3,)", lambda: qr(y)),
    (LinAlgError, "a has the shape (3, 2), but must be square", lambda: eigh(A)),
    (LinAlgError, "a has the shape (1, 3, 3), but must be one", lambda: tridiagonalize(S[None])),
    (TypeError, "b is given twice", lambda: eigh(S, S, b=S)),
    (ValueError, "trans is 3", lambda: solve_triangular(S, S, 3)),
    (LinAlgError, "must be square", lambda: det(S[:2])),
    (ValueError, "uplo is of the type ndarray, but", lambda: symv(S, y, uplo=S)),
    (TypeError, "the triangle is given twice", lambda: eigh(S, "L", lower=False)),
    (TypeError, "the triangle is given twice", lambda: cholesky(S, upper=True, lower=True)),
    (TypeError, "no keyword 'subset_by_value'", lambda: eigh_ex(S, subset_by_value=(0, 1))),
    (ValueError, "b has the shape (2, 2), but a has (3, 3)", lambda: eigh(S, b=A[:2])),
    (ValueError, "type is 4", lambda: eigh(S, b=S, type=4)),
    (ValueError, "subset_by_index is (1, 3)", lambda: eigh(S, subset_by_index=(1, 3))),
    (TypeError, "subset_by_index must be two int", lambda: eigh(S, subset_by_index=(0, 1.5))),
    (ValueError, "must have low < high", lambda: eigh(S, subset_by_value=(1, np.nan))),
    (ValueError, "exclude each", lambda: eigh(S, subset_by_value=(0, 1), subset_by_index=(0, 1))),
    (TypeError, "a has the dtype float16", lambda: inv(S.astype("f2"))),
    (TypeError, "a has the dtype <U1", lambda: inv("a")),
    (ValueError, "b has the shape (2,), but must have 3 rows", lambda: solve(S, x)),
    (ValueError, "b has the shape (), but must have 3 rows", lambda: solve(S, 1)),
    (ValueError, "do not broadcast", lambda: solve([S, S], [S, S, S])),
    (ValueError, "sides share a matrix", lambda: solve(S, np.broadcast_to(S, (2**30, 3, 3)))),
    (ValueError, "below 2**31 matrices", lambda: inv(np.broadcast_to(S, (2**16, 2**15, 3, 3)))),
    (ValueError, "a holds NaN or infinity", lambda: lu_factor(S * np.inf)),
    (ValueError, "b holds NaN or infinity", lambda: cho_solve((S, True), y * np.nan)),
    (TypeError, "c_and_lower must be a pair", lambda: cho_solve(S, y)),
    (TypeError, "piv has the dtype float64", lambda: lu_solve((S, y), y)),
    (ValueError, "piv has the shape (2,)", lambda: lu_solve((S, [0, 1]), y)),
    (ValueError, "trans is 'T'", lambda: lu_solve((S, [0, 1, 2]), y, "T")),
    (ValueError, "UPLO is 'X'", lambda: tridiagonalize(S, "X")),
]


@pytest.mark.parametrize(("error", "message", "call"), BAD_CALLS, ids=[c[1] for c in BAD_CALLS])
def test_bad_call(error, message, call):
    with pytest.raises(error) as raised:
        call()
    assert message in str(raised.value)
    assert all((array == 1).all() for array in (A, S, Z, x, y))


def test_an_error_of_the_library_is_raised_and_not_printed(capfd):
    matrix, vector = _core.View(S, False), _core.View(y, False)
    with pytest.raises(RuntimeError, match=r"magmablas_dgemv: .* \(-1\)"):
        _core.gemv(_core.Queue(), "?", 1, matrix, vector, 0, vector)
    assert capfd.readouterr() == ("", "")
    np.testing.assert_array_equal(gemv(A, x), [2, 2, 2])
