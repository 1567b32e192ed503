"""torch.linalg after enable(): what is taken, and that programs cannot tell but by the time."""

import itertools
import threading
from contextlib import nullcontext

import numpy as np
import pytest
from arrays import layout_of
from cases import DTYPES, definite, random
from test_process import run

import magmablas

torch = pytest.importorskip("torch", reason="PyTorch is not installed")
ours = pytest.importorskip("magmablas.torch")
linalg = torch.linalg
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


def always(tensors):
    return ours.enable([tensors.device], always=True)


def count():
    return sum(ours.calls().values())


def as_tuple(results):
    return tuple(results) if isinstance(results, tuple) else (results,)


def test_the_switch(tensors):
    A = tensors.store(definite(random((4, 4), float)))

    def is_taken():
        before = ours.calls().get("_linalg_eigh", 0)
        linalg.eigh(A)
        return ours.calls().get("_linalg_eigh", 0) == before + 1

    assert not is_taken()
    with always(tensors):
        assert is_taken()
        with ours.enable(devices="cpu" if A.is_cuda else "cuda"):
            assert not is_taken()
        seen = []
        thread = threading.Thread(target=lambda: seen.append(is_taken()))
        thread.start()
        thread.join()
        assert seen == [True]
        with pytest.raises(ValueError, match="devices holds 'gpu'"):
            ours.enable(["gpu"])
        assert is_taken()
    assert not is_taken()
    always(tensors)
    ours.disable()
    assert not is_taken()
    assert not torch._C._dispatch_has_kernel_for_dispatch_key("aten::_linalg_eigh", "BackendSelect")


def test_by_default_only_the_faster_calls_are_taken():
    with ours.enable(["cpu"]):
        before = count()
        linalg.cholesky(torch.eye(3))
        assert count() == before
        linalg.svd(torch.eye(32).repeat(64, 1, 1))
        assert count() == before + 1


def calls_with(A, B):
    """On a definite stack and right-hand sides, in whatever layout they have."""
    flags = list(itertools.product((False, True), repeat=2))
    LU, pivots = linalg.lu_factor(A)
    for one, other in flags:
        sides = B if one else B.mT
        yield linalg.solve_triangular, (A, sides), {"left": one, "upper": other}
        yield linalg.lu_solve, (LU, pivots, sides), {"left": one, "adjoint": other}
    for flag in (False, True):
        yield linalg.cholesky_ex, (A,), {"upper": flag}
        yield torch.cholesky_solve, (B, A), {"upper": flag}
        yield torch.cholesky_inverse, (A,), {"upper": flag}
        yield linalg.solve_ex, (A, B if flag else B.mT), {"left": flag}
        yield linalg.qr, (B,), {"mode": "complete" if flag else "r"}
    for function in (linalg.inv_ex, linalg.det, linalg.slogdet, linalg.eigvalsh):
        yield function, (A,), {}
    for function in (torch.geqrf, linalg.lu_factor_ex, linalg.qr, linalg.svdvals):
        yield function, (B,), {}
    yield linalg.householder_product, (B, B[..., 0, :2]), {}
    yield linalg.solve, (A, A[..., 0]), {}


@pytest.mark.parametrize("dtype", ["float64", "complex128"])
@pytest.mark.parametrize(
    "leading", [((), ()), ((3,), (3,)), ((), (2,)), ((2, 1), (1, 3)), ((2,), (3, 1))], ids=str
)
def test_results_and_strides_in_every_layout(tensors, dtype, leading):
    a, b = definite(random((*leading[0], 5, 5), dtype)), random((*leading[1], 5, 3), dtype)
    for layout in tensors.layouts:
        for function, arguments, keywords in calls_with(
            *(tensors.store(x, layout) for x in (a, b))
        ):
            # PyTorch's own kernels mistake some lazy conjugates and negations.
            plain = [x.resolve_conj().resolve_neg() for x in arguments]
            expected, strided = (as_tuple(function(*x, **keywords)) for x in (plain, arguments))
            with always(tensors):
                before = count()
                actual = as_tuple(function(*arguments, **keywords))
                assert count() == before + 1
            torch.testing.assert_close(actual, expected)
            assert [*map(layout_of, actual)] == [*map(layout_of, strided)], (function, layout)


