"""Cholesky, LU, solves and inverses, and stacks in every solver, against NumPy and SciPy."""

import tracemalloc

import numpy as np
import pytest
import scipy.linalg
from cases import DTYPES, Case, adjoint, assert_close, definite, one_triangle, random
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.linalg import LinAlgError

import magmablas

some = settings(max_examples=100)


def regular(case, dtype, leading, n):
    """Well conditioned, with rows that need swapping."""
    a = case.values(dtype, *leading, n, n) / (2 * n + 1) ** 0.5 + 3 * np.eye(n, dtype=dtype)
    return np.roll(a, 1, -2)


def sides(case, dtype, leading, n):
    """One vector, or a stack of matrices that broadcasts with `leading`."""
    k = case.choose([0, 1, 3])
    stacks = [(), leading, (2, *leading), tuple(1 if size == 2 else size for size in leading)]
    return case.values(dtype, *case.choose([(n,)] + [(*stack, n, k) for stack in stacks]))


@some
@given(st.data())
def test_cholesky_and_its_solves(kind, data):
    case = Case(kind, data)
    dtype, uplo, (leading, n) = case.choose(DTYPES), case.choose("LU"), case.stack()
    a, lower = definite(case.values(dtype, *leading, n, n)), uplo == "L"
    keywords = case.choose([{"upper": not lower}, {"lower": lower}])
    factor = magmablas.cholesky(case.input(one_triangle(a, uplo, hermitian=True)), **keywords)
    assert_close(case.result(factor), np.linalg.cholesky(a, upper=not lower), dtype, 4)
    b = sides(case, case.choose([dtype, np.result_type(dtype, 1j)]), leading, n)
    given_factor = case.choose([factor, case.input(kind.fetch(factor))])
    x = magmablas.cho_solve((given_factor, lower), case.input(b))
    assert_close(case.result(x), np.linalg.solve(a, b), b.dtype, 8)


@some
@given(st.data())
def test_solve_and_inv(kind, data):
    case = Case(kind, data)
    dtype, (leading, n) = case.choose(DTYPES), case.stack()
    a, b = regular(case, dtype, leading, n), sides(case, dtype, leading, n)
    x = magmablas.solve(case.input(a), case.input(b))
    assert_close(case.result(x), np.linalg.solve(a, b), dtype, 4)
    assert_close(case.result(magmablas.inv(case.input(a))), np.linalg.inv(a), dtype, 4)


@some
@given(st.data())
def test_lu_solve(kind, data):
    case = Case(kind, data)
    dtype, trans, (leading, n) = case.choose(DTYPES), case.choose(range(3)), case.stack()
    a, b = regular(case, dtype, leading, n), sides(case, dtype, leading, n)
    x = magmablas.lu_solve(magmablas.lu_factor(case.input(a)), case.input(b), trans)
    assert_close(case.result(x), np.linalg.solve([a, a.mT, adjoint(a)][trans], b), dtype, 4)


@pytest.mark.parametrize("shape", [(7, 7), (40, 9), (2, 9, 40)], ids=str)
def test_factors_are_scipys(kind, shape):
    a = random(shape, complex)
    ours, theirs = magmablas.lu_factor(kind.store(a)), scipy.linalg.lu_factor(a)
    assert_close(kind.fetch(ours[0]), theirs[0], complex, 100)
    np.testing.assert_array_equal(kind.fetch(ours[1]), theirs[1].astype("int32"), strict=True)


def test_scipys_factors_can_be_solved_with():
    a, b = definite(random((9, 9), float)), random((9,), float)
    x = np.linalg.solve(a, b)
    assert_close(magmablas.lu_solve(scipy.linalg.lu_factor(a), b), x, float, 4)
    assert_close(magmablas.cho_solve(scipy.linalg.cho_factor(a), b), x, float, 4)
    assert_close(magmablas.cho_solve(scipy.linalg.cho_factor(np.stack([a, a])), b)[1], x, float, 4)
    assert_close(scipy.linalg.cho_solve(magmablas.cho_factor(a), b), x, float, 4)


