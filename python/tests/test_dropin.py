"""The functions of magmablas.torch against torch.linalg, with derivatives and transforms."""

import pytest
from cases import random

torch = pytest.importorskip("torch", reason="PyTorch is not installed")
ours = pytest.importorskip("magmablas.torch")
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


def hermitian(A):
    return A + A.mH


def definite(A):
    return A @ A.mH + torch.eye(A.shape[-1], device=A.device)


def eigh(linalg, A, UPLO="L"):
    """The phases of the vectors are free."""
    values, vectors = linalg.eigh(hermitian(A), UPLO)
    return values, vectors[..., :1, :].conj() * vectors


# Each is a smooth function of a stack of 4 x 4 matrices, and returns a tuple.
FUNCTIONS = {
    "eigh": eigh,
    "eigh U": lambda linalg, A: eigh(linalg, A, "U"),
    "eigvalsh": lambda linalg, A: (linalg.eigvalsh(hermitian(A)),),
    "qr": lambda linalg, A: tuple(linalg.qr(A)),
    "qr tall": lambda linalg, A: tuple(linalg.qr(A[..., :2])),
    "qr wide": lambda linalg, A: tuple(linalg.qr(A[..., :3, :], "complete")),
    "cholesky": lambda linalg, A: (linalg.cholesky(definite(A)),),
    "cholesky upper": lambda linalg, A: (linalg.cholesky(definite(A), upper=True),),
    "inv": lambda linalg, A: (linalg.inv(A),),
    "solve": lambda linalg, A: (linalg.solve(A, A[..., :3].sin()),),
    "solve vectors": lambda linalg, A: (linalg.solve(A, A[..., 0].sin()),),
    "solve one A": lambda linalg, A: (linalg.solve(A.reshape(-1, 4, 4)[0], A[..., :3].sin()),),
    "solve one b": lambda linalg, A: (linalg.solve(A, A.flatten()[:4].sin()),),
    "solve right": lambda linalg, A: (linalg.solve(A, A[..., :3, :].sin(), left=False),),
}


@pytest.fixture(params=FUNCTIONS)
def function(request):
    return FUNCTIONS[request.param]


@pytest.fixture(params=["float64", "complex128"])
def A(request, tensors):
    return tensors.store(random((2, 4, 4), request.param))


def loss(results):
    return sum((result + 1).abs().square().sum() for result in results)


def test_results_are_torchs(function, A):
    for stack in (A, A[0], A.mH, A.to(torch.complex64 if A.is_complex() else torch.float32)):
        torch.testing.assert_close(function(ours, stack), function(torch.linalg, stack))


def test_first_and_second_derivatives(function, A):
    arguments = lambda A: function(ours, A), (A.requires_grad_(),)
    assert torch.autograd.gradcheck(*arguments, check_forward_ad=True, fast_mode=True)
    assert torch.autograd.gradgradcheck(*arguments, check_fwd_over_rev=True, fast_mode=True)


TRANSFORMS = {
    "vmap": lambda f, A: torch.func.vmap(f, in_dims=1)(A.transpose(0, 1)),
    "grad": lambda f, A: torch.func.grad(lambda A: loss(f(A)))(A),
    "jvp": lambda f, A: torch.func.jvp(f, (A,), (A.cos(),)),
    "vmap grad": lambda f, A: torch.func.vmap(torch.func.grad(lambda A: loss(f(A))))(A),
    "grad vmap": lambda f, A: torch.func.grad(lambda A: loss(torch.func.vmap(f)(A)))(A),
    "jvp vmap": lambda f, A: torch.func.jvp(torch.func.vmap(f), (A,), (A.cos(),)),
    "vmap jvp": lambda f, A: torch.func.vmap(lambda D: torch.func.jvp(f, (A[0],), (D,)))(A.cos()),
    "vmap vjp": lambda f, A: torch.func.jacrev(lambda R: f(A[0] + R)[0].abs())(A[1].real / 9),
    "jvp grad": lambda f, A: torch.func.jvp(torch.func.grad(lambda A: loss(f(A))), (A,), (A,)),
}


@pytest.mark.parametrize("transform", TRANSFORMS)
def test_transforms(function, A, transform):
    actual, expected = (
        TRANSFORMS[transform](lambda A, linalg=linalg: function(linalg, A), A)
        for linalg in (ours, torch.linalg)
    )
    torch.testing.assert_close(actual, expected)