@pytest.mark.parametrize("start", ["empty", "fitting", "other"])
def test_out(tensors, start):
    A, B = (
        tensors.store(x) for x in (definite(random((2, 5, 5), complex)), random((2, 5, 3), complex))
    )
    for function, arguments, keywords in [*calls_with(A, B), (linalg.lstsq, (B, A), {})]:
        expected = as_tuple(function(*arguments, **keywords))
        shapes = {"empty": [0] * 4, "fitting": [x.shape for x in expected], "other": [1] * 4}[start]
        out = tuple(x.new_zeros(shape) for x, shape in zip(expected, shapes, strict=False))
        warning = pytest.warns(UserWarning, match="resized") if start == "other" else nullcontext()
        with always(tensors), warning:
            before = count()
            actual = as_tuple(function(*arguments, **keywords, out=out if len(out) > 1 else out[0]))
            assert count() == before + 1
        assert all(x is y for x, y in zip(actual, out, strict=True))
        torch.testing.assert_close(actual, expected)


@pytest.mark.parametrize(
    "call",
    [
        lambda A: linalg.cholesky(-A),
        lambda A: linalg.cholesky_ex(-A, check_errors=True),
        lambda A: linalg.inv(0 * A),
        lambda A: linalg.inv_ex(0 * A, check_errors=True),
        lambda A: linalg.solve(0 * A, A),
        lambda A: linalg.solve_ex(0 * A, A, check_errors=True),
        lambda A: linalg.lu_factor(0 * A),
        lambda A: linalg.lu_factor_ex(0 * A, check_errors=True),
        lambda A: linalg.solve_triangular(A, A[..., :2, :], upper=True),
        lambda A: linalg.lstsq(A, A, driver="none"),
        lambda A: linalg.svd(A, driver="none"),
        lambda A: linalg.householder_product(A[..., :2, :], A[..., 0]),
        lambda A: linalg.lu_solve(A, A[..., 0], A),
        lambda A: linalg.slogdet(A[..., :2]),
        lambda A: linalg.eigh(A.half()),
        lambda A: linalg.inv(A, out=A.long()),
    ],
)
@pytest.mark.parametrize("leading", [(), (2,)], ids=str)
def test_errors_have_pytorchs_words(tensors, call, leading):
    A = tensors.store(definite(random((*leading, 3, 3), float)))
    with pytest.raises(RuntimeError) as expected:
        call(A)
    with always(tensors), pytest.raises(expected.type) as actual:
        call(A)
    assert str(actual.value) == str(expected.value)


def test_nan_is_raised_or_reaches_the_results(tensors):
    A = tensors.store(np.full((4, 4), np.nan))
    with always(tensors):
        with pytest.raises(linalg.LinAlgError, match=r"linalg\.eigh"):
            linalg.eigh(A)
        if A.is_cuda:
            assert linalg.svdvals(A).isnan().all() and linalg.lstsq(A, A).solution.isnan().all()
        else:
            with pytest.raises(linalg.LinAlgError, match=r"linalg\.svd"):
                linalg.svd(A)


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize(("m", "n", "rank"), [(4, 3, 2), (300, 120, 119), (90, 200, 60), (5, 5, 0)])
def test_least_squares_of_low_rank(tensors, dtype, m, n, rank):
    """The matrix beside it has full rank, and columns that no SVD could resolve."""
    wide = np.promote_types(dtype, float)
    low, full = random((m, rank), wide) @ random((rank, n), wide, 1), random((m, n), wide, 2)
    scales = 2.0 ** (-60 * (np.arange(n) % 2)) if m >= n else np.ones(n)
    b = random((2, m, 2), wide, 3)
    A, B = (
        tensors.store(np.stack([low, full * scales]).astype(dtype)),
        tensors.store(b.astype(dtype)),
    )
    with always(tensors):
        X, residuals = (tensors.fetch(x) for x in linalg.lstsq(A, B, driver="gels")[:2])
    X[1] *= scales[:, None]
    for k, a in enumerate((low, full)):
        expected = np.linalg.lstsq(a, b[k], rcond=1e-10)[0]
        tolerance = 5000 * np.finfo(dtype).eps
        np.testing.assert_allclose(X[k], expected, atol=tolerance * abs(expected).max())
        if m > n:
            squares = (abs(a @ expected - b[k]) ** 2).sum(0)
            np.testing.assert_allclose(residuals[k], squares, rtol=tolerance)


def test_least_squares_that_are_only_ill_conditioned(tensors):
    t = np.linspace(0, 1, 10000)[:, None]
    wide = random((2, 3), float) * [1, 1e-7, 1e-7]
    for a, b in (t ** np.arange(9), np.sin(8 * t)), (wide, np.ones((2, 1))):
        with always(tensors), torch.autocast(tensors.device):
            A, B = (tensors.store(x.astype("float32")) for x in (a, b))
            x = tensors.fetch(linalg.lstsq(A, B, driver="gels").solution)
        assert abs(a @ x - b).max() < 0.01