@pytest.mark.parametrize("transposed", [False, True])
@pytest.mark.parametrize(("uplo", "leading"), [("L", (2,)), ("U", (3, 2))])
def test_scipys_keywords_of_solve(kind, uplo, leading, transposed):
    a, b = definite(random((2, 6, 6), complex)), random((*leading, 6, 3), float)
    expected = np.linalg.solve(a.mT if transposed else a, b)
    for matrix, assumed in ((a, "gen"), (one_triangle(a, uplo, hermitian=True), "pos")):
        x = magmablas.solve(
            kind.store(matrix),
            kind.store(b),
            assume_a=assumed,
            lower=uplo == "L",
            transposed=transposed,
            overwrite_a=True,
        )
        assert_close(kind.fetch(x), expected, complex, 8)


def test_scipys_keywords_give_scipys_results(kind):
    a, hints = definite(random((6, 6), float)), {"overwrite_a": False, "check_finite": True}
    for name, matrix, keywords in (
        ("cholesky", a, {"lower": False}),
        ("inv", a, {}),
        ("qr", a[:, :4], {"mode": "economic"}),
    ):
        ours = getattr(magmablas, name)(kind.store(matrix), **keywords, **hints)
        theirs = getattr(scipy.linalg, name)(matrix, **keywords, **hints)
        for x, y in zip(ours, theirs, strict=True) if name == "qr" else [(ours, theirs)]:
            assert_close(kind.fetch(x), y, float, 8)


def test_lists_integers_and_mixed_dtypes_are_converted_as_in_numpy():
    a = [[2, 1], [1, 2]]
    for name in ("eigvalsh", "cholesky", "inv"):
        assert_close(getattr(magmablas, name)(a), getattr(np.linalg, name)(a), float, 4)
    for b in ([1, 2], np.ones(2, "f"), np.ones(2, "F"), np.ones(2, "d")):
        expected = np.linalg.solve(np.array(a, "f"), b)
        assert_close(magmablas.solve(np.array(a, "f"), b), expected, expected.dtype, 4)


def spoiled(value):
    a = np.tile(np.eye(3), (2, 4, 1, 1))
    a[1, 2, 1, 1] = value
    return a


def with_pivots(a, store, last=2):
    return a, store(np.tile(np.array([0, 1, last], "int32"), (2, 4, 1)))


FAILURES = {
    "eigh": (np.nan, 1, "a[1, 2] holds NaN", lambda f, a, store: f(a)),
    "eigvalsh": (-1, 5, "b[1, 2] is not positive", lambda f, a, store: f(store(np.eye(3)), b=a)),
    "cholesky": (-1, 2, "a[1, 2] is not positive definite", lambda f, a, store: f(a)),
    "cho_solve": (0, 2, "c[1, 2] is singular", lambda f, a, store: f((a, True), a[0, 0])),
    "lu_factor": (0, 2, "a[1, 2] is singular: pivot 2", lambda f, a, store: f(a)),
    "lu_solve": (0, 2, "lu[1, 2] is sing", lambda f, a, store: f(with_pivots(a, store), a[0, 0])),
    "solve": (0, 2, "a[1, 2] is singular", lambda f, a, store: f(a, a[0, 0, 0])),
    "inv": (0, 2, "a[1, 2] is singular", lambda f, a, store: f(a)),
    "qr": (np.inf, 1, None, lambda f, a, store: f(a)),
}


@pytest.mark.parametrize("name", FAILURES)
def test_the_failed_matrix_is_named_and_spoils_no_other(kind, name):
    value, code, message, call = FAILURES[name]
    plain, extended = getattr(magmablas, name), getattr(magmablas, f"{name}_ex")
    *results, info = map(kind.fetch, call(extended, kind.store(spoiled(value)), kind.store))
    expected = np.zeros((2, 4), "int32")
    expected[1, 2] = code
    np.testing.assert_array_equal(info, expected, strict=True)
    sound = call(plain, kind.store(spoiled(1)), kind.store)
    for ours, theirs in zip(results, sound if isinstance(sound, tuple) else [sound], strict=True):
        np.testing.assert_array_equal(ours[info == 0], kind.fetch(theirs)[info == 0])
    if message:
        with pytest.raises(LinAlgError) as raised:
            call(plain, kind.store(spoiled(value)), kind.store)
        assert message in str(raised.value)