def test_each_function_takes_our_kernels_for_its_own_call_alone(A):
    L, LU = torch.linalg.cholesky(definite(A)), torch.linalg.lu_factor(A)
    arguments = {
        "cholesky": [definite(A)],
        "cholesky_ex": [definite(A)],
        "cholesky_solve": [A, L],
        "cholesky_inverse": [L],
        "householder_product": torch.geqrf(A),
        "lu_solve": [*LU, A],
        **{name: [A, A] for name in ("solve", "solve_ex", "solve_triangular", "lstsq")},
    }
    for name in sorted(set(ours.__all__) - {"LinAlgError", "calls", "disable", "enable"}):
        keywords = {"upper": True} if name == "solve_triangular" else {}
        given, before = arguments.get(name, [A]), sum(ours.calls().values())
        actual = getattr(ours, name)(*given, **keywords)
        expected = (getattr(torch.linalg, name, None) or getattr(torch, name))(*given, **keywords)
        assert sum(ours.calls().values()) == before + 1, name
        assert type(actual) is type(expected)
        if name in ("eig", "eigvals"):  # in any order
            actual, expected = (
                [x.abs().sort().values for x in results] for results in (actual, expected)
            )
        if name in ("eigh", "svd"):
            actual, expected = ([x.abs() for x in results] for results in (actual, expected))
        torch.testing.assert_close(actual, expected)


def everything(linalg, A):
    return [result for function in FUNCTIONS.values() for result in function(linalg, A)]


def assert_like_torch(function, A, expected_of=everything):
    A = A.detach().requires_grad_()
    actual, expected = function(A), expected_of(torch.linalg, A)
    torch.testing.assert_close(actual, expected)
    torch.testing.assert_close(*(torch.autograd.grad(loss(x), A) for x in (actual, expected)))


def tangents(function, A):
    forward = torch.autograd.forward_ad
    with forward.dual_level():
        return [forward.unpack_dual(x).tangent for x in function(forward.make_dual(A, A.cos()))]


@pytest.mark.parametrize("forward", [tangents, lambda f, A: TRANSFORMS["jvp"](f, A)[1]])
def test_forward_derivatives_are_compiled(A, forward):
    def slopes(linalg, A):
        return forward(lambda A: [linalg.inv(A) + A, linalg.solve(A, A.sin())], A)

    torch.compiler.reset()
    compiled = torch.compile(lambda A: slopes(ours, A), fullgraph=True, backend="aot_eager")
    torch.testing.assert_close(compiled(A), slopes(torch.linalg, A))


@pytest.mark.filterwarnings("ignore:Attempted to insert a get_attr")
def test_linearize_and_a_vectorized_jacobian(tensors):
    A = tensors.store(random((4, 4), float))
    actual, expected = (
        (
            torch.func.linearize(lambda A, linalg=linalg: linalg.inv(A), A)[1](A.cos()),
            torch.autograd.functional.jacobian(lambda A, f=linalg.qr: f(A).R, A, vectorize=True),
        )
        for linalg in (ours, torch.linalg)
    )
    torch.testing.assert_close(actual, expected)


def test_inference_mode(A):
    with torch.inference_mode():
        for stack in (A, A + 1):
            torch.testing.assert_close(everything(ours, stack), everything(torch.linalg, stack))


def test_one_graph_is_compiled(A):
    torch.compiler.reset()
    compiled = torch.compile(lambda A: everything(ours, A), fullgraph=True, backend="aot_eager")
    torch.testing.assert_close(compiled(A), everything(torch.linalg, A))
    assert_like_torch(compiled, A)


def test_the_default_compiler_with_changing_shapes(tensors):
    def six(linalg, A):
        S = A.mT @ A
        Q, R = linalg.qr(A)
        pair = linalg.eigh(S)
        rest = linalg.eigvalsh(S), linalg.cholesky(S), linalg.solve(S, R), linalg.inv(S)
        return Q, pair.eigenvalues, *rest

    torch.compiler.reset()
    compiled = torch.compile(lambda A: six(ours, A), fullgraph=True, dynamic=True)
    for shape in ((2, 5, 3), (3, 9, 4)):
        A = tensors.store(random(shape, float))
        torch.testing.assert_close(compiled(A), six(torch.linalg, A))


def test_a_transform_is_compiled(A):
    def gradients(linalg, A):
        return TRANSFORMS["vmap grad"](lambda A: eigh(linalg, A), A)

    torch.compiler.reset()
    compiled = torch.compile(lambda A: gradients(ours, A), fullgraph=True, backend="aot_eager")
    torch.testing.assert_close(compiled(A), gradients(torch.linalg, A))


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("tracer", ["jit", "make_fx"])
def test_a_trace_computes_and_has_gradients(A, tracer):
    def most(linalg, A):
        names = "eigh", "eigvalsh", "qr", "cholesky", "inv", "solve"
        return [result for name in names for result in FUNCTIONS[name](linalg, A)]

    def function(A):
        return most(ours, A)

    if tracer == "jit":
        if not hasattr(torch.jit, "trace"):
            pytest.skip("this PyTorch has no torch.jit.trace")
        traced = torch.jit.trace(function, A, strict=False)
    else:
        traced = pytest.importorskip("torch.fx.experimental.proxy_tensor").make_fx(function)(A)
    assert_like_torch(traced, A.cos(), most)
    torch.testing.assert_close(tangents(traced, A), tangents(function, A))
    for transform in ("jvp", "grad"):
        torch.testing.assert_close(
            TRANSFORMS[transform](traced, A), TRANSFORMS[transform](function, A)
        )