@pytest.mark.parametrize("leading", [(), (3,)], ids=str)
def test_the_inverse_from_choleskys_factor_is_exactly_hermitian(tensors, leading):
    L = linalg.cholesky(tensors.store(definite(random((*leading, 50, 50), "complex64"))))
    X = ours.cholesky_inverse(L)
    assert torch.equal(X, X.mH)


def test_other_threads_run_during_a_call_that_is_passed_on():
    # With so long an interval, the GIL changes hands only where it is released.
    program = """
import sys, threading, torch, magmablas.torch
magmablas.torch.enable(["cpu"])
A, state = torch.rand(400, 400), ["before"]
def compute():
    for _ in range(10):
        torch.linalg.eigh(A)
def watch(frame, event, argument):
    if frame.f_code.co_name == "redispatch" and event in ("call", "return"):
        state.append(event)
threading.setprofile(watch)
sys.setswitchinterval(1000)
thread, seen = threading.Thread(target=compute), set()
thread.start()
while thread.is_alive():
    seen.add(state[-1])
    thread.join(0.0005)
print("call" in seen)
"""
    assert run(program) == "True\n"


def program(A):
    S = A @ A.mT + torch.eye(A.shape[-1], device=A.device)
    L = linalg.cholesky(S)
    parts = linalg.solve(S, A), torch.cholesky_solve(A, L), linalg.qr(A).Q, linalg.pinv(S)
    rest = (
        linalg.eigvalsh(S),
        linalg.svd(S).Vh.abs(),
        linalg.slogdet(S)[1],
        linalg.solve(S, A[..., 0]),
    )
    return sum(x.sin().sum() for x in (*parts, *rest, linalg.solve_triangular(L, A, upper=False)))


class Subclass(torch.Tensor):
    pass


def with_autocast(A):
    with torch.autocast(A.device.type):
        return program(A)


@pytest.mark.parametrize(
    "feature",
    [
        with_autocast,
        lambda A: program(A.as_subclass(Subclass)).as_subclass(torch.Tensor),
        torch.func.functionalize(program),
        torch.func.vmap(torch.func.grad(program)),
        lambda A: torch.func.hessian(program)(A[0]),
        lambda A: torch.autograd.grad(
            torch.compile(program, fullgraph=True)(A.requires_grad_()), A
        ),
    ],
    ids=["autocast", "subclass", "functionalize", "vmap", "hessian", "compile"],
)
@pytest.mark.filterwarnings("ignore")
def test_pytorchs_features_reach_our_kernels(tensors, feature):
    A = tensors.store(random((2, 4, 4), float))
    expected = feature(A.clone())
    with always(tensors):
        before = count()
        torch.testing.assert_close(feature(A.clone()), expected)
        assert count() >= before + 9


def test_gradients_keep_their_digits_with_tf32(tensors):
    a = definite(random((256, 256), float))

    def gradient(function, dtype):
        A = tensors.store(a.astype(dtype)).requires_grad_()
        return torch.autograd.grad(function(A).sin().sum(), A)[0].double()

    torch.set_float32_matmul_precision("high")
    try:
        for function in (ours.cholesky, lambda A: ours.qr(A).Q, lambda A: ours.solve(A, A.cos())):
            exact = gradient(function, "float64")
            assert (gradient(function, "float32") - exact).norm() < 1e-5 * exact.norm()
    finally:
        torch.set_float32_matmul_precision("highest")


def test_what_does_not_wait_can_be_captured(tensors):
    if tensors.device == "cpu":
        pytest.skip("graphs need a GPU")
    A, B = (
        tensors.store(x) for x in (definite(random((3, 70, 70), float)), random((3, 70, 4), float))
    )
    # eigvalsh and the plain solve wait in PyTorch too.
    calls = [call for call in calls_with(A, B) if call[0] not in (linalg.eigvalsh, linalg.solve)]
    graph = torch.cuda.CUDAGraph()
    with always(tensors):
        expected = [function(*arguments, **keywords) for function, arguments, keywords in calls]
        with torch.cuda.graph(graph):
            actual = [function(*arguments, **keywords) for function, arguments, keywords in calls]
    graph.replay()
    torch.testing.assert_close(actual, expected, rtol=0, atol=0)


def test_a_lack_of_memory_is_pytorchs_error(monkeypatch):
    def refuse(*arguments):
        raise magmablas._core.OutOfMemory("no room")

    ours.disable()
    monkeypatch.setitem(magmablas._aten.KERNELS, "_linalg_eigh", refuse)
    with ours.enable(["cpu"], always=True), pytest.raises(torch.OutOfMemoryError, match="no room"):
        linalg.eigh(torch.eye(3))