def test_pivots_that_count_from_one_are_refused(kind):
    a = kind.store(spoiled(1))
    with pytest.raises(LinAlgError, match=r"piv\[0, 0\] .* count from 0.*\(8 of 8 matrices"):
        magmablas.lu_solve(with_pivots(a, kind.store, last=3), a)


@pytest.mark.parametrize(("dtype", "n"), [("int8", 128), ("uint8", 256), ("uint64", 3)])
def test_pivots_may_have_any_integer_type(kind, dtype, n):
    a, b = random((n, n), float), random((n,), float)
    lu, piv = scipy.linalg.lu_factor(a)
    x = magmablas.lu_solve((kind.store(lu), kind.upload(piv.astype(dtype))), kind.store(b))
    assert_close(a @ kind.fetch(x), b, float, n * abs(kind.fetch(x)).max())


@pytest.mark.parametrize("pivot", [-1, 2, 2**32, 2**63 - 1])
def test_a_pivot_out_of_range_gives_no_numbers(kind, pivot):
    factors = kind.store(np.eye(2)), kind.store(np.array([pivot, 1]))
    x, info = map(kind.fetch, magmablas.lu_solve_ex(factors, kind.store(np.ones(2))))
    assert info == -1
    assert np.isnan(x).any()


@given(st.data())
def test_solve_triangular(kind, data):
    case = Case(kind, data)
    dtype, (leading, n) = case.choose(DTYPES), case.stack()
    lower, unit, trans = case.choose([0, 1]), case.choose([0, 1]), case.choose([0, 1, 2, "T"])
    a = case.values(dtype, *case.choose([leading, ()]), n, n) / (n + 1) + 2 * np.eye(n, dtype=dtype)
    b = case.values(dtype, *case.choose([(n,), (*leading, n, 3)]))
    stored = case.input(one_triangle(a, "UL"[lower], False))
    x = magmablas.solve_triangular(stored, case.input(b), trans, lower, unit, check_finite=False)
    a = np.tril(a) if lower else np.triu(a)
    a[..., np.eye(n, dtype=bool) & bool(unit)] = 1
    a = adjoint(a) if trans == 2 else a.mT if trans else a
    assert_close(case.result(x), np.linalg.solve(a, b), dtype, 2)


def test_a_singular_triangle(kind):
    a, b = kind.store(np.array([np.eye(2), np.diag([1.0, 0])])), kind.store(np.ones(2))
    with pytest.raises(LinAlgError, match=r"a\[1\] is singular: element 2 of its diagonal"):
        magmablas.solve_triangular(a, b)
    assert (kind.fetch(magmablas.solve_triangular(a, b, unit_diagonal=True)) == 1).all()


def solvers(a):
    """Each takes the right-hand sides."""
    lu, c = magmablas.lu_factor(a), magmablas.cho_factor(a)
    return [
        lambda b: magmablas.solve(a, b),
        lambda b: magmablas.solve(a, b, assume_a="pos"),
        lambda b: magmablas.lu_solve(lu, b),
        lambda b: magmablas.cho_solve(c, b),
    ]


@pytest.mark.parametrize("own", [(2,), (3, 1), (4, 1, 2), (1, 3, 1), (4, 1, 1)], ids=str)
def test_a_stack_is_broadcast_along_any_axes(kind, own):
    a = definite(random((*own, 5, 5), float))
    for leading in [(4, 3, 2), (3, 1)]:
        b = random((*leading, 5, 3), float)
        for solve in solvers(kind.store(a)):
            assert_close(kind.fetch(solve(kind.store(b))), np.linalg.solve(a, b), float, 4)


def test_broadcast_factors_are_not_copied():
    a, b = definite(random((2, 100, 100), float)), random((50, 2, 100, 1), float)
    for solve in solvers(a):
        solve(b)
        tracemalloc.start()
        solve(b)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < 5 * a.nbytes + 3 * b.nbytes


def test_one_matrix_has_an_info_without_dimensions(kind):
    zero = kind.store(np.zeros((2, 2)))
    for info in (magmablas.inv_ex(zero)[1], magmablas.cho_solve_ex((zero, True), zero)[1]):
        np.testing.assert_array_equal(kind.fetch(info), np.array(1, "int32"), strict=True)
    with pytest.raises(LinAlgError, match=r"^a is singular: pivot 1 is zero$"):
        magmablas.inv(zero)