def test_equal_eigenvalues_have_a_gradient(tensors):
    A = torch.eye(3, device=tensors.device, requires_grad=True)
    for values in (ours.eigvalsh(A), ours.eigh(A).eigenvalues):
        torch.testing.assert_close(torch.autograd.grad(values.sum(), A)[0], A.detach())


def test_qrs_other_modes(A):
    for mode in ("r", "complete"):
        actual, expected = ours.qr(A[..., :3], mode), torch.linalg.qr(A[..., :3], mode)
        assert type(actual) is type(expected)
        torch.testing.assert_close(actual, expected)
    assert torch.autograd.gradcheck(lambda A: ours.qr(A, "r").R, A.requires_grad_())
    with pytest.raises(RuntimeError, match="complete"):
        ours.qr(A[..., :3], "complete").R.abs().sum().backward()


def test_only_one_triangle_is_read(A):
    S = definite(A)
    torch.testing.assert_close(ours.cholesky(S.triu(), upper=True), torch.linalg.cholesky(S).mH)
    torch.testing.assert_close(ours.eigvalsh(S.triu(), UPLO="u"), torch.linalg.eigvalsh(S))


def test_outputs_that_overlap_are_refused(A):
    B, empty = A.new_zeros((2, *A.shape)), A.new_empty(0)
    crowded = B.as_strided(A.shape, (1,) * A.ndim)
    for out in ((B[0], B[0]), (B[0], B[0].mT), (empty, empty), (B[0], crowded)):
        with pytest.raises(RuntimeError, match="overlap"):
            ours.qr(A, out=out)
    with pytest.raises(RuntimeError, match="overlap"):
        ours.eigh(A, out=(B[0, ..., 0].real, B[0]))
    assert not B.any()
    interleaved = A.new_empty((*A.shape, 2)).unbind(-1)
    torch.testing.assert_close(tuple(ours.qr(A, out=interleaved)), tuple(ours.qr(A)))


def test_out_can_be_compiled(A):
    def factor(A, Q, R):
        return ours.qr(A, out=(Q, R))

    Q, R = torch.empty_like(A), torch.empty_like(A)
    torch.compile(factor, fullgraph=True, backend="eager")(A, Q, R)
    torch.testing.assert_close(Q @ R, A)


def test_out_is_resized_filled_and_returned(A):
    out = A.new_empty(0), torch.empty_like(A)
    assert all(x is y for x, y in zip(ours.qr(A, out=out), out, strict=True))
    torch.testing.assert_close(out, tuple(torch.linalg.qr(A)))
    with pytest.raises(RuntimeError, match="dtype"):
        ours.inv(A, out=A.new_empty(0, dtype=torch.int64))
    with pytest.raises(RuntimeError, match="automatic differentiation"):
        ours.inv(A.requires_grad_(), out=out[1])


@pytest.mark.parametrize(
    "call",
    [
        lambda linalg, A: linalg.inv(A * torch.arange(2, device=A.device)[:, None, None]),
        lambda linalg, A: linalg.solve(0 * A, A),
        lambda linalg, A: linalg.cholesky(-definite(A)),
        lambda linalg, A: linalg.eigh(A[..., :2]),
        lambda linalg, A: linalg.eigh(A, "X"),
        lambda linalg, A: linalg.eigh(A, A),
        lambda linalg, A: linalg.qr(A[0, 0]),
        lambda linalg, A: linalg.qr(A, "raw"),
        lambda linalg, A: linalg.inv(A.real.long()),
        lambda linalg, A: linalg.solve(A, A.real.float()),
        lambda linalg, A: linalg.solve(A, A[:, :3]),
        lambda linalg, A: linalg.solve(A, A[0, 0], left=False),
        lambda linalg, A: linalg.solve(A, A.repeat(2, 1, 1)),
    ],
)
def test_exceptions_are_torchs(A, call):
    with pytest.raises((RuntimeError, TypeError)) as expected:
        call(torch.linalg, A)
    with pytest.raises(expected.type):
        call(ours, A)
